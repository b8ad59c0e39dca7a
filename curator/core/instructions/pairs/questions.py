"""Repeats and contradictions as questions."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial

from curator.core.instructions.copies import copies
from curator.core.instructions.corpus import Corpus, statements_of
from curator.core.instructions.editing import in_whole_lists, rewritten
from curator.core.instructions.pairs.finding import Pair, Pairs
from curator.core.instructions.pairs.rules import Rule
from curator.core.instructions.problem import Problem, Remedy
from curator.core.judge.task import digest
from curator.core.markdown.document import Document
from curator.core.markdown.inline import introduces
from curator.core.markdown.statements import BULLET, Statement
from curator.core.review.groups import Gain
from curator.core.store.changeset import ChangeSet
from curator.core.text.display import counted, one_line
from curator.core.text.names import slugify
from curator.core.text.terms import term_set
from curator.core.text.tokens import estimate_tokens

_LEAST_TOKENS = 100
_LEAST_SHARE = 0.03
_RECORD_WINS = "An accepted decision record outranks an instruction."
_MOST_STRAYS = 3


def repeats(corpus: Corpus, fine: Collection[str]) -> Iterator[Problem]:
    """All that one file repeats of another is one question. Copied files are asked elsewhere."""
    copied = {frozenset((copy.main.path, copy.other.path)) for copy in copies(corpus)}
    groups: dict[tuple[str, str], list[Pair]] = defaultdict(list)
    dropped, kept = set[Statement](), set[Statement]()
    for pair in Pairs(corpus).found():
        spare, staying = pair.first, pair.second
        paths = spare.document.path, staying.document.path
        if pair.is_opposed or frozenset(paths) in copied or not _can_go(spare, staying):
            continue
        # Of three that say the same, the one that stays must not go for the sake of another.
        is_free = dropped.isdisjoint((spare.statement, staying.statement))
        if is_free and spare.statement not in kept and _subject(pair) not in fine:
            dropped.add(spare.statement)
            kept.add(staying.statement)
            groups[paths].append(pair)
    whole = filter(None, map(_sparing_lists, groups.values()))
    return (_repeat(group) for group in whole if _is_worth_dropping(group))


def _sparing_lists(group: Sequence[Pair]) -> list[Pair]:
    """A list loses nothing by an item that it has twice, but must not be cut for another list."""
    spare = {pair.first.statement for pair in group}
    free = in_whole_lists(statements_of(group[0].first.document), spare)
    return [
        pair
        for pair in group
        if pair.first.statement in free
        or pair.first.statement.section is pair.second.statement.section
    ]


def _is_worth_dropping(group: Sequence[Pair]) -> bool:
    """In a long file, a line or two said again where they apply are reminders, and cost little."""
    tokens = sum(estimate_tokens(pair.first.statement.text) for pair in group)
    whole = estimate_tokens(group[0].first.document.source.text)
    is_a_slip = any(
        spare.statement.section is staying.statement.section and spare.text == staying.text
        for spare, staying, *_ in group
    )
    return is_a_slip or tokens >= min(_LEAST_TOKENS, _LEAST_SHARE * whole)


def contradictions(corpus: Corpus, fine: Collection[str]) -> Iterator[Problem]:
    """Pairs that share a statement are one disagreement, and so one question."""
    groups: list[list[Pair]] = []
    group_of: dict[Statement, list[Pair]] = {}
    for pair in Pairs(corpus).found():
        if pair.is_opposed and _subject(pair) not in fine:
            names = [pair.first.statement, pair.second.statement]
            group = next((group_of[name] for name in names if name in group_of), None)
            if group is None:
                groups.append(group := [])
            group.append(pair)
            group_of |= dict.fromkeys(names, group)
    return map(_contradiction, groups)


def _subject(pair: Pair) -> str:
    """By their terms, so that a verdict outlasts a move, a comma or a change of emphasis."""
    rules = sorted((pair.first, pair.second), key=lambda rule: rule.text)
    terms = sorted(" ".join(sorted(term_set(rule.text))) for rule in rules)
    return f"{slugify(rules[0].text, 32)}-{digest(str(terms))[:6]}"


def _can_go(spare: Rule, staying: Rule) -> bool:
    if spare.file is None or staying.file is None:
        return False
    return staying.file.covers(spare.file) and staying.is_prose and _stands_alone(spare)


def _stands_alone(rule: Rule) -> bool:
    """A step, a lead-in and a skill's reminder are needed where they stand, repeated or not."""
    statement = rule.statement
    bullet = BULLET.match(rule.document.lines[statement.start])
    is_a_step = bullet is not None and (bullet[0].strip()[0].isdigit() or "[" in bullet[0])
    leads_on = statement.stop > statement.own_stop or introduces(statement.text)
    return rule.is_prose and not (is_a_step or leads_on or rule.is_in_a_skill)


