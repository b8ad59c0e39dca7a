"""From files to suggestions, with a scripted model."""

import os
import shutil
import subprocess
import sys
from random import Random

import pytest

from curator.core.judge.matching import RECORDS, RULES
from curator.core.store.progress import no_progress
from curator.core.workflows.judging import Selection
from tests.learnings import CACHE, CACHE_DRAFT, CACHE_TEXT, NOTES
from tests.models import ScriptedModel, reply_to
from tests.support import contents, git, open_desk, write
from tests.teams import clones, share, start

DRAFT, KEY = ".curator/inbox/prices.md", "learning:prices"
AGAIN, PHOTOS = "docs/solutions/ops/prices-again.md", "docs/solutions/media/photos.md"
TABS, SPACES = "Indent with tabs.", "Always put four spaces before nested lines."
SMALL, TINY = "Keep commits small.", "Never bundle unrelated changes together."
MONEY = "Always store money in minor units."


def judge(root, answer=lambda item: None, kind="learning", limit=None):
    model = ScriptedModel(answer)
    outcome = open_desk(root).judging.run(model, Selection(kind), no_progress, limit)
    assert (outcome.faults, outcome.failed) == ([], 0)
    return model


def duplicate(item):
    return {"relation": "duplicate", "document": 1, "reason": "One lesson."}


def suggestions(root, kind=None):
    listed = (p.to_json() for p in open_desk(root).inbox.survey(kind).proposals)
    return {one["key"]: (one["suggested"], one["suggested_by"]) for one in listed}


@pytest.fixture
def base(root):
    write(root, {CACHE: CACHE_TEXT, DRAFT: CACHE_DRAFT})
    return root


@pytest.mark.parametrize(
    ("relation", "decision", "choice"),
    [
        ("duplicate", "update", "skip"),
        ("related", "create-with-reference", "create"),
        ("distinct", "create", "create"),
    ],
)
def test_overlap_and_the_inbox_follow_the_answer(relation, decision, choice, base, curator):
    answer = {"relation": relation, "document": 1, "reason": "Why.", "quotes": ["old prices"]}
    judge(base, lambda item: answer | {"matches": {"solution": False}})
    overlap = curator("-C", base, "overlap", base / DRAFT, "--json").json
    assert (overlap["decision"], overlap["suggested_by"]) == (decision, "scripted")
    assert overlap["candidates"][0]["dimensions"]["solution"]["match"] is False
    [listed] = curator("-C", base, "inbox", "--kind", "learning", "--json").json
    assert (listed["suggested"], listed["quotes"]) == (choice, ["old prices"])
    assert "Why." in listed["reason"]


def test_an_update_takes_only_the_passages_that_the_model_calls_new(base):
    retold, new = "Customers were billed wrongly.", "Support saw tickets double."
    write(base, {DRAFT: CACHE_TEXT.replace("invoice.\n", f"invoice.\n- {retold}\n- {new}\n")})
    judge(base, lambda item: duplicate(item) | {"new": [item.passage(new)]}, limit=1)
    open_desk(base).inbox.decide(KEY, "update")
    assert new in (base / CACHE).read_text()
    assert retold not in (base / CACHE).read_text()


def test_a_draft_that_the_model_finds_trivial_is_to_be_skipped(base):
    write(base, {DRAFT: NOTES})
    assert suggestions(base, "learning") == {KEY: ("create", "built-in")}
    worth = {"non_trivial": False, "non_obvious": False}
    judge(base, lambda item: {"relation": "distinct", "reason": "A slip.", "worth": worth})
    assert suggestions(base, "learning") == {KEY: ("skip", "scripted")}


@pytest.mark.parametrize(("relation", "questions"), [("duplicate", 1), ("distinct", 0)])
def test_a_distinct_pair_leaves_the_queue_but_is_still_listed(relation, questions, root, curator):
    write(root, {CACHE: CACHE_TEXT, AGAIN: CACHE_DRAFT})
    assert len(suggestions(root, "duplicate")) == 1
    judge(root, lambda item: {"relation": relation, "reason": "Why."}, "duplicate")
    assert len(suggestions(root, "duplicate")) == questions
    [pair] = curator("-C", root, "duplicates", "--json").json
    assert pair["relation"] == relation


def opposing(one, other, relation="opposed"):
    def match(item):
        texts, against = [item.number(one)], [item.number(other)]
        return {"relation": relation, "texts": texts, "against": against, "reason": "Why."}

    def answer(item):
        said = "".join(item.texts.values())
        return {"matches": [match(item)]} if one in said and other in said else None

    return answer


