"""How a run ended, in the block that agents parse."""

import json
import shlex
from dataclasses import dataclass, field

from curator.core.problems import Json
from curator.core.store.changeset import ChangeSet
from curator.core.store.history import Operation
from curator.core.text.display import counted
from curator.core.wiki.indexes import installer, skills
from curator.core.wiki.pages.base import Base
from curator.core.wiki.runs.tally import Tally

COMPLETE, RESUMED, PARTIAL, FAILED = "complete", "resumed-complete", "partial", "failed-empty-input"
_NAMED = 8


@dataclass
class Summary:
    """
    base: the wiki as the run leaves it.
    remarks: lines for a person, on what is replaced, disputed or skipped.
    waiting: the keys of the questions that the run waits for.
    plan: the judgments, for an agent to edit; only a dry run gives them.
    """

    base: Base
    session: str
    status: str
    step: int
    tally: Tally = field(default_factory=Tally)
    contradictions: int = 0
    open_questions: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)
    changes: ChangeSet = field(default_factory=ChangeSet)
    operation: Operation | None = None
    plan: Json = field(default_factory=dict)

    def fields(self) -> Json:
        return {
            "kb_root": f"{self.base.folder}/",
            "kb_namespace": installer.namespace(self.base),
            "session_id": self.session,
            "cycle_status": self.status,
            "last_completed_step": self.step,
            "pages_created": len(self.tally.created),
            "pages_updated": len(self.tally.updated),
            "relationships_added": len(self.tally.edges),
            "indexes_updated": self.tally.indexes,
            "contradictions": self.contradictions,
            "evidence_added": self.tally.evidence,
            "dynamic_index_skills": self.tally.skills,
            "removed_index_skills": self.tally.removed_skills,
            "install_command": installer.install_command(self.base),
            "index_skills_installed": installer.installed(self.base),
            "open_questions": self.open_questions,
        }

    def to_json(self) -> Json:
        written = {"operation": self.operation and self.operation.id, "changed": self.changes.paths}
        return (
            self.fields() | written | {"waiting": self.waiting, "remarks": self.remarks} | self.plan
        )

    def block(self) -> list[str]:
        def shown(key: str, value: object) -> str:
            is_bare = isinstance(value, str) and key != "install_command"
            return f"{key}: {value if is_bare else json.dumps(value, ensure_ascii=False)}"

        lines = (shown(key, value) for key, value in self.fields().items())
        return ["```knowledge-brain-summary", *lines, "```"]

    def in_words(self) -> list[str]:
        """For a person at a terminal, in place of the block."""
        lines = []
        for verb, paths in (("New", self.tally.created), ("Updated", self.tally.updated)):
            pages = filter(None, (self.base.pages.get(self.base.inner(path)) for path in paths))
            if titles := [page.title for page in pages]:
                more = f"; and {len(titles) - _NAMED} more" if len(titles) > _NAMED else ""
                lines.append(f"{verb} ({len(titles)}): {'; '.join(titles[:_NAMED])}{more}")
        if self.tally.evidence:
            lines.append(f"The note is cited as {', '.join(self.tally.evidence)}.")
        elif self.tally.indexes:
            lines.append(f"{counted(len(self.tally.indexes), 'index', 'indexes')} rewritten.")
        if self.contradictions:
            lines.append(f"{counted(self.contradictions, 'change')} to existing statements.")
        doubts = (text for text in self.open_questions if text not in self.remarks)
        return [*lines, *(f"Open question: {text}" for text in doubts)]

    def install_prompt(self) -> list[str]:
        if installer.installed(self.base) != "awaiting":
            return []
        shell, powershell = (self.base.full(script) for script in installer.SCRIPTS)
        return [
            f"Index skills in {self.base.full('_skills')}/ ({len(skills.present(self.base))}) are "
            "not installed, or out of date. To copy them into your agent's skills folder and "
            "remove stale ones, run one of these. curator will not run it for you.",
            f"  macOS, Linux:  sh {shlex.quote(shell)}",
            f'  Windows:       pwsh -File "{powershell}"',
        ]
