import pytest

from curator.core.artifacts import parse
from curator.core.artifacts.fleet.members import rebuilt
from curator.core.workflows.agents import proposing
from curator.core.workflows.submitting import deliver
from tests.support import contents, open_desk, write


def propose(desk, kind="rule", **texts):
    texts = texts or {"text": "Never fire a kiln unattended."}
    return deliver(desk.history, lambda: proposing.entry(desk.workspace, kind, texts))[0]


def fleet(desk):
    return parse((desk.workspace.root / ".curator/fleet.md").read_text(), "fleet.md").entries


def test_adding_starts_a_fleet_and_reopening_asks_again(desk, root):
    key = propose(desk).key
    waiting = contents(root)
    assert desk.inbox.get(key).suggested == "add"
    desk.inbox.decide(key, "add")
    assert [entry.text for entry in fleet(desk)] == ["Never fire a kiln unattended."]
    assert desk.inbox.survey("entry").proposals == []
    desk.inbox.reopen(key)
    assert fleet(desk) == ()
    assert contents(root).items() >= waiting.items()


def test_an_added_entry_outlives_a_refresh(sample):
    desk = open_desk(sample)
    desk.inbox.decide(propose(desk).key, "add")
    assert rebuilt(desk.workspace.tree).diff() == ""


def test_another_answer_opens_a_conflict_and_overrules_nothing(desk):
    desk.inbox.decide(propose(desk, "adr", question="Which kiln?", decision="Gas.").key, "add")
    rival = propose(desk, "adr", question="Which kiln?", decision="Electric.").key
    assert "“Gas.”; adding this opens a conflict" in desk.inbox.get(rival).reason
    desk.inbox.decide(rival, "add")
    assert [p.title for p in desk.inbox.survey("conflict").proposals] == ["Which kiln?"]


def test_what_the_fleet_has_is_suggested_for_skipping(sample):
    desk = open_desk(sample)
    held = next(entry for entry in fleet(desk) if entry.text)
    assert desk.inbox.get(propose(desk, text=held.text).key).suggested == "skip"


def test_a_broken_file_hides_no_other(desk, root):
    key = propose(desk).key
    write(root, {".curator/inbox/entries/bad.md": "Just words.\n"})
    survey = desk.inbox.survey("entry")
    assert [proposal.key for proposal in survey.proposals] == [key]
    assert [fault.path for fault in survey.faults] == [".curator/inbox/entries/bad.md"]


@pytest.mark.parametrize(
    ("text", "verb"),
    [
        ("Never sort map keys before writing YAML.", "oppose"),
        ("Always sort the map keys before you write YAML.", "repeat"),
    ],
)
def test_what_the_fleet_has_in_other_words_is_shown_and_asked_about(desk, text, verb):
    held = "Always sort map keys before writing YAML."
    desk.inbox.decide(propose(desk, text=held).key, "add")
    proposed = propose(desk, text=text)
    assert proposed.report == {"suggested": "skip", "reason": f"It seems to {verb} “{held[:-1]}”."}
    assert f"  {held}" in desk.inbox.get(proposed.key).evidence.describe()
    desk.inbox.decide(proposed.key, "add")
    assert len(desk.inbox.survey("similar").proposals) == 1
