"""Findings as a terminal, GitHub's annotations or a pull request's summary take them."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from curator.cli import output
from curator.core.problems import Finding, Severity
from curator.core.text.display import counted, one_line

if TYPE_CHECKING:
    from curator.core.workflows.relevant import Relevant

FORMATS = ("text", "github", "markdown")
_STYLES = {"error": "red", "warning": "yellow", "info": "dim"}
_LEVELS: dict[Severity, str] = {"error": "error", "warning": "warning", "info": "notice"}
_MOST_ROWS = 100
_MOST_ANNOTATIONS = 10  # of each level in one step; GitHub drops the rest without a word
_PLAIN_WORD = re.compile(r"""[("]*(?:[^\W\d_]+(?:['’-][^\W\d_]+)*|\d{1,4}|[—–]|--)[)",.;:!?…]*""")
_PIECE = re.compile(
    r"""(?P<before>[(“"]*)`(?P<code>[^`]+)`(?P<after>[)”",.;:!?…]*)(?= |$)"""
    r"|(?P<opening>“?)(?P<word>\S+?)(?P<closing>[.…]?”[),.;:]*|[,;])?(?= |$)"
)

format_option = click.option(
    "--format",
    "form",
    type=click.Choice(FORMATS),
    default="text",
    help="For a terminal, as annotations, or as a pull request's summary.",
)


def show(
    findings: Sequence[Finding], form: str, *, since: str | None = None, prefix: str = ""
) -> None:
    if form == "markdown":
        as_markdown(findings, since)
    elif form == "github":
        as_annotations(findings, prefix)
    else:
        as_text(findings)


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
    """`prefix` leads from the top of the repository, where GitHub's paths start, to the root.

    What GitHub would not show is printed as plain lines of the log, and a notice counts it.
    """
    room = dict.fromkeys(_LEVELS, _MOST_ANNOTATIONS)
    if any(n > _MOST_ANNOTATIONS for n in Counter(f.severity for f in findings).values()):
        room["info"] -= 1  # the notice that counts the rest is an annotation too
    rest = []
    for finding in findings:
        if not room[finding.severity]:
            rest.append(finding)
            continue
        room[finding.severity] -= 1
        place = f"file={_property(prefix + finding.path)},line={finding.line}"
        title = _property(f"curator: {finding.code}")
        output.line(
            f"::{_LEVELS[finding.severity]} {place},title={title}::{_data(finding.message)}"
        )
    if rest:
        _as_log_lines(rest, prefix)


def _as_log_lines(findings: Sequence[Finding], prefix: str) -> None:
    counts = Counter(finding.severity for finding in findings)
    more = [counted(counts[s], f"more {level}") for s, level in _LEVELS.items() if counts[s]]
    output.line(
        f"::notice title=curator::Not annotated: {', '.join(more)}. GitHub shows only "
        f"{_MOST_ANNOTATIONS} of a level; the log of this step lists the rest."
    )
    for f in findings:
        # The runner obeys a line that starts with `::`, and `##[` anywhere in a line.
        line = f"{f.severity} in {prefix}{f.path}:{f.line}: {f.message} [{f.code}]"
        output.line(one_line(line).replace("##[", "## ["))


def as_markdown(findings: Sequence[Finding], since: str | None) -> None:
    scope = f" since {_literal(since)}" if since else ""
    output.line(f"### curator: {totals(findings) if findings else 'no problems'}{scope}")
    if findings:
        output.lines(["", "| Severity | Where | What |", "| --- | --- | --- |"])
    for finding in sorted(findings, key=lambda f: f.severity != "error")[:_MOST_ROWS]:
        place = _literal(f"{finding.path}:{finding.line}")
        output.line(f"| {finding.severity} | {place} | {_prose(finding.message)} |")
    if len(findings) > _MOST_ROWS:
        output.line(f"\nAnd {len(findings) - _MOST_ROWS:,} more, which `curator check` lists.")


def relevant_as_markdown(found: Sequence["Relevant"]) -> None:
    """Nothing if nothing is relevant, so that a summary can always end with it."""
    if found:
        output.lines(["", "### What is known about these files", ""])
        output.lines(["| Where | What | Why |", "| --- | --- | --- |"])
    for one in found[:_MOST_ROWS]:
        why = "**May be out of date:** " * one.may_be_untrue + _prose(one.why)
        output.line(f"| {_literal(f'{one.path}:{one.line}')} | {_prose(one.title)} | {why} |")
    if len(found) > _MOST_ROWS:
        output.line(f"\nAnd {len(found) - _MOST_ROWS:,} more, which `curator relevant` lists.")


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")


def _prose(message: str) -> str:
    """Plain words stay as they are. Whatever else could mean something goes in a code span."""
    return _PIECE.sub(_as_written, one_line(message))


def _as_written(piece: re.Match[str]) -> str:
    """Quotation marks and punctuation stay outside the span, so a quoted title reads as one."""
    if piece["code"]:
        return f"{piece['before']}{_literal(piece['code'])}{piece['after']}"
    if _PLAIN_WORD.fullmatch(piece[0]):
        return piece[0]
    opening, closing = piece["opening"], piece["closing"] or ""
    word = piece["word"]
    return f"{opening}{word if _PLAIN_WORD.fullmatch(word) else _literal(word)}{closing}"


def _literal(text: str) -> str:
    """A code span: only there does GitHub make no link, mention, image or emoji of the text."""
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    cell = re.sub(r"(\\*)\|", r"\1\1\\|", one_line(text))
    return f"{fence} {cell} {fence}" if len(fence) > 1 else f"`{cell}`"
