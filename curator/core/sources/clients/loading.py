"""What each client loads in one repository, in which order, and where it cuts."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from curator.core.markdown.document import Document
from curator.core.problems import BadInput, Json
from curator.core.sources.clients.configured import configured
from curator.core.sources.clients.files import InstructionFiles
from curator.core.sources.clients.imports import Import, imports_in
from curator.core.sources.clients.scopes import is_within, matcher, read_scope
from curator.core.sources.clients.table import (
    BY_NAME,
    CLIENTS,
    SKILL,
    Client,
    Mode,
    Place,
    folder_served,
)
from curator.core.sources.locating import Sources
from curator.core.store.changeset import ChangeSet
from curator.core.store.layout import CONFIG
from curator.core.store.workspace import Workspace
from curator.core.text.names import did_you_mean
from curator.core.text.tokens import estimate_tokens


class Load(NamedTuple):
    """A file that a client loads, and when.

    path: the real file. `name` is where the client finds it, which may be a link.
    folder: it loads only for work in this folder; "" is the root.
    importers: the files through which it is imported, the outermost first.
    """

    path: str
    name: str
    folder: str = ""
    mode: Mode = "always"
    globs: tuple[str, ...] = ()
    importers: tuple[str, ...] = ()
    is_skill: bool = False

    @property
    def is_always(self) -> bool:
        """Whether every task pays for it."""
        return self.mode == "always" and not self.folder

    def applies_to(self, path: str) -> bool:
        """A folder stands for any file in it, so only a glob for all of that folder applies."""
        if not is_within(path, self.folder):
            return False
        below = path.removeprefix(self.folder).lstrip("/")
        tried = (below, f"{below}/_") if below else ()
        return not self.globs or any(matcher(g)(one) for g in self.globs for one in tried)

    @property
    def why(self) -> str:
        if self.importers:
            return f"imported by {self.importers[-1]}"
        if self.mode == "on-request":
            return f"{'skill' if self.is_skill else 'rule'}; only its description, until requested"
        when = f"for work in {self.folder}/" if self.folder else "always"
        when = f"matches {', '.join(self.globs)}" if self.globs else when
        return when if self.name == self.path else f"{when}, through the link {self.name}"


class Given(NamedTuple):
    """What an agent is given of one file.

    cut: how many bytes at its end the client drops.
    cut_line: the first line that is not read whole, counted from 0.
    """

    load: Load
    bytes: int
    tokens: int
    cut: int = 0
    cut_line: int | None = None

    def cuts(self, stop: int) -> bool:
        """Whether any of the lines before `stop` is cut off."""
        return self.cut_line is not None and self.cut_line < stop

    def to_json(self) -> Json:
        sizes = {"bytes": self.bytes, "tokens": self.tokens, "cut": self.cut}
        line = None if self.cut_line is None else self.cut_line + 1
        return {"path": self.load.path, **sizes, "why": self.load.why, "cut_line": line}


class Context(NamedTuple):
    """What one client gives its agent for one task, in order."""

    client: Client
    files: list[Given]

    @property
    def tokens(self) -> int:
        return sum(given.tokens for given in self.files)

    def to_json(self) -> Json:
        files = [given.to_json() for given in self.files]
        return {"client": self.client.name, "tokens": self.tokens, "files": files}


class Loader:
    """Answers for the files as they were when first read, so make a new one after a write."""

    def __init__(self, files: InstructionFiles) -> None:
        self.files = files
        self._loads: dict[str, list[Load]] = {}
        self._by_folder: dict[str, dict[str, list[Load]]] = {}
        self._imports: dict[str, list[Import]] = {}

    @classmethod
    def of(cls, workspace: Workspace) -> "Loader":
        return cls(InstructionFiles.find(Sources(workspace)))

    def after(self, changes: ChangeSet) -> "Loader":
        return Loader(self.files.after(changes))

    @cached_property
    def clients(self) -> list[Client]:
        """Those that the settings list, else those whose own files the repository has.

        With no sign of any, it is the two that read a new `AGENTS.md` without being told to.
        """
        listed = self.files.workspace.settings.get("instructions.clients", list[object]())
        if listed:
            return [self.client(str(name), CONFIG) for name in listed]
        used = [client.name for client in CLIENTS if self._is_used(client)]
        return [self.client(name) for name in used or ("claude", "codex")]

    def client(self, name: str, named_in: str | None = None) -> Client:
        if name not in BY_NAME:
            hint = did_you_mean(name, BY_NAME) or f" The clients are {', '.join(BY_NAME)}."
            raise BadInput("unknown-client", f"there is no client `{name}`.{hint}", named_in)
        return configured(BY_NAME[name], self.files.tree)

    def loads(self, client: Client) -> list[Load]:
        """Every file that the client may load, from the root down. One may be listed twice."""
        if client.name not in self._loads:
            found = sorted(self._rule_files(client), key=lambda load: _depth(load.folder))
            loads = [one for load in found for one in self._with_imports(load, client, set())]
            self._loads[client.name] = [*loads, *self._skills(client)]
        return self._loads[client.name]

    def context(self, client: Client, path: str = "") -> Context:
        """What the agent is given for work on the file or folder `path`; "" is any task."""
        files: dict[str, Given] = {}
        room = client.total_bytes
        for load in self._loads_above(client, path):
            document = self.files.document(load.path)
            if document is None or load.path in files or not load.applies_to(path):
                continue
            if load.mode != "on-request":
                files[load.path] = given = _given(load, document, client, room)
                room = None if room is None else room - (given.bytes - given.cut)
            elif listing := _listing(document):
                files[load.path] = Given(load, len(listing.encode()), estimate_tokens(listing))
        in_order = sorted(files.values(), key=lambda given: given.load.mode == "on-request")
        return Context(client, in_order)

    def given_alone(self, client: Client, load: Load) -> Given:
        """One file as the client reads it when its turn comes, whatever was loaded before it."""
        return _given(load, self.files.document(load.path) or Document.of(""), client, None)

    def imports(self, document: Document) -> list[Import]:
        if document.path not in self._imports:
            self._imports[document.path] = imports_in(document)
        return self._imports[document.path]

    def displaced_by(self, place: Place, folder: str) -> str | None:
        """The file that a client reads instead of the one at `place` in `folder`."""
        rivals = [join(folder, name) for name in place.unless]
        rivals += (join(above, name) for above in lineage(folder) for name in place.unless_above)
        return next((rival for rival in rivals if rival in self.files.names), None)

    def _is_used(self, client: Client) -> bool:
        """`AGENTS.md` in a subfolder is a sign too, as it is at the root."""
        return any(map(self.files.tree.exists, client.signs)) or any(
            name.rpartition("/")[2] in client.signs for name in self.files.names
        )

    def _loads_above(self, client: Client, path: str) -> Iterator[Load]:
        if client.name not in self._by_folder:
            by_folder = defaultdict(list)
            for load in self.loads(client):
                by_folder[load.folder].append(load)
            self._by_folder[client.name] = by_folder
        for folder in lineage(path):
            yield from self._by_folder[client.name].get(folder, ())

    def _rule_files(self, client: Client) -> Iterator[Load]:
        for place in client.places:
            # A client's settings may name a file that no search looks for.
            for name in sorted(n for n in self.files.names | {place.name} if place.name in n):
                folder = folder_served(place, name)
                if folder is None or self.displaced_by(place, folder):
                    continue
                if document := self.files.document(name):
                    yield Load(document.path, name, folder, *read_scope(document, place.header))

    def _with_imports(self, load: Load, client: Client, seen: set[str]) -> Iterator[Load]:
        yield load
        seen.add(load.path)
        document = self.files.document(load.path)
        if document is None or len(load.importers) >= client.import_hops:
            return
        for _, _, target in self.imports(document):
            if target and (found := self.files.document(target)) and found.path not in seen:
                importers = (*load.importers, load.path)
                imported = load._replace(path=found.path, name=target, importers=importers)
                yield from self._with_imports(imported, client, seen)

    def _skills(self, client: Client) -> Iterator[Load]:
        for name in sorted(n for n in self.files.names if n.endswith(f"/{SKILL}")):
            for skills in client.skills:
                folder, is_there, _ = f"/{name}".partition(f"/{skills}/")
                if is_there and (document := self.files.document(name)):
                    yield Load(document.path, name, folder[1:], "on-request", is_skill=True)


def join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def lineage(path: str) -> list[str]:
    """The root, each folder down to `path`, and `path` itself."""
    parts = path.split("/") if path else []
    return ["/".join(parts[:depth]) for depth in range(len(parts) + 1)]


def _depth(folder: str) -> int:
    return folder.count("/") + 1 if folder else 0


def _listing(document: Document) -> str:
    """What a client tells its agent of a file that the agent may ask for."""
    description = document.fields.text("description")
    return description and f"{document.fields.text('name') or document.path}: {description}"


def _given(load: Load, document: Document, client: Client, room: int | None) -> Given:
    data = document.source.data
    kept = data[:room]
    if client.file_characters is not None and len(document.source.raw) > client.file_characters:
        kept = kept[: len(document.source.raw[: client.file_characters].encode(errors="replace"))]
    cut = len(data) - len(kept)
    tokens = estimate_tokens(kept.decode(errors="ignore"))
    return Given(load, len(data), tokens, cut, kept.count(b"\n") if cut else None)
