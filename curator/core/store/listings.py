"""Listing folders, which is what it costs to know that a cache is still true.

Every file is looked at every time, unless the caller is within `cached_listing` or
`allow_stale_listing`.
"""

import contextlib
import errno
import os
import sys
import time
from collections.abc import Iterator
from contextvars import ContextVar
from operator import attrgetter
from typing import Any, NamedTuple

from curator.core.problems import BadInput

ABSENT = (errno.ENOENT, errno.ENOTDIR, errno.ELOOP, errno.ENAMETOOLONG, errno.EINVAL)
_SETTLING_NS = 2_000_000_000
_TICK_NS = 20_000_000
_CHANGED = "st_mtime_ns" if os.name == "nt" else "st_ctime_ns"  # there, ctime is the creation
_STAMPED = attrgetter(_CHANGED, "st_mtime_ns", "st_size", "st_ino")
_ANY_TIME = float("-inf")
_trusted_from: ContextVar[float | None] = ContextVar("trusted_from", default=None)


class Stamp(NamedTuple):
    """What changes whenever a file does."""

    changed_ns: int
    modified_ns: int
    size: int
    inode: int

    @classmethod
    def of(cls, status: os.stat_result) -> "Stamp":
        return cls(*_STAMPED(status))


def settled_before() -> int:
    """A file that changed later than this may change again, and keep its stamp."""
    return time.time_ns() - _SETTLING_NS


def has_settled(stamp: Stamp) -> bool:
    """Whether its next change is sure to show. Where times are kept finely, that takes one tick."""
    age = time.time_ns() - stamp.changed_ns
    return age > (_TICK_NS if stamp.changed_ns % 10_000_000 else _SETTLING_NS)


def cached_listing() -> contextlib.AbstractContextManager[None]:
    """For one answer made of many: a folder is listed afresh once, and then only if it changes."""
    return _trusting(time.perf_counter())


def allow_stale_listing() -> contextlib.AbstractContextManager[None]:
    """For a screen that is drawn again when the files change, and must answer a key now.

    Files that have come, gone or been replaced are seen, which is how curator writes. An edit
    in place is not, until any thread has had a proper look.
    """
    return _trusting(_ANY_TIME)


def is_glancing() -> bool:
    return _trusted_from.get() == _ANY_TIME


@contextlib.contextmanager
def _trusting(since: float) -> Iterator[None]:
    token = _trusted_from.set(since)
    try:
        yield
    finally:
        _trusted_from.reset(token)


class _Listing(NamedTuple):
    """`of` is the folder's own stamp, if it had settled."""

    of: Stamp | None
    taken: float
    files: dict[str, Stamp]
    folders: list[str]


class Listings:
    """The last listing of each folder."""

    def __init__(self) -> None:
        self._last: dict[tuple[str, str, tuple[str, ...]], _Listing] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Listings, ()  # another process looks for itself

    def stamps(self, real: str, prefix: str, suffixes: tuple[str, ...]) -> dict[str, Stamp]:
        """Of all the files below `real` that are not hidden, each named from `prefix` on."""
        found: dict[str, Stamp] = {}
        top, pending = prefix, [(real, prefix)]
        while pending:
            real, prefix = pending.pop()
            with _if_there(prefix, may_be_closed=prefix != top):
                listing = self._listing(real, prefix, suffixes)
                found |= listing.files
                pending += ((os.path.join(real, n), f"{prefix}{n}/") for n in listing.folders)
        return found

    def _listing(self, real: str, prefix: str, suffixes: tuple[str, ...]) -> _Listing:
        taken, settled = time.perf_counter(), settled_before()
        stamp = Stamp.of(os.stat(real))
        last, since = self._last.get((real, prefix, suffixes)), _trusted_from.get()
        known: dict[str, Stamp] = {}
        if last and since is not None and last.taken >= since:
            if last.of == stamp:
                return last
            known, taken = last.files, last.taken
        listing = _Listing(stamp if has_settled(stamp) else None, taken, {}, [])
        files = listing.files
        with _entries(real) as entries:
            for entry in entries:
                name = entry.name
                if name[0] == ".":
                    continue
                if entry.is_dir(follow_symlinks=False):
                    listing.folders.append(name)
                elif name.lower().endswith(suffixes):
                    old = known.get(prefix + name) if known else None
                    is_same = old and old.changed_ns < settled and old.inode == entry.inode()
                    files[prefix + name] = old if old and is_same else _stamp(entry)
        self._last[real, prefix, suffixes] = listing
        return listing


def folders_in(real: str, name: str) -> list[str]:
    with _if_there(name), os.scandir(real) as entries:
        return sorted(e.name for e in entries if e.name[0] != "." and os.path.isdir(e))
    return []


def unreadable(error: OSError, name: str) -> BadInput:
    return BadInput("unreadable", f"cannot be read: {error.strerror}", name)


@contextlib.contextmanager
def _if_there(name: str, *, may_be_closed: bool = False) -> Iterator[None]:
    """A folder that is absent is empty, but one that cannot be listed is not."""
    try:
        yield
    except OSError as error:
        is_closed = may_be_closed and isinstance(error, PermissionError)
        if not is_closed and error.errno not in ABSENT:
            raise unreadable(error, name or ".") from error


@contextlib.contextmanager
def _entries(folder: str) -> Iterator[Iterator[os.DirEntry[str]]]:
    """Through a descriptor where there are such, so that no `stat` walks the whole path."""
    with contextlib.ExitStack() as opened:
        where: str | int = folder
        if sys.platform != "win32" and os.scandir in os.supports_fd:
            where = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
            opened.callback(os.close, where)
        yield opened.enter_context(os.scandir(where))


def _stamp(entry: os.DirEntry[str]) -> Stamp:
    try:
        return tuple.__new__(Stamp, _STAMPED(entry.stat()))  # `Stamp.of` in half the time
    except OSError:  # a dangling link is still listed, so that reading it can name the fault
        return Stamp(0, 0, 0, 0)
