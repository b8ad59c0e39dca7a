"""The way into the inbox, for people and agents alike: no credential, and no file overwritten."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, Protocol, TypeVar

from curator.core.problems import BadInput, Refusal
from curator.core.store.changeset import ChangeSet
from curator.core.text import credentials
from curator.core.text.source import Source

if TYPE_CHECKING:
    from curator.core.store.history import History, Operation

OnCredentials = Literal["refuse", "mask", "keep"]
_NAMED = 5
_ATTEMPTS = 10


class _Prepared(Protocol):
    @property
    def changes(self) -> ChangeSet: ...

    @property
    def summary(self) -> str: ...


_P = TypeVar("_P", bound=_Prepared)


def screened(data: bytes, name: str, how: OnCredentials = "refuse", way_out: str = "") -> bytes:
    """`data`, fit to be tracked by git."""
    source = Source.decode(data, name)
    found = [] if how == "keep" else credentials.found_in(source.text)
    if not found:
        return data
    if how == "mask":
        return source.replaced(credentials.masked(source.text))
    more = f"; and {len(found) - _NAMED} more" if found[_NAMED:] else ""
    way_out = way_out or "Put a placeholder such as <token> in its place, and call again."
    message = f"{'; '.join(map(str, found[:_NAMED]))}{more}. Nothing was written. {way_out}"
    raise Refusal("credential", message, name)


def screened_note(
    data: bytes, name: str, how: OnCredentials = "refuse", way_out: str = ""
) -> bytes:
    """What is no text passes, since the wiki's run reports that in its own summary."""
    try:
        return screened(data, name, how, way_out)
    except BadInput:
        return data


def deliver(history: "History", prepare: Callable[[], _P]) -> tuple[_P, "Operation | None"]:
    """Another process may take the file's name first; then `prepare` is asked again."""
    attempts = _ATTEMPTS
    while (proposed := prepare()).changes:
        try:
            return proposed, history.apply(proposed.changes, proposed.summary)
        except Refusal as refusal:
            attempts -= 1
            if refusal.code != "changed-on-disk" or not attempts:
                raise
    return proposed, None
