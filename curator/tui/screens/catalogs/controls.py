"""The controls above the Catalogs tree, which show the request and take clicks."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text
from textual.widgets import Static

from curator.core.catalogs.api import BUCKETS, KINDS, Request, Selection
from curator.core.text.display import one_line
from curator.tui.drawing import ACCENT, QUIET, clickable, single_line
from curator.tui.keymap import hint
from curator.tui.screens.catalogs.tree import BUCKET_STYLES
from curator.tui.widgets.clicking import Clickable

_CHOSEN = f"bold {ACCENT}"
_GAP = "  "


class Controls(Static, Clickable, can_focus=False):
    ALLOW_SELECT = False

    def show(self, selection: Selection) -> None:
        self.update(_Panel(selection))


def command_line(request: Request) -> str:
    """The call that gives this request's selection."""
    words = ["curator", "select"]
    for flag, value in (request.to_json() | {"grouper": request.grouper}).items():
        if text := ",".join(value) if isinstance(value, list) else value:
            words += [f"--{flag}={text}"] if text.startswith("-") else [f"--{flag}", text]
    return shlex.join(words + (["--include-optional"] if request.include_optional else []))


@dataclass(frozen=True)
class _Panel:
    selection: Selection

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        request, width = self.selection.request, options.max_width
        technical = request.is_technical
        turn = hint("previous_choice") + hint("next_choice")
        kind = _radio(hint("kind"), "kind", KINDS, request.kind)
        step = _radio(turn, "step", request.steps, request.step)
        yield from _flow([kind, step, _optional(request)], width)
        lists = [
            _values("capabilities", ", ".join(request.capabilities), counts=technical),
            _values("segments", ", ".join(request.segment), counts=not technical),
            _values("products", ", ".join(request.product), counts=not technical),
        ]
        grouper = _values("grouper", request.grouper, counts=True, unset="default")
        yield from _flow([*lists, grouper], width)
        yield self._totals(width)

    def _totals(self, width: int) -> Text:
        line = single_line(("──", QUIET))
        for bucket in (*BUCKETS, None):
            number = len(self.selection.paths(bucket))
            style = BUCKET_STYLES[bucket] if bucket and number else QUIET
            line.append(f" {number} {bucket or 'left out'} ", style).append("─", QUIET)
        return line.append("─" * (width - line.cell_len), QUIET)


def _radio(key: str, action: str, values: Sequence[str], chosen: str) -> Text:
    line = Text.assemble((key, ACCENT))
    for value in values:
        button = Text(f"● {value}", _CHOSEN) if value == chosen else Text(f"○ {value}")
        line.append(" ").append_text(clickable(button, action, value))
    return line


def _values(action: str, chosen: str, *, counts: bool, unset: str = "none") -> Text:
    """A list of the other kind does not count, and is shown in brackets."""
    value = one_line(chosen, 40) or unset
    if counts:
        said = single_line(f"{action}: ", (value, _CHOSEN if chosen else ""))
    else:
        said = single_line((f"({action})", QUIET))
    return clickable(single_line((f"{hint(action)} ", ACCENT), said), action)


def _optional(request: Request) -> Text:
    box = ("[x] optional", _CHOSEN) if request.include_optional else "[ ] optional"
    return clickable(single_line((f"{hint('optional')} ", ACCENT), box), "optional")


def _flow(controls: Sequence[Text], width: int) -> Iterator[Text]:
    """Lines that break between controls only."""
    line = single_line(controls[0])
    for control in controls[1:]:
        if line.cell_len + len(_GAP) + control.cell_len > width:
            yield line
            line = single_line(control)
        else:
            line = single_line(line, _GAP, control)
    yield line
