"""The first row of the Learnings tab: the state of the whole base."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from curator.core.learnings.api import Health
from curator.core.text.display import counted, one_line
from curator.tui.drawing import BAD, CAUTION, GOOD, QUIET, bar, faults, heading, plain, single_line

_MOST_CATEGORIES = 8
_MOST_FAULTS = 30


def overview(health: Health) -> RenderableType:
    errors = [finding for finding in health.findings if finding.severity == "error"]
    warnings = Counter(f.code for f in health.findings if f.severity == "warning")
    categories = health.categories[:_MOST_CATEGORIES]
    if rest := health.categories[_MOST_CATEGORIES:]:
        categories.append((f"{len(rest)} others", sum(size for _, size in rest)))
    parts: list[RenderableType] = [
        plain(counted(health.size, "document"), "bold"),
        _tally(
            health.duplicate_pairs, "likely duplicate pair", CAUTION, "the Inbox asks about them"
        ),
        _tally(len(errors), "error", BAD, "`curator check --fix` repairs the simple ones"),
        _tally(
            warnings.total(),
            "warning",
            CAUTION,
            "`curator check` lists these, and those of other files",
        ),
        *_chart("folders", categories),
        *_chart("last changed", health.ages),
        *_chart("warnings", warnings.most_common()),
        *_chart("decisions on old learnings", health.outcomes),
    ]
    if errors:
        parts += [Text(), heading("errors"), faults(errors[:_MOST_FAULTS])]
    return Group(*parts)


def _tally(number: int, noun: str, style: str, advice: str) -> Text:
    if not number:
        return Text.assemble(("✓ ", GOOD), f"no {noun}s")
    return Text.assemble(("! ", style), counted(number, noun), (f"  {advice}", QUIET))


def _chart(title: str, rows: Sequence[tuple[str, int]]) -> Iterator[RenderableType]:
    if rows:
        yield from (Text(), heading(title))
        most = max(size for _, size in rows)
        for label, size in rows:
            yield single_line(f"{size:>6,} ", bar(size / most, 16), f" {one_line(label)}")
