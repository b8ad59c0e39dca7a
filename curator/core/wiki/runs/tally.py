"""What a run has written. Each operation's verdict keeps its share, for the run's summary."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, fields

from curator.core.problems import Json
from curator.core.wiki import layout
from curator.core.wiki.indexes.skills import TOP_LEVEL, skill_path
from curator.core.wiki.pages.revision import Revision


@dataclass
class Tally:
    """Paths are from the workspace's root."""

    created: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    edges: list[str] = field(default_factory=list)
    indexes: list[str] = field(default_factory=list)
    evidence: list[str] = field(default_factory=list)
    skills: list[str] = field(default_factory=list)
    removed_skills: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, revision: Revision) -> "Tally":
        tally = cls(edges=[" ".join(edge) for edge in revision.edges_added])
        for change in revision.changes:
            path = revision.base.inner(change.path)
            if layout.is_page(path):
                (tally.created if change.before is None else tally.updated).append(change.path)
            elif name := layout.evidence_id(path):
                tally.evidence += [name] if change.before is None else []
            elif path.endswith("/SKILL.md") and change.after is None:
                tally.removed_skills.append(path.split("/")[1])
            elif path.endswith("index.md") or path == skill_path(TOP_LEVEL):
                tally.indexes.append(change.path)
            elif path.endswith("/SKILL.md"):
                tally.skills.append(change.path)
        return tally

    @classmethod
    def total(cls, shares: Iterable[object]) -> "Tally":
        """Of tallies as `to_json` gave them; whatever else a verdict holds counts for nothing."""
        sums: dict[str, set[str]] = {each.name: set() for each in fields(cls)}
        for share in (share for share in shares if isinstance(share, dict)):
            for name in (name for name in sums if isinstance(share.get(name), list)):
                sums[name].update(map(str, share[name]))
        sums["updated"] -= sums["created"]
        return cls(**{name: sorted(items) for name, items in sums.items()})

    def to_json(self) -> Json:
        return {name: items for name, items in asdict(self).items() if items}
