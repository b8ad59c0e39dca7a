"""Stale means that the code moved on: names, splits, batches, and a model's reading of the code."""

import pytest

from curator.core.review.groups import Gain
from curator.core.workflows.judging import Selection
from tests.models import ScriptedModel
from tests.support import git, write

IDS, KEY = "docs/solutions/ops/ids.md", "stale:ops/ids"
CLEAN = "def clean_id(s):\n    return s.strip()\n\n"
STEPS = "".join(f"def step_{n}(x):\n    return x + {n}  # stage {n}\n\n" for n in range(30))


def lesson(text, header=""):
    return f"---\ntitle: Clean ids\n{header}---\n\n# Clean ids\n\n## Solution\n\n{text}\n"


def commit(root, files, subject="Work"):
    write(root, {path: text for path, text in files.items() if text is not None})
    for path in (path for path, text in files.items() if text is None):
        (root / path).unlink()
    git(root, "add", "-A")
    git(root, "commit", "-m", subject)


@pytest.fixture(autouse=True)
def repository(root):
    git(root, "init")
    commit(root, {"app/export.py": CLEAN + STEPS, "AGENTS.md": "See docs/solutions.\n"})


def asked(desk, kind="stale"):
    return {proposal.key: proposal.suggested for proposal in desk.inbox.survey(kind).proposals}


def test_a_removed_function_is_shown_with_its_commit_and_a_note_settles_it(desk, root):
    commit(root, {IDS: lesson("Call `clean_id()` in `app/export.py`, not `os_path_join`.")})
    commit(root, {"app/export.py": STEPS, "docs/plan.md": "Drop `clean_id`."}, "Drop cleaning")
    commit(root, {"app/export.py": STEPS + "\n"})
    (signal,) = desk.inbox.get(KEY).evidence.signals
    assert (signal.kind, signal.old) == ("name", "clean_id")
    assert "Drop cleaning" in signal.commit
    assert asked(desk) == {KEY: "annotate"}
    desk.inbox.decide(KEY, "annotate")
    note = "> **Note (2026-10-14):** "
    note += f"Since commit {signal.commit}, the code no longer mentions `clean_id`."
    assert f"## Solution\n\n{note}\n\nCall" in (root / IDS).read_text()
    assert not [finding for finding in desk.check() if finding.code == "missing-name"]


def test_a_deletion_that_a_learning_tells_of_keeps_its_path_if_the_file_returns(desk, root):
    commit(root, {"app/export.py": None, IDS: lesson("Deleted `app/export.py`.")})
    commit(root, {"app/export.py": STEPS})
    commit(root, {"app/export.py": None, "lib/export.py": STEPS})
    assert asked(desk) == {}


@pytest.mark.parametrize(
    ("small", "large", "cited"),
    [
        ("lib/export/ids.py", "lib/export/steps.py", "lib/export/"),
        ("lib/export.py", "lib/steps.py", "lib/export.py"),
    ],
)
@pytest.mark.parametrize("more", ["", "\n\nMind `step_1`."])
def test_a_file_that_is_moved_and_split_is_not_its_largest_part(
    desk, root, small, large, cited, more
):
    commit(root, {IDS: lesson(f"See `app/export.py`.{more}")})
    commit(root, {"app/export.py": None, small: CLEAN, large: STEPS})
    desk.inbox.decide(KEY, "update")
    assert (root / IDS).read_text() == lesson(f"See `{cited}`.{more}")


@pytest.mark.parametrize(("more", "suggested"), [("", "update"), ("x = 1\n" * 90, "annotate")])
def test_a_file_that_got_a_new_name_and_job_is_noted_and_not_written_in(
    desk, root, more, suggested
):
    commit(root, {IDS: lesson("See `app/export.py`.")})
    commit(root, {"app/export.py": None, "app/stages.py": CLEAN + STEPS + more})
    assert asked(desk) == {KEY: suggested}
    desk.inbox.decide(KEY, suggested)
    text = (root / IDS).read_text()
    assert ("See `app/export.py`." in text) == ("is now in `app/stages.py`" in text) == bool(more)


def test_a_package_stands_for_a_module_whose_cited_names_were_parted(desk, root):
    text = "`app/export.py` has `clean_id()` and the stages.\n\nOne is `step_1`."
    commit(root, {IDS: lesson(text)})
    commit(root, {"app/export.py": None, "app/export/ids.py": CLEAN, "app/export/steps.py": STEPS})
    desk.inbox.decide(KEY, "update")
    assert (root / IDS).read_text() == lesson(text.replace("export.py", "export/"))


