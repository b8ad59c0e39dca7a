"""What the Fleet tab draws: a row, an entry with its provenance, and who has what."""

from collections.abc import Iterable, Iterator, Mapping

from rich.console import Group, RenderableType
from rich.text import Text

from curator.core.artifacts.api import (
    AGREE,
    LEGEND,
    Entry,
    EntryKind,
    Matrix,
    Provenance,
    Ranked,
    Relation,
    gist,
    headline,
    short_names,
)
from curator.core.review.verdict import Verdict
from curator.core.text.display import counted
from curator.tui.drawing import (
    ACCENT,
    BAD,
    CAUTION,
    GOOD,
    QUIET,
    Flow,
    bar,
    hanging,
    heading,
    plain,
    single_line,
)
from curator.tui.views.conflict_answers import as_rival, backing, located, whole
from curator.tui.widgets.comparison import Comparison

KIND_NAMES = {EntryKind.RULE: "rule", EntryKind.ADR: "decision", EntryKind.INTENT: "prose section"}
_LIKELY = {
    Relation.SAME: "likely the same",
    Relation.OPPOSED: "likely opposed",
    Relation.SAME_QUESTION: "likely the same question",
}
_MOST_SPACED_COLUMNS = 9
_MARK_STYLES = {"✓": GOOD, "~": ACCENT, "✗": BAD, "?": CAUTION}


def row_line(row: Ranked, highest: int, *, is_narrow: bool) -> Text:
    count = f" {row.count:>{len(str(highest))}}"
    mark, style, _ = _standing(row)
    likely = (f"+{len(row.likely)}" if row.likely else "  ", QUIET)
    share = "" if is_narrow else bar(row.count / highest, 5)
    return single_line(share, count, likely, (f" {mark} ", style), headline(row.entry, None))


def detail(row: Ranked, kept: Mapping[str, str]) -> RenderableType:
    """`kept` has the reasons of the members that declined this entry."""
    entry, (mark, style, standing) = row.entry, _standing(row)
    repositories = counted(row.could_apply, "repository", "repositories")
    repositories += " where it could apply" if row.could_apply < len(row.everyone) else ""
    in_context = row.standards.in_context(entry) if row.standards else entry
    return Group(
        plain(
            headline(entry, None) if entry.text else entry.question or entry.prose,
            "" if entry.prose else "bold",
        ),
        plain(f"{KIND_NAMES[entry.kind]} {entry.key} · in {row.count} of {repositories}", QUIET),
        hanging(plain(f"{mark} ", style), plain(standing, style or QUIET)),
        *([_signed("Kept", row.kept_by)] if row.kept_by else []),
        *_scope(row),
        *_weight(row),
        *_behind(row, kept),
        *_likely(row),
        *(_open_question(row) if row.is_open else _answered(row)),
        *((Text(), heading("written in"), *located(in_context)) if in_context.contexts else ()),
        *_ruled(row),
    )


def matrix(table: Matrix) -> RenderableType:
    gap = " " if len(table.labels) <= _MOST_SPACED_COLUMNS else ""

    def line(row: Ranked) -> Text:
        marks = (plain(mark + gap, _MARK_STYLES.get(mark, QUIET)) for mark in table.marks(row))
        return single_line(*marks, f" {row.count:2}/{row.could_apply} ", headline(row.entry, None))

    names = short_names(table.labels).values()
    return Group(
        Flow([plain(part, QUIET) for part in LEGEND.split("  ")]),
        Flow([Text.assemble((f"{n} ", "bold"), plain(name)) for n, name in enumerate(names, 1)]),
        Text(),
        *(single_line((gap.join(digits), "bold")) for digits in table.header()),
        *map(line, table.rows),
    )


def _standing(row: Ranked) -> tuple[str, str, str]:
    """A mark, its style, and what it means."""
    if row.left_by and row.left_by.choice == AGREE:
        return (
            "·",
            QUIET,
            f"{len(row.question.sides)} records make the same decision in different words.",
        )
    if row.is_open and len(row.repositories) == 1 and not row.waiting:
        return "·", QUIET, f"{len(row.question.sides)} records of one repository share this title."
    if row.left_by:
        return "·", QUIET, f"{len(row.question.sides)} answers; each repository keeps its own."
    if row.is_open:
        return (
            "!",
            BAD,
            f"An open conflict with {len(row.question.sides)} sides, asked in the Inbox.",
        )
    if any(group.is_conflict for group in row.groups):
        return "!", BAD, "It conflicts with another repository's entry. Choose in the Inbox."
    if row.divergence:
        ours = f"This repository decided otherwise: {gist(row.divergence.ours)}"
        return "≠", QUIET if row.kept_by else CAUTION, ours
    if row.ours:
        origin = row.ours[0].origins[0]
        return "✓", GOOD, f"This repository has it: {origin.path}:{origin.line}"
    return "·", QUIET, "The repository that you are in does not have it."


