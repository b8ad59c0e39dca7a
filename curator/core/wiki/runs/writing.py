"""Carrying out judgments: steps 4 to 7 and 10 of the cycle, as one ChangeSet."""

from collections import defaultdict
from collections.abc import Sequence

from curator.core.judge.answers import Answers
from curator.core.judge.comparison import Relation
from curator.core.problems import Refusal
from curator.core.wiki import layout
from curator.core.wiki.indexes.derived import derive
from curator.core.wiki.judging.changes import compared
from curator.core.wiki.judging.judgment import DISPUTE, KEEP_BOTH, QUESTION, SKIP, Judgment
from curator.core.wiki.judging.relating import relate
from curator.core.wiki.pages.base import Base
from curator.core.wiki.pages.page import Belief, Descriptor
from curator.core.wiki.pages.records import record_reversal
from curator.core.wiki.pages.revision import DISPUTED, HOLDS, Revision
from curator.core.wiki.pages.syntax import bullet, cited, without
from curator.core.wiki.runs.question import Ruling
from curator.core.wiki.summaries.writing import draft_for, summarize


def revised(
    base: Base,
    today: str,
    sources: Sequence[tuple[Descriptor, Sequence[Ruling]]],
    answers: Answers | None = None,
) -> Revision:
    """The wiki with these sources' claims written in, linked, cited and indexed.

    A page that comes out as a model has seen it, by `answers`, gets that model's summary.
    """
    revision = Revision(base, today)
    taken: list[Judgment] = []
    for source, rulings in sources:
        if kept := [(judgment, choice) for judgment, choice in rulings if choice != SKIP]:
            _Writer(revision, source._replace(id=revision.describe(source, len(kept)))).write(kept)
            taken += [judgment for judgment, _ in kept]
    for judgment in taken:
        for rel, target in judgment.links:
            if target in revision.base.pages:
                revision.link(judgment.home.path, rel, target)
    for path in revision.touched():
        if answers and (draft := draft_for(revision.base.pages[path], answers)):
            summarize(revision, path, draft)
    if taken:
        relate(revision, ((judgment.home.path, judgment.claim.text) for judgment in taken))
        revision.preserve_provenance()
        derive(revision)
    return revision