def test_a_renamed_class_is_followed(desk, root):
    body = "".join(f"    def step_{n}(self):\n        return {n}\n" for n in range(4))
    commit(root, {"app/sink.py": f"class AgentIO:\n{body}"})
    commit(root, {IDS: lesson("Use `sink.AgentIO`, from `app/sink.py`.")})
    commit(root, {"app/sink.py": f"class EventIO:\n{body}\nclass Other:\n    pass\n"})
    assert asked(desk) == {KEY: "update"}
    desk.inbox.decide(KEY, "update")
    assert (root / IDS).read_text() == lesson("Use `sink.EventIO`, from `app/sink.py`.")


def test_a_new_function_with_the_same_signature_is_no_rename(desk, root):
    commit(root, {IDS: lesson("Call `clean_id()` in `app/export.py`.")})
    commit(root, {"app/export.py": "def check_id(s):\n    assert s\n\n" + STEPS})
    assert asked(desk) == {KEY: "annotate"}


def test_a_note_tells_files_from_names_and_gives_each_commit(desk, root):
    commit(root, {"app/old.py": "LIMIT = 3\n"})
    commit(root, {IDS: lesson("Call `clean_id()` in `app/export.py`. See `app/old.py`.")})
    commit(root, {"app/export.py": STEPS}, "Drop cleaning")
    commit(root, {"app/old.py": None}, "Drop the limit")
    note = desk.inbox.get(KEY).evidence.note
    assert "“Drop the limit”), `app/old.py` no longer exists." in note
    assert "“Drop cleaning”), the code no longer mentions `clean_id`." in note


def test_a_learning_that_was_amended_along_with_the_removal_knows_of_it(desk, root):
    advice = "Ids come from many places.\n\n" * 3 + "Call `clean_id()` in `app/export.py`."
    commit(root, {IDS: lesson(advice)})
    banner = "> The gateway normalises identifiers now, so this only tells the history.\n\n"
    commit(root, {"app/export.py": STEPS, IDS: lesson(banner + advice)})
    assert asked(desk) == {}


def test_a_file_with_few_of_its_names_is_not_what_a_removed_file_became(desk, root):
    others = "def pad_id(s):\n    return s\n\ndef trim_id(s):\n    return s\n"
    commit(root, {"app/ids.py": "def check_id(s):\n    return s\n\n" + others})
    commit(root, {IDS: lesson("`app/ids.py` has `check_id`, `pad_id` and `trim_id`.")})
    commit(root, {"app/ids.py": None, "app/new.py": STEPS + "def check_id(text):\n    pass\n"})
    signals = desk.inbox.get(KEY).evidence.signals
    assert [(s.old, s.new) for s in signals if s.kind == "file"] == [("app/ids.py", "")]


def test_line_numbers_past_the_end_of_a_moved_file_are_dropped(desk, root):
    commit(root, {IDS: lesson("See `app/export.py:2-3` and `app/export.py:80-92`.")})
    commit(root, {"app/export.py": None, "lib/export.py": CLEAN + STEPS})
    commit(root, {"lib/export.py": CLEAN})
    desk.inbox.decide(KEY, "update")
    assert "See `lib/export.py:2-3` and `lib/export.py`." in (root / IDS).read_text()


def test_a_note_on_what_several_sections_name_stands_below_the_title(desk, root):
    text = "Call `clean_id()` in `app/export.py`.\n\n## Prevention\n\nTest `clean_id()`."
    commit(root, {IDS: lesson(text)})
    commit(root, {"app/export.py": STEPS})
    desk.inbox.decide(KEY, "annotate")
    assert "# Clean ids\n\n> **Note" in (root / IDS).read_text()


@pytest.mark.parametrize(
    ("edited", "expected"),
    [
        ("`app/export.py` had `clean_id()`, until the database began to trim its keys.", {}),
        ("Call `clean_id()` in\n`app/export.py`, please.", {KEY: "annotate"}),
    ],
)
def test_a_removal_that_someone_has_since_written_about_is_not_raised(desk, root, edited, expected):
    commit(root, {IDS: lesson("Call `clean_id()` in `app/export.py`.")})
    commit(root, {"app/export.py": STEPS})
    commit(root, {IDS: lesson(edited)})
    assert asked(desk) == expected


def test_a_removed_command_is_found(desk, root):
    commit(root, {"package.json": '{"scripts": {"db:seed": "x"}}'})
    commit(root, {IDS: lesson("Run `npm run db:seed` first.")})
    commit(root, {"package.json": '{"scripts": {"db:seed-all": "x"}}'})
    assert [signal.old for signal in desk.inbox.get(KEY).evidence.signals] == ["npm run db:seed"]


