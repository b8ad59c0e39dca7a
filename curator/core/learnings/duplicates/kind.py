"""The `duplicate` proposal: two documents that may be one."""

from collections import Counter

from curator.core.judge.answers import Answers
from curator.core.judge.task import AnyItem, Item, Judgment, Opinion
from curator.core.learnings import standing
from curator.core.learnings.base import Base
from curator.core.learnings.duplicates.consolidation import consolidated, linked, with_blocks_moved
from curator.core.learnings.duplicates.evidence import Likeness
from curator.core.learnings.duplicates.finder import (
    Pair,
    by_neighbourhood,
    clusters,
)
from curator.core.learnings.duplicates.likeness import likeness
from curator.core.learnings.duplicates.listing import (
    KIND,
    asked_again_from,
    item_of,
    key_of,
    open_pairs,
)
from curator.core.learnings.duplicates.task import DUPLICATES, DuplicateAnswer, TwoLearnings
from curator.core.learnings.learning import Learning
from curator.core.learnings.merging.task import MERGE
from curator.core.problems import BadInput
from curator.core.review.groups import Gain, Group
from curator.core.review.params import check_names, text
from curator.core.review.proposal import (
    Choice,
    Params,
    Plan,
    Proposal,
    ProposalKind,
    Survey,
    digest_of,
)
from curator.core.review.verdict import Ledger
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.text.display import counted

_CHOICES = (
    Choice("consolidate", "merge them"),
    Choice("link", "link these two"),
    Choice("differ", "leave both"),
    Choice("supersede", "supersede one"),
)
_PARTNERS_JUDGED = 3


