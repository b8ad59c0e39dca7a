"""A run's judgments as JSON, which an agent edits and hands back in place of the heuristics."""

import json
import posixpath
from collections.abc import Collection, Sequence
from typing import Any, cast

from curator.core.problems import BadInput, Json
from curator.core.store.settings import check_version
from curator.core.text.display import one_line, printable
from curator.core.text.names import did_you_mean
from curator.core.text.source import Source
from curator.core.wiki import layout
from curator.core.wiki.filing.homes import Placed, home_of
from curator.core.wiki.judging import judgment as choices
from curator.core.wiki.judging.judge import Judge
from curator.core.wiki.judging.judgment import ACTIONS, Action, Home, Judgment
from curator.core.wiki.notes.claims import Claim, claims_of
from curator.core.wiki.notes.dates import is_date
from curator.core.wiki.notes.note import Note
from curator.core.wiki.pages.base import Base
from curator.core.wiki.pages.page import Descriptor, Edge
from curator.core.wiki.pages.syntax import inert, link_target, sentences_of

VERSION = 1
_SECTIONS = (layout.UNDERSTANDING, layout.RATIONALE, layout.QUESTIONS)
_SOURCE_FIELDS = ("title", "source_type", "date", "summary")
_CLAIM_FIELDS = (
    *("text", "quote", "line", "types", "section", "action", "page", "title", "page_type"),
    *("belief", "facet", "adr", "links", "reason", "suggested", "cited"),
    *("date", "outdated", "belief_page"),
)


def plan_json(source: Descriptor, judgments: Sequence[Judgment]) -> Json:
    return {
        "version": VERSION,
        "input_hash": source.input_hash,
        "source": {name: getattr(source, name) for name in _SOURCE_FIELDS},
        "claims": [judgment_json(judgment) for judgment in judgments],
    }


def judgment_json(judgment: Judgment) -> Json:
    claim, home = judgment.claim, judgment.home
    return {
        "text": claim.text,
        "quote": claim.said,
        "line": claim.line,
        "date": claim.date,
        "types": list(claim.types),
        "section": claim.section,
        "action": judgment.action,
        "page": home.path,
        "title": home.title,
        "page_type": home.type,
        "belief": judgment.belief and judgment.belief.text,
        "belief_page": judgment.belief and judgment.belief.page,
        "outdated": judgment.outdated,
        "facet": judgment.facet,
        "adr": judgment.reverses_decision,
        "links": [{"rel": rel, "target": target} for rel, target in judgment.links],
        "reason": judgment.reason,
        "suggested": judgment.suggested,
    }


class _Fields:
    """One JSON object, whose faults are told with their place."""

    def __init__(self, value: object, where: str, path: str, known: Collection[str] = ()) -> None:
        self._where, self._path = where, path
        if not isinstance(value, dict):
            raise self.fault("must be a JSON object")
        self.values: Json = value
        for name in (name for name in value if known and name not in known):
            raise self.fault(f"has the unknown field {name!r}.{did_you_mean(name, known)}")

    def fault(self, cause: str) -> BadInput:
        return BadInput("bad-plan", f"{self._where} {cause}", self._path)

    def inner(self, value: object, known: Collection[str]) -> "_Fields":
        return _Fields(value, f"a link of {self._where}", self._path, known)

    def get(self, name: str, default: Any) -> Any:
        value = default if self.values.get(name) is None else self.values[name]
        if type(value) is not type(default):
            raise self.fault(f"needs `{name}` to be like {json.dumps(default)}")
        return value

    def text(self, name: str, default: str = "") -> str:
        return inert(printable(self.get(name, ""))) or default

    def date(self, default: str) -> str:
        if (value := self.get("date", "") or default) and not is_date(value):
            raise self.fault("needs `date` to be a day, as YYYY-MM-DD, or a month, as YYYY-MM")
        return str(value)

    def one_of(self, name: str, allowed: Sequence[str], default: str = "") -> str:
        if (value := self.get(name, default)) not in allowed:
            raise self.fault(f"needs `{name}` to be one of {', '.join(allowed)}")
        return str(value)


