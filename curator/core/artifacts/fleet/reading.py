"""The fleet's file and this repository's own, parsed once for as long as their bytes stay."""

from functools import cached_property

from curator.core.artifacts.extraction import Extraction, Repository
from curator.core.artifacts.merging import gather
from curator.core.artifacts.model import Artifact, Conflict, Entry, EntryKind
from curator.core.artifacts.wire.splicing import ArtifactText
from curator.core.artifacts.wire.writer import marshal
from curator.core.store.changeset import ChangeSet, FileChange, Role
from curator.core.store.patch import Patch
from curator.core.store.tree import DiskTree
from curator.core.text.source import Edit, Source

FLEET_FILE = ".curator/fleet.md"
MEMBERS = ".curator/fleet"
_NO_FLEET = marshal(Artifact()).encode()


class FleetFile(ArtifactText):
    """The file at one moment. It never changes, so threads can share it."""

    def __init__(self, data: bytes | None, path: str, role: Role = "content") -> None:
        self.data = data
        self.role = role
        self._source = Source.decode(_NO_FLEET if data is None else data, path)
        super().__init__(self._source.text, path)

    @cached_property
    def questions(self) -> list[Conflict]:
        return gather([self.artifact])

    @cached_property
    def decisions(self) -> list[Conflict]:
        """The questions that are decisions, without parsing rules and prose."""
        artifact = self.artifact if "artifact" in vars(self) else self.decisions_only()
        return [q for q in gather([artifact]) if q.sides[0].kind is EntryKind.ADR]

    @cached_property
    def answers(self) -> dict[str, Entry]:
        """By key, the rules and decisions that are in force and in no open conflict."""
        answers = (question.live_answer for question in self.questions)
        return {a.key: a for a in answers if a and a.is_in_force and not a.prose}

    def change_to(self, text: str) -> ChangeSet:
        """The file keeps its encoding and line ends."""
        old, new = self.text.encode(), text.encode()
        if old != self.data:
            new = self._source.edited(
                Edit(s.line - 1, s.line - 1 + len(_lines(s.removed)), _lines(s.inserted))
                for s in Patch.between(self.path, old, new).splices
            )
        return ChangeSet([FileChange(self.path, self.data, new, self.role)])


class FleetReader:
    """Needs no lock: each thread takes a whole value, and at worst two parse the same bytes."""

    def __init__(self, tree: DiskTree, path: str) -> None:
        self.tree = tree
        self.path = path
        self._fleet: FleetFile | None = None
        self._repository: Repository | None = None

    def fleet(self) -> FleetFile:
        data, fleet = self.tree.read(self.path), self._fleet
        if fleet is None or fleet.data != data:
            fleet = self._fleet = FleetFile(data, self.path, self.role(self.path))
        return fleet

    def role(self, path: str) -> Role:
        """The fleet's file can be made again if it has members."""
        return "derived" if path == FLEET_FILE and self.tree.files(MEMBERS) else "content"

    def ours(self, *, search: bool = False) -> Extraction:
        """With `search`, which walks the whole repository, new folders are found too."""
        repository = self._repository
        if search or repository is None:
            repository = self._repository = Repository(self.tree)
        return repository.read()


def _lines(data: bytes) -> list[str]:
    return Source("", data.decode()).lines
