"""The lines under a question that show its choices, and what enter will do."""

from rich.console import RenderableType
from textual.geometry import Region
from textual.strip import Strip
from textual.widgets import Static

from curator.tui.widgets.clicking import Clickable


class ChoiceBar(Static, Clickable):
    ALLOW_SELECT = False
    DEFAULT_CSS = "ChoiceBar { display: none; padding: 0 1; background: $panel 50%; }"

    is_drawn = False

    def show(self, content: RenderableType) -> None:
        self.is_drawn = False
        self.update(content)

    def render_lines(self, crop: Region) -> list[Strip]:
        self.is_drawn = True
        return super().render_lines(crop)