def _scope(row: Ranked) -> Iterator[Text]:
    scope = row.scope
    if scope.set_by:
        yield plain(f"For {scope}, as {scope.set_by.who} set on {scope.set_by.when[:10]}.", ACCENT)
    elif scope.is_limited:
        yield plain(f"For {scope}, judging by the files that state it.", ACCENT)


def _weight(row: Ranked) -> Iterator[Text]:
    if row.likely:
        more = counted(len(row.likely), "more repository seems", "more repositories seem")
        yield plain(f"+{more} to say it in other words.", QUIET)
    if row.is_pasted:
        yield plain(
            f"{row.entry.count} have it; copies from a template or a fold do not count.", CAUTION
        )
    if not row.entry.is_live:
        yield plain("It is superseded, so it does not count in the ranking.", QUIET)


def _behind(row: Ranked, kept: Mapping[str, str]) -> Iterator[RenderableType]:
    if row.behind:
        yield from (Text(), heading("still have the losing answer"))
    for label in row.behind:
        reason = f"  keeps its own: {kept[label] or 'no reason given'}" if label in kept else ""
        yield Text.assemble(plain(label, ACCENT if reason else CAUTION), plain(reason, QUIET))


def _likely(row: Ranked) -> Iterator[RenderableType]:
    for group in row.groups:
        own = group.side_of(row.entry.key)
        alike = [member for member in own if member.key != row.entry.key]
        if alike:
            yield from (Text(), heading("likely the same: not confirmed"), *map(_quoted, alike))
        title = f"{_LIKELY[group.relation]}: not confirmed"
        yield from (Text(), heading("conflict: not settled" if group.is_conflict else title))
        yield from (_quoted(member) for member in group.members if member not in own)


def _ruled(row: Ranked) -> Iterator[RenderableType]:
    for title, entries in (("confirmed in other words", row.variants), ("chosen over", row.beaten)):
        if entries:
            yield from (Text(), heading(title), *map(_quoted, entries))
    if row.ruled_by:
        yield from (Text(), _signed("Judged", row.ruled_by))


def _quoted(entry: Entry) -> RenderableType:
    who = plain(f"  {', '.join(short_names(entry.repositories).values())}", ACCENT)
    return hanging("• ", Text.assemble(plain(headline(entry, 300)), who))


def _open_question(row: Ranked) -> Iterator[RenderableType]:
    sides = row.question.sides
    yield Text()
    yield Comparison([as_rival(side, backing(side, row.repositories), False) for side in sides])
    if row.question.resolutions:
        yield from (Text(), heading("resolved before, and open again"))
    for resolution in row.question.resolutions:
        won = f"Side {sides.index(resolution.winner) + 1} won against"
        yield plain(f"{won} {', '.join(str(sides.index(s) + 1) for s in resolution.losers)}.")
    if row.settled_by:
        yield _signed("Chosen", row.settled_by)
    for number, side in enumerate(sides, 1):
        yield from _provenance(side, f"side {number} ")


def _answered(row: Ranked) -> Iterator[RenderableType]:
    entry = row.entry
    if entry.kind is EntryKind.ADR:
        yield from (Text(), whole(entry))
    elif entry.rationale:
        yield from (Text(), hanging(plain("rationale  ", QUIET), plain(entry.rationale)))
    if row.is_resolved and row.question.resolutions:
        last_round = max(resolution.round for resolution in row.question.resolutions)
        yield Text()
        yield heading(f"resolved, in round {last_round}" if last_round > 1 else "resolved")
        elsewhere = plain("It was resolved elsewhere, so no reason is recorded here.", QUIET)
        yield _signed("Chosen", row.settled_by) if row.settled_by else elsewhere
    yield from _provenance(entry)
    for loser in row.question.sides:
        if loser != entry:
            yield from (
                Text(),
                heading("rejected" if loser.is_live else "superseded"),
                whole(loser),
            )
            yield from _rows(loser.sources + loser.derived_from)


def _signed(verb: str, verdict: Verdict) -> Text:
    why = f": {verdict.why}" if verdict.why else ", with no reason given."
    return plain(f"{verb} by {verdict.who} on {verdict.when[:10]}{why}")


def _provenance(entry: Entry, subject: str = "") -> Iterator[RenderableType]:
    for title, rows in (
        ("stated by", entry.sources),
        ("stated in other words by", entry.derived_from),
    ):
        if rows:
            yield from (Text(), heading(subject + title), *_rows(rows))


def _rows(rows: Iterable[Provenance]) -> Iterator[Text]:
    for row in rows:
        yield Text.assemble(plain(row.source, ACCENT), plain(row.dir and f"  {row.dir}", QUIET))
