"""Whether the standards hold: which members still state what the fleet has ruled against."""

from collections.abc import Iterator, Sequence

from curator.core.artifacts.fleet.grouping import Group
from curator.core.artifacts.fleet.members import Member
from curator.core.artifacts.fleet.practice import practice_against
from curator.core.artifacts.fleet.ranked import Position, Ranked
from curator.core.artifacts.fleet.rulings import members_of
from curator.core.artifacts.fleet.wording import gist, headline
from curator.core.artifacts.likeness.subjects import forbidden_by, reverses
from curator.core.artifacts.model import Entry
from curator.core.problems import Finding, Severity
from curator.core.store.tree import DiskTree


def breaches(rows: Sequence[Ranked], members: Sequence[Member]) -> Iterator[Finding]:
    """A path starts with its member's name."""
    by_label = {label: m for m in members for label in (*m.artifact.sources, m.label)}
    for row in rows:
        for label in row.behind if row.is_standard else ():
            if member := by_label.get(label):
                yield from _breach(row, member, label)
        for group in row.groups if row.is_standard else ():
            yield from _suspected(row, group, by_label)
        if row.entry.text and any(v.choice.startswith("side-") for v in row.verdicts):
            yield from _reversing(row, rows, by_label)
            yield from _in_practice(row, members)


def _breach(row: Ranked, member: Member, label: str) -> Iterator[Finding]:
    key, reason = row.entry.key, member.kept.get(row.entry.key)
    if reason and reason.strip():
        return
    standard = headline(row.entry) + (f": {gist(row.entry)}" if row.entry.question else "")
    if reason is None:
        fold = f"curator fold .curator/fleet.md {key[:8]} --into {member.name}"
        way_out = f"answer the question in that repository's inbox (`{fold}` puts it there)"
    else:
        asked = f"divergence:{key[:8]}"
        again = f"`curator reopen {asked}` and `curator decide {asked} keep --why REASON`"
        way_out = f"it was kept without a reason; run {again} there"
    message = f"contradicts the standard “{standard}”; {way_out}"
    for loser in (*row.question.sides, *row.beaten):
        if loser != row.entry and loser.is_live and any(r.source == label for r in loser.sources):
            yield from _at(member, loser, "contradicts-standard", "error", message)


def _suspected(row: Ranked, group: Group, members: dict[str, Member]) -> Iterator[Finding]:
    if not group.is_conflict:
        return
    message = f"may contradict the standard “{headline(row.entry)}”; the inbox asks about it"
    for rival in set(group.members) - set(group.side_of(row.entry.key)):
        for label in {source.source for source in rival.sources} & members.keys():
            yield from _at(members[label], rival, "may-contradict", "warning", message)


def _reversing(
    row: Ranked, rows: Sequence[Ranked], members: dict[str, Member]
) -> Iterator[Finding]:
    """Rules that were in no question, though they ask for what a settled standard forbids."""
    banned = forbidden_by(row.entry)
    asked = {entry.key for group in row.groups for entry in group.members}
    asked.update(key for verdict in row.verdicts for key in members_of(verdict))
    message = f"may contradict the standard “{headline(row.entry)}”; reword or remove it"
    # The start of a stem is in the text, which is far quicker to test than to read each rule.
    mentioning = (r.entry for r in rows if banned and all(term[:3] in r.words for term in banned))
    for rule in mentioning:
        if rule.text and rule.key not in asked and reverses(row.entry, rule):
            for label in ({one.source for one in rule.sources} & members.keys()) - {*row.exempt}:
                if not members[label].kept.get(row.entry.key):
                    yield from _at(members[label], rule, "may-contradict", "warning", message)


def _in_practice(row: Ranked, members: Sequence[Member]) -> Iterator[Finding]:
    """A member may be on the losing side though its rule files are silent on it."""
    message = f"asks for what the standard “{headline(row.entry)}” forbids"
    for member in members:
        if member.folder and row.position(member.label) is Position.LACKS:
            stated = {o.path for e in member.artifact.entries for o in member.notes.origins(e)}
            if place := practice_against(row.entry, DiskTree(member.folder), stated):
                path, _, line = f"{member.name}/{place}".rpartition(":")
                yield Finding(path, int(line), "may-contradict", "warning", message)


def _at(
    member: Member, entry: Entry, code: str, severity: Severity, message: str
) -> Iterator[Finding]:
    """A member that is an artifact file has no other file to point to."""
    places = [(f"{member.name}/{o.path}", o.line) for o in member.notes.origins(entry)]
    for path, line in places or [(member.path, 1)]:
        yield Finding(path, line, code, severity, message)
