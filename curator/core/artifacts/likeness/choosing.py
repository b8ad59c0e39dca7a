"""Which of several wordings of one rule to suggest as the standard."""

import re
from collections.abc import Sequence

from curator.core.artifacts.likeness.pairs import Pair
from curator.core.artifacts.model import Entry
from curator.core.artifacts.native.directives import is_an_order
from curator.core.artifacts.native.lead_ins import as_sentence
from curator.core.artifacts.native.names import code_in
from curator.core.judge.stance import read_stance
from curator.core.markdown.inline import ends_in_colon

_LABELLED = re.compile(r"\W*[\w ]{1,24}(?::\*\*|\*\*:)|.*\b[A-Z]{6}")
"""Such as "**Fix**: …" or "It is IMPORTANT that …", which suit only the file that they are in."""


def best_first(wordings: Sequence[Entry], links: Sequence[Pair]) -> tuple[Entry, ...]:
    """The best is a whole instruction that says what most holders say, and little else.

    It will be written into other repositories, where one holder's own commands and further
    demands would be wrong. Of records, the best has the most repositories.
    """
    everyone = {name for entry in wordings for name in entry.repositories}
    terms = {entry.key: read_stance(as_sentence(entry.text)).terms for entry in wordings}

    def share_with(term: str) -> float:
        having = {name for e in wordings if term in terms[e.key] for name in e.repositories}
        return len(having) / len(everyone)

    def order(entry: Entry) -> tuple[bool | float | str, ...]:
        agreed = sum(1 if share_with(term) > 0.5 else -0.5 for term in terms[entry.key])
        likeness = sum(link.score for link in links if entry.key in (link.a, link.b))
        return (
            not entry.derived_from,  # a person has confirmed it
            not is_an_order(entry.text) or ends_in_colon(entry.text),
            has_code_of_its_own(entry, wordings),
            as_sentence(entry.text) != entry.text or bool(_LABELLED.match(entry.text)),
            -agreed,
            -entry.count,
            -likeness,
            len(entry.text),
            entry.key,
        )

    return tuple(sorted(wordings, key=order))


def has_code_of_its_own(rule: Entry, wordings: Sequence[Entry]) -> bool:
    """Whether it names a command, file or tool that no other repository's wording does."""
    others = [e.text for e in wordings if {*e.repositories} - {*rule.repositories}]
    return bool(others) and any(all(n not in text for text in others) for n in code_in(rule.text))
