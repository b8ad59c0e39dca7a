"""Saying in a learning itself that it no longer holds, wholly or in part."""

from collections.abc import Collection, Mapping

from curator.core.learnings.learning import Learning
from curator.core.learnings.passages import title_heading
from curator.core.learnings.writing.style import Style
from curator.core.markdown.blocks import Block
from curator.core.markdown.document import Document
from curator.core.markdown.header_edits import quoted, set_field
from curator.core.markdown.links import markdown_link
from curator.core.text.display import one_line
from curator.core.text.source import Edit


def marked_stale(learning: Learning, reason: str, today: str) -> bytes:
    fields = {"status": "stale", "stale_reason": one_line(reason), "stale_date": today}
    return learning.document.source.edited(_setting(learning.document, fields))


def retired(learning: Learning, reason: str, today: str) -> bytes:
    """It stays for the record, but is no longer compared with drafts or asked about."""
    edits = _setting(learning.document, {"status": "deprecated"})
    return learning.document.source.edited(
        [*edits, _notice(learning, f"Retired ({today})", reason)]
    )


def superseded(learning: Learning, successor: Learning, today: str) -> bytes:
    edits = _setting(learning.document, {"status": "superseded", "superseded_by": successor.path})
    link = markdown_link(successor.title, successor.path, learning.path)
    notice = _notice(learning, f"Superseded ({today})", f"Follow {link} instead.")
    return learning.document.source.edited([*edits, notice])


def annotated(learning: Learning, note: str, today: str, about: Collection[str] = ()) -> bytes:
    """If one section alone has the names that the note is `about`, it opens that section: below
    the title it would cast doubt on the whole lesson."""
    having = [
        section
        for section in learning.document.sections
        if any(name in block.text for block in section.blocks for name in about)
    ]
    heading = having[0].heading if len(having) == 1 else None
    return learning.document.source.edited([_notice(learning, f"Note ({today})", note, heading)])


def _setting(document: Document, fields: Mapping[str, str]) -> list[Edit]:
    if header := document.header:
        return [set_field(header, *field) for field in fields.items()]
    lines = [f"{key}: {quoted(value)}" for key, value in fields.items()]
    return [Edit.insert(0, ["---", *lines, "---", ""])]


def _notice(learning: Learning, label: str, text: str, below: Block | None = None) -> Edit:
    """Right below a heading, by default the title, where it is read before the advice is."""
    document = learning.document
    title = below or title_heading(document)
    at = title.stop if title else document.fields.end
    quotation = Style.of(document).quotation(f"**{label}:** {one_line(text)}")
    is_tight = "".join(document.lines[at : at + 1]).strip()
    return Edit.insert(at, [*[""] * bool(at), *quotation, *[""] * bool(is_tight)])
