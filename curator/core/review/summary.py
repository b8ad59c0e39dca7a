"""What a sitting came to, as a commit message."""

import re
import textwrap
from collections import Counter
from collections.abc import Sequence

from curator.core.store.history import Operation
from curator.core.store.layout import VERDICTS
from curator.core.text.display import counted, one_line

_VERDICT = re.compile(rf"{re.escape(VERDICTS)}/\d{{4}}-\d\d-\d\d-(.+)-\w+\.json")
_WIDTH = 72


def commit_message(operations: Sequence[Operation]) -> str:
    """`operations` are given oldest first."""
    summaries = [one_line(operation.summary) for operation in operations]
    if len(summaries) < 2:
        return "".join(summaries)
    verdicts = (_VERDICT.fullmatch(path) for op in operations for path in op.changed)
    kinds = Counter(found[1] for found in verdicts if found).most_common()
    subject = f"Curate knowledge: {', '.join(f'{n} {kind}' for kind, n in kinds)} verdicts"
    if not kinds or len(subject) > _WIDTH:
        subject = f"Curate knowledge: {counted(len(operations), 'change')}"
    wrapper = textwrap.TextWrapper(
        _WIDTH, "- ", "  ", break_long_words=False, break_on_hyphens=False
    )
    return "\n".join([subject, "", *map(wrapper.fill, summaries)])
