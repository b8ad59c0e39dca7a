"""Every key of the app. The bindings, the footer, the help and the manual all read this table."""

from typing import NamedTuple

from textual import actions
from textual.binding import Binding, BindingType


class Key(NamedTuple):
    """`keys` are Textual's names, comma-separated. A key with a `footer` label is shown there."""

    keys: str
    action: str
    help: str
    footer: str = ""

    @property
    def shown(self) -> list[str]:
        if self.keys == _DIGITS:
            return ["1-9"]
        return [_SHOWN.get(key, key) for key in self.keys.split(",")]

    @property
    def call(self) -> tuple[str, tuple[object, ...]]:
        """The action's name and arguments, as `check_action` takes them."""
        _, name, arguments = actions.parse(self.action)
        return name, arguments


_DIGITS = "1,2,3,4,5,6,7,8,9"
_SHOWN = {
    "left_square_bracket": "[",
    "right_square_bracket": "]",
    "question_mark": "?",
    "slash": "/",
    "plus": "+",
    "minus": "-",
    "less_than_sign": "<",
    "greater_than_sign": ">",
    "escape": "esc",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
}

KEYS: dict[str, tuple[Key, ...]] = {
    "Everywhere": (
        Key("right_square_bracket", "turn_tab(1)", "Next tab"),
        Key("left_square_bracket", "turn_tab(-1)", "Previous tab"),
        Key("z,ctrl+z", "undo", "Undo the last write", "undo"),
        Key("Z,ctrl+y", "redo", "Redo what was last undone"),
        Key("r", "reload", "Read the files again"),
        Key("T", "toggle_theme", "Switch between the dark and the light theme"),
        Key("question_mark", "help", "List the keys", "help"),
        Key("q,ctrl+c", "quit", "Quit", "quit"),
    ),
    "Lists": (
        Key("j,down", "move(1)", "Next row"),
        Key("k,up", "move(-1)", "Previous row"),
        Key("pagedown", "page(1)", "A page down"),
        Key("pageup", "page(-1)", "A page up"),
        Key("g,home", "jump(0)", "First row"),
        Key("G,end", "jump(-1)", "Last row"),
        Key("ctrl+d,J", "scroll_detail(1)", "Scroll the right side down"),
        Key("ctrl+u,K", "scroll_detail(-1)", "Scroll the right side up"),
        Key("slash", "filter", "Filter or search the list", "filter"),
        Key("escape", "clear_filter", "Clear the filter"),
        Key("plus", "zoom", "Hide or show the list"),
    ),
    "Inbox": (
        Key("enter", "accept", "Write the choice that is shown, and move on", "accept"),
        Key("right", "turn_choice(1)", "Show the next choice", "choice"),
        Key("left", "turn_choice(-1)", "Show the previous choice"),
        Key(_DIGITS, "pick", "Pick a candidate or a side", "pick"),
        Key("u", "choose('update')", "Show what updating would write"),
        Key("c", "choose('create')", "Show what creating would write"),
        Key("s", "choose('skip')", "Show what skipping would write", "skip"),
        Key(
            "A",
            "choose('accept-all')",
            "Show what accepting all of a note's uncontested claims would write",
            "all",
        ),
        Key("tab", "turn_switch(1)", "Go to the next thing that can be flipped", "inspect"),
        Key("shift+tab", "turn_switch(-1)", "Go to the previous one"),
        Key("space", "flip", "Flip it: a worthiness answer, a dimension, a passage", "flip"),
        Key("l", "later", "Leave it for later", "later"),
        Key("e", "edit", "Edit the draft in $EDITOR, or write a new answer", "edit"),
        Key("E", "edit_result", "Edit the file that would be written, in $EDITOR"),
        Key("d", "diff", "See the whole diff on the full screen", "diff"),
        Key("v", "read", "Read the documents whole, side by side", "read"),
        Key("p", "passages", "Go to the passages, to take or leave each", "passages"),
        Key("t", "target", "Search for another target", "target"),
        Key("w", "why", "Give a reason, which the verdict keeps", "why"),
    ),
    "Learnings": (
        Key(_DIGITS, "neighbour", "Go to one of the nearest documents", "neighbour"),
        Key("e", "edit", "Edit the document in $EDITOR", "edit"),
        Key("P", "promote", "Make its prevention a rule for agents", "promote"),
    ),
    "Fleet": (
        Key("enter", "review", "Open this entry's question in the Inbox", "review"),
        Key("t", "kind", "Show one kind of entry", "kind"),
        Key("s", "source", "Show one source's entries", "source"),
        Key("greater_than_sign", "min_count(1)", "Raise the minimum count", "min count"),
        Key("less_than_sign", "min_count(-1)", "Lower the minimum count"),
        Key("n", "top", "List only the top 10, 25 or 50", "top"),
        Key("f", "fold", "Preview folding what is listed into a repository", "fold"),
        Key("m", "matrix", "See who has, lacks or contradicts what is listed", "matrix"),
        Key("v", "open", "Open the file that states this, at its line", "open"),
        Key("R", "refresh", "Read the members' checkouts again"),
        Key("o", "reopen", "Withdraw the verdict on this entry", "reopen"),
    ),
    "Catalogs": (
        Key("t", "kind", "Switch between technical and domain", "kind"),
        Key("right", "turn_step(1)", "Next phase or stage", "step"),
        Key("left", "turn_step(-1)", "Previous phase or stage"),
        Key("c", "capabilities", "Choose capabilities", "capabilities"),
        Key("s", "segments", "Choose segments", "segments"),
        Key("p", "products", "Choose products", "products"),
        Key("b", "grouper", "Choose one grouper", "grouper"),
        Key("o", "optional", "Include or leave out optional assets", "optional"),
        Key("space", "collapse", "Close or open this branch"),
        Key("y", "copy", "Copy the `curator select` command for these controls", "copy"),
    ),
    "Wiki": (
        Key("enter", "follow", "Follow the marked link, backlink or citation", "follow"),
        Key("tab", "turn_link(1)", "Mark the next link", "link"),
        Key("shift+tab", "turn_link(-1)", "Mark the previous link"),
        Key("backspace,left", "back", "Go back", "back"),
        Key("n", "note", "Paste or pick a note, and start a run", "note"),
        Key("space", "collapse", "Close or open this branch"),
        Key("e", "edit", "Edit the page in $EDITOR", "edit"),
    ),
    "Graph": (
        Key("enter", "follow", "Go to the marked neighbour", "follow"),
        Key("tab", "turn_link(1)", "Mark the next neighbour", "neighbour"),
        Key("shift+tab", "turn_link(-1)", "Mark the previous neighbour"),
        Key("backspace,left", "back", "Go back", "back"),
        Key("b", "build", "Build the graph, or cancel the build", "build"),
        Key("n", "rename", "Rename this topic", "rename"),
        Key("m", "reparent", "Move this topic under another", "move"),
        Key("f", "fold", "Fold this topic into another", "fold"),
        Key("space", "collapse", "Close or open this branch"),
        Key("e", "edit", "Edit the anchored file in $EDITOR"),
    ),
    "History": (
        Key("A", "revert_group", "Undo the whole run that this belongs to", "undo run"),
        Key("enter", "revert", "Undo this operation, or redo it if it is undone", "undo/redo this"),
    ),
}


def bindings(scope: str) -> list[BindingType]:
    made: list[BindingType] = []
    for key in KEYS[scope]:
        if key.keys == _DIGITS:
            made += [Binding(n, f"{key.action}({n})", key.help) for n in _DIGITS.split(",")]
        else:
            made.append(Binding(key.keys, key.action, key.help))
    return made
