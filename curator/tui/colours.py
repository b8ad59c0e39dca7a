"""What the terminal's colour names stand for, so that each can be read on its background."""

from rich.terminal_theme import TerminalTheme

_Rgb = tuple[int, int, int]


def palette(*, dark: bool, coloured: bool) -> TerminalTheme:
    """Without colour, all are the foreground: Textual's own greys would hide red on black."""
    back, fore = ((18, 18, 18), (224, 224, 224)) if dark else ((247, 247, 247), (20, 20, 20))
    # Red, green, yellow, blue, magenta, cyan.
    on_dark = [(255, 110, 120), (152, 224, 36), (253, 171, 51), (130, 160, 255), (225, 135, 240)]
    on_light = [(175, 30, 35), (35, 115, 25), (135, 80, 0), (40, 80, 180), (122, 62, 157)]
    six: list[_Rgb] = [*on_dark, (88, 209, 235)] if dark else [*on_light, (0, 105, 150)]
    names = [(128, 128, 128), *six, fore] if coloured else [fore] * 8
    return TerminalTheme(back, fore, names, names)
