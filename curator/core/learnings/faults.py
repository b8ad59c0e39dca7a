"""What is wrong with one learning, judged by its own dialect."""

from collections import Counter
from collections.abc import Iterator
from datetime import date

from curator.core.learnings import dialects
from curator.core.learnings.dialects import CLOSED_LISTS, Dialect
from curator.core.learnings.learning import Learning
from curator.core.markdown.blocks import open_fence
from curator.core.markdown.front_matter import FrontMatter
from curator.core.markdown.header_repair import cut_short, stacked
from curator.core.problems import Finding, Severity
from curator.core.text.names import did_you_mean, slugify

_Fault = tuple[int, str, Severity, str]  # the line from 0, then as in a Finding

_FEW = 4
_FORMATS = {
    Dialect.COMPOUND: "the compound-engineering format",
    Dialect.KEYSTONE: "keystone's format",
}
_STAND_INS = {"name": "title", "keywords": "tags", "module": "modules", "component": "components"}


def faults_of(learning: Learning) -> list[Finding]:
    document = learning.document
    faults: list[_Fault] = []
    if not document.source.text.strip():
        faults.append((0, "empty-file", "error", "the file is empty; write in it or remove it"))
    elif document.header:
        faults += _syntax(document.header)
        faults += _values(learning, document.header) if learning.holds_a_lesson else ()
    elif learning.holds_a_lesson:
        message = "there is no front matter, so other tools may ignore this file"
        faults.append((0, "no-front-matter", "warning", message))
    if document.blocks and open_fence(document.blocks[-1]):
        message = "this code fence is never closed, and hides the rest of the file"
        faults.append((document.blocks[-1].start, "unclosed-fence", "warning", message))
    return [Finding(learning.path, fault[0] + 1, *fault[1:]) for fault in faults]


def closed_values(learning: Learning) -> dict[str, str]:
    """By field, its values as written, where its dialect has a closed list."""
    lists, fields = CLOSED_LISTS.get(learning.dialect, {}), learning.document.fields
    return {key: value for key in lists if (value := fields.text(key))}


def odd_values(learning: Learning) -> dict[str, str]:
    """Those that are not in the list."""
    lists, values = CLOSED_LISTS.get(learning.dialect, {}), closed_values(learning)
    return {
        k: value for k, value in values.items() if dialects.enum_spelling(value) not in lists[k]
    }


def missing_fields(header: FrontMatter) -> list[str]:
    required = dialects.required_fields(header)
    return [key for key in required if not header.text(key, _STAND_INS.get(key, key))]


def unknown_value(key: str, value: str) -> str:
    return f"{value!r} is not a valid `{key}`"


def misfiled_as(learning: Learning) -> str:
    """The stated category, if it is not the folder's. A path or another spelling of it is."""
    stated = learning.document.fields.text("category")
    names = {slugify(part).rstrip("s") for part in learning.category.split("/") if part}
    last = slugify(stated.strip("/").rpartition("/")[2]).rstrip("s")
    is_archived = "archive" in learning.category
    return stated if stated and names and last not in names and not is_archived else ""


def _syntax(header: FrontMatter) -> Iterator[_Fault]:
    for fault in header.faults:
        yield fault.line, "bad-front-matter", "error", f"the front matter is broken: {fault.cause}"
    for line, tail in cut_short(header):
        message = f"YAML drops the tail {tail!r} as a comment; quote the whole value"
        yield line, "value-cut-short", "warning", message
    for key, times in Counter(key for key, _ in header.fields()).items():
        if times > 1:
            message = f"`{key}` is given {times} times, and only the last counts"
            yield header.spans[key.lower()].start, "repeated-field", "warning", message
    if header.opening:
        message = "the front matter is not at the very top, so other tools will not see it"
        yield header.opening, "front-matter-not-first", "warning", message
    if second := stacked(header):
        message = "a second front matter block follows the first, and is read as text; join them"
        yield header.end + second.opening, "stacked-front-matter", "error", message


def _values(learning: Learning, header: FrontMatter) -> Iterator[_Fault]:
    def line_of(key: str) -> int:
        return header.spans.get(key, range(header.opening, 0)).start

    form = _FORMATS.get(learning.dialect)
    if missing := missing_fields(header):
        message = f"the front matter is incomplete for {form} (missing: {', '.join(missing)})"
        yield header.opening, "missing-fields", "warning", message
    for key, value in odd_values(learning).items():
        advice = _advice(value, CLOSED_LISTS[learning.dialect][key])
        message = f"{unknown_value(key, value)} in {form}.{advice}"
        yield line_of(key), "unknown-value", "warning", message
    for key in ("date", "last_updated"):
        if (value := header.text(key)) and not _is_date(value):
            yield line_of(key), "bad-date", "warning", f"`{key}` is {value!r}; write YYYY-MM-DD"
    if stated := misfiled_as(learning):
        message = f"`category` is {stated!r}, but the file is in {learning.category}/"
        yield line_of("category"), "category-mismatch", "warning", message


def _advice(value: str, allowed: tuple[str, ...]) -> str:
    """Many of these end alike, so only one that also begins like `value` can have been meant."""
    alike = [name for name in allowed if name[:2] == value[:2].lower()]
    meant = did_you_mean(dialects.enum_spelling(value), alike)
    return meant or (f" Use {', '.join(allowed)}." if len(allowed) <= _FEW else "")


def _is_date(text: str) -> bool:
    try:
        return date.fromisoformat(text[:10]).isoformat() == text[:10]
    except ValueError:
        return False
