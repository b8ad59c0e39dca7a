"""The checkout as it is now: whether a cited path is really gone, and where it went."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import PurePosixPath

from curator.core.learnings.names import definition_of, found_in
from curator.core.learnings.stale.history import Change, CodeHistory
from curator.core.problems import BadInput
from curator.core.sources.kinds.learnings import is_learning
from curator.core.store import git
from curator.core.store.layout import OWN
from curator.core.store.tree import MARKDOWN
from curator.core.store.workspace import Workspace

_PLACEHOLDER = re.compile(
    r"(?i)\.\.\.|(?:^|[/_.-])(?:foo|bar|baz|my|your|example|some)[/_.-]|YYYY|XXX"
)
_NEARLY_UNCHANGED = 90
_LARGEST_SOURCE = 1_000_000


class SourceTree:
    """A path that git never had is an example, or another project's file.

    Without git, a missing path counts only where the code around it is there, which it is not in a
    copy of the docs alone.
    """

    def __init__(self, workspace: Workspace, learnings_folder: str) -> None:
        self._workspace = workspace
        self._tree = workspace.tree
        self._folder = learnings_folder
        self._blobs: dict[str, bytes] = {}
        self.exists = lru_cache(maxsize=None)(workspace.tree.exists)
        self.read = lru_cache(maxsize=256)(self._read)

    @cached_property
    def history(self) -> CodeHistory:
        return CodeHistory(self._tree.root)

    def gone_files(self, paths: Iterable[str]) -> set[str]:
        """Of cited paths, which may be given from any folder down, those that were here."""
        missing = {path for path in set(paths) if "/" in path and not self.exists(path)}
        missing = {path for path in missing if self._was_here(path) and not self.by_end(path)}
        return missing - self._ignored(missing)

    def gone_links(self, paths: Iterable[str]) -> set[str]:
        """A link is meant to be followed, so a dead one counts even if git never had its file."""
        targets = {re.sub(r":\d+(?:[-:]\d+)?$", "", path): path for path in paths}
        missing = {
            path
            for path in targets
            if not self.exists(path) and not _PLACEHOLDER.search(path)
            if is_learning(path, self._folder) or self._is_among_code(path) or self.relinked(path)
        }
        missing |= {path for path in targets if not self.exists(path) and self._was_here(path)}
        return {targets[path] for path in missing - self._ignored(missing)}

    def successor(
        self, path: str, names: Collection[str] = (), beside: Collection[str] = ()
    ) -> str:
        """Where a file went, or "". If it was split, the part that has the `names` it defined.

        If it became a folder, a part is singled out only by a name `beside` the citation: the
        folder is never wrong, and a name from elsewhere in the learning may be.
        """
        departure = self.last_departure(path)
        if departure is None:
            return ""
        defined = self._defined_before(departure, names)
        renamed = self._followed(departure.now_at, departure) if departure.now_at else ""
        stem = posixpath.splitext(departure.path)[0]
        parts = {
            new: now for new in departure.commit.written if (now := self._followed(new, departure))
        }
        package = [now for new, now in parts.items() if new.startswith(_as_folder(departure))]
        is_cited_for_them = any(name in beside for name in defined)
        if len(package) > 1 and not is_cited_for_them:
            defined = []
        homes = [set(self._defining(name, parts.values())) for name in defined]
        # A file that has only a few of its names has replaced it, and is not what it became.
        has_moved = 2 * sum(map(bool, homes)) >= len(homes)
        holders = set().union(*homes) if has_moved else set()
        if renamed and not package and not holders:
            holders = {renamed}
        if len(holders) == 1:
            (part,) = holders
            return part if is_cited_for_them else self._namesake(departure, part) or part
        # The module became a folder, and no one part of that is what the learning means.
        folder = posixpath.commonpath(package) if len(package) > 1 else ""
        if posixpath.basename(folder) == posixpath.basename(stem):
            return f"{folder}/"
        if renamed and (renamed in holders or len(package) == 1):
            return renamed
        # The folder may have come in another commit, and may have moved since.
        ending = "/".join(["", *stem.split("/")[-2:]])
        namesakes = [one for one in self._folders_with_files if f"/{one}".endswith(ending)]
        return f"{namesakes[0]}/" if len(namesakes) == 1 else ""

    def can_stand_for(self, successor: str, path: str, names: Collection[str]) -> bool:
        """Whether what was said of `path` holds of its successor.

        Under another name it may have another job. So it must have been renamed nearly unchanged,
        or define all the `names` that the old file did.
        """
        if successor.endswith("/") or posixpath.basename(successor) == posixpath.basename(path):
            return True
        first, last = self.history.departure(path), self.last_departure(path)
        if first is None or last is None:
            return False
        steps = [first, *(self.history.since(first.now_at, first.commit) if first.now_at else ())]
        renames = (
            s for s in steps if PurePosixPath(s.path).name != PurePosixPath(s.now_at or "").name
        )
        if steps[-1].now_at == successor and all(s.kept >= _NEARLY_UNCHANGED for s in renames):
            return True
        defined = {*self._defined_before(first, names), *self._defined_before(last, names)}
        return bool(defined) and all(any(self._defining(name, [successor])) for name in defined)

    def last_departure(self, path: str) -> Change | None:
        """What took the file away: if it was renamed and later removed or split, the latter."""
        departure = self.history.departure(path)
        if departure and departure.now_at and not self._followed(departure.now_at, departure):
            later = self.history.since(departure.now_at, departure.commit)
            return next((change for change in later if change.now_at is None), departure)
        return departure

    def relinked(self, path: str) -> str:
        """What a dead link was meant to lead to, or "".

        It may have moved, or the link may be right but for its start: a `../` too few, or the
        author's home folder. For a learning, the only one of its name is meant.
        """
        parts = path.split("/")
        for ending in ("/".join(parts[start:]) for start in range(max(len(parts) - 1, 1))):
            if ending.startswith(".."):
                continue
            if found := ending if self.exists(ending) else self.successor(ending):
                return found
        namesakes = [p for p in self._by_name.get(parts[-1], []) if is_learning(p, self._folder)]
        return namesakes[0] if len(namesakes) == 1 else ""

    def holders(self, names: Collection[str]) -> dict[str, list[str]]:
        """For each of these names that the code has, the files that have it."""
        found = defaultdict(list)
        for path in filter(self.is_code, self._files) if names else ():
            for name in found_in(self._read(path), path, names):
                found[name].append(path)
        return dict(found)

    def is_code(self, path: str) -> bool:
        """Plans and change logs go on naming what is long gone. A prompt in Markdown is code."""
        if not path.lower().endswith(MARKDOWN):
            return not path.startswith(f"{OWN}/")
        is_doc = path.startswith((f"{self._docs}/", f"{OWN}/")) or "changelog" in path.lower()
        return not is_doc and not is_learning(path, self._folder)

    def earlier(self, changes: Iterable[Change]) -> dict[str, bytes]:
        """What the files held before these changes, by blob. One call of git reads them all."""
        wanted = {change.before for change in changes} - self._blobs.keys()
        self._blobs |= dict.fromkeys(wanted, b"") | git.blobs(self._tree.root, wanted)
        return self._blobs

    def by_end(self, path: str) -> list[str]:
        namesakes = self._by_name.get(posixpath.basename(path), [])
        return [file for file in namesakes if f"/{file}".endswith(f"/{path}")]

    def _namesake(self, departure: Change, part: str) -> str:
        """The new file beside this part of a split one that has kept the old one's name."""
        path = posixpath.join(posixpath.dirname(part), posixpath.basename(departure.path))
        born = self.history.birth(path) if self.exists(path) else None
        return path if born and born.age <= departure.commit.age else ""

    def _defined_before(self, change: Change, names: Collection[str]) -> list[str]:
        before = self.earlier([change]).get(change.before, b"").decode(errors="replace")
        return [name for name in names if name in before and definition_of(name).search(before)]

    def _defining(self, name: str, paths: Iterable[str]) -> Iterator[str]:
        for path in filter(self.is_code, paths):
            data = self.read(path)
            if name.encode() in data and definition_of(name).search(data.decode(errors="replace")):
                yield path

    def _followed(self, path: str, start: Change) -> str:
        """Where the file that `start` left at `path` is now, or ""."""
        now: str | None = path
        for change in self.history.since(path, start.commit):
            now = change.now_at
        return now if now and self.exists(now) else path if self.exists(path) else ""

    def _read(self, path: str) -> bytes:
        """Nothing of what cannot be source code."""
        with suppress(BadInput, OSError):
            if (self._tree.root / path).stat().st_size <= _LARGEST_SOURCE:
                data = self._tree.read(path) or b""
                return b"" if b"\0" in data else data
        return b""

    def _was_here(self, path: str) -> bool:
        if self.history:
            return self.history.departure(path) is not None
        if _PLACEHOLDER.search(path) or not self._is_among_code(path):
            return False
        folders = (str(parent) for parent in PurePosixPath(path).parents)
        nearest = next(folder for folder in folders if folder == "." or self.exists(folder))
        return nearest == posixpath.dirname(path) or nearest in self._folders_with_files

    def _is_among_code(self, path: str) -> bool:
        return "/" in path and path.partition("/")[0] in self._source_folders

    def _ignored(self, paths: set[str]) -> set[str]:
        """Build output and local settings are absent from most checkouts."""
        inside = [path for path in paths if not path.startswith("..")]
        if not inside or not self._workspace.repository:
            return set()
        answer = git.run(self._tree.root, "check-ignore", "-z", "--stdin", stdin="\0".join(inside))
        return set(answer.split("\0"))

    @property
    def _docs(self) -> str:
        return self._folder.partition("/")[0]

    @cached_property
    def _files(self) -> list[str]:
        listed = git.run(self._tree.root, "ls-files", "-zco", "--exclude-standard")
        if not listed:
            return self._tree.files("", ("",))
        deleted = set(git.run(self._tree.root, "ls-files", "-zd").split("\0"))
        return [path for path in listed.split("\0") if path and path not in deleted]

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        by_name = defaultdict(list)
        for path in self._files:
            by_name[path.rpartition("/")[2]].append(path)
        return by_name

    @cached_property
    def _folders_with_files(self) -> set[str]:
        return {path.rpartition("/")[0] for path in self._files}

    @cached_property
    def _source_folders(self) -> set[str]:
        return {path.partition("/")[0] for path in self._files if "/" in path} - {self._docs, OWN}


def _as_folder(departure: Change) -> str:
    """The folder that the file would be if it was split: where it was, or where git saw it go."""
    stem = posixpath.splitext(departure.path)[0]
    folder, name = posixpath.split(departure.now_at or "")
    is_part = name != posixpath.basename(departure.path)
    is_named_so = posixpath.basename(folder) == posixpath.basename(stem)
    return f"{folder if is_part and is_named_so else stem}/"
