"""The format's names and places. Paths are from the wiki's own folder."""

import re
from collections.abc import Iterable

UNDERSTANDING = "Current Understanding"
RATIONALE = "Why / Rationale"
QUESTIONS = "Open Questions / Uncertainties"
RELATED = "Related"
CHANGE_LOG = "Change Log"
SECTIONS = (UNDERSTANDING, RATIONALE, QUESTIONS, RELATED, CHANGE_LOG)
DECISION, HISTORY = "Decision", "History"

DOMAINS = {
    "product": "product",
    "customer": "customer",
    "competitive": "competitive",
    "research": "research",
    "strategic": "strategic",
    "organizational": "team",
}
"""Each knowledge type, and the discovery index that lists its pages."""

CROSS_CUTTING = "cross-cutting"
DEFAULT_AREA = "general"
SHARED_FOLDERS = {
    "personas": "customer",
    "segments": "customer",
    "strategic": "strategic",
    "competitive": "competitive",
    "decisions": "organizational",
}
AREA_FOLDERS = {
    "knowledge": "product",
    "specifications": "product",
    "research": "research",
    "customer-feedback": "customer",
    "designs": "product",
}
SOURCE_TYPES = (
    *("interview", "prd", "research-report", "exec-discussion", "email"),
    *("roadmap", "release-notes", "design-review", "strategy-doc"),
)
INVERSES = {
    "supports": "supported-by",
    "requested-by": "requests",
    "blocks": "blocked-by",
    "relates-to": "relates-to",
    "supersedes": "superseded-by",
    "affects": "affected-by",
    "derived-from": "informs",
    "competes-with": "competes-with",
}
INVERSES |= {inverse: rel for rel, inverse in INVERSES.items()}

CROWDED_AREA = 13
CROWDED_DOMAIN = 26
CROWDED_FOLDER = 21

_DESCRIPTOR = re.compile(r"evidence/(E-\d+)\.md")
_RECORD = re.compile(r"decisions/(?:.*/)?(ADR-\d+)[^/]*\.md")


def is_page(path: str) -> bool:
    top, *rest = path.split("/")
    if not rest or not path.endswith(".md") or rest[-1] in ("area-index.md", "README.md"):
        return False
    return top in SHARED_FOLDERS or (top == "areas" and len(rest) > 1)


def evidence_id(path: str) -> str | None:
    match = _DESCRIPTOR.fullmatch(path)
    return match[1] if match else None


def number_of(path: str) -> str:
    """`E-012` for a descriptor, `ADR-007` for a decision record, else ""."""
    match = _DESCRIPTOR.fullmatch(path) or _RECORD.fullmatch(path)
    return match[1] if match else ""


def evidence_path(name: str) -> str:
    return f"evidence/{name}.md"


def area_of(path: str) -> str:
    return path.split("/")[1] if path.startswith("areas/") else CROSS_CUTTING


def shelf_of(path: str) -> str:
    """The folder that says what a page is: `knowledge`, `personas` and so on."""
    parts = path.split("/")
    return parts[2] if parts[0] == "areas" and len(parts) > 3 else parts[0]


def type_of(path: str) -> str:
    return (SHARED_FOLDERS | AREA_FOLDERS).get(shelf_of(path), "product")


def home_of(kind: str, area: str) -> str:
    """The folder for a new page of this type."""
    if kind in ("competitive", "strategic"):
        return kind
    shelf = {"research": "research", "customer": "customer-feedback"}.get(kind, "knowledge")
    return f"areas/{area}/{shelf}"


def next_number(prefix: str, names: Iterable[str]) -> str:
    """One past the highest `prefix-nnn` among `names`; gaps stay."""
    pattern = re.compile(rf"(?:^|/){prefix}-(\d{{1,9}})")
    highest = max((int(m[1]) for name in names if (m := pattern.search(name))), default=0)
    return f"{prefix}-{highest + 1:03}"