def _repeat(group: Sequence[Pair]) -> Problem:
    group = sorted(group, key=lambda pair: pair.first.statement.start)
    spare, staying, _, why, opinion = group[0]
    tokens = sum(estimate_tokens(pair.first.statement.text) for pair in group)
    what = f"“{one_line(spare.text, 60)}”" if len(group) == 1 else counted(len(group), "statement")
    spots = []
    for rule, other, *_ in group:
        message = f"“{one_line(rule.text, 80)}” repeats {other.whereabouts}; remove one of them"
        spots += [rule.spot("repeated-rule", message), other.spot()._replace(label="says the same")]
    drop = partial(_without, [pair.first for pair in group])
    is_always = spare.file is not None and spare.file.load.is_always
    return Problem(
        tuple(sorted(map(_subject, group))),
        f"Said twice: {what} in {spare.document.path}",
        f"{why} Every agent that loads this also loads the other copy, in {staying.document.path}, "
        "so the repeat only costs tokens.".strip(),
        tuple(spots),
        (
            Remedy(
                "drop",
                "remove the repeat",
                f"Remove {what}, said elsewhere too, from {spare.document.path}",
                drop,
                gains={Gain.REPEATS: len(group)},
            ),
        ),
        0.15 + 0.05 * is_always + 0.15 * tokens / (tokens + 100),
        opinion,
        # When whole passages are in two files, only a person knows in which they belong.
        is_open=len(group) > _MOST_STRAYS and spare.document is not staying.document,
        needs_whole_file=len(group) > _MOST_STRAYS,
    )


def _contradiction(group: Sequence[Pair]) -> Problem:
    """The sides are the statement that most pairs share, and all that stand against it."""
    rules = [rule for pair in group for rule in (pair.first, pair.second)]
    own = [rule for rule in rules if rule.file]
    centre = max(own, key=lambda rule: sum(r.statement is rule.statement for r in rules))
    distinct = {rule.statement: rule for rule in [centre, *rules]}
    against = {
        other.statement: other
        for pair in group
        for one, other in ((pair.first, pair.second), (pair.second, pair.first))
        if one.statement is centre.statement
    }
    sides = [[rule for name, rule in distinct.items() if name not in against], [*against.values()]]
    spots = [
        rule.spot("opposed-rule", _opposed(rule, sides[1 - side][0]) if rule.file else "")
        for side, members in enumerate(sides)
        for rule in members
    ]
    remedies = [
        Remedy(
            f"keep-{side + 1}",
            f"keep {members[0].spot().place}",
            f"Keep “{one_line(members[0].text, 60)}”, and remove what contradicts it",
            partial(_without, sides[1 - side]),
            gains={Gain.CONTRADICTIONS: 1},
        )
        for side, members in enumerate(sides)
        if all(rule.file and rule.is_prose for rule in sides[1 - side])
    ]
    is_decided = bool(remedies) and len(own) < len(rules)
    return Problem(
        tuple(sorted(map(_subject, group))),
        f"{one_line(centre.text, 70)} (contradicted)",
        f"{group[0].why} {_RECORD_WINS if is_decided else 'An agent may follow either.'}",
        tuple(spots),
        tuple(remedies),
        0.62,
        group[0].opinion,
        is_open=not is_decided,
    )


def _opposed(rule: Rule, other: Rule) -> str:
    ours, theirs = one_line(rule.text, 80), one_line(other.text, 80)
    return f"“{ours}” contradicts {other.whereabouts}: “{theirs}”"


def _without(rules: Iterable[Rule]) -> ChangeSet:
    lines: dict[Document, list[int]] = defaultdict(list)
    for rule in rules:
        lines[rule.document] += range(rule.statement.start, rule.statement.stop)
    edits = (rewritten(document, dict.fromkeys(gone)) for document, gone in lines.items())
    return sum(edits, ChangeSet())
