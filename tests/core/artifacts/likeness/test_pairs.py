import pytest

from curator.core.artifacts import Provenance, new_entry
from curator.core.artifacts.likeness.pairs import ASKED_FROM, find_pairs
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
        ("Imports must be absolute.", "Important: write absolute imports.", "same"),
        ("Never let a file grow longer than 400 lines.", "Limit files to 400 lines.", "same"),
        ("!!!", "???", None),
    ],
)
def test_rules(a, b, relation):
    found = find_pairs([rule(a, "billing"), rule(b, "ledger")])
    assert [pair.relation for pair in found] == ([relation] if relation else [])


def test_how_to_name_a_thing_is_not_surely_a_rule_to_use_it():
    (pair,) = find_pairs(
        [rule("Name shipment events in snake_case.", "a"), rule("Emit shipment events.", "b")]
    )
    assert pair.score < ASKED_FROM[pair.relation]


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


def test_records_that_only_share_a_subject_are_less_alike_than_rival_answers():
    context = "Terraform modules describe our environments."
    records = [
        answer("a", "Keep modules in one repository.", "Module location", context=context),
        answer("b", "Each gets its own repository.", "Location of modules", context=context),
        answer("c", "Keep modules current with a bot.", "Upgrading modules", context=context),
    ]
    first, *others = find_pairs(records)
    assert {first.a, first.b} == {records[0].key, records[1].key}
    assert all(first.score > other.score + 0.1 for other in others)
