"""The wiki's invariants."""

from collections.abc import Iterator

from curator.core.markdown.document import Document
from curator.core.markdown.front_matter import TomlFrontMatter
from curator.core.markdown.links import all_links
from curator.core.problems import BadInput, Finding, Severity
from curator.core.text.names import did_you_mean
from curator.core.wiki import layout
from curator.core.wiki.indexes import installer, listings, skills
from curator.core.wiki.numbering import clashes
from curator.core.wiki.pages import syntax
from curator.core.wiki.pages.base import Base
from curator.core.wiki.pages.page import Page

_REINDEX = "run `curator wiki index`"
_STATUSES = ("current", "uncertain", "superseded")
_RECORD_STATUSES = ("proposed", "accepted", "superseded")


def check(base: Base) -> Iterator[Finding]:
    unmerged = set()
    for path in base.files():
        try:
            if layout.is_page(path) or layout.evidence_id(path):
                document = base.document(path)
                if conflict := clashes.conflict_in(document, path):
                    unmerged.add(conflict.path)
                    yield conflict
                else:
                    yield from page_faults(base, path, document)
            elif layout.is_page(f"{path.rpartition('.')[0]}.md"):
                message = "is not read as a wiki page; end its name in `.md`, in lower case"
                yield Finding(base.full(path), 1, "misnamed", "warning", message)
        except BadInput as error:
            yield error.as_finding()
    if base.pages:
        yield from clashes.findings(base, unmerged)
        yield from _index_drift(base)
        yield from _skill_drift(base)


def page_faults(base: Base, path: str, document: Document) -> Iterator[Finding]:
    def at(line: int, code: str, message: str, severity: Severity = "error") -> Finding:
        return Finding(document.path, line + 1, code, severity, message)

    for fault in document.fields.faults:
        yield at(fault.line, "bad-header", f"the front matter is broken: {fault.cause}")
    if document.header is None:
        yield at(0, "bad-header", "has no front matter, so curator will not edit it; add some")
    elif isinstance(document.header, TomlFrontMatter):
        yield at(0, "bad-header", "has TOML front matter, so curator will not edit it; use YAML")
    elif page := base.pages.get(path):
        statuses = _RECORD_STATUSES if page.is_record else _STATUSES
        yield from (
            at(*fault, "warning")
            for fault in _fields(document, type=(*layout.DOMAINS,), status=statuses)
        )
        for faults in (_citations, _links, _edges):
            yield from (at(*fault) for fault in faults(base, page, document))
    elif name := layout.evidence_id(path):
        yield from (
            at(*fault, "warning")
            for fault in _fields(document, id=(name,), source_type=layout.SOURCE_TYPES)
        )


Fault = tuple[int, str, str]


def _line_of(document: Document, key: str) -> int:
    span = document.fields.spans.get(key)
    return span.start if span else 0


def _fields(document: Document, **allowed: tuple[str, ...]) -> Iterator[Fault]:
    for key, values in allowed.items():
        if document.fields.text(key) not in values:
            yield _line_of(document, key), "bad-field", f"`{key}` must be {' or '.join(values)}"


def _citations(base: Base, page: Page, document: Document) -> Iterator[Fault]:
    listed = document.fields.items("evidence")
    footnotes = {match[1] for line in document.lines if (match := syntax.FOOTNOTE.match(line))}
    inline = {name: line for line, name in reversed(syntax.cited_lines(document))}
    for name, line in (dict.fromkeys(listed, _line_of(document, "evidence")) | inline).items():
        if name not in base.evidence:
            yield line, "dangling-citation", f"{name} has no source file in evidence/; restore it"
        elif name not in listed:
            yield line, "unlisted-citation", f"{name} is cited here; add it to `evidence:`"
        if name in inline and name not in footnotes:
            yield (
                line,
                "missing-footnote",
                f"add the line `{syntax.footnote_line(name)}` at the end",
            )
    for belief in page.beliefs:
        if belief.section == layout.UNDERSTANDING and not belief.cites:
            yield (
                belief.line,
                "uncited-claim",
                "this statement cites no source; cite one, or move it under Open Questions",
            )


def _links(base: Base, page: Page, document: Document) -> Iterator[Fault]:
    here = document.path
    for link in all_links(document):
        if link.form == "wiki" and link.path.strip():
            target = syntax.link_target(link.path)
            if target not in base.pages and not base.tree.exists(base.full(target)):
                message = f"[[{link.target}]] leads to no page.{did_you_mean(target, base.pages)}"
                yield link.line, "dangling-link", message
        elif (
            link.is_local and link.form != "reference" and not base.tree.exists(link.resolve(here))
        ):
            yield link.line, "dangling-link", f"{link.target} leads to no file"


def _edges(base: Base, page: Page, document: Document) -> Iterator[Fault]:
    line = _line_of(document, "relationships")
    for rel, target in page.edges:
        if rel not in layout.INVERSES:
            yield (
                line,
                "unknown-relation",
                f"{rel!r} is not a known relationship.{did_you_mean(rel, layout.INVERSES)}",
            )
        elif target not in base.pages and not base.tree.exists(base.full(target)):
            yield line, "dangling-link", f"the target {target} is not a wiki page"
        elif target in base.pages and page.path not in base.pages[target].links:
            yield line, "missing-backlink", f"{target} does not link back; {_REINDEX}"
        elif target in base.pages and target not in page.links:
            yield line, "missing-link", f"the body does not link to {target}; {_REINDEX}"


def _index_drift(base: Base) -> Iterator[Finding]:
    every = list(listings.listings(base))
    for listing in every:
        old = listings.existing(base, listing.path)
        entries = listings.entries_in(listing.path, old.text)
        wanted = [page.path for page in listing.pages]
        wanted += [other.path for other in every[1:]] if listing.path == listings.MASTER else []
        causes = [f"does not list {path}" for path in wanted if path not in entries]
        if listings.GIT_MARK.search(old.text):
            causes.append("has git's conflict markers")
        causes += [
            f"lists {path}, which is gone"
            for path in entries
            if path not in base.pages and ":" not in path and not base.tree.exists(base.full(path))
        ]
        if listing.path.startswith("indexes/"):
            strays = (entries.keys() & base.pages.keys()) - set(wanted)
            causes += [f"lists {path}, which is of another type" for path in sorted(strays)]
        for cause in causes if old.text else ["is missing"]:
            yield Finding(
                base.full(listing.path), 1, "index-drift", "error", f"{cause}; {_REINDEX}"
            )


def _skill_drift(base: Base) -> Iterator[Finding]:
    present = skills.present(base)
    causes = {
        path: "is missing"
        for path in (*installer.SCRIPTS, installer.MANIFEST)
        if present and not base.tree.exists(base.full(path))
    }
    for name, scope in skills.scopes(base).items():
        path = skills.skill_path(name)
        if scope.is_crowded and name not in present:
            causes[path] = f"is missing, though {scope.name} has {len(scope.pages)} pages"
        elif name in present:
            text = listings.existing(base, path).text
            if absent := [page.path for page in scope.pages if page.path not in text]:
                causes[path] = f"does not list {', '.join(absent)}"
    for path, cause in causes.items():
        yield Finding(base.full(path), 1, "index-drift", "error", f"{cause}; {_REINDEX}")