def rules(*texts):
    return "# Rules\n\n" + "".join(f"- {text}\n" for text in texts)


def test_branch_review_follows_the_answers(root):
    start(root, {CACHE: CACHE_TEXT, "AGENTS.md": rules(TABS, MONEY)})
    git(root, "switch", "-qc", "topic")
    write(root, {PHOTOS: NOTES, "AGENTS.md": rules(TABS, MONEY, SPACES)})

    def suggested():
        return {
            p.kind: p.suggested for p in open_desk(root).on_branch(None).inbox.survey().proposals
        }

    assert suggested() == {"addition": "keep", "rule": "keep"}
    judge(root, duplicate, "addition")
    judge(root, opposing(SPACES, TABS), "rule")
    assert suggested() == {"addition": "fold", "rule": "fold"}


def record(question, decision):
    return f"# {question}\n\nStatus: accepted\n\n## Decision\n\n{decision}\n"


def make_fleet(root, curator, billing, ledger):
    write(root.parent / "billing", billing)
    write(root.parent / "ledger", ledger)
    members = (root.parent / "billing", root.parent / "ledger")
    assert curator("-C", root, "fleet", "add", *members).status == 0


def judged_pairs(root, curator):
    pairs = curator("-C", root, "similar", root / ".curator/fleet.md", "--json").json
    return sorted(pair["relation"] for pair in pairs if pair["suggested_by"] == "scripted")


def fillers(count):
    """Made-up words, so that no two look alike."""
    random = Random(1)
    return [
        " ".join("".join(random.sample("bcdfgklmnprt", 6)) for _ in "abc") for _ in range(count)
    ]


def sorting(subjects, compare):
    """Whatever has none of the words in `subjects` is a subject of its own."""

    def answer(item):
        if "" not in item.texts:
            return compare(item)
        named = [subject for words, subject in subjects.items() if words in item.texts[""]]
        return {"subjects": named or [item.id]}

    return answer


def test_many_rules_are_sorted_by_subject_and_compared_within_it(root, curator):
    others = [f"Always {words}." for words in fillers(RULES.group)]
    billing, ledger = rules(TABS, SMALL, *others), rules(SPACES, TINY)
    make_fleet(root, curator, {"AGENTS.md": billing}, {"AGENTS.md": ledger})
    subjects = {
        TABS: "layout",
        SPACES: "Layouts",
        SMALL: "commits",
        TINY: "commits",
        MONEY: "money",
    }
    opposed, same = opposing(TABS, SPACES), opposing(SMALL, TINY, "same")
    answer = sorting(subjects, lambda item: opposed(item) or same(item))
    fresh = shutil.copytree(root, root.parent / "fresh")
    model = judge(root, answer, "similar")
    *compared, wording = [set(item.texts.values()) for item in model.items if "1" in item.texts]
    assert wording in compared
    assert sorted(compared, key=min) == [
        {f"{rule} [under “Rules”]" for rule in pair} for pair in ((TABS, SPACES), (SMALL, TINY))
    ]
    assert judged_pairs(root, curator) == ["opposed", "same"]
    assert [by for _, by in suggestions(root, "similar").values()] == ["scripted"] * 2
    assert judge(root, answer, "similar").prompts == []

    # The replies of both rounds can be imported at once, in any order.
    replies = [
        (f"{task}-0", reply_to(p, answer))
        for task, p in zip(["sort-rules", "compare-rules"], model.prompts[:2], strict=True)
    ]
    outcome = open_desk(fresh).judging.accept(replies[::-1], "scripted", Selection("similar"))
    assert (outcome.faults, judged_pairs(fresh, curator)) == ([], ["opposed", "same"])

    write(root.parent / "ledger", {"AGENTS.md": rules(SPACES, TINY, MONEY)})
    assert curator("-C", root, "fleet", "refresh").status == 0
    asked = [item.texts for item in judge(root, answer, "similar").items]
    assert asked == [{"": f"{MONEY} [under “Rules”]"}]


def test_many_records_are_sorted_by_subject_and_compared_within_it(root, curator):
    others = enumerate(fillers(RECORDS.group), 2)
    billing = {f"docs/adr/{n:04}-x.md": record(words, f"{words}.") for n, words in others}
    billing["docs/adr/0001-jobs.md"] = record("Background work", "Use Celery.")
    ledger = {"docs/adr/0001-queue.md": record("Job queue", "We take Sidekiq.")}
    make_fleet(root, curator, billing, ledger)
    answer = sorting({"Celery": "queues", "Sidekiq": "queues"}, opposing("Celery", "Sidekiq"))
    model = judge(root, answer, "similar")
    assert [len(item.texts) for item in model.items if "1" in item.texts] == [2]
    assert judged_pairs(root, curator) == ["same-question"]


