"""Entries in other words in the Inbox: a cluster to confirm, or a collision as a conflict."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rich.console import Group, RenderableType
from rich.style import Style
from rich.text import Text

from curator.core.artifacts.api import (
    BOTH,
    DIFFERENT,
    MEMBERS,
    PICK,
    RELATION,
    SAME,
    WORDING,
    Entry,
    Likeness,
    Relation,
    headline,
    repositories_of,
    short_names,
)
from curator.core.text.display import counted
from curator.tui.drawing import ACCENT, QUIET, clickable, hanging, heading, plain
from curator.tui.keymap import hint
from curator.tui.screens.dialogs import Prompt
from curator.tui.views.base import Controls, ProposalView, Shown, Switch
from curator.tui.views.conflict_answers import as_other_words, backing, located
from curator.tui.widgets.comparison import Comparison, Rival

_INSPECTED = Style(reverse=True) + Style.from_meta({"inspected": True})
_LEFT_APART = {
    BOTH: ("result: no common standard", "Each repository keeps its own."),
    DIFFERENT: ("result: they are unrelated", "They stay apart, and this is not asked again."),
}


class View(ProposalView):
    offers = frozenset({"pick", "edit"})

    def evidence(self, shown: Shown) -> RenderableType:
        likeness = _likeness(shown)
        group, winner = likeness.group, _winner(shown)
        if likeness.relation is Relation.SAME:
            rows = (_member(shown, n, member) for n, member in enumerate(group.members, 1))
            return Group(*_draft(likeness), *rows, _opposed_switch(shown))
        rivals = [_rival(side, group.repositories, winner) for side in _shown_sides(likeness)]
        is_overruled = group.relation is Relation.SAME
        return Group(
            Comparison(rivals),
            *([_opposed_switch(shown)] if is_overruled else []),
            *_sources(shown),
        )

    def result(self, shown: Shown) -> RenderableType:
        likeness, winner = _likeness(shown), _winner(shown)
        if shown.choice in _LEFT_APART:
            title, explanation = _LEFT_APART[shown.choice]
            return Group(heading(title), plain(explanation, QUIET))
        labels = {label for member in likeness.kept for label in member.repositories}
        if shown.choice == SAME:
            title = f"result: one entry for {counted(len(labels), 'repository', 'repositories')}"
            return Group(heading(title), plain(likeness.wording or likeness.picked.title, "bold"))
        assert winner
        losers = (member for side in likeness.sides if winner not in side for member in side)
        behind = ", ".join(short_names(repositories_of(losers)).values())
        return Group(
            heading(f"result: side {shown.choice.rpartition('-')[2]} wins"),
            plain(headline(winner, 300), "bold"),
            plain(f"Next, a fold can offer it to {behind or 'the other side'}.", QUIET),
        )

    def switches(self, shown: Shown) -> list[Switch]:
        likeness = _likeness(shown)
        if likeness.group.relation is not Relation.SAME:
            in_company = (m for side in likeness.group.sides if len(side) > 1 for m in side)
            return [Switch(MEMBERS, m.key, m in likeness.kept) for m in in_company]
        is_opposed = likeness.relation is Relation.OPPOSED
        members = [Switch(MEMBERS, m.key, m in likeness.kept) for m in likeness.group.members]
        return [*([] if is_opposed else members), Switch(RELATION, Relation.OPPOSED, is_opposed)]

    def pick(self, shown: Shown, number: int, controls: Controls) -> None:
        likeness = _likeness(shown)
        members = [side[0] for side in _shown_sides(likeness)[number - 1 : number]]
        if members and (likeness.relation is Relation.SAME or shown.choice == SAME):
            controls.adjust({PICK: members[0].key, WORDING: None}, SAME)
        else:
            super().pick(shown, number, controls)

    def edit(self, shown: Shown, controls: Controls) -> None:
        def typed(text: str | None) -> None:
            if text:
                controls.adjust({WORDING: text}, SAME)

        if wording := _likeness(shown).wording:
            prompt = Prompt("The wording for all of them", " ".join(wording.split()))
            controls.curator_app.push_screen(prompt, typed)
        else:
            controls.curator_app.status.mention(
                "Records cannot be reworded. Press a digit to pick one."
            )


def _likeness(shown: Shown) -> Likeness:
    assert isinstance(shown.proposal.evidence, Likeness)
    return shown.proposal.evidence


def _shown_sides(likeness: Likeness) -> list[Sequence[Entry]]:
    """A side whose wordings were all dropped keeps its number, and so its place."""
    return [kept or side for kept, side in zip(likeness.sides, likeness.group.sides, strict=True)]


def _rival(side: Sequence[Entry], everyone: Sequence[str], winner: Entry | None) -> Rival:
    rows = tuple(row for member in side for row in member.sources + member.derived_from)
    return as_other_words(
        side[0], backing(replace(side[0], sources=rows), everyone), winner in side
    )


def _sources(shown: Shown) -> Iterator[RenderableType]:
    """Where each side is written, with all its wordings if it has several."""
    likeness = _likeness(shown)
    if any(len(side) > 1 or side[0].contexts for side in likeness.group.sides):
        yield Text()
    for number, side in enumerate(likeness.group.sides, 1):
        label = plain(f"{number} ", "bold")
        if len(side) == 1 and side[0].contexts:
            yield hanging(label, Group(*located(side[0])))
        for member in side if len(side) > 1 else ():
            is_kept = member in likeness.kept
            text = plain(headline(member, 300), "" if is_kept else f"{QUIET} strike")
            box = _box(shown, MEMBERS, member.key, is_kept)
            yield hanging(label + box, Group(text, *located(member)))


def _winner(shown: Shown) -> Entry | None:
    likeness, number = _likeness(shown), shown.choice.rpartition("-")[2]
    if number.isdigit():
        return _shown_sides(likeness)[int(number) - 1][0]
    return likeness.picked if shown.choice == SAME else None


def _draft(likeness: Likeness) -> Iterator[RenderableType]:
    is_new = all(member.text != likeness.drafted for member in likeness.group.members)
    if likeness.drafted and likeness.wording == likeness.drafted and is_new:
        note = f"The model wrote this. A digit picks another wording, and {hint('edit')} edits it."
        yield hanging(
            plain("     ●   ", ACCENT), Group(plain(likeness.drafted), plain(note, QUIET))
        )


def _member(shown: Shown, number: int, member: Entry) -> RenderableType:
    likeness = _likeness(shown)
    is_kept, is_wording = member in likeness.kept, likeness.is_worded_as(member)
    pick = plain(f"{'●' if is_wording else '○'} {number} ", ACCENT if is_wording else "")
    label = Text.assemble(
        _box(shown, MEMBERS, member.key, is_kept), clickable(pick, "pick", number)
    )
    text = plain(headline(member, None), "" if is_kept else f"{QUIET} strike")
    who = backing(member, likeness.group.repositories)
    who.stylize(QUIET)
    return hanging(label, Group(text, *(located(member) or [who])))


def _opposed_switch(shown: Shown) -> Text:
    box = _box(shown, RELATION, Relation.OPPOSED, _likeness(shown).relation is Relation.OPPOSED)
    return Text.assemble(box, ("they oppose each other", QUIET))


def _box(shown: Shown, group: str, name: str, is_on: bool) -> Text:
    is_inspected = bool(shown.inspected and shown.inspected[:2] == (group, name))
    box = Text.assemble(("▸", _INSPECTED) if is_inspected else " ", "[x] " if is_on else "[ ] ")
    return clickable(box, "flip", group, str(name))
