"""Carrying out judgments: steps 4 to 7 and 10 of the cycle, as one ChangeSet."""

from collections.abc import Sequence

from curator.core.problems import Refusal
from curator.core.text.display import one_line
from curator.core.wiki import layout
from curator.core.wiki.indexes.derived import derive
from curator.core.wiki.judging.comparing import compared
from curator.core.wiki.judging.judgment import DISPUTE, KEEP_BOTH, QUESTION, SKIP, Judgment
from curator.core.wiki.judging.relating import relate
from curator.core.wiki.judging.remainder import remainder
from curator.core.wiki.language.wording import wording
from curator.core.wiki.notes import cues
from curator.core.wiki.pages.base import Base
from curator.core.wiki.pages.page import Belief, Descriptor
from curator.core.wiki.pages.records import record_reversal
from curator.core.wiki.pages.revision import DISPUTED, HOLDS, Revision
from curator.core.wiki.pages.syntax import cited

Ruling = tuple[Judgment, str]
"""A judgment, and the choice that was made on it."""


def revised(
    base: Base, today: str, sources: Sequence[tuple[Descriptor, Sequence[Ruling]]]
) -> Revision:
    """The wiki with these sources' claims written in, linked, cited and indexed."""
    revision = Revision(base, today)
    taken: list[Judgment] = []
    for source, rulings in sources:
        if kept := [(judgment, choice) for judgment, choice in rulings if choice != SKIP]:
            writer = _Writer(revision, source._replace(id=revision.describe(source, len(kept))))
            for judgment, choice in kept:
                writer.write(judgment, choice)
                taken.append(judgment)
    for judgment in taken:
        for rel, target in judgment.links:
            if target in revision.base.pages:
                revision.link(judgment.home.path, rel, target)
    if taken:
        relate(revision, ((judgment.home.path, judgment.claim.text) for judgment in taken))
        revision.preserve_provenance()
        derive(revision)
    return revision


class _Writer:
    def __init__(self, revision: Revision, source: Descriptor) -> None:
        self._revision = revision
        self._source = source

    def write(self, judgment: Judgment, choice: str) -> None:
        path, belief = judgment.home.path, judgment.belief
        if path not in self._revision.base.pages:
            self._revision.new_page(*judgment.home)
            self._revision.log(path, self._cited("page created."))
        if choice == QUESTION:
            self._add(judgment, layout.QUESTIONS)
        elif belief is None:
            self._add(judgment, judgment.claim.section)
        elif choice == KEEP_BOTH:
            self._keep_both(judgment, belief)
        elif judgment.action == "merge":
            if not self._revision.cite(path, belief.text, [self._source.id]):
                self._add(judgment, judgment.claim.section)
        elif choice == DISPUTE:
            self._dispute(judgment, belief)
        else:
            self._correct(judgment, belief)

    def _add(self, judgment: Judgment, section: str) -> None:
        path, text = judgment.home.path, judgment.claim.text
        page = self._revision.base.pages[path]
        if any(belief.text == text and belief.section == section for belief in page.beliefs):
            self._revision.cite(path, text, [self._source.id])
            return
        if page.is_record and section == layout.UNDERSTANDING:
            section = layout.DECISION
        facet = judgment.facet if section == layout.UNDERSTANDING else ""
        self._revision.add(path, section, [f"- {self._cited(text)}"], facet)

    def _keep_both(self, judgment: Judgment, old: Belief) -> None:
        """Side by side, so that whoever reads the one sees the other."""
        revision, path, text = self._revision, judgment.home.path, judgment.claim.text
        found = revision.block_of(path, old.text)
        if found is None or revision.block_of(path, text):
            self._add(judgment, judgment.claim.section)
            return
        revision.add_below(path, found[1], self._cited(text))
        revision.log(path, self._cited(f'a claim was added beside "{old.text}"'))

    def _dispute(self, judgment: Judgment, old: Belief) -> None:
        path = judgment.home.path
        self._revision.dispute(path, self._cited(judgment.claim.text), old)
        entry = f'disputed, and not replaced: "{old.text}" Reason: {self._why(judgment)}'
        self._revision.log(path, self._cited(entry))

    def _correct(self, judgment: Judgment, old: Belief) -> None:
        revision, path, text = self._revision, judgment.home.path, judgment.claim.text
        page, why, record = revision.base.pages[path], self._why(judgment), ""
        found = revision.block_of(path, old.text)
        if found is None and revision.before.pages.get(path) is page:
            raise Refusal("changed-on-disk", "has changed; look again", revision.base.full(path))
        if found is None:  # an earlier claim of this note has replaced it
            self._add(judgment, layout.UNDERSTANDING)
            return
        if judgment.reverses_decision or page.is_record:
            record = record_reversal(revision, page, found[0], text, why, self._source.id)
        if page.is_record:
            return
        if current := revision.block_of(path, old.text):
            if rest := remainder(old.text, text):
                revision.add_below(path, current[1], cited(rest, current[0].cites))
            revision.replace(path, current[1], self._cited(text))
        what = f"decision reversed, see {record}" if record else "belief corrected"
        superseded = cited(f'Superseded: "{old.text}"', found[0].cites)
        revision.log(path, self._cited(f"{what}. {superseded} Reason: {why}"))
        self._close_disputes(path, old, text)

    def _close_disputes(self, path: str, old: Belief, new: str) -> None:
        """A dispute ends with its belief. Its claim stays in doubt, unless `new` settles it."""
        revision = self._revision
        disputes = [b for b in revision.base.pages[path].beliefs if b.text.startswith(DISPUTED)]
        over = [b for b in disputes if b.text.endswith(f'"{old.text}"')]
        for dispute in over:
            if found := revision.block_of(path, dispute.text):
                revision.withdraw(path, found[1])
                revision.log(path, cited(f"closed. {dispute.text}", dispute.cites))
                claimed = dispute.text.removeprefix(DISPUTED).rpartition(HOLDS)[0]
                if not _settles(new, claimed):
                    sources = [name for name in dispute.cites if name not in old.cites]
                    revision.add(
                        path, layout.QUESTIONS, [f"- {cited(claimed, sources or dispute.cites)}"]
                    )
        if over and over == disputes:
            revision.set_status(path, "current")

    def _why(self, judgment: Judgment) -> str:
        given = cues.BECAUSE.search(judgment.claim.text)
        reason = one_line(judgment.cause + (f", {given[0]}" if given else "")).rstrip(".")
        return f"{reason} ({self._source.title})."

    def _cited(self, text: str) -> str:
        return cited(text, [self._source.id])


def _settles(new: str, claimed: str) -> bool:
    is_answered = wording(new).rivals(wording(claimed))
    return is_answered or compared(new, claimed, "", "", lambda _: 1).relation != "resembles"
