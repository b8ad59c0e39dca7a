"""A patch as lines for people to read."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from curator.core.problems import BadInput
from curator.core.store.patch import CONTEXT_LINES, Patch
from curator.core.text.line_diff import LineMatcher
from curator.core.text.source import Source


class DiffLine(NamedTuple):
    sign: Literal["@", " ", "-", "+"]
    text: str


def diff_lines(patch: Patch) -> Iterator[DiffLine]:
    """Hunks in unified form, each opened by an `@` line that gives its place."""
    grown = 0
    for splice in patch.splices:
        old, new = _lines(splice.removed), _lines(splice.inserted)
        for hunk in LineMatcher(old, new).get_grouped_opcodes(CONTEXT_LINES):
            before = _place(splice.line + hunk[0][1], hunk[-1][2] - hunk[0][1])
            after = _place(splice.line + grown + hunk[0][3], hunk[-1][4] - hunk[0][3])
            yield DiffLine("@", f"@ -{before} +{after} @@")
            for step, a, b, c, d in hunk:
                if step == "equal":
                    yield from (DiffLine(" ", line) for line in old[a:b])
                else:
                    yield from (DiffLine("-", line) for line in old[a:b])
                    yield from (DiffLine("+", line) for line in new[c:d])
        grown += len(new) - len(old)


def changed_lines(patch: Patch, before: bytes) -> Iterator[DiffLine]:
    """No context but the heading that each change falls under. The header's changes come last."""
    header: list[DiffLine] = []
    shown = ""
    for splice in patch.splices:
        old, new = _lines(splice.removed), _lines(splice.inserted)
        last = before.rfind(b"\n## ", 0, splice.offset)
        above = _lines(before[last + 1 : before.find(b"\n", last + 1)]) if last >= 0 else []
        for step, a, b, c, d in _steps(old, new):
            if step == "equal":
                above += (line for line in old[a:b] if line.startswith("## "))
                continue
            changed = [DiffLine("-", t) for t in old[a:b]] + [DiffLine("+", t) for t in new[c:d]]
            while changed[1:] and not changed[0].text.strip():
                del changed[0]
            while changed[1:] and not changed[-1].text.strip():
                del changed[-1]
            if not above and before:
                header += changed
                continue
            if above and above[-1] != shown and not changed[0].text.startswith("## "):
                yield DiffLine(" ", shown := above[-1])
            yield from changed
    if header:
        yield DiffLine("@", "")
        yield from header


def _steps(old: list[str], new: list[str]) -> list[tuple[str, int, int, int, int]]:
    """The matcher's steps, with each block that only comes or goes slid down to a blank line.

    Where sections end alike, a removed one could as well be said to start in the one above.
    """
    steps: list[tuple[str, int, int, int, int]] = [*LineMatcher(old, new).get_opcodes()]
    for n in range(1, len(steps) - 1):
        step, a, b, c, d = steps[n]
        lines, start, stop = (old, a, b) if step == "delete" else (new, c, d)
        by, room = 0, steps[n + 1][2] - steps[n + 1][1] if step in ("delete", "insert") else 0
        while by < room and lines[start + by].strip() and lines[start + by] == lines[stop + by]:
            by += 1
        if by and not lines[start + by].strip():
            before, after = steps[n - 1], steps[n + 1]
            steps[n - 1] = ("equal", before[1], a + by, before[3], c + by)
            steps[n] = (step, a + by, b + by, c + by, d + by)
            steps[n + 1] = ("equal", b + by, after[2], d + by, after[4])
    return steps


def unified(patches: Iterable[Patch]) -> str:
    lines = []
    for patch in patches:
        lines.append(f"--- a/{patch.path}" if patch.before else "--- /dev/null")
        lines.append(f"+++ b/{patch.path}" if patch.after else "+++ /dev/null")
        lines += (sign + text for sign, text in diff_lines(patch))
    return "".join(f"{line}\n" for line in lines)


def _place(first: int, count: int) -> str:
    return f"{first if count else first - 1},{count}"


def _lines(data: bytes) -> list[str]:
    try:
        return Source.decode(data, "").lines
    except BadInput:
        return [f"({len(data):,} bytes that are not text)"]
