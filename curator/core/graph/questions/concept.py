"""The `concept` proposal: a page for a topic or domain. Only a person's verdict writes it."""

import contextlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from curator.core.graph.judgments import Judges, run_folder
from curator.core.graph.library import Graph
from curator.core.graph.model import FULL, KnowledgeGraph
from curator.core.graph.questions.code_passages import code_passages
from curator.core.graph.questions.dead_links import concept_pages
from curator.core.graph.questions.drafts import Candidate, Draft
from curator.core.graph.questions.judgment import topic_items
from curator.core.graph.questions.page_subjects import KIND, Subject, existing_page, subjects_in
from curator.core.graph.questions.passages import PassageFinder
from curator.core.graph.questions.similarity import likeness
from curator.core.graph.questions.written import (
    Sentence,
    quoted_sentences,
    repeated_document,
    written_sentences,
)
from curator.core.graph.scanning.generated import is_generated
from curator.core.graph.scanning.outline import language_of
from curator.core.graph.scanning.walk import MARKDOWN
from curator.core.graph.tasks.writing import Brief, PageAnswer, WritePage
from curator.core.judge.answers import Answers
from curator.core.judge.task import AnyItem, Item, Judgment, Opinion
from curator.core.markdown.document import Document
from curator.core.problems import BadInput, Refusal
from curator.core.review.groups import Group
from curator.core.review.params import check_names, switches, text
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
from curator.core.text.display import counted, one_line

_AT_A_TIME, _LOOKED_AT = 12, 40
_VALUE = 0.25
_MOST_CODE = 6
_WRITE = WritePage()


