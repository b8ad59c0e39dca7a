"""Folding one document into another, so that no passage is lost and no link breaks."""

from collections.abc import Iterator, Sequence

from curator.core.learnings import inbound
from curator.core.learnings.base import Base
from curator.core.learnings.disagreements.finding import Disagreement, disagreements
from curator.core.learnings.disagreements.settling import with_unsettled
from curator.core.learnings.learning import Learning
from curator.core.learnings.passages import Passage
from curator.core.learnings.writing.habits import Habits
from curator.core.learnings.writing.linking import with_links
from curator.core.learnings.writing.updating import updated
from curator.core.markdown.carrying import moved_to
from curator.core.markdown.document import Document
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.store.workspace import Workspace
from curator.core.text.display import one_line


def as_if_in(kept: Learning, removed: Learning) -> Learning:
    """`removed` with its links written for the place of `kept`, and none between the two."""
    data = moved_to(removed.document, kept.path).source.data
    for old in (kept.path, removed.path):
        document = Document.decode(data, kept.path)
        data = document.source.edited(inbound.repointing(document, old, kept.path))
    return Learning(Document.decode(data, removed.path), removed.folder)


def unlinked(kept: Learning, removed: Learning) -> Learning:
    """`kept` with no reference to `removed`, which would become one to itself."""
    data = kept.document.source.edited(inbound.repointing(kept.document, removed.path, kept.path))
    return Learning(Document.decode(data, kept.path), kept.folder)


def with_blocks_moved(
    kept: Learning, removed: Learning, passages: Sequence[Passage], today: str
) -> tuple[bytes, list[str]]:
    """The document that stays, and a note on each disagreement that it then lists."""
    target = unlinked(kept, removed)
    after = updated(target, removed, passages, today, is_whole=True)
    moving = {passage.words for passage in passages}
    found = [d for d in disagreements(target, as_if_in(kept, removed)) if d.new.words in moving]
    result = with_unsettled(Learning(Document.decode(after, kept.path), kept.folder), found)
    return result.document.source.data, [f"They disagree. {one.why}" for one in found]


def consolidated(
    workspace: Workspace, kept: Learning, removed: Learning, after: bytes
) -> tuple[ChangeSet, list[str]]:
    """`kept` becomes `after`, and all that pointed at `removed` follows, or is named in a note."""
    others = [path for path in inbound.referring(workspace, removed.path) if path != kept.path]
    changes = (
        ChangeSet([FileChange(kept.path, kept.document.source.data, after)])
        + inbound.repointed(workspace.tree, others, removed.path, kept.path)
        + ChangeSet([FileChange(removed.path, removed.document.source.data, None)])
    )
    in_code, places = inbound.elsewhere(workspace, removed.path, kept.path, changes)
    notes = (
        [f"{removed.name} is still named in {', '.join(places)}. Update that by hand."]
        if places
        else []
    )
    return changes + in_code, notes


def linked(base: Base, one: Learning, other: Learning, found: Sequence[Disagreement]) -> ChangeSet:
    """Each with a link to the other among its related documents, unless it has one.

    The link quotes what the other says to the contrary. In `found`, the old side is `one`.
    """
    heading, changes = Habits.of(base, base.index.profiles()).related_heading, []
    for side, (there, here) in enumerate(((one, other), (other, one))):
        contrary = [f"it differs: “{one_line(d.statements[side], 160)}”" for d in found[:1]]
        remarks = [*_which_is_later(here, there), *contrary]
        after = with_links(here, [there], heading, f" ({'; '.join(remarks)})" if remarks else "")
        changes.append(FileChange(here.path, here.document.source.data, after))
    return ChangeSet(changes)


def _which_is_later(here: Learning, there: Learning) -> Iterator[str]:
    """Most contradictions go unnoticed, and a reader who meets one needs to know this."""
    dates = (one.document.fields.text("last_updated", "date", "created") for one in (here, there))
    own, theirs = (date[:10] for date in dates)
    if own and theirs and own != theirs:
        yield f"{'later' if theirs > own else 'earlier'}: {theirs}"
