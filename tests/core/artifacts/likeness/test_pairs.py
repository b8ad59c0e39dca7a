import pytest

from curator.core.artifacts import Provenance, new_entry
from curator.core.artifacts.likeness.pairs import find_pairs
from tests.core.artifacts.fleets import CARRIER, MOCKS, NO_MOCKS, answer


def rule(text, source):
    return new_entry("rule", text=text, sources=[Provenance(source)])


@pytest.mark.parametrize(
    ("a", "b", "relation"),
    [
        (*CARRIER[:2], "same"),
        ("Never:\nWrite credentials to logs", "Do not log secrets.", "same"),
        ("Floating-point prices are forbidden.", "Never use floating-point prices.", "same"),
        (MOCKS, NO_MOCKS, "opposed"),
        ("Prefer gRPC over REST.", "Use REST instead of gRPC.", "opposed"),
        ("Indent with tabs.", "Use spaces for indentation, never tabs.", "opposed"),
        ("Keep request logs for 30 days.", "Keep request logs for 90 days.", "opposed"),
        ("Use pnpm, not npm.", "Use yarn for installs.", "opposed"),
        ("Never log a shipment's address.", "Never delete a shipment.", None),
        ("!!!", "???", None),
    ],
)
def test_rules(a, b, relation):
    found = find_pairs([rule(a, "billing"), rule(b, "ledger")])
    assert [pair.relation for pair in found] == ([relation] if relation else [])


def test_one_repository_is_not_compared_with_itself():
    assert find_pairs([rule(text, "billing") for text in CARRIER]) == []


def test_records_of_one_question_name_different_products():
    context = "Label jobs run in the background and need a durable queue."
    sqs = answer("a", "Workers poll SQS.", "Use SQS", context=context)
    kafka = answer(
        "b", "Workers consume Kafka.", "Adopt Kafka", context="Background jobs need a queue."
    )
    other = answer("c", "Use Inter.", "Typeface", context="Labels need one typeface.")
    (pair,) = find_pairs([other, kafka, sqs])
    assert ({pair.a, pair.b}, pair.relation) == ({sqs.key, kafka.key}, "same-question")
