"""One memory note beside what the team knows, and what to suggest for it."""

from collections.abc import Iterator
from dataclasses import dataclass

from curator.core.artifacts.native.directives import instructs
from curator.core.learnings.overlap.bands import Band
from curator.core.learnings.overlap.result import Candidate, Overlap
from curator.core.markdown.document import Document
from curator.core.markdown.inline import ends_in_colon
from curator.core.markdown.statements import BULLET
from curator.core.problems import Json
from curator.core.text.display import one_line
from curator.core.workflows.memory.known import KnownRule
from curator.core.workflows.memory.notes import Note

RULE, LEARNING, PRIVATE = "rule", "learning", "private"


@dataclass(frozen=True)
class NoteReview:
    """`rule` and `draft` are the note as a rule and as a learning, with the person's edits.

    overlap: None if the draft has no words to make a learning of.
    """

    note: Note
    rule: str
    draft: str
    known_rule: KnownRule | None
    overlap: Overlap | None

    @property
    def known_learning(self) -> Candidate | None:
        is_close = self.overlap and self.overlap.band is not Band.CREATE
        return self.overlap.target if self.overlap and is_close else None

    def suggestion(self) -> tuple[str, str]:
        """A choice and the reason for it. In doubt, a note stays private."""
        note, rule, learning = self.note, self.known_rule, self.known_learning
        if note.credentials:
            return PRIVATE, "It seems to hold a credential, so read it before you share it."
        if rule and rule.verb != "overlaps with":
            return PRIVATE, f"It {rule.relation} the rule at {rule.place}."
        if learning and learning.band is Band.UPDATE:
            return PRIVATE, f"It repeats {learning.path}."
        if note.type == "user":
            return PRIVATE, "The agent marked it as a note about you, not about the project."
        if note.type == "feedback" and instructs(self.rule):
            return RULE, "You told your agent this. A shared rule would tell everyone's agent."
        if note.type in ("project", "reference") and self.overlap:
            return LEARNING, "It is about the project, and no learning covers it."
        return (
            PRIVATE,
            "It is not a clear instruction, and is not marked as a note about the project.",
        )

    def remarks(self) -> Iterator[str]:
        for credential in self.note.credentials:
            yield f"It seems to hold {credential}, which is masked in what would be written."
        if rule := self.known_rule:
            yield f"It {rule.relation} {rule.place}: “{one_line(rule.text, 160)}”"
        if learning := self.known_learning:
            verb = "repeats" if learning.band is Band.UPDATE else "overlaps with"
            yield f"It {verb} the learning {learning.path}."

    def describe(self) -> Iterator[str]:
        yield str(self.note.file)
        yield from (f"! {remark}" for remark in self.remarks())
        yield from ("", *self.note.body.split("\n"))

    def to_json(self) -> Json:
        return {
            "file": str(self.note.file),
            "title": self.note.title,
            "type": self.note.type or None,
            "text": self.note.body,
            "rule": self.rule,
            "credentials": list(self.note.credentials),
            "known_rule": self.known_rule and self.known_rule._asdict(),
            "known_learning": self.known_learning and self.known_learning.path,
        }


def as_rule(note: Note) -> str:
    """Clients have the agent open a note with its point, and sum it up in the description."""
    blocks = Document.of(note.body).blocks
    first = next((block for block in blocks if block.kind in ("paragraph", "item")), None)
    opening = first.visible.partition("\n**")[0] if first else ""  # **Why:** may follow at once
    opening = one_line(opening[bullet.end() :] if (bullet := BULLET.match(opening)) else opening)
    opening = opening.removeprefix("**Rule:** ")
    whole = [text for text in (opening, note.description) if text and not ends_in_colon(text)]
    return next(filter(instructs, whole), note.description or "".join(whole))


def as_draft(note: Note) -> str:
    """Without the note's header, which holds the ids of the agent's sessions."""
    return f"# {note.title}\n\n{note.body}\n"
