"""Which key stands for which action. A key has one name, and so one meaning in every tab."""

import os
import tomllib
from pathlib import Path

from textual.binding import Binding
from textual.keys import Keys

from curator.core.problems import BadInput
from curator.core.store.tree import read_file
from curator.core.text.names import did_you_mean
from curator.core.text.source import Source

DIGITS = "pick"
DEFAULTS = {
    "next_tab": "]",
    "previous_tab": "[",
    "undo": "z,ctrl+z",
    "redo": "Z,ctrl+y",
    "search": "F,ctrl+f",
    "palette": ":,ctrl+p",
    "reload": "r",
    "theme": "ctrl+t",
    "help": "?",
    "quit": "q,ctrl+c",
    "down": "j,down",
    "up": "k,up",
    "page_down": "pagedown",
    "page_up": "pageup",
    "first": "g,home",
    "last": "G,end",
    "scroll_down": "J,ctrl+d",
    "scroll_up": "K,ctrl+u",
    "filter": "/",
    "clear": "escape",
    "zoom": "+",
    "accept": "enter",
    "next_choice": "right",
    "previous_choice": "left",
    "next_part": "tab",
    "previous_part": "shift+tab",
    "toggle": "space",
    "back": "backspace",
    "update": "u",
    "create": "c",
    "skip": "s",
    "accept_all": "A",
    "later": "l",
    "mark": "x",
    "mark_all": "X",
    "edit": "e",
    "edit_result": "E",
    "diff": "d",
    "view": "v",
    "passages": "p",
    "target": "t",
    "why": "w",
    "ask": "i",
    "ask_all": "I",
    "copy": "y",
    "promote": "a",
    "retire": "D",
    "mark_stale": "-",
    "fold": "f",
    "matrix": "h",
    "refresh": "R",
    "reopen": "o",
    "note": "n",
    "build": "b",
    "rename": "=,f2",
    "move": "m",
    "undo_run": "U",
    # Capitals narrow a list.
    "kind": "T",
    "source": "S",
    "top": "N",
    "capabilities": "C",
    "segments": "M",
    "products": "P",
    "grouper": "B",
    "optional": "O",
    "raise_count": ">",
    "lower_count": "<",
}
_SYMBOLS = {"escape": "esc", "up": "↑", "down": "↓", "left": "←", "right": "→"}
_NAMED = {key.value for key in Keys}
_bound = dict(DEFAULTS)


def keys(name: str) -> list[str]:
    return _bound[name].split(",")


def shown(name: str) -> list[str]:
    return ["1-9"] if name == DIGITS else [_SYMBOLS.get(key, key) for key in keys(name)]


def hint(name: str) -> str:
    """The key to name in a sentence."""
    return shown(name)[0]


def pressed(name: str) -> str:
    """The first key, by Textual's name for it."""
    return next(iter(Binding.make_bindings([(_bound[name], "")]))).key


def use(own: dict[str, str]) -> None:
    _bound.update(DEFAULTS | own)


def read_own() -> dict[str, str]:
    """The user's `keys.toml`. It is never the workspace's: a clone must not change what keys do."""
    import platformdirs

    folder = os.environ.get("CURATOR_CONFIG_DIR") or platformdirs.user_config_dir("curator", False)
    file = str(Path(folder, "keys.toml"))
    try:
        given = tomllib.loads(Source.decode(read_file(file, file), file).text)
    except OSError:
        return {}
    except (ValueError, RecursionError) as error:
        raise BadInput("bad-keys", f"is not valid TOML: {error}", file) from None
    own = {name: ",".join(_checked(name, value, file)) for name, value in given.items()}
    owners = dict.fromkeys("123456789", DIGITS)
    for name, bound in (DEFAULTS | own).items():
        for key in bound.split(","):
            if (other := owners.setdefault(key, name)) != name:
                message = f"{key!r} is bound to both `{other}` and `{name}`; change one of them"
                raise BadInput("bad-keys", message, file)
    return own


def _checked(name: str, value: object, file: str) -> list[str]:
    if name not in DEFAULTS:
        raise BadInput(
            "bad-keys",
            f"`{name}` is not the name of an action.{did_you_mean(name, DEFAULTS)}",
            file,
        )
    listed = [str(key) for key in (value if isinstance(value, list) and value else [value])]
    for key in listed:
        last = key.removeprefix("ctrl+").removeprefix("alt+").removeprefix("shift+")
        if "," in key or not (len(last) == 1 or last in _NAMED):
            message = f'`{name}`: {key!r} is not a key; write it like "L", "ctrl+l" or "f5"'
            raise BadInput("bad-keys", message, file)
    return listed