class DuplicateKind(ProposalKind):
    name = KIND
    group = Group.DUPLICATES
    settled_by_verdict = False
    is_costly = True
    incidental = ("dimensions",)

    def __init__(self, base: Base) -> None:
        self._base = base
        self._clusters: dict[str, frozenset[str]] = {}

    def items(self) -> list[AnyItem]:
        """Each document's closest partners, and then the merges of those that are one.

        Pairs with a document in common stand together.
        """
        partners: Counter[str] = Counter()
        pairs = {}
        for pair in sorted(open_pairs(self._base), key=lambda pair: -pair.similarity):
            if pair.is_likely or min(partners[pair.a], partners[pair.b]) < _PARTNERS_JUDGED:
                pairs[pair.a, pair.b] = pair
            partners.update((pair.a, pair.b))
        unjudged = [paths for paths, pair in pairs.items() if not pair.relation]
        items: list[AnyItem] = [
            item_of(self._base, pairs[two]) for two in by_neighbourhood(unjudged)
        ]
        if any(pair.relation == "duplicate" for pair in pairs.values()):
            items += (item for one in self.survey().proposals for item in self.items_for(one))
        return items

    def items_for(self, proposal: Proposal) -> list[AnyItem]:
        found = proposal.evidence
        assert isinstance(found, Likeness)
        pair = Item(DUPLICATES, TwoLearnings(found.kept, found.removed, found.similarity))
        judgment = Answers.of(self._base.workspace.tree).get(pair)
        is_one = judgment is not None and judgment.answer.relation == "duplicate"
        if (is_one or text(found.params, "guidance")) and found.merge.can_be_asked:
            return [Item(MERGE, found.second_attempt or found.merge)]
        return [pair]

    def key(self, a: str, b: str) -> str:
        return key_of(self._base, a, b)

    def survey(self) -> Survey:
        """One question for each cluster, about its likeliest pair; the rest follow its answer."""
        pairs = [pair for pair in open_pairs(self._base) if pair.is_likely]
        self._clusters = clusters(pairs)
        firsts: dict[frozenset[str], Pair] = {}
        for pair in pairs:
            firsts.setdefault(self._clusters[pair.a], pair)
        shown = list(firsts.values())[: self._base.queue_limit]
        proposals = [self._proposal(pair.a, pair.b, {}) for pair in shown]
        proposals = [proposal for proposal in proposals if not _needs_no_answer(proposal)]
        return Survey(proposals, held_back={self.group: len(pairs) - len(shown)})

    def examine(self, key: str, params: Params) -> Proposal | None:
        """Any two learnings can be asked about by key, however unlike they are."""
        subjects = key.partition(":")[2]
        for cut in (place for place, letter in enumerate(subjects) if letter == "+"):
            a, b = map(self._base.path_of, (subjects[:cut], subjects[cut + 1 :]))
            if a and b and a != b:
                self._base.index.refresh()
                proposal = self._proposal(a, b, params)
                assert isinstance(proposal.evidence, Likeness)
                ledger = Ledger(self._base.workspace.tree)
                is_settled = proposal.evidence.similarity < asked_again_from(proposal.key, ledger)
                return None if is_settled else proposal
        return None

    def has_written_merge(self, a: str, b: str) -> bool:
        """Whether merging these two, as a model has written it, is an open suggestion."""
        is_judged = Answers.of(self._base.workspace.tree).has_any(MERGE)
        proposal = self.examine(self.key(a, b), {}) if is_judged else None
        if proposal is None or proposal.suggested != "consolidate":
            return False
        return isinstance(proposal.evidence, Likeness) and proposal.evidence.written is not None

    def plan(self, proposal: Proposal, choice: str) -> Plan:
        found = proposal.evidence
        assert isinstance(found, Likeness)
        kept, removed = found.kept, found.removed
        name, other = map(self._base.name, (kept.path, removed.path))
        then = {"similarity": round(found.similarity, 4)}
        if choice == "differ":
            return Plan(f"Keep {other} and {name} apart", kept=then)
        if choice == "link":
            changes = linked(self._base, kept, removed, found.disagreements)
            return Plan(f"Link {other} and {name}", changes, kept=then)
        workspace = self._base.workspace
        if choice == "supersede":
            after = standing.superseded(removed, kept, workspace.today())
            changes = ChangeSet([FileChange(removed.path, removed.document.source.data, after)])
            summary, params = f"Mark {other} as superseded by {name}", {"target": kept.path}
            return Plan(summary, changes, removed.path, params, gains={Gain.SUPERSEDED: 1})
        if found.written:
            after, notes = found.written.result(workspace.today()), list(found.written.notes())
        else:
            taken = [offer.passage for offer in found.offers if offer.taken]
            after, notes = with_blocks_moved(kept, removed, taken, workspace.today())
        changes, mentions = consolidated(workspace, kept, removed, after)
        linking = len(set(changes.paths) - {kept.path, removed.path})
        repointing = f", updating links in {counted(linking, 'file')}" if linking else ""
        return Plan(
            f"Merge {other} into {name}{repointing}",
            changes,
            kept.path,
            params={**proposal.params, "target": kept.path},
            kept={"path": removed.path, "text": removed.document.source.text},
            notes=(*notes, *mentions),
            gains={Gain.DUPLICATES: 1},
        )

    def _proposal(self, a: str, b: str, params: Params) -> Proposal:
        check_names(params, ("target", "dimensions", "passages", "edits", "guidance"))
        removed, kept = sorted(map(self._base.read, sorted((a, b))), key=_breadth)
        if target := text(params, "target"):
            if (chosen := self._base.find(target)) not in (a, b):
                raise BadInput("unknown-target", f"the one to keep must be {a} or {b}", target)
            removed, kept = (removed, kept) if chosen == kept.path else (kept, removed)
        weights = self._base.index.weights({*kept.term_counts, *removed.term_counts})
        others = tuple(sorted(self._clusters.get(a, frozenset()) - {a, b}))
        found = Likeness(
            self._base, kept, removed, likeness(removed, kept, weights), params, others
        )
        two = TwoLearnings(kept, removed, found.similarity)
        judgment = Answers.of(self._base.workspace.tree).judgment(DUPLICATES, two)
        suggested, reason = _suggestion(found, judgment)
        is_models = judgment.is_from_model and "dimensions" not in params
        value = 0.35 + 0.2 * found.similarity
        key = self.key(a, b)
        return Proposal(
            key,
            removed.title,
            _CHOICES,
            suggested,
            reason,
            found,
            digest_of(key),
            value,
            kept.path,
            params,
            opinion=Opinion(judgment.by, reason, (*judgment.answer.quotes,)) if is_models else None,
        )


def _breadth(learning: Learning) -> tuple[bool, int]:
    return "archive" not in learning.category, len(learning.term_counts)


def _suggestion(found: Likeness, judgment: Judgment[DuplicateAnswer]) -> tuple[str, str]:
    if "dimensions" in found.params:
        score = found.candidate.score
        return "consolidate" if score.band == "update" else "differ", found.candidate.explain()
    relation, reason = judgment.answer.relation, judgment.answer.reason
    is_sure = judgment.is_from_model or found.candidate.score.band == "update"
    if relation == "distinct":
        return "differ", reason
    if relation == "duplicate" and is_sure:
        if not (against := found.against_merging):
            return "consolidate", reason
        reason = against if found.are_two_lessons else f"{reason} {against}"
    elif not judgment.is_from_model:  # a doubt never puts a deletion on `enter`
        reason += " That is not enough to be sure that one of them can be deleted."
    if found.are_linked:
        return "differ", f"{reason} They link to each other already, so both can stay as they are."
    return "link", f"{reason} A link keeps both, and leads a reader of one to the other."


def _needs_no_answer(proposal: Proposal) -> bool:
    """A model has read both and found two lessons, and they link to each other already."""
    found = proposal.evidence
    return isinstance(found, Likeness) and found.are_two_lessons and found.are_linked