class PlanFile:
    def __init__(self, data: bytes, path: str) -> None:
        self.path = path
        try:
            content = json.loads(Source.decode(data, path).text)
        except (ValueError, RecursionError) as error:
            raise BadInput("bad-plan", f"is not valid JSON: {error}", path) from None
        self._top = _Fields(content, "the plan", path)
        check_version(self._top.values.get("version", VERSION), VERSION, path)

    @property
    def kb_root(self) -> str:
        return str(self._top.get("kb_root", ""))

    @property
    def own_part(self) -> Json:
        """Less the summary and the diff that a dry run prints beside it."""
        return {
            key: self._top.values[key] for key in ("source", "claims") if key in self._top.values
        }

    @property
    def has_claims(self) -> bool:
        return "claims" in self._top.values

    @property
    def title_and_date(self) -> tuple[str, str]:
        """Of the note; each is "" unless the plan gives it."""
        return self._source.text("title"), self._source.date("")

    @property
    def _source(self) -> _Fields:
        return _Fields(self._top.get("source", {}), "`source`", self.path, _SOURCE_FIELDS)

    def check_is_for(self, note: Note) -> None:
        if not self.has_claims:
            raise self._top.fault("has no `claims`; `--dry-run --json` prints one to start from")
        if self._top.get("input_hash", note.input_hash) != note.input_hash:
            raise self._top.fault("was made for another note: its `input_hash` differs")
        said = one_line(" ".join([note.document.body, *(claim.said for claim in claims_of(note))]))
        for entry in self._entries():
            if one_line(entry.get("quote", "")) not in said:
                raise entry.fault("has a `quote` that is not in the note")

    def source(self, guessed: Descriptor) -> Descriptor:
        given = self._source
        day = given.date(guessed.date)
        return guessed._replace(
            title=given.text("title", guessed.title),
            source_type=given.one_of("source_type", layout.SOURCE_TYPES, guessed.source_type),
            date=day,
            is_dated=guessed.is_dated or day != guessed.date,
            summary=given.text("summary", guessed.summary),
        )

    def claims(self) -> list[Claim]:
        return [_claim(entry) for entry in self._entries()]

    def judgments(
        self, base: Base, judge: Judge, left: Sequence[Claim], strict: bool = False
    ) -> list[Judgment]:
        """On those of its claims that are `left` undecided.

        Unless `strict`, a judgment that the wiki has moved past is made again on its page.
        """
        entries, still_open = self._entries(), set(left)
        created = {_path(e, base) for e in entries if e.values.get("action") == "create"}
        judgments = []
        for entry in entries:
            if (claim := _claim(entry)) not in still_open:
                continue
            judgment = _judgment(entry, claim, base, created)
            if stale := _staleness(judgment, base, created):
                if strict:
                    raise entry.fault(stale)
                judgment = judge.on(judgment.claim, Placed(judgment.home, judgment.reason))
            judgments.append(judgment)
        return judgments

    def _entries(self) -> list[_Fields]:
        numbered = enumerate(self._top.get("claims", []), 1)
        return [_Fields(entry, f"claim {n}", self.path, _CLAIM_FIELDS) for n, entry in numbered]


def _claim(entry: _Fields) -> Claim:
    text, said, types = entry.text("text"), entry.get("quote", ""), entry.get("types", ["product"])
    if not text:
        raise entry.fault("needs a `text`")
    if not types or not all(isinstance(name, str) and name in layout.DOMAINS for name in types):
        raise entry.fault(f"needs `types` to be among {', '.join(layout.DOMAINS)}")
    section = entry.one_of("section", _SECTIONS, layout.UNDERSTANDING)
    section = section if entry.get("cited", True) else layout.QUESTIONS
    line, date = entry.get("line", 1), entry.date("")
    return Claim(text, said or text, line, date=date, types=tuple(types), section=section)


def _path(entry: _Fields, base: Base, name: str = "page") -> str:
    path = base.inner(link_target(entry.get(name, "")))
    is_plain = path == posixpath.normpath(path) and inert(f"[[{path}]]") == path == printable(path)
    if not (is_plain and layout.is_page(path)) or "/." in path or "\\" in path:
        raise entry.fault(f"needs `{name}` to be a page's path, as areas/billing/knowledge/tax.md")
    return path


def _judgment(entry: _Fields, claim: Claim, base: Base, created: Collection[str]) -> Judgment:
    action = cast(Action, entry.one_of("action", ACTIONS))
    path = _path(entry, base)
    page = base.pages.get(path)
    name = posixpath.basename(path)[:-3].replace("-", " ").capitalize()
    kind = entry.one_of("page_type", list(layout.DOMAINS), layout.type_of(path))
    home = home_of(page) if page else Home(path, entry.text("title", name), kind)
    holder = base.pages.get(entry.get("belief_page", "")) if action == "correct" else None
    holder = holder or page
    named = (b for b in (holder.beliefs if holder else ()) if b.text == entry.get("belief", ""))
    allowed = choices.ON_A_CONTRADICTION if action == "correct" else choices.ON_A_CLAIM
    suggested = entry.one_of(
        "suggested", (*choices.ON_A_CONTRADICTION, *choices.ON_A_CLAIM), allowed[0]
    )
    suggested = suggested if suggested in allowed else allowed[0]
    if claim.section == layout.QUESTIONS and suggested == allowed[0] and action != "merge":
        suggested = allowed[1]
    links = [entry.inner(link, ("rel", "target")) for link in entry.get("links", [])]
    edges = [Edge(e.one_of("rel", list(layout.INVERSES)), _path(e, base, "target")) for e in links]
    for edge in (e for e in edges if e.target not in base.pages and e.target not in created):
        raise entry.fault(f"links to {edge.target}, which is not a page")
    return Judgment(
        *(claim, action, home, entry.text("reason", "the plan says so"), suggested),
        belief=next(named, None) if action in ("merge", "correct") else None,
        facet=entry.text("facet"),
        reverses_decision=entry.get("adr", False),
        links=tuple(edges),
        outdated=entry.get("outdated", ""),
    )


def _staleness(judgment: Judgment, base: Base, created: Collection[str]) -> str:
    path = judgment.home.path
    if path not in base.pages and path not in created:
        return f"names {path}, which is not a page; `create` it.{did_you_mean(path, base.pages)}"
    if path in base.pages and base.pages[path].is_retired:
        return f"names {path}, which is superseded"
    if path in base.pages and judgment.action == "create":
        return f"would create {path}, which exists; `update` it"
    if judgment.action in ("merge", "correct") and judgment.belief is None:
        return f"needs `belief` to be a claim of {path}, word for word, without its citations"
    belief = judgment.belief.text if judgment.belief else judgment.outdated
    if judgment.outdated not in ("", belief, *sentences_of(belief)):
        return "needs `outdated` to be one sentence of its `belief`, or empty"
    return ""
