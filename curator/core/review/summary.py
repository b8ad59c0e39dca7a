"""What a sitting came to, as a commit message."""

import re
import textwrap
from collections import Counter
from collections.abc import Sequence

from curator.core.store.history import Operation
from curator.core.store.layout import INBOX, VERDICTS
from curator.core.text.display import counted, one_line

_VERDICT = re.compile(rf"{re.escape(VERDICTS)}/\d{{4}}-\d\d-\d\d-(.+)-\w+\.json")
_WIDTH = 72
_MOST_LISTED = 15


def commit_message(operations: Sequence[Operation]) -> str:
    """`operations` are given oldest first."""
    if len(operations) < 2:
        return "".join(one_line(operation.summary) for operation in operations)
    writes = [one_line(op.summary) for op in operations if not all(map(_is_record, op.changed))]
    lines = [_bullet(summary) for summary in writes[:_MOST_LISTED]]
    if more := len(writes[_MOST_LISTED:]):
        lines.append(f"- {counted(more, 'more change')}")
    if others := len(operations) - len(writes):
        lines.append(f"- {counted(others, 'answer')} that changed no document")
    return "\n".join([_subject(operations), "", *lines])


def _subject(operations: Sequence[Operation]) -> str:
    verdicts = (_VERDICT.fullmatch(path) for op in operations for path in op.changed)
    kinds = Counter(found[1] for found in verdicts if found).most_common()
    subject = f"Curate knowledge: {', '.join(f'{n} {kind}' for kind, n in kinds)} verdicts"
    is_fit = kinds and len(subject) <= _WIDTH
    return subject if is_fit else f"Curate knowledge: {counted(len(operations), 'decision')}"


def _is_record(path: str) -> bool:
    return path.startswith((f"{VERDICTS}/", f"{INBOX}/"))


def _bullet(summary: str) -> str:
    """A line with a long path in it reads better whole."""
    if any(len(word) > _WIDTH // 2 for word in summary.split()):
        return f"- {summary}"
    return textwrap.fill(summary, _WIDTH, initial_indent="- ", subsequent_indent="  ")
