"""Every action that has a key. Bindings, footer, help, palette and the manual read this table."""

from typing import NamedTuple

from textual import actions
from textual.binding import Binding, BindingType

from curator.tui import keymap


class Key(NamedTuple):
    """`name` finds its keys in the keymap. One with a `footer` label is shown there."""

    name: str
    action: str
    help: str
    footer: str = ""

    @property
    def shown(self) -> list[str]:
        return keymap.shown(self.name)

    @property
    def call(self) -> tuple[str, tuple[object, ...]]:
        """The action's name and arguments, as `check_action` takes them."""
        _, name, arguments = actions.parse(self.action)
        return name, arguments


KEYS: dict[str, tuple[Key, ...]] = {
    "Everywhere": (
        Key("next_tab", "turn_tab(1)", "Next tab", "tabs"),
        Key("previous_tab", "turn_tab(-1)", "Previous tab"),
        Key("undo", "undo", "Undo your last change", "undo"),
        Key("redo", "redo", "Redo what you last undid"),
        Key("search", "search", "Search everything, and go to the match", "search"),
        Key("palette", "palette", "Find an action by its name", "commands"),
        Key("reload", "reload", "Reload the files"),
        Key("theme", "toggle_theme", "Switch between the dark and the light theme"),
        Key("help", "help", "Explain this tab, and list the keys", "help"),
        Key("quit", "quit", "Quit", "quit"),
    ),
    "Lists": (
        Key("down", "move(1)", "Next row"),
        Key("up", "move(-1)", "Previous row"),
        Key("page_down", "page(1)", "Page down"),
        Key("page_up", "page(-1)", "Page up"),
        Key("first", "jump(0)", "First row"),
        Key("last", "jump(-1)", "Last row"),
        Key("scroll_down", "scroll_detail(1)", "Scroll the right side down"),
        Key("scroll_up", "scroll_detail(-1)", "Scroll the right side up"),
        Key("filter", "filter", "Filter or search the list", "filter"),
        Key("clear", "clear_filter", "Clear the filter, or the marks"),
        Key("zoom", "zoom", "Hide or show the list"),
    ),
    "Overview": (Key("accept", "open", "Open the selected line", "open"),),
    "Inbox": (
        Key("accept", "accept", "Apply the selected choice, and go to the next question", "apply"),
        Key("next_choice", "turn_choice(1)", "Preview the next choice", "choice"),
        Key("previous_choice", "turn_choice(-1)", "Preview the previous choice"),
        Key("toggle", "flip", "Tick or untick the item that you are inspecting", "toggle"),
        Key("diff", "diff", "Show the full diff", "diff"),
        Key("later", "later", "Leave this question for later; nothing is written", "later"),
        Key("edit", "edit", "Edit the text in question, or write your own answer", "edit"),
        Key("pick", "pick", "Pick the choice, document or side with that number", "pick"),
        Key(
            "next_part",
            "turn_switch(1)",
            "Inspect the next ✓, ? or [x] item: see why, or change it",
            "inspect",
        ),
        Key("previous_part", "turn_switch(-1)", "Inspect the previous item"),
        Key("passages", "passages", "List the passages, to include or leave out each", "passages"),
        Key("why", "why", "Add a reason, which is saved with your decision", "reason"),
        Key("view", "read", "Read the whole documents, side by side", "read"),
        Key("ask", "ask", "Ask your model about this question (again: cancel)", "ask model"),
        Key("ask_all", "ask_all", "Ask your model about all questions (again: cancel)"),
        Key("update", "choose('update')", "Preview the choice “update”"),
        Key("create", "choose('create')", "Preview the choice “create”"),
        Key(
            "skip",
            "choose('skip')",
            "Preview the choice “skip”: no change, not asked again",
            "skip",
        ),
        Key(
            "accept_all",
            "choose('accept-all')",
            "For meeting notes sent to the wiki: preview adding all of the note",
            "whole note",
        ),
        Key("mark", "mark", "Mark this question, to answer several at once", "mark"),
        Key("mark_all", "mark_all", "Mark or unmark all listed questions"),
        Key("edit_result", "edit_result", "Edit the result in $EDITOR before it is written"),
        Key("target", "target", "Choose another document or page to write to", "target"),
        Key("copy", "copy", "Copy a commit message for your changes", "copy message"),
    ),
    "Instructions": (
        Key("accept", "question", "Open the first question about this in the Inbox", "review"),
        Key("pick", "question", "Open the question with that number in the Inbox"),
        Key("target", "target", "Show what loads for work on a file or folder", "choose a path"),
        Key("edit", "edit", "Edit the file in $EDITOR", "edit"),
    ),
    "Learnings": (
        Key("pick", "neighbour", "Open the similar learning with that number", "similar"),
        Key("edit", "edit", "Edit the document in $EDITOR", "edit"),
        Key("promote", "promote", "Turn its prevention advice into a rule for agents", "make rule"),
        Key(
            "mark_stale",
            "outdate('mark-stale')",
            "Mark it as out of date, with a reason",
            "mark stale",
        ),
        Key(
            "retire",
            "outdate('retire')",
            "Retire it: keep the file, marked as deprecated",
            "retire",
        ),
    ),
    "Fleet": (
        Key("accept", "review", "Open this entry's question in the Inbox", "review"),
        Key(
            "fold",
            "fold",
            "Preview copying the listed entries into one or all repositories",
            "fold",
        ),
        Key("create", "add", "Add a checkout, or a folder of them, to the fleet", "add"),
        Key("kind", "kind", "Show only rules, decisions or prose", "kind"),
        Key("source", "source", "Show only one repository's entries", "repository"),
        Key(
            "raise_count",
            "min_count(1)",
            "Show only entries that more repositories have",
            "min count",
        ),
        Key("lower_count", "min_count(-1)", "Also show entries that fewer repositories have"),
        Key("top", "top", "List only the top 10, 25 or 50", "top"),
        Key("matrix", "matrix", "See who has, lacks or contradicts what is listed", "who has"),
        Key("view", "open", "Open the file that states this, at its line", "open"),
        Key("target", "scope", "Say which repositories or files this rule is for", "scope"),
        Key("move", "join", "Join this entry with another that says the same"),
        Key("skip", "take_out", "Split one wording off this entry"),
        Key("refresh", "refresh", "Read the member repositories again"),
        Key("retire", "remove", "Take a member out of the fleet"),
        Key("ask_all", "ask_all", "Ask your model about all questions (again: cancel)"),
        Key("reopen", "reopen", "Withdraw a decision on this entry", "reopen"),
    ),
    "Catalogs": (
        Key("accept", "start", "Preview a first catalog, made from the docs", "start one"),
        Key("kind", "kind", "Switch between technical and domain knowledge", "kind"),
        Key("next_choice", "turn_step(1)", "Next phase or stage", "phase"),
        Key("previous_choice", "turn_step(-1)", "Previous phase or stage"),
        Key("capabilities", "capabilities", "Choose capabilities", "capabilities"),
        Key("segments", "segments", "Choose segments", "segments"),
        Key("products", "products", "Choose products", "products"),
        Key("grouper", "grouper", "Choose one grouper (a group of catalogs)", "grouper"),
        Key("optional", "optional", "Include or leave out optional documents", "optional"),
        Key("toggle", "collapse", "Close or open this branch"),
        Key("copy", "copy", "Copy the `curator select` command for this selection", "copy"),
    ),
    "Wiki": (
        Key("accept", "follow", "Follow the selected link, backlink or citation", "follow"),
        Key("next_part", "turn_link(1)", "Select the next link", "next link"),
        Key("previous_part", "turn_link(-1)", "Select the previous link"),
        Key("back", "back", "Go back", "back"),
        Key("note", "note", "Add a note: paste it, or pick a file", "add a note"),
        Key("toggle", "collapse", "Close or open this branch"),
        Key("edit", "edit", "Edit the page in $EDITOR", "edit"),
    ),
    "Graph": (
        Key("accept", "follow", "Open the selected link", "follow"),
        Key("next_part", "turn_link(1)", "Select the next link", "next link"),
        Key("previous_part", "turn_link(-1)", "Select the previous link"),
        Key("back", "back", "Go back", "back"),
        Key("build", "build", "Build the graph, or cancel the build", "build"),
        Key("rename", "rename", "Rename this topic", "rename"),
        Key("move", "reparent", "Move this topic under another", "move"),
        Key("fold", "fold", "Merge this topic into another, or remove it", "merge"),
        Key("toggle", "collapse", "Close or open this branch"),
        Key("edit", "edit", "Edit the file that it comes from in $EDITOR"),
    ),
    "History": (
        Key(
            "undo_run",
            "revert_group",
            "Undo every change from the same wiki note or model run",
            "undo group",
        ),
        Key(
            "accept",
            "revert",
            "Undo the selected change, or redo it if it is undone",
            "undo/redo this",
        ),
    ),
}
SCROLL = Key("scroll_down", "", "", "scroll")
"""In the footer while the right side has more than fits."""
WHILE_FILTERING = (Key("accept", "", "", "go to the list"), Key("clear", "", "", "clear"))


def bindings(scope: str) -> list[BindingType]:
    made: list[BindingType] = []
    for key in KEYS[scope]:
        if key.name == keymap.DIGITS:
            made += [Binding(str(n), f"{key.action}({n})", key.help) for n in range(1, 10)]
        else:
            made.append(Binding(keymap.DEFAULTS[key.name], key.action, key.help, id=key.name))
    return made