def test_examples_and_what_the_fix_itself_removed_are_not_stale(desk, root):
    text = "We deleted `app/export.py` and its `clean_id()`. Try it on `app/toy.py`."
    commit(root, {IDS: lesson(text), "app/export.py": None, "app/main.py": "x = 1\n"})
    assert not asked(desk)


@pytest.mark.parametrize(
    ("names", "files", "cited"),
    [
        ("`clean_id()`", {"app/export.py": None}, "app/export/ids.py"),
        ("`clean_id()` and `step_1`", {"app/export.py": None}, "app/export/"),
        ("`clean_id()`", {"app/export.py": "x = 1\n"}, "app/export/ids.py"),
    ],
)
def test_a_name_is_followed_when_its_module_is_split(desk, root, names, files, cited):
    commit(root, {IDS: lesson(f"`app/export.py` has {names}.")})
    commit(root, {**files, "app/export/ids.py": CLEAN, "app/export/steps.py": STEPS})
    assert asked(desk) == {KEY: "update"}
    desk.inbox.decide(KEY, "update")
    assert (root / IDS).read_text() == lesson(f"`{cited}` has {names}.")


def test_a_name_far_from_the_citation_does_not_pick_a_part_of_a_package(desk, root):
    text = "Call `clean_id()`.\n\nThe stages are in `app/export.py`."
    commit(root, {IDS: lesson(text)})
    commit(root, {"app/export.py": None, "app/export/ids.py": CLEAN, "app/export/steps.py": STEPS})
    desk.inbox.decide(KEY, "update")
    assert (root / IDS).read_text() == lesson(text.replace("export.py", "export/"))


def test_a_split_file_that_is_cited_for_several_things_becomes_its_package(desk, root):
    text = "`app/export.py` has `clean_id()`.\n\nThe stages are in `app/export.py` too."
    commit(root, {IDS: lesson(text)})
    commit(root, {"app/export.py": None, "app/export/ids.py": CLEAN, "app/export/steps.py": STEPS})
    desk.inbox.decide(KEY, "update")
    assert (root / IDS).read_text() == lesson(text.replace("export.py", "export/"))


def test_a_file_is_followed_through_a_rename_and_a_later_split(desk, root):
    commit(root, {IDS: lesson("See `app/export.py`.")})
    commit(root, {"app/export.py": None, "lib/out.py": CLEAN + STEPS})
    parts = {f"lib/out/part{n}.py": f"x = {n}\n" for n in range(2)}
    commit(root, {"lib/out.py": None, **parts})
    desk.inbox.decide(KEY, "update")
    assert (root / IDS).read_text() == lesson("See `lib/out/`.")


def test_a_module_that_outlived_its_split_as_a_shim_becomes_its_package(desk, root):
    commit(root, {IDS: lesson("See `app/export.py`.")})
    commit(root, {"app/export/ids.py": CLEAN, "app/export.py": "from .export import *\n"})
    commit(root, {"app/export.py": None})
    desk.inbox.decide(KEY, "update")
    assert (root / IDS).read_text() == lesson("See `app/export/`.")


def test_a_helper_that_only_lost_its_underscore_is_not_gone(desk, root):
    commit(
        root, {"app/ids.py": "def _trim_id(s): ...\n", IDS: lesson("`_trim_id` in `app/ids.py`")}
    )
    commit(root, {"app/ids.py": "def trim_id(s): ...\n"})
    assert not asked(desk)


def test_leaving_a_repair_sees_a_learning_that_was_added_meanwhile(desk, root):
    commit(root, dict.fromkeys((IDS, "docs/solutions/ops/b.md"), lesson("See `app/export.py`.")))
    git(root, "mv", "app", "lib")
    (repair,) = desk.inbox.get("stale:+moved").evidence.repairs
    write(root, {"docs/solutions/ops/c.md": lesson("Also see `app/export.py`.")})
    again = desk.inbox.get("stale:+moved", {"repairs": {repair.id: True}})
    assert len(again.evidence.paths) == 3


