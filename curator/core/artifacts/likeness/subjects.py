"""What a rule is about, as its heading tells, or a model that has sorted it."""

from collections import Counter
from collections.abc import Sequence

from curator.core.artifacts.likeness.judged import statement_of
from curator.core.artifacts.model import Entry
from curator.core.artifacts.native.headings import (
    leading_term,
    plain_title,
    subject_headings,
    subject_terms,
)
from curator.core.artifacts.native.lead_ins import as_sentence
from curator.core.artifacts.native.names import names_in
from curator.core.judge.answers import Answers
from curator.core.judge.matching import RECORDS, RULES
from curator.core.judge.stance import read_stance
from curator.core.judge.vocabulary import VAGUE
from curator.core.text.terms import count_terms, term_set

_OPENING = 3


def share_a_subject(a: Entry, b: Entry) -> bool:
    """Whether they name the same code, or what one's heading is about occurs in the other.

    Where a heading is unknown, nothing speaks against it.
    """
    if not (a.heading and b.heading) or not set(names_in(a.text)).isdisjoint(names_in(b.text)):
        return True
    return any(
        leading_term(one.heading) in term_set(f"{other.heading} {other.text}")
        for one, other in ((a, b), (b, a))
    )


def forbidden_by(rule: Entry) -> frozenset[str]:
    """The terms of what it opens by forbidding; none if one word is all there is to go by."""
    stance = read_stance(as_sentence(rule.text))
    banned = stance.banned & stance.head - VAGUE
    return banned if len(banned) > 1 else frozenset()


def reverses(a: Entry, b: Entry) -> bool:
    """Whether one asks for the very thing that the other forbids.

    "PR titles must follow Conventional Commits" scores low against "Do not use Conventional
    Commits (`feat:`, `fix:`)", yet the two cannot stay in one file.
    """
    return any(
        banned and banned <= read_stance(as_sentence(other.text)).wanted
        for banned, other in ((forbidden_by(a), b), (forbidden_by(b), a))
    )


def open_alike(a: Entry, b: Entry) -> bool:
    """Whether both start by naming one thing, as "Pull request titles must…" does."""
    one, other = (list(count_terms(rule.text))[:_OPENING] for rule in (a, b))
    return len(one) == _OPENING and one == other


def subjects_of(entries: Sequence[Entry], answers: Answers) -> list[str]:
    """A name for each, or "". Headings that start with one word, such as "Commit", are one."""
    names = [_sorted_under(entry, answers) or _heading(entry) for entry in entries]
    firsts = [next(iter(subject_terms(name)), leading_term(name)) for name in names]
    usual: dict[str, str] = {}
    for (first, name), _ in Counter(zip(firsts, names, strict=True)).most_common():
        usual.setdefault(first, name)
    return [usual[first] if first else "" for first in firsts]


def _sorted_under(entry: Entry, answers: Answers) -> str:
    task = (RULES if entry.text else RECORDS).sort
    if not answers.has_any(task):
        return ""
    name = next(iter(answers.judgment(task, statement_of(entry)).answer.subjects), "")
    return name[:1].upper() + name[1:]


def _heading(entry: Entry) -> str:
    return plain_title(min(subject_headings(entry), key=len, default=""))
