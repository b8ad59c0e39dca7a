"""The fleet's file and this repository's own, parsed once for as long as their bytes stay."""

from functools import cached_property

from curator.core.artifacts.extraction import Extraction, Repository
from curator.core.artifacts.merging import gather
from curator.core.artifacts.model import Artifact, Conflict
from curator.core.artifacts.wire.splicing import ArtifactText
from curator.core.artifacts.wire.writer import marshal
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.store.patch import Patch
from curator.core.store.tree import DiskTree
from curator.core.text.source import Edit, Source

_NO_FLEET = marshal(Artifact()).encode()


class FleetFile(ArtifactText):
    """The file at one moment. It never changes, so threads can share it."""

    def __init__(self, data: bytes | None, path: str) -> None:
        self.data = data
        self._source = Source.decode(_NO_FLEET if data is None else data, path)
        super().__init__(self._source.text, path)

    @cached_property
    def questions(self) -> list[Conflict]:
        return gather([self.artifact])

    def change_to(self, text: str) -> ChangeSet:
        """The file keeps its encoding and line ends."""
        old, new = self.text.encode(), text.encode()
        if old != self.data:
            new = self._source.edited(
                Edit(s.line - 1, s.line - 1 + len(_lines(s.removed)), _lines(s.inserted))
                for s in Patch.between(self.path, old, new).splices
            )
        return ChangeSet([FileChange(self.path, self.data, new)])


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
            fleet = self._fleet = FleetFile(data, self.path)
        return fleet

    def ours(self, *, search: bool = False) -> Extraction:
        """With `search`, which walks the whole repository, new folders are found too."""
        repository = self._repository
        if search or repository is None:
            repository = self._repository = Repository(self.tree)
        return repository.read()


def _lines(data: bytes) -> list[str]:
    return Source("", data.decode()).lines
