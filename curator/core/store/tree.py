"""What domains read through. Paths are relative to the workspace and use `/`."""

import os
import posixpath
import stat
from abc import ABC, abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING

from curator.core.problems import BadInput, Refusal
from curator.core.store.listings import ABSENT, Listings, folders_in, unreadable
from curator.core.store.listings import Stamp as Stamp

if TYPE_CHECKING:
    from curator.core.markdown.document import Document

MAX_BYTES = 256_000_000
MARKDOWN = (".md", ".markdown", ".mdx")


class Tree(ABC):
    @abstractmethod
    def read(self, path: str) -> bytes | None:
        """The file's bytes, or None if it is absent. Raises `BadInput` if it cannot be read."""

    @abstractmethod
    def files(self, folder: str, suffixes: tuple[str, ...] = MARKDOWN) -> list[str]:
        """The sorted paths below `folder` with one of these endings, less hidden ones."""

    @abstractmethod
    def exists(self, path: str) -> bool:
        """Whether there is a file or folder at `path`."""

    def require(self, path: str) -> bytes:
        data = self.read(path)
        if data is None:
            raise BadInput("not-found", "there is no such file", path)
        return data

    def document(self, path: str) -> "Document":
        from curator.core.markdown.document import Document  # a warm search needs no YAML

        return Document.decode(self.require(path), path)


class DiskTree(Tree):
    """The working copy. Nothing outside `root` is read, wherever a symbolic link points."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._prefix = os.path.join(self.root, "")
        self._listings = Listings()

    def read(self, path: str) -> bytes | None:
        real = self._inside(path)
        if real is None:
            raise BadInput("outside-workspace", "leads outside the workspace", path)
        try:
            return read_file(real, path)
        except (FileNotFoundError, NotADirectoryError):
            return None

    def files(self, folder: str, suffixes: tuple[str, ...] = MARKDOWN) -> list[str]:
        return sorted(self.stamps(folder, suffixes))

    def exists(self, path: str) -> bool:
        try:
            os.stat(os.path.join(self.root, path))  # first, as resolving links takes far longer
            return self._inside(path) is not None
        except ValueError:
            return False
        except OSError as error:
            if isinstance(error, PermissionError) or error.errno in ABSENT:
                return False
            raise unreadable(error, path) from error

    def stamp(self, path: str) -> Stamp | None:
        try:
            return Stamp.of(os.stat(real)) if (real := self._inside(path)) else None
        except OSError:
            return None

    def folders(self, folder: str) -> list[str]:
        """The names of the folders directly in `folder`, less hidden ones."""
        real = self._inside(folder)
        return folders_in(real, folder) if real else []

    def stamps(self, folder: str, suffixes: tuple[str, ...] = MARKDOWN) -> dict[str, Stamp]:
        real = self._inside(folder)
        return self._listings.stamps(real, f"{folder}/" if folder else "", suffixes) if real else {}

    def writable(self, path: str) -> str:
        """Where a write to `path` would land, links followed; refuses places that are not ours."""
        real = self._inside(path)
        if real is None or real == str(self.root):
            raise Refusal("outside-workspace", "leads outside the workspace", path)
        landing = real.removeprefix(self._prefix).replace(os.sep, "/")
        if ".git" in landing.lower().split("/"):
            raise Refusal("outside-workspace", "is inside git's own folder", path)
        return landing

    def writable_folder(self, name: str) -> str:
        """As `writable`, for a folder as a person spells it: `./docs\\solutions/`."""
        return self.writable(posixpath.normpath(name.replace("\\", "/")))

    def relative(self, file: Path) -> str | None:
        """The workspace path of a file named as on a command line; None if it lies outside."""
        absolute = os.path.join(os.path.realpath(file.absolute().parent), file.name)
        if not absolute.startswith(self._prefix):
            return None
        return absolute.removeprefix(self._prefix).replace(os.sep, "/")

    def _inside(self, path: str) -> str | None:
        if _is_direct(self._prefix, path):
            return self._prefix + path
        real = _real_path(os.path.join(self.root, path))
        return real if real and os.path.join(real, "").startswith(self._prefix) else None


def _is_direct(root: str, path: str) -> bool:
    """Whether `path` leads down from `root` through no link. Most do, and need no resolving."""
    if os.name != "posix":  # Windows has more kinds of link, and more ways to spell a name
        return False
    names = path.split("/")
    if not {"", ".", ".."}.isdisjoint(names):
        return False
    try:
        for name in names:
            if stat.S_ISLNK(os.lstat(root := root + name).st_mode):
                return False
            root += "/"
    except FileNotFoundError:  # so no link follows, though a name that no file can have may
        return path.isascii() and path.isprintable()
    except (OSError, ValueError):
        return False
    return True


def _real_path(path: str) -> str | None:
    try:
        return os.path.realpath(path, strict=True)
    except ValueError:  # a NUL, or a character that no file name can hold
        return None
    except OSError:
        pass
    try:
        # At a loop of links `realpath` gives up, and leaves the links after it unresolved.
        real = os.path.realpath(path)
        return real if os.path.realpath(real) == real else None
    except (OSError, ValueError):
        return None


def read_file(file: str | Path, name: str) -> bytes:
    """The bytes of an ordinary file. But for a missing one, failures are `BadInput` on `name`."""
    try:
        status = os.stat(file)
        if not stat.S_ISREG(status.st_mode):
            what = "a folder" if stat.S_ISDIR(status.st_mode) else "a pipe or device"
            raise BadInput("not-a-file", f"is {what}, not a file", name)
        if status.st_size > MAX_BYTES:
            raise BadInput("too-large", f"is larger than {MAX_BYTES // 1_000_000} MB", name)
        with open(file, "rb", buffering=0) as stream:
            return stream.read()
    except (FileNotFoundError, NotADirectoryError):
        raise
    except OSError as error:
        raise unreadable(error, name) from error
