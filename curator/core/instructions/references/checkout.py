"""The paths that a repository has, the paths that it once had, and what became of those."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from curator.core.store import git
from curator.core.store.removals import Removal, Removals
from curator.core.store.walking import Walk
from curator.core.store.workspace import Workspace
from curator.core.text.terms import term_set

_FILES_FOLLOWED = 20
_MOST_LEADS = 3
_NAME_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W_A-Z]+")


class Paths:
    """Some files and the folders that hold them, to be found by how their paths end."""

    def __init__(self, files: Iterable[str]) -> None:
        self.files = set(files)
        self.children: dict[str, list[str]] = defaultdict(list)
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for file in sorted(self.files):
            path, is_new = file, True
            while path and is_new:
                folder, _, name = path.rpartition("/")
                is_new = folder not in self.children
                self.children[folder].append(path)
                self._by_name[name.lower()].append(path)
                path = folder
        self.children = dict(self.children)

    def __contains__(self, path: str) -> bool:
        return path in self.files or path in self.children

    def named(self, name: str) -> list[str]:
        """In any case."""
        return self._by_name.get(name.lower(), [])

    def ending_in(self, tail: str) -> list[str]:
        namesakes = self.named(posixpath.basename(tail))
        return [path for path in namesakes if path == tail or path.endswith(f"/{tail}")]

    def below(self, folder: str) -> Iterator[str]:
        for path in self.children.get(folder, ()):
            yield from self.below(path) if path in self.children else [path]


class Checkout:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._removals = Removals(workspace.origin)

    @cached_property
    def present(self) -> Paths:
        """Without what git ignores, so that every clone gives the same answers."""
        root = self._workspace.root
        if self._workspace.repository:
            listed = set(git.rows(root, "ls-files", "-zco", "--exclude-standard"))
            listed -= set(git.rows(root, "ls-files", "-zd"))
            if listed:
                return Paths(path.rstrip("/") for path in listed)
        folders = Walk(root).folders(lambda path: True)
        return Paths(folder.prefix + name for folder in folders for name in folder.files)

    @cached_property
    def former(self) -> Paths:
        return Paths(self._removals.by_path)

    def has(self, path: str) -> bool:
        """Also true of what lies in a submodule or behind a link, where nothing is listed."""
        if path in self.present:
            return True
        parts = path.split("/")
        above = ("/".join(parts[:depth]) for depth in range(1, len(parts)))
        return any(folder in self.present.files for folder in above)

    def ignored(self, paths: Collection[str]) -> set[str]:
        """Build output and local settings, which most checkouts lack."""
        origin = self._workspace.origin
        if not paths or not origin.repository:
            return set()
        inside = (path for path in paths if not path.startswith(".."))
        asked = "\0".join(form for path in inside for form in (path, f"{path}/"))
        options = ("check-ignore", "--no-index", "-z", "--stdin")
        return {path.rstrip("/") for path in git.ask(origin.root, options, asked).text.split("\0")}

    def removal(self, path: str) -> Removal:
        """Of a former file, or of the last file of a former folder."""
        files = [path] if path in self.former.files else self.former.below(path)
        return max((self._removals.by_path[file] for file in files), key=lambda r: r.date or "now")

    def successor(self, path: str) -> str | None:
        """What stands for a missing path now, if git or the tree shows exactly one such."""
        return (
            self._same_stem(path)
            or self._moved_file(path)
            or self._moved_folder(path)
            or self._one_folder_off(path)
        )

    def came_instead(self, path: str) -> list[str]:
        """What may have taken its job: files of its type added as it went, or moved out of it."""
        if path not in self.former:
            return []
        last, suffix = self.removal(path), posixpath.splitext(path)[1]
        held = (file for file in self.former.below(path) if self._removals.by_path[file] == last)
        came = [*self._removals.added_by(last), *filter(None, map(self._moved_file, held))]
        return [other for other in came if other.endswith(suffix) and other in self.present]

    def one_word_off(self, path: str) -> str | None:
        """The one file beside a missing one whose name differs from it in a single word, as
        after a concept was renamed. It is a guess, for a person to check."""
        folder, name = posixpath.split(path)
        *words, suffix = _NAME_PART.findall(name) or [""]

        def is_near(other: str) -> bool:
            *theirs, their_suffix = _NAME_PART.findall(posixpath.basename(other)) or [""]
            is_alike = (len(words), suffix) == (len(theirs), their_suffix)
            return is_alike and sum(map(str.__ne__, words, theirs)) == 1

        beside = self.present.children.get(folder, []) if len(words) > 1 and "." in name else []
        if path in self.former:  # a file that was there all along did not replace it
            beside = [other for other in self.came_instead(path) if other in beside]
        return only(filter(is_near, beside))

    def leads(self, path: str) -> list[str]:
        """Where a person might look for a missing path that has no known successor.

        These are the paths of the same name, and the files with a word of its name that came in
        the commit that removed it. Those that share most words with it come first.
        """
        namesakes = self.present.named(posixpath.basename(path))
        if len(namesakes) > _MOST_LEADS and posixpath.splitext(path)[1]:
            # A common name, such as README.md, means something only near the place that was named.
            folder = posixpath.dirname(path).rpartition("/")[2]
            namesakes = [other for other in namesakes if folder in other.split("/")]
        name, words = _words(posixpath.basename(path)), _words(path)

        def distance(other: str) -> tuple[bool, int, int, int, str]:
            theirs = _words(other)
            shared = -len(name & theirs), -len(words & theirs)
            return other not in namesakes, *shared, len(other), other

        near = (other for other in self.came_instead(path) if name & _words(other))
        return sorted({*namesakes, *near}, key=distance)[:_MOST_LEADS]

    def _same_stem(self, path: str) -> str | None:
        """The same name in another case or language, or a module that has become a package."""
        stem, suffix = posixpath.splitext(path.lower())
        beside = self.present.children.get(posixpath.dirname(path), ())
        if same := only(other for other in beside if other.lower() == path.lower()):
            return same
        alike = only(other for other in beside if posixpath.splitext(other.lower())[0] == stem)
        if alike in self.present.children:
            inside = f"{alike}/{posixpath.basename(path)}"
            if inside in self.present and path not in self.former:
                return inside
            if not any(file.endswith(suffix) for file in self.present.below(alike)):
                return None
        return alike if suffix else None

    def _one_folder_off(self, path: str) -> str | None:
        """For a path that git never had: a file whose path has one folder more, or one less."""
        if path in self.former or "/" not in path:
            return None
        parts = set(path.split("/"))
        namesakes = self.present.ending_in(posixpath.basename(path))
        return only(other for other in namesakes if len(parts ^ set(other.split("/"))) == 1)

    def _moved_file(self, path: str) -> str | None:
        seen, moved = {path}, self._removals.renamed_to(path)
        while moved and moved not in seen and moved not in self.present:
            seen.add(moved)
            moved = self._removals.renamed_to(moved)
        return moved if moved and moved in self.present else None

    def _moved_folder(self, folder: str) -> str | None:
        """Where most of the files that it last had went, under the names that they had in it."""
        if folder not in self.former.children:
            return None
        last = self.removal(folder)
        files = [f for f in self.former.below(folder) if self._removals.by_path[f] == last]
        moves = [(f.removeprefix(folder), self._moved_file(f)) for f in files[:_FILES_FOLLOWED]]
        homes = Counter(new.removesuffix(tail) for tail, new in moves if new and new.endswith(tail))
        return next((home for home, count in homes.items() if 2 * count > len(moves)), None)


def _words(path: str) -> set[str]:
    return set(term_set(re.sub(r"[/_.-]", " ", posixpath.splitext(path)[0])))


def only(paths: Iterable[str]) -> str | None:
    """The path, if there is exactly one."""
    found = list(paths)
    return found[0] if len(found) == 1 else None
