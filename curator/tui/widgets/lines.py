"""What the list and the pane share: a view that scrolls, and is painted from finished lines."""

from rich.style import Style
from textual.geometry import Region
from textual.scroll_view import ScrollView
from textual.strip import Strip


class Lines(ScrollView, can_focus=False):
    """Of the style sheet, only colours and left padding apply.

    Textual works out borders, outlines, tint and opacity anew for each line, which is a fifth of
    the cost of painting the screen.
    """

    is_drawn = False
    base_style = Style()

    def render_lines(self, crop: Region) -> list[Strip]:
        self.base_style = base = self.rich_style  # worked out anew, through every parent, on use
        indent, background = self.styles.padding.left, self.background_colors[1]
        filters = self.get_line_filters()
        lines = []
        for y in crop.line_range:
            line = self.render_line(y)
            line = Strip.blank(indent, base) + line if indent else line
            line = line.crop_extend(crop.x, crop.right, base)
            for line_filter in filters:
                line = line.apply_filter(line_filter, background)
            lines.append(line)
        return lines
