"""Finding the file that an import or a sentence means."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable

from curator.core.graph.scanning.outline import language_of

_STANDS_FOR_FOLDER = ("__init__", "index", "mod")
_FAMILIES = {"typescript": "javascript", "cpp": "c", "kotlin": "java", "scala": "java"}


class Endings:
    """Files by every ending of a name: `db/pool.py` leads to `billing/db/pool.py`."""

    def __init__(self, named: Iterable[tuple[str, str]]) -> None:
        self._exact: dict[str, list[str]] = defaultdict(list)
        self._ending: dict[str, list[str]] = defaultdict(list)
        for name, path in named:
            self._exact[name].append(path)
            parts = name.split("/")
            for start in range(1, len(parts)):
                self._ending["/".join(parts[start:])].append(path)

    def exactly(self, name: str) -> list[str]:
        return self._exact.get(name, [])

    def only(self, name: str) -> str | None:
        """The file with this name, or else the only one whose name ends so."""
        endings = self._ending.get(name, [])
        return next(iter(self.exactly(name) or (endings if len(endings) == 1 else ())), None)


class Modules:
    def __init__(self, paths: Iterable[str]) -> None:
        by_family: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for path in paths:
            name = posixpath.splitext(path)[0]
            folder, base = posixpath.split(name)
            by_family[_family(path)] += [(name, path), (path, path)]
            if base in _STANDS_FOR_FOLDER or path.endswith(".go"):
                by_family[_family(path)].append((folder, path))
        self._by_family = {family: Endings(named) for family, named in by_family.items()}

    def imported(self, name: str, origin: str) -> list[str]:
        """The files that `origin` gets by importing `name`; none if it is another project's."""
        family, folder = _family(origin), posixpath.dirname(origin)
        known = self._by_family[family]
        if family == "go":  # a package is a folder, below the module's own name
            parts = name.split("/")
            found = (known.exactly("/".join(parts[start:])) for start in range(1, len(parts)))
            return next(filter(None, found), []) if "." in parts[0] else []
        # Python's `from a import b` may name a module, or something in one.
        shorter = posixpath.dirname(name) if family == "python" else posixpath.splitext(name)[0]
        for spelling in filter(None, (name, shorter)):
            beside = known.exactly(posixpath.normpath(posixpath.join(folder, spelling)))
            if spelling.startswith(".") or family == "c":
                found_file = next(iter(beside), None)
            elif "/" in spelling:
                found_file = known.only(spelling.removeprefix("@/").removeprefix("~/"))
            else:
                is_script = family == "python" and not known.exactly(f"{folder}/__init__")
                files = known.exactly(spelling) or (beside if is_script else [])
                found_file = next(iter(files), None)
            if found_file:
                return [found_file]
        return []


def _family(path: str) -> str:
    language = language_of(path) or ""
    return _FAMILIES.get(language, language)
