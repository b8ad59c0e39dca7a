"""Findings as a terminal, GitHub's annotations or a pull request's summary take them."""

import re
from collections import Counter
from collections.abc import Sequence

from curator.cli import output
from curator.core.problems import Finding
from curator.core.text.display import counted, one_line

FORMATS = ("text", "github", "markdown")
_STYLES = {"error": "red", "warning": "yellow", "info": "dim"}
_LEVELS = {"error": "error", "warning": "warning", "info": "notice"}
_MOST_ROWS = 100
_PLAIN_WORD = re.compile(r"\(?(?:[^\W\d_]+(?:'s)?|\d{1,4})\)?[,.;:]?")


def totals(findings: Sequence[Finding]) -> str:
    counts = Counter(finding.severity for finding in findings)
    return f"{counted(counts['error'], 'error')}, {counted(counts['warning'], 'warning')}"


def as_text(findings: Sequence[Finding]) -> None:
    for finding in findings:
        output.line(
            (f"{one_line(finding.path)}:{finding.line}: ", "cyan"),
            (finding.severity, _STYLES[finding.severity]),
            f": {one_line(finding.message)} ",
            (f"[{finding.code}]", "dim"),
        )


def as_annotations(findings: Sequence[Finding], prefix: str) -> None:
    """`prefix` leads from the top of the repository, where GitHub's paths start, to the root."""
    for finding in findings:
        place = f"file={_property(prefix + finding.path)},line={finding.line}"
        title = _property(f"curator: {finding.code}")
        output.line(
            f"::{_LEVELS[finding.severity]} {place},title={title}::{_data(finding.message)}"
        )


def as_markdown(findings: Sequence[Finding], since: str | None) -> None:
    scope = f" since {_literal(since)}" if since else ""
    output.line(f"### curator: {totals(findings) if findings else 'no faults'}{scope}")
    if findings:
        output.lines(["", "| Severity | Where | What |", "| --- | --- | --- |"])
    for finding in sorted(findings, key=lambda f: f.severity != "error")[:_MOST_ROWS]:
        place = _literal(f"{finding.path}:{finding.line}")
        output.line(f"| {finding.severity} | {place} | {_prose(finding.message)} |")
    if len(findings) > _MOST_ROWS:
        output.line(f"\nAnd {len(findings) - _MOST_ROWS:,} more, which `curator check` lists.")


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")


def _prose(message: str) -> str:
    """Plain words stay as they are. Whatever else could mean something goes in a code span."""
    pieces = re.findall(r"`[^`]+`[,.;:]?(?= |$)|\S+", one_line(message))
    return " ".join(
        piece
        if _PLAIN_WORD.fullmatch(piece)
        else _literal(re.sub(r"^`(.+)`[,.;:]?$", r"\1", piece))
        for piece in pieces
    )


def _literal(text: str) -> str:
    """A code span: only there does GitHub make no link, mention, image or emoji of the text."""
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    cell = re.sub(r"(\\*)\|", r"\1\1\\|", one_line(text))
    return f"{fence} {cell} {fence}" if len(fence) > 1 else f"`{cell}`"
