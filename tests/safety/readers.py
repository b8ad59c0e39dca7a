"""Each parser of our own as a function of bytes, with a sound input. `BadInput` is an answer."""

from curator.core import artifacts
from curator.core.artifacts import files
from curator.core.artifacts.model import Provenance
from curator.core.artifacts.native.records import record_entries
from curator.core.artifacts.native.rules import rule_entries
from curator.core.artifacts.spectackle import spec_entries, work_entries
from curator.core.graph.anchors import Landmarks
from curator.core.graph.scanning.diagrams import diagrams_in
from curator.core.graph.scanning.prose import prose_of
from curator.core.learnings.learning import Learning
from curator.core.markdown import header_edits, header_repair, links
from curator.core.markdown.document import Document
from curator.core.text.source import Source
from curator.core.wiki.notes.claims import claims_of
from curator.core.wiki.notes.note import Note
from curator.core.wiki.pages.page import beliefs_of, edges_of
from tests.core.artifacts import fleets
from tests.core.graph import shop
from tests.core.wiki import wikis
from tests.learnings import CACHE, CACHE_TEXT
from tests.support import SAMPLE


def artifact(data):
    """What is read can be written, and is then read the same."""
    written = artifacts.marshal(artifacts.merge(files.decode(data, "a.md")))
    assert artifacts.marshal(artifacts.merge(files.decode(written.encode(), "a.md"))) == written


def front_matter(data):
    """An edit sets its own field and costs no other; so does a repair."""
    document = Document.decode(data, CACHE)
    assert document.source.edited([]) == data
    header_repair.repaired(document)
    if (header := document.header) and not header.faults:
        edited = document.source.edited([header_edits.set_field(header, "date", "2026-10-14")])
        after = Document.decode(edited, CACHE)
        assert after.fields.text("date") == "2026-10-14"
        assert after.fields.values.keys() >= header.values.keys()
        header_edits.extend_list(header, "keywords", ["new"])


def sections(data):
    """Every line of the body that has text is in exactly one block."""
    document = Document.decode(data, CACHE)
    covered = [n for block in document.blocks for n in range(block.start, block.stop)]
    header = range(document.fields.opening, document.fields.end)
    filled = {n for n, line in enumerate(document.lines) if line.strip() and n not in header}
    assert len(covered) == len(set(covered)) and filled <= set(covered)
    lesson = Learning(document, "docs/solutions")
    lesson.title, lesson.track, lesson.files, lesson.term_counts, lesson.holds_a_lesson  # noqa: B018
    return lesson.passages, list(links.local_links(document))


def _entries(read, path):
    def reader(data):
        entries = read(Source.decode(data, path).text, path, Provenance("billing"))
        artifact(artifacts.marshal(artifacts.Artifact(("billing",), entries)).encode())

    return reader


def mermaid(data):
    document = Document.decode(data, "flow.md")
    landmarks = Landmarks(document.source)
    return prose_of(document, landmarks), list(diagrams_in(document.source, landmarks))


def note(data):
    return claims_of(Note.decode(data, "note.md"))


def page(data):
    document = Document.decode(data, wikis.EXPORT)
    return list(beliefs_of(document)), list(edges_of(document))


READERS = {
    "artifact": (artifact, fleets.fleet_text(fleets.answer("billing", "Use Postgres."))),
    "front-matter": (front_matter, CACHE_TEXT),
    "sections": (sections, CACHE_TEXT),
    "records": (_entries(record_entries, fleets.QUEUE), fleets.record("Queue", "Use SQS.")),
    "rules": (_entries(rule_entries, "AGENTS.md"), fleets.rule_file(*fleets.CARRIER)),
    "spec": (_entries(spec_entries, fleets.SPEC), (SAMPLE / fleets.SPEC).read_text("utf-8")),
    "work": (_entries(work_entries, fleets.WORK), (SAMPLE / fleets.WORK).read_text("utf-8")),
    "mermaid": (mermaid, shop.FILES["docs/solutions/thundering-herd.md"]),
    "note": (note, wikis.UPDATE),
    "page": (page, wikis.page("Wallet", "It holds credit.", edges=[("supports", wikis.EXPORT)])),
}