def test_one_move_is_one_question_and_what_is_left_is_not_asked_again(desk, root):
    paths = [f"docs/solutions/ops/{n}.md" for n in range(14)]
    commit(root, {"app/b.py": "b = 2\n", IDS: lesson("`app/b.py`")})
    commit(root, dict.fromkeys(paths, lesson("See `app/export.py`.")))
    git(root, "mv", "app", "lib")
    assert asked(desk) == {"stale:+moved": "update"}
    left = next(r for r in desk.inbox.get("stale:+moved").evidence.repairs if r.paths == (IDS,))
    desk.inbox.decide("stale:+moved", "update", {"repairs": {left.id: False}})
    assert {(root / path).read_text() for path in paths} == {lesson("See `lib/export.py`.")}
    assert (root / IDS).read_text() == lesson("`app/b.py`")
    assert not asked(desk)


def test_a_link_with_a_wrong_start_is_mended_in_its_words_and_its_target(desk, root):
    commit(root, {IDS: lesson("[`app/export.py`](../../app/export.py)")})
    git(root, "mv", "app", "lib")
    desk.inbox.decide(KEY, "update")
    assert (root / IDS).read_text() == lesson("[`lib/export.py`](../../../lib/export.py)")


def test_fix_unlinks_dead_links_and_mends_headers_in_one_change(desk, root):
    text = "As [the audit](audit.md) found.\n\n## Related\n\n- [Alerts](alerts.md)"
    write(root, {IDS: lesson(text, "note: `a` b\n")})
    desk.history.apply(desk.learnings.repairs(), "Mend")
    assert (root / IDS).read_text() == lesson("As the audit found.", 'note: "`a` b"\n')


def test_header_values_follow_the_bases_own_vocabulary(desk, root):
    values = ["async_issue"] * 3 + ["async_issues", "evaluation"]
    paths = [f"docs/solutions/ops/{n}.md" for n in range(5)]
    write(
        root,
        {p: lesson("Wait.", f"problem_type: {v}\n") for p, v in zip(paths, values, strict=True)},
    )
    desk.inbox.decide("header:+repairs", "update")
    assert "problem_type: async_issue\n" in (root / paths[3]).read_text()
    assert [finding.path for finding in desk.check() if finding.code == "unknown-value"] == paths[
        4:
    ]


@pytest.mark.parametrize("usual", ["logic_error", "logic-error"])
def test_a_misspelt_value_gets_the_bases_own_hyphen_or_underscore(desk, root, usual):
    values = {IDS: "logic-errors", "docs/solutions/ops/b.md": usual}
    write(root, {path: lesson("Wait.", f"problem_type: {v}\n") for path, v in values.items()})
    desk.inbox.decide("header:+repairs", "update")
    assert f"problem_type: {usual}\n" in (root / IDS).read_text()


def test_a_broken_header_is_in_the_inbox(desk, root):
    write(
        root,
        {
            IDS: lesson("Wait.", "a: `b` c\n"),
            "docs/solutions/x.md": "---\na: 1\n---\n---\na: 2\n---\nx\n",
        },
    )
    assert asked(desk, "header") == {"header:+repairs": "update", "header:x": "replace"}
    assert desk.inbox.plan(desk.inbox.get("header:+repairs"), "update").gains == {Gain.HEADERS: 1}
    desk.inbox.decide("header:+repairs", "update")
    desk.inbox.decide("header:x", "replace", {"text": "---\na: 2\n---\nx\n"})
    assert not [finding for finding in desk.check() if finding.severity == "error"]


def test_any_learning_can_be_retired_and_is_then_no_target(desk, root):
    write(root, {IDS: lesson("Strip the blanks of each id.")})
    desk.inbox.decide(KEY, "retire", {"reason": "Ids are numbers now."})
    text = (root / IDS).read_text()
    assert "status: deprecated\n" in text
    assert "> **Retired (2026-10-14):** Ids are numbers now.\n" in text
    assert not desk.learnings.overlap(b"Strip the blanks of each id.").candidates


@pytest.mark.parametrize(
    ("state", "expected"),
    [("holds", {}), ("changed", {KEY: "annotate"}), ("obsolete", {KEY: "mark-stale"})],
)
@pytest.mark.parametrize("now", [STEPS, CLEAN.replace("strip", "lower")], ids=["gone", "changed"])
def test_a_model_compares_the_advice_with_the_code(desk, root, now, state, expected):
    commit(root, {IDS: lesson("`clean_id()` in `app/export.py` strips blanks.")})
    commit(root, {"app/export.py": now})
    model = ScriptedModel(lambda item: {"state": state, "reason": "Why.", "note": "Use `made_up`."})
    desk.judging.run(model, Selection("stale"), lambda *_: None)
    assert now.split("\n")[1] in model.items[0].texts["code"]
    assert asked(desk) == expected
    for key in expected:
        assert "made_up" in desk.inbox.plan(desk.inbox.get(key), "annotate").notes[0]
