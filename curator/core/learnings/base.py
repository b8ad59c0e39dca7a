"""The learnings that a workspace already has."""

import contextlib
import posixpath
from functools import lru_cache
from typing import TYPE_CHECKING

from curator.core.judge.answers import Answers
from curator.core.learnings.learning import Learning
from curator.core.learnings.overlap.bands import Thresholds
from curator.core.learnings.overlap.measuring import measure
from curator.core.learnings.overlap.term_index import TermIndex
from curator.core.markdown.document import Document
from curator.core.problems import BadInput
from curator.core.sources.kinds.learnings import LEARNINGS, base_of, is_learning
from curator.core.sources.locating import Sources
from curator.core.store.listings import cached_listing
from curator.core.store.progress import Progress
from curator.core.store.workspace import Workspace
from curator.core.text.names import did_you_mean

if TYPE_CHECKING:  # these load what writes an update, which listing duplicates has no use for
    from curator.core.learnings.overlap.result import Overlap

CANDIDATES = 5
QUEUE_LIMIT = 10


class Base:
    """All of a workspace's bases, as one. `folder` is the main one."""

    def __init__(self, workspace: Workspace, folder: str, progress: Progress) -> None:
        self.workspace = workspace
        self.folder = folder
        self.progress = progress
        self._sources = Sources(workspace)
        self.index = TermIndex(workspace, folder, progress)
        # Both are keyed by content, so neither can give an outdated answer.
        self._parsed = lru_cache(maxsize=512)(self._parse)
        self._overlaps = lru_cache(maxsize=128)(self._overlap)

    def folders(self) -> list[str]:
        """The main base, then those of a monorepo's packages."""
        return self._sources.places(LEARNINGS)

    def paths(self) -> list[str]:
        return sorted(self._sources.stamps(LEARNINGS))

    def holds(self, path: str) -> bool:
        if not is_learning(path, self.folder) or not self.workspace.tree.exists(path):
            return False
        return path.startswith(f"{self.folder}/") or base_of(path, self.folder) in self.folders()

    @property
    def queue_limit(self) -> int:
        """How many questions of one kind about old documents the inbox holds at a time."""
        return max(self.workspace.settings.get("learnings.queue_limit", QUEUE_LIMIT), 0)

    def subject(self, path: str) -> str:
        """What stands for this learning in a proposal's key: its path from the main base, or
        from the root if it is in another."""
        return path.removeprefix(f"{self.folder}/").removesuffix(".md")

    def name(self, path: str) -> str:
        """What messages call a learning: its file's name, or its path if another has that name."""
        name = posixpath.basename(path)
        is_shared = any(p != path and p.endswith(f"/{name}") for p in self.index.profiles())
        return path.removeprefix(f"{self.folder}/") if is_shared else name

    def path_of(self, subject: str) -> str | None:
        names = (f"{self.folder}/{subject}", subject)
        paths = (posixpath.normpath(name + end) for name in names for end in (".md", ""))
        return next(filter(self.holds, paths), None)

    def parse(self, data: bytes, path: str) -> Learning:
        return self._parsed(data, path)

    def read(self, path: str) -> Learning:
        return self.parse(self.workspace.tree.require(path), path)

    def find(self, name: str) -> str:
        """The learning that a person means by a path from the root, or by the end of one."""
        path = posixpath.normpath(name.replace("\\", "/"))
        if self.holds(path):
            return path
        paths = self.paths()
        endings = [known for known in paths if known.endswith((f"/{path}", f"/{path}.md"))]
        if len(endings) == 1:
            return endings[0]
        starts = [known for known in paths if known.rpartition("/")[2].startswith(path)]
        guess = did_you_mean(path, starts, 0) or did_you_mean(path, paths)
        message = f"is not a learning in {'/, '.join(self.folders())}/.{guess}"
        raise BadInput("unknown-target", message, name)

    def overlap(self, draft: Learning, target: str | None = None) -> "Overlap":
        """The closest learnings, as they are on disk now. `target` is scored even if it is far."""
        from curator.core.learnings.overlap.task import judged

        answers = Answers.of(self.workspace.tree)
        return judged(self._measured(draft, target), answers, is_target_chosen=bool(target))

    def _measured(self, draft: Learning, target: str | None) -> "Overlap":
        self.progress("", 0, 0)
        chosen = self.read(target) if target else None
        with contextlib.suppress(BadInput):
            found = self._overlaps(draft, chosen, self.index.edition())
            # A glance misses an edit in place, and no update may be planned on the text before it.
            if all(self.read(c.path) == c.learning for c in found.candidates):
                return found
        with cached_listing():
            return self._overlaps(draft, chosen, self.index.edition())

    def _parse(self, data: bytes, path: str) -> Learning:
        return Learning(Document.decode(data, path), self.folder)

    def _overlap(self, draft: Learning, target: Learning | None, edition: str) -> "Overlap":
        from curator.core.learnings.overlap.result import Candidate, Overlap

        also = {target.path: target.term_counts} if target else {}
        neighbours = [
            n for n in self.index.nearest(draft.term_counts, also) if n.path != draft.path
        ]
        weights = self.index.weights(draft.term_counts)
        thresholds = Thresholds.read(self.workspace.settings)
        candidates = []
        for place, neighbour in enumerate(neighbours):
            if (place < CANDIDATES and neighbour.similarity > 0) or neighbour.path in also:
                other = self.read(neighbour.path)
                rivals = [rival for rival in neighbours if rival is not neighbour]
                measures = measure(draft, other, neighbour.similarity, rivals)
                candidates.append(Candidate(draft, other, measures, weights, thresholds))
        chosen = (c for c in candidates if target is None or c.path == target.path)
        return Overlap(draft, tuple(candidates), next(chosen, None))
