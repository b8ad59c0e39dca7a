"""A doubtful judgment in the Inbox: what curator took it to be, and what that rests on."""

from rich.console import Group, RenderableType

from curator.core.graph.api import CATEGORIES, Doubt
from curator.tui.drawing import GOOD, QUIET, hanging, heading, plain
from curator.tui.screens.dialogs import Picker, Prompt
from curator.tui.screens.graph.dialogs import PARAMS, topic_picker
from curator.tui.screens.graph.panels import hit_row
from curator.tui.screens.tab import matches
from curator.tui.views import overlap_parts
from curator.tui.views.base import Controls, ProposalView, Shown, Switch

_MOST_MEMBERS = 8


class View(ProposalView):
    offers = frozenset({"pick", "edit"})
    numbers_choices = True

    def switches(self, shown: Shown) -> list[Switch]:
        return [Switch("items", item.key, item.on) for item in _doubt(shown).items()]

    def evidence(self, shown: Shown) -> RenderableType:
        doubt = _doubt(shown)
        parts: list[RenderableType] = [
            hanging(plain(f"{name:12}", QUIET), plain(value))
            for name, value in doubt.facts().items()
        ]
        for item in doubt.items():
            mark = plain("[x] ", GOOD) if item.on else plain("[ ] ", QUIET)
            label = overlap_parts.switch(mark, "items", item.key, shown)
            parts.append(hanging(label, plain(item.text)))
        if members := doubt.members():
            some = f" {_MOST_MEMBERS} of {len(members)}" if len(members) > _MOST_MEMBERS else ""
            parts += [heading(f"sources{some}"), *map(hit_row, members[:_MOST_MEMBERS])]
        return Group(*parts)

    def pick(self, shown: Shown, number: int, controls: Controls) -> None:
        for choice in shown.proposal.choices[number - 1 : number]:
            if choice.needs:
                _ask(_doubt(shown), choice.name, controls)
            else:
                controls.adjust(choice=choice.name)

    def edit(self, shown: Shown, controls: Controls) -> None:
        """Asks for what the shown choice needs, or else for the first thing that any needs."""
        needy = [choice.name for choice in shown.proposal.choices if choice.needs]
        if needy:
            _ask(_doubt(shown), shown.choice if shown.choice in needy else needy[0], controls)
        else:
            controls.curator_app.status.mention(
                "Press tab to select an item, then space to untick it."
            )


def _doubt(shown: Shown) -> Doubt:
    assert isinstance(shown.proposal.evidence, Doubt)
    return shown.proposal.evidence


def _ask(doubt: Doubt, choice: str, controls: Controls) -> None:
    param = next(offered.needs for offered in doubt.choices if offered.name == choice)

    def answered(value: str | None) -> None:
        if value and param:
            controls.adjust({param: value}, choice=choice)

    name = doubt.node.name
    if choice in PARAMS:
        controls.curator_app.push_screen(topic_picker(doubt.graph, doubt.node, choice), answered)
    elif choice == "rename":
        prompt = Prompt(f"A new name for “{name}”", doubt.params.get("name", name))
        controls.curator_app.push_screen(prompt, answered)
    else:
        picker = Picker(
            f"What kind of page is “{name}”?",
            lambda words: [kind for kind in sorted(CATEGORIES) if matches(words, kind)],
            plain,
        )
        controls.curator_app.push_screen(picker, answered)