class ConceptKind(ProposalKind):
    """Only new pages that are worth having are listed. Any other can be asked for by its key."""

    name = KIND
    group = Group.NEW_PAGES
    is_costly = True
    known_params: tuple[str, ...] = ("name", "target", "passages")

    def __init__(self, graph: Graph) -> None:
        self._library = graph
        self._workspace = graph.workspace
        self._finder: PassageFinder | None = None

    def survey(self) -> Survey:
        graph = self._built()
        if graph is None:
            return Survey()
        ledger, pages = Ledger(self._workspace.tree), concept_pages(self._workspace.tree)
        subjects = subjects_in(graph, self._judges())
        raised = (
            self._proposal(graph, s, {}, pages) for s in self._without_a_page(subjects, pages)
        )
        wanted = [p for p in raised if p and p.suggested == "promote"]
        contested = (s for key, s in subjects.items() if ledger.standing(key)[1:])
        again = filter(None, (self._proposal(graph, s, {}, pages) for s in contested))
        return Survey(
            [*wanted[:_AT_A_TIME], *again], held_back={self.group: len(wanted[_AT_A_TIME:])}
        )

    def examine(self, key: str, params: Params) -> Proposal | None:
        graph = self._built()
        subject = subjects_in(graph, self._judges()).get(key) if graph else None
        if graph is None or subject is None:
            return None
        check_names(params, self.known_params)
        return self._proposal(graph, subject, params, concept_pages(self._workspace.tree))

    def items(self) -> Iterator[AnyItem]:
        """First the topics' names. Then as many pages as the Inbox has room for."""
        graph, judges = self._built(), self._judges()
        if graph is None:
            return
        unnamed = list(topic_items(graph, judges))
        yield from unnamed
        waiting, answers = {item.subject.key for item in unnamed}, Answers.of(self._workspace.tree)
        subjects = self._without_a_page(subjects_in(graph, judges), concept_pages(judges.tree))
        briefs = (self._brief(graph, s) for s in subjects if s.node.id not in waiting)
        items = (Item(_WRITE, brief) for brief in briefs if brief.passages)
        wanted = (i for i in items if not (said := answers.get(i)) or _adds(i.subject, said.answer))
        yield from islice(wanted, _AT_A_TIME)

    def items_for(self, proposal: Proposal) -> Iterable[AnyItem]:
        graph = self._built()
        subject = subjects_in(graph, self._judges()).get(proposal.key) if graph else None
        return [Item(_WRITE, self._brief(graph, subject))] if graph and subject else []

    def plan(self, proposal: Proposal, choice: str) -> Plan:
        found = proposal.evidence
        assert isinstance(found, Candidate)
        if choice != "skip" and not found.draft.taken:
            raise BadInput("bad-params", "every passage is unticked, so there is nothing to write")
        plan = self._plan(found, choice, proposal.params)
        return replace(plan, params={**proposal.params, **plan.params, "node": found.draft.node.id})

    def _plan(self, found: Candidate, choice: str, params: Params) -> Plan:
        if choice == "skip":
            return Plan(f"Do not create a page on “{found.draft.name}”, and do not ask again")
        return self._promote(found.draft) if choice == "promote" else self._merge(found)

    def _choices(self, found: Candidate) -> tuple[Choice, ...]:
        merge = Choice("merge", "merge into a page", needs=None if found.rival else "target")
        return Choice("promote", "create the page"), merge, Choice("skip", "skip")

    def _promote(self, draft: Draft) -> Plan:
        if self._workspace.tree.exists(draft.path):
            message = "already exists; merge into it, or give the new page another name"
            raise Refusal("page-exists", message, draft.path)
        page = draft.page(self._workspace.author, self._workspace.today())
        changes = ChangeSet([FileChange(draft.path, None, page.encode("utf-8", "replace"))])
        return Plan(f"Create {draft.path}", changes, draft.path)

    def _merge(self, found: Candidate) -> Plan:
        draft, target = found.draft, found.rival
        assert target is not None  # else `merge` needs a target
        after = draft.merged_into(target, self._workspace.today())
        changes = ChangeSet([FileChange(target.path, target.source.data, after)])
        notes = () if changes else (f"{target.path} already says all of this, so it is unchanged.",)
        summary = f"Add {counted(len(draft.new_to(target)), 'passage')} to {target.path}"
        return Plan(summary, changes, target.path, {"target": target.path}, notes=notes)

    def _built(self) -> KnowledgeGraph | None:
        graph = self._library.current()
        return graph if graph and graph.version == FULL else None

    def _judges(self) -> Judges:
        return Judges.read(self._workspace.tree, run_folder(None))

    def _without_a_page(
        self, subjects: dict[str, Subject], pages: dict[str, Document]
    ) -> Iterator[Subject]:
        """Less those with a verdict. That names the topic too, and so outlasts a renaming."""
        tree, ledger = self._workspace.tree, Ledger(self._workspace.tree)
        decided = set(ledger.decided_keys(KIND))
        answered = {str(one.params.get("node")) for key in decided for one in ledger.standing(key)}
        waiting = (s for s in subjects.values() if s.key not in decided and not answered & s.ids)
        return islice((s for s in waiting if not existing_page(s, pages, tree)), _LOOKED_AT)

    def _proposal(
        self, graph: KnowledgeGraph, subject: Subject, params: Params, pages: dict[str, Document]
    ) -> Proposal | None:
        answers, judgment = Answers.of(self._workspace.tree), None
        repeated = None
        offered = quoted = quoted_sentences(self._passages(graph).quotable(subject))
        if answers.has_any(_WRITE):
            brief = self._brief(graph, subject)
            if (judgment := answers.get(Item(_WRITE, brief))) and judgment.answer.sections:
                offered = written_sentences(brief, judgment.answer)
                repeated = repeated_document(brief, judgment.answer)
        if not offered:
            return None
        is_written = bool(judgment and judgment.answer.sections)
        # A quotation may have been unticked just before the model's page took its place.
        ticked = switches(params, "passages", [sentence.key for sentence in (*quoted, *offered)])
        taken = [
            sentence for sentence in offered if ticked.get(sentence.key, not sentence.unsourced)
        ]
        draft = Draft(
            subject.node, _name(subject, params), offered, taken, subject.members, [], is_written
        )
        draft = draft if is_written else self._with_links(draft, graph, subject)
        bodies = {path: page.body for path, page in pages.items()}
        gate = self._library.config.ingest_similarity_gate
        alike = likeness(draft.name, draft.body(), bodies, gate)
        rival = pages.get(draft.path) or self._page(
            existing_page(subject._replace(name=draft.name), pages, self._workspace.tree)
        )
        if alike.pauses and alike.path:
            rival = pages[alike.path]
        suggested, reason, opinion = self._suggestion(Candidate(draft, alike, rival), judgment)
        if repeated and suggested == "promote":
            suggested, opinion = "skip", None
            reason = f"Most of it repeats existing documents, such as {repeated}."
        found = Candidate(draft, alike, self._target(params) or rival)
        value = _VALUE + (subject.weight + is_written) / 100
        told = (suggested, reason, found, digest_of(subject.key), value, subject.node.path, params)
        return Proposal(subject.key, draft.name, self._choices(found), *told, opinion=opinion)

    def _suggestion(
        self, found: Candidate, judgment: Judgment[PageAnswer] | None
    ) -> tuple[str, str, Opinion | None]:
        draft, rival, alike = found.draft, found.rival, found.likeness
        if rival and alike.pauses:
            return "skip", f"“{rival.title}” says nearly the same ({alike.score:.0%} alike).", None
        if rival and self._new_to(rival, draft):
            return (
                "merge",
                f"{rival.path} covers this subject already, but lacks some of this text.",
                None,
            )
        if rival:
            return "skip", f"{rival.path} covers this subject already, and this adds nothing.", None
        if judgment and (draft.is_enough or not draft.is_written):
            reason = one_line(judgment.answer.reason) or "The model gave no reason."
            return "promote" if draft.is_written else "skip", reason, Opinion(judgment.by, reason)
        if draft.is_enough:
            files = counted(len({s.cites[0].path for s in draft.offered}), "file")
            return (
                "promote",
                f"{files} describe it, and it has no page of its own.",
                None,
            )
        return "skip", "The repository says too little about it to fill a page.", None

    def _new_to(self, page: Document, draft: Draft) -> list[Sentence]:
        return draft.new_to(page)

    def _passages(self, graph: KnowledgeGraph) -> PassageFinder:
        if self._finder is None or self._finder.graph is not graph:
            self._finder = PassageFinder(graph, self._workspace.tree)
        return self._finder

    def _brief(self, graph: KnowledgeGraph, subject: Subject) -> Brief:
        code = code_passages(graph, subject, self._workspace.tree)
        return Brief(subject.name, [*self._passages(graph).readable(subject), *code])

    def _with_links(self, draft: Draft, graph: KnowledgeGraph, subject: Subject) -> Draft:
        """A page of quotations also lists its topic's files, and the code that they name."""
        tree = self._workspace.tree
        members = [m for m in subject.members if tree.exists(m.path)]
        cited = Counter(n for m in members for n in graph.targets(m.id, "evidenced_by"))
        code = [n for n, _ in cited.most_common() if language_of(n.path) and n not in members]
        by_hand = (n for n in code if not is_generated(n.path, tree.read(n.path) or b""))
        return replace(draft, members=members, code=[*islice(by_hand, _MOST_CODE)])

    def _page(self, path: str | None) -> Document | None:
        with contextlib.suppress(BadInput):  # the build names a page that cannot be read
            return self._workspace.tree.document(path) if path else None
        return None

    def _target(self, params: Params) -> Document | None:
        path = text(params, "target")
        if path and not path.lower().endswith(MARKDOWN):
            raise BadInput("bad-target", "is not a Markdown file; give a page as the target", path)
        return self._workspace.tree.document(path) if path else None


def _adds(brief: Brief, answer: PageAnswer) -> bool:
    """Whether the model wrote a page that tells more than the documents do."""
    return bool(answer.sections) and not repeated_document(brief, answer)


def _name(subject: Subject, params: Params) -> str:
    name = one_line(text(params, "name")) or subject.name
    if not any(map(str.isalnum, name)):
        raise BadInput("bad-params", "a page's name needs a letter or digit")
    return name
