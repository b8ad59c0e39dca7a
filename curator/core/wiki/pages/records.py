"""The decision record that a reversed decision gets."""

import json

from curator.core.text.names import slugify
from curator.core.wiki import layout
from curator.core.wiki.pages.page import Belief, Page
from curator.core.wiki.pages.revision import Revision
from curator.core.wiki.pages.syntax import cited


def record_reversal(
    revision: Revision, page: Page, old: Belief, new: str, reason: str, evidence: str
) -> str:
    """Write the record, link it, and retire those that held the old decision. Gives its name."""
    name = layout.next_number("ADR", revision.base.files("decisions"))
    subject = page.title.partition(": ")[2] or page.title if page.is_record else page.title
    title = f"{name}: {subject}"
    path = f"decisions/{name}-{slugify(subject, 48)}.md"
    replaced = [
        record
        for record in revision.base.live()
        if record.is_record and record.sound and old.text in [held.text for held in record.held]
    ]
    header = [
        f"title: {json.dumps(title, ensure_ascii=False)}",
        *("type: organizational", "status: accepted", f"updated: {revision.today}"),
        *(f"supersedes: {_name(record)}" for record in replaced[:1]),
        *("evidence: []", "relationships: []"),
    ]
    sections = {
        "Context": cited(f'Until now: "{old.text}"', old.cites),
        layout.DECISION: cited(new, [evidence]),
        "Consequences": f"The earlier decision no longer holds. Reason: {reason}",
        layout.HISTORY: cited(f"- {revision.today} — accepted.", [evidence]),
    }
    body = (line for heading, text in sections.items() for line in ("", f"## {heading}", "", text))
    revision.create(path, ["---", *header, "---", "", f"# {title}", *body])
    if not page.is_record:
        revision.link(path, "affects", page.path)
    for record in replaced:
        revision.set_status(record.path, "superseded")
        revision.log(record.path, cited(f"superseded by {name}.", [evidence]))
        revision.link(path, "supersedes", record.path)
    return name


def _name(record: Page) -> str:
    return "-".join(record.path.rpartition("/")[2].removesuffix(".md").split("-")[:2])