def test_a_second_run_asks_nothing_and_an_edit_only_about_what_it_touched(base):
    write(base, {".curator/inbox/photos.md": NOTES})
    assert len(judge(base, limit=1).items) == 1
    assert len(judge(base).items) == 2  # the other draft, and then its labels
    assert judge(base).prompts == []
    (base / DRAFT).rename(base / ".curator/inbox/renamed.md")
    write(base, {".curator/inbox/photos.md": NOTES.replace("two", "nine")})
    overlap, labels = judge(base).items
    assert all("nine customers" in item.texts["draft"] for item in (overlap, labels))


def test_an_answer_lapses_when_its_document_changes(base):
    judge(base, duplicate)
    write(base, {CACHE: CACHE_TEXT.replace("an hour", "a day")})
    assert suggestions(base, "learning")[KEY][1] == "built-in"
    assert len(judge(base).items) == 1


def test_the_same_files_give_the_same_bytes(sample, tmp_path):
    shutil.rmtree(sample / ".curator/answers", ignore_errors=True)
    elsewhere = shutil.copytree(sample, tmp_path / "elsewhere", copy_function=shutil.copy)

    def exported(root, seed):
        call = [sys.executable, "-m", "curator", "-C", root, "judge", "--export", "-"]
        return subprocess.check_output(call, env=os.environ | {"PYTHONHASHSEED": seed})

    first = exported(sample, "1")
    assert first == exported(elsewhere, "2")
    assert first.count(b"\n") >= 4 and tmp_path.name.encode() not in first


def test_a_new_answer_reopens_no_verdict(root, curator):
    make_fleet(
        root,
        curator,
        {"AGENTS.md": rules("Always squash commits before a merge.")},
        {"AGENTS.md": rules("Never squash commits before a merge.")},
    )
    write(root, {CACHE: CACHE_TEXT, AGAIN: CACHE_DRAFT})
    teammate = shutil.copytree(root, root.parent / "teammate")
    judge(teammate, duplicate, "duplicate")
    judge(teammate, opposing("Always", "Never", "same"), "similar")
    for kind in ("duplicate", "similar"):
        desk = open_desk(root)
        [proposal] = desk.inbox.survey(kind).proposals
        desk.inbox.decide(proposal.key, proposal.to_json()["choices"][-1])
    shutil.copytree(teammate / ".curator/answers", root / ".curator/answers")
    assert suggestions(root, "duplicate") == suggestions(root, "similar") == {}


def test_answers_from_two_clones_merge_and_both_then_agree(base):
    ann, bob = clones(start(base, {}), "ann", "bob")
    write(bob, {".curator/inbox/photos.md": NOTES})
    judge(ann, duplicate)
    judge(bob)
    share(ann, bob, ann)
    assert len(list(ann.glob(".curator/answers/draft-*"))) == 2
    assert suggestions(ann, "learning") == suggestions(bob, "learning")
    assert judge(ann).prompts == []


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-20], "cannot be read"),
        (lambda text: text.replace('"version":1', '"version":2'), "upgrade curator"),
    ],
    ids=["damaged", "newer"],
)
def test_an_unreadable_answers_file_is_named_and_left_alone(spoil, cause, base, curator):
    judge(base, duplicate)
    [file] = base.glob(".curator/answers/*")
    file.write_text(spoilt := spoil(file.read_text()))
    [finding] = (f for f in open_desk(base).check() if f.path.endswith(file.name))
    assert cause in finding.message
    assert suggestions(base, "learning") == {KEY: ("update", "built-in")}
    assert file.name in curator("-C", base, "judge", "--dry-run").err
    assert len(judge(base).items) == 1
    assert file.read_text() == spoilt
    assert suggestions(base, "learning") == {KEY: ("create", "scripted")}


def test_a_whole_run_is_undone(base, curator):
    write(base, {f".curator/inbox/{n}.md": f"{NOTES}It took {n} days.\n" for n in range(4)})
    before, suggested = contents(base), suggestions(base)
    outcome = open_desk(base).judging.run(ScriptedModel(), Selection("learning"), no_progress)
    assert suggestions(base) != suggested
    assert len(curator("-C", base, "undo", "--group", outcome.group, "--json").json) > 1
    assert (contents(base), suggestions(base)) == (before, suggested)
