"""Operations in words: a commit message for them, and the reasons that were given."""

import textwrap
from collections.abc import Sequence
from contextlib import suppress

from curator.core.problems import BadInput
from curator.core.review.verdict import parse_verdicts
from curator.core.store.history import Operation
from curator.core.store.layout import INBOX, VERDICTS
from curator.core.text.display import counted, listed, one_line

_WIDTH = 72
_MOST_LISTED = 15


def commit_message(operations: Sequence[Operation]) -> str:
    """`operations` are given oldest first."""
    if len(operations) < 2:
        paragraphs = (text for op in operations for text in (op.summary, *reasons_given(op)))
        return "\n\n".join(map(one_line, paragraphs))
    writes = [_with_reasons(op) for op in operations if not all(map(_is_record, op.changed))]
    lines = [_bullet(summary) for summary in writes[:_MOST_LISTED]]
    if more := len(writes[_MOST_LISTED:]):
        lines.append(f"- {counted(more, 'more change')}")
    if others := len(operations) - len(writes):
        lines.append(f"- {counted(others, 'decision')} that changed no document")
    return "\n".join([_subject(operations), "", *lines])


def reasons_given(operation: Operation) -> list[str]:
    """They are read from the journal, so an operation that was undone still has them."""
    reasons: list[str] = []
    for patch in operation.patches:
        if patch.path.startswith(f"{VERDICTS}/") and patch.before is None:
            with suppress(BadInput):
                reasons += (v.why for v in parse_verdicts(patch.apply(None) or b"", patch.path))
    return [reason for reason in dict.fromkeys(reasons) if reason]


def _with_reasons(operation: Operation) -> str:
    return one_line(": ".join([operation.summary, *reasons_given(operation)[:1]]))


def _subject(operations: Sequence[Operation]) -> str:
    """It has the changed paths or, if those do not fit, the files' names or their folders."""
    paths = sorted({path for op in operations for path in op.changed if not _is_record(path)})
    if not paths:
        return f"Record {counted(len(operations), 'review decision')}"
    names = [path.rpartition("/")[2] for path in paths]
    for told in (paths, names, *([_shortened(path, depth) for path in paths] for depth in (2, 1))):
        subject = f"Update {listed([*dict.fromkeys(told)])}"
        if len(subject) <= _WIDTH:
            return subject
    return f"Update {counted(len(paths), 'file')} of instructions and knowledge"


def _shortened(path: str, depth: int) -> str:
    parts = path.split("/")
    return "/".join(parts[:depth]) + "/" if parts[depth:] else path


def _is_record(path: str) -> bool:
    return path.startswith((f"{VERDICTS}/", f"{INBOX}/"))


def _bullet(summary: str) -> str:
    """A line with a long path in it reads better whole."""
    if any(len(word) > _WIDTH // 2 for word in summary.split()):
        return f"- {summary}"
    return textwrap.fill(summary, _WIDTH, initial_indent="- ", subsequent_indent="  ")