class _Writer:
    """Gathers each page's additions, since every edit has the page read again."""

    def __init__(self, revision: Revision, source: Descriptor) -> None:
        self._revision = revision
        self._source = source
        self._added: dict[tuple[str, str, str], list[tuple[str, list[str]]]] = defaultdict(list)
        self._restated: dict[str, set[str]] = defaultdict(set)

    def write(self, rulings: Sequence[Ruling]) -> None:
        revision = self._revision
        for judgment, choice in rulings:
            if judgment.home.path not in revision.base.pages:
                revision.new_page(*judgment.home)
                revision.log(judgment.home.path, self._cited("page created."))
            if judgment.is_contested and judgment.belief and choice != QUESTION:
                self._contest(judgment, judgment.belief, choice)
        # Only now is it known which of the restated beliefs still stand.
        for judgment, choice in rulings:
            if choice == QUESTION:
                self._add(judgment, layout.QUESTIONS)
            elif not (judgment.is_contested and judgment.belief):
                self._add(judgment, judgment.claim.section)
        for path, texts in self._restated.items():
            revision.confirm(path, texts, [self._source.id])
        for (path, section, facet), entries in self._added.items():
            if section == layout.UNDERSTANDING:
                revision.add_dated(path, facet, entries)
            else:
                revision.add(path, section, [line for _, lines in entries for line in lines])

    def _add(self, judgment: Judgment, section: str) -> None:
        claim, page = judgment.claim, self._revision.base.pages[judgment.home.path]
        if page.is_record and section == layout.UNDERSTANDING:
            section = layout.DECISION
        facet = judgment.facet if section == layout.UNDERSTANDING else ""
        is_merged = judgment.action == "merge" and judgment.belief and section == claim.section
        said = judgment.belief.text if is_merged and judgment.belief else claim.linked
        same = (belief for belief in page.beliefs if belief.text == said)
        if any(is_merged or (b.section, b.facet) == (section, facet) for b in same):
            self._restated[page.path].add(said)
        else:
            entry = claim.date, bullet(claim.linked, [self._source.id], claim.date)
            if entry not in (entries := self._added[page.path, section, facet]):
                entries.append(entry)

    def _contest(self, judgment: Judgment, old: Belief, choice: str) -> None:
        revision, outdated = self._revision, judgment.outdated or old.text
        why = f"{judgment.cause.rstrip('.')} ({self._source.title})."
        if choice == KEEP_BOTH:
            self._add(judgment, judgment.claim.section)
            revision.log(old.page, self._cited(f'a claim was added beside "{outdated}"'))
        elif choice == DISPUTE:
            revision.dispute(
                old.page, self._cited(judgment.claim.linked), old._replace(text=outdated)
            )
            entry = f'disputed, and not replaced: "{outdated}" Reason: {why}'
            revision.log(old.page, self._cited(entry))
        else:
            self._correct(judgment, old, outdated, why)

    def _correct(self, judgment: Judgment, old: Belief, outdated: str, why: str) -> None:
        """The outdated sentence goes to the change log. The rest of its passage stays."""
        revision, path, claim = self._revision, old.page, judgment.claim
        page, record = revision.base.pages[path], ""
        holding = (b for b in page.beliefs if b.cites == old.cites and not b.is_summary)
        current = next((b for b in holding if outdated in b.text and b.date == old.date), None)
        if current is None and revision.before.pages.get(path) is page:
            raise Refusal(
                "changed-on-disk",
                "has changed since the preview; review it again",
                revision.base.full(path),
            )
        if current is None:  # an earlier passage of this note has replaced it
            self._add(judgment, layout.UNDERSTANDING)
            return
        if judgment.reverses_decision or page.is_record:
            was, news = current._replace(text=outdated), judgment.news or claim.text
            record = record_reversal(revision, page, was, news, why, self._source.id)
        if page.is_record:
            return
        rest = "" if outdated == current.text else without(current.text, [outdated])
        lines = bullet(rest, current.cites, current.date) if rest else []
        if current.date or not current.is_assertion or path != judgment.home.path:
            self._add(judgment, claim.section)
        else:  # on a page in its author's own order, the new belief takes the old one's place
            lines = [*bullet(claim.linked, [self._source.id], claim.date), *lines]
        revision.replace(current, lines)
        revision.retract_summary(path, "a passage that it rested on is out of date")
        what = f"decision reversed, see {record}" if record else "belief corrected"
        superseded = cited(f'Superseded: "{outdated}"', current.cites)
        superseded += f" ({current.date})" if current.date else ""
        revision.log(path, self._cited(f"{what}. {superseded} Reason: {why}"))
        self._close_disputes(current._replace(text=outdated), claim.text)

    def _close_disputes(self, old: Belief, new: str) -> None:
        """A dispute ends with its belief. Its claim stays in doubt, unless `new` settles it."""
        revision, path = self._revision, old.page
        disputes = [b for b in revision.base.pages[path].beliefs if b.text.startswith(DISPUTED)]
        over = [b for b in disputes if b.text.endswith(f'"{old.text}"')]
        for dispute in over:
            claimed = dispute.text.removeprefix(DISPUTED).rpartition(HOLDS)[0]
            sources = [name for name in dispute.cites if name not in old.cites] or dispute.cites
            relation = compared(claimed, new).relation
            is_settled = relation is Relation.SAME or relation.is_conflict
            revision.replace(dispute, [] if is_settled else bullet(claimed, sources))
            revision.log(path, cited(f"closed. {dispute.text}", dispute.cites))
        if over and over == disputes:
            revision.set_status(path, "current")

    def _cited(self, text: str) -> str:
        return cited(text, [self._source.id])
