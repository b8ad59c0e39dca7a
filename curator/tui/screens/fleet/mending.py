"""The dialogs that change what was decided about an entry: its scope, its cluster, its verdicts."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from rich.console import Group
from rich.text import Text

from curator.core.artifacts.api import (
    GLOBS,
    LANGUAGES,
    Entry,
    Ranked,
    Ranking,
    headline,
    short_names,
)
from curator.core.review.inbox import Decision
from curator.core.review.proposal import Params
from curator.core.review.verdict import Verdict
from curator.core.text.display import one_line
from curator.core.text.terms import term_set
from curator.tui.drawing import ACCENT, QUIET, plain, single_line
from curator.tui.screens.dialogs import Picker, Prompt, Sheet
from curator.tui.screens.fleet.actions import in_worker, pick
from curator.tui.widgets.diff_view import BriefDiff

if TYPE_CHECKING:
    from curator.tui.app import CuratorApp

_SOME_FILES = "Only some files…"
_IN_TITLE = 140
"""Characters of an entry above a question about it: two lines of a narrow window."""


def offer_scope(curator_app: "CuratorApp", row: Ranked) -> None:
    desk, scope = curator_app.desk, row.scope
    profiles = row.standards.members.profiles.values() if row.standards else ()
    options: dict[str, Params] = {"Every repository": {}}
    for language in sorted({name for profile in profiles for name in profile.languages}):
        options[f"{language} repositories"] = {LANGUAGES: [language]}

    def preview(params: Params) -> None:
        effect = (
            f"Until now it applied to {scope}. A fold will add it to each repository in the new "
            "scope that does not seem to have it. For any other, it shows as “does not apply”."
        )
        _preview(curator_app, lambda: desk.fleet.scoping(row.entry.key, params, desk.inbox), effect)

    def typed(globs: str | None) -> None:
        if globs is not None:
            preview(scope.to_json() | {GLOBS: globs.split()})

    def picked(name: str) -> None:
        if name == _SOME_FILES:
            prompt = Prompt(
                "File patterns, separated by spaces (such as cmd/** *.go)", " ".join(scope.places)
            )
            curator_app.push_screen(prompt, typed)
        else:
            preview(options[name])

    present = _SOME_FILES if scope.places else str(scope)
    names = sorted([*options, _SOME_FILES], key=lambda name: name.casefold() != present.casefold())
    title = f"{headline(row.entry, _IN_TITLE)}\nWhere does it apply? Now: {scope}"
    pick(curator_app, title, names, str, picked)


def offer_join(curator_app: "CuratorApp", row: Ranked, ranking: Ranking) -> None:
    desk, own = curator_app.desk, row.entry
    terms = term_set(own.title)

    def find(words: str) -> list[Entry]:
        """Those with the most words in common come first."""
        alike = sorted(ranking.having(words), key=lambda r: -sum(t in r.words for t in terms))
        others = (other.entry for other in alike if not other.is_open)
        return [e for e in others if e.kind is own.kind and e.key != own.key and e.is_in_force]

    def picked(other: Entry | None) -> None:
        if other:
            keys = [own.key, other.key]
            effect = f"“{headline(other, None)}” will count as another wording of this entry."
            _preview(curator_app, lambda: desk.fleet.joining(keys, desk.inbox), effect)

    title = f"{headline(own, _IN_TITLE)}\nWhich entry says the same?"
    curator_app.push_screen(Picker(title, find, _line), picked)


def offer_taking_out(curator_app: "CuratorApp", row: Ranked) -> None:
    desk = curator_app.desk

    def picked(entry: Entry) -> None:
        effect = f"{_holders(entry)} will no longer count for this entry by that wording."
        _preview(curator_app, lambda: desk.fleet.taking_out(entry.key, desk.inbox), effect)

    stated = [entry for entry in (*row.variants, row.entry) if entry.sources]
    pick(curator_app, "Which wording does not belong to this entry?", stated, _named, picked)


def offer_reopening(curator_app: "CuratorApp", row: Ranked) -> None:
    desk = curator_app.desk
    is_resolved = row.is_resolved and row.question.resolutions
    verdicts: dict[str, Verdict | None] = {
        f"{number} {v.when[:10]} {v.choice}: {v.title} ({v.who})": v
        for number, v in enumerate(row.answers, 1)
    }
    verdicts |= {"The choice of the winning answer": None} if is_resolved else {}

    def picked(name: str) -> None:
        answer = "the choice of the winning answer"
        if verdict := verdicts[name]:
            answer = f"the answer “{verdict.choice}”, given by {verdict.who} on {verdict.when[:10]}"
        effect = f"This withdraws {answer}. The fleet will be ranked without it."
        _preview(curator_app, lambda: desk.fleet.reopening(row, desk.inbox, verdict), effect)

    pick(curator_app, "Withdraw which answer?", list(verdicts), str, picked)


def _holders(entry: Entry) -> str:
    return ", ".join(short_names(sorted({row.source for row in entry.sources})).values())


def _named(entry: Entry) -> str:
    return f"{_holders(entry)}: {headline(entry, None)}"


def _line(entry: Entry) -> Text:
    return single_line((f"{one_line(_holders(entry), 24)}  ", ACCENT), headline(entry, None))


def _preview(curator_app: "CuratorApp", decide: Callable[[], Decision], effect: str) -> None:
    """`effect` says in words what the changed records mean. No member's file is touched."""

    def show(decision: Decision) -> None:
        def write(accepted: bool | None) -> None:
            if accepted:
                with curator_app.reporting():
                    curator_app.wrote(curator_app.desk.inbox.commit(decision))

        note = plain("The members' own files are not changed.", QUIET)
        content = Group(plain(effect), note, Text(), BriefDiff(decision.changes))
        sheet = Sheet(decision.plan.summary, content, "writes this")
        curator_app.push_screen(sheet, write)

    in_worker(curator_app, decide, show)
