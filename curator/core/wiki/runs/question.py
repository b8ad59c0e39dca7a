"""One subject of a note as a question: its passages, as a person may have adjusted them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from curator.core.problems import BadInput, Json
from curator.core.review.params import check_names, switches, text
from curator.core.review.proposal import Choice, Params, Proposal, digest_of
from curator.core.text.display import counted, one_line, printable
from curator.core.text.names import did_you_mean
from curator.core.wiki.filing.homes import Placed, home_of
from curator.core.wiki.filing.rules import label_of
from curator.core.wiki.filing.subjects import subject_of
from curator.core.wiki.judging import judgment as choices
from curator.core.wiki.judging.changes import Held
from curator.core.wiki.judging.judgment import Home, Judgment
from curator.core.wiki.judging.plan_file import judgment_json
from curator.core.wiki.pages.page import Belief, Descriptor
from curator.core.wiki.pages.syntax import NESTED, inert, link_target
from curator.core.wiki.runs.case import Case, key_of

PASSAGES, EDITS = "passages", "edits"
_ADJUSTMENTS = ("wording", "target", "page", "supersedes")
"""Each applies to the whole question, or under `EDITS` to the passage with that number."""
_CONTRADICTION_VALUE, _CLAIM_VALUE = 0.7, 0.45
_CLOSEST = 3
_LONGEST_TITLE = 240
_NEW_PAGE = """'{"page": "Its title"}'"""

Ruling = tuple[Judgment, str]
"""A judgment, and the choice that was made on it."""


@dataclass(frozen=True)
class Question:
    """`left` has the numbers, from 1, of the passages that the person leaves out."""

    case: Case
    subject: str
    judgments: Sequence[Judgment]
    left: frozenset[int] = frozenset()

    @classmethod
    def of(cls, case: Case, subject: str, params: Params) -> "Question":
        check_names(params, (*_ADJUSTMENTS, PASSAGES, EDITS))
        asked = {str(number): judgment for number, judgment in enumerate(case.open[subject], 1)}
        left = frozenset(int(n) for n, on in switches(params, PASSAGES, asked).items() if not on)
        edits = params.get(EDITS) or {}
        if not (isinstance(edits, dict) and all(isinstance(e, dict) for e in edits.values())):
            raise BadInput("bad-params", f"`{EDITS}` must map a passage's number to its params")
        check_names(edits, asked, f"`{EDITS}`")
        for name in ("wording", "supersedes"):
            if text(params, name) and len(asked) > 1:
                example = f'{{"{EDITS}": {{"1": {{"{name}": "…"}}}}}}'
                message = f"`{name}` is for one passage, and here are {len(asked)}; use {example}"
                raise BadInput("bad-params", message)
        judgments = []
        for number, judgment in asked.items():
            check_names(own := edits.get(number, {}), _ADJUSTMENTS, f"`{EDITS}`")
            judgments.append(_adjusted(case, _adjusted(case, judgment, params), own))
        return cls(case, subject, judgments, left)

    @property
    def asked(self) -> Sequence[Judgment]:
        """The judgments before any adjustment."""
        return self.case.open[self.subject]

    @property
    def lead(self) -> Judgment:
        """The one that speaks for the question: a contradiction if there is one, else the first."""
        return next((j for j in self.judgments if j.is_contested), self.judgments[0])

    @property
    def suggested(self) -> str:
        is_mixed = len({judgment.suggested for judgment in self.judgments}) > 1
        return choices.ACCEPT if is_mixed and not self.lead.is_contested else self.lead.suggested

    @property
    def companions(self) -> list[str]:
        """The subjects of the note's other uncontested questions."""
        others = self.case.open.items()
        return [s for s, group in others if s != self.subject and not group[0].is_contested]

    @property
    def to_skip(self) -> list[str]:
        """What "always skip" names: a subject or heading that all passages have, else each one."""
        first, *others = (
            [str(subject_of(j.claim) or ""), *reversed(j.claim.headings)] for j in self.asked
        )
        lasting = (name for name in first if name and not self.case.note.date_of_section(name))
        shared = (name for name in lasting if all(name in names for names in others))
        if name := next(shared, ""):
            return [name]
        claims = (judgment.claim for judgment in self.asked)
        return list(dict.fromkeys(str(subject_of(c) or label_of(c) or c.opening) for c in claims))

    @property
    def old_evidence(self) -> list[Descriptor]:
        known, belief = self.case.base.evidence, self.lead.belief
        return [known[name] for name in (belief.cites if belief else ()) if name in known]

    def closest(self, judgment: Judgment) -> list[Belief]:
        """What the page holds that is most like a passage: one of these may be out of date."""
        alike = self.case.judge.beliefs_on(judgment.home.path).closest(judgment.claim.text)
        return [belief for belief in alike if belief.is_assertion][:_CLOSEST]

    def rulings(self, choice: str) -> Iterator[Ruling]:
        """What a choice on the whole question means for each passage."""
        for number, judgment in enumerate(self.judgments, 1):
            if number in self.left or choice in (choices.SKIP, choices.ALWAYS_SKIP):
                yield judgment, choices.SKIP
            elif judgment.is_contested or choice == choices.QUESTION:
                yield judgment, choice
            else:
                is_doubt = judgment.suggested == choices.QUESTION
                yield judgment, choices.QUESTION if is_doubt else choices.ACCEPT

    def proposal(self, params: Params) -> Proposal:
        case, lead = self.case, self.lead
        # Notes come oldest first, and a note's questions together and in its own order.
        place = (case.note.date or case.today).replace("-", "").ljust(8, "0")
        delay = int(place) * 1e-10 + int(digest_of(case.name)[:2], 16) * 3e-13
        delay += min(self.asked[0].claim.line, 2000) * 1.2e-16
        return Proposal(
            key_of(self.subject, self.asked),
            self._title(),
            tuple(self._choices()),
            self.suggested,
            _as_sentence(lead.reason),
            self,
            digest_of(case.note.input_hash, [judgment.claim.text for judgment in self.asked]),
            (_CONTRADICTION_VALUE if self.asked[0].is_contested else _CLAIM_VALUE) - delay,
            case.path or case.note.path,
            params,
            branch=case.branch,
            opinion=lead.opinion,
        )

    def to_json(self) -> Json:
        """The fields of a plan's claim are those of the leading passage; `passages` has all."""
        passages = [
            judgment_json(judgment)
            | {"page": self.case.base.full(judgment.home.path), "taken": number not in self.left}
            for number, judgment in enumerate(self.judgments, 1)
        ]
        return {
            **judgment_json(self.lead),
            "page": self.case.base.full(self.lead.home.path),
            "passage": self.lead.claim.said,
            "passages": passages,
            "source": self.case.source._asdict(),
            "old_evidence": [descriptor._asdict() for descriptor in self.old_evidence],
            "closest": [belief.text for belief in self.closest(self.lead)],
        }

    def describe(self) -> Iterator[str]:
        yield f"note: {self.case.source}"
        for number, judgment in enumerate(self.judgments, 1):
            action = "left out" if number in self.left else judgment.action
            page = self.case.base.full(judgment.home.path)
            yield f"{number}. line {judgment.claim.line}, {action}: {page}"
            yield f"   {judgment.claim.text}"
            if judgment.belief:
                yield f"   belief: {judgment.outdated or judgment.belief.text}"
        yield from (f"   from {descriptor}" for descriptor in self.old_evidence)
        yield f"{counted(len(self.case.open), 'question')} left on this note"

    def _title(self) -> str:
        lead = self.lead
        if len(self.judgments) == 1:
            # Real passages often open alike, and a list is scanned by subject.
            subject = f"{lead.home.title}: " if lead.subject and not lead.is_contested else ""
            said = lead.news or lead.claim.text
            return one_line(subject + said.removeprefix(lead.home.title + NESTED), _LONGEST_TITLE)
        subject = "Routine" if lead.suggested == choices.SKIP else lead.home.title
        return f"{subject}: {len(self.judgments)} passages"

    def _choices(self) -> Iterator[Choice]:
        if self.lead.is_contested:
            yield from (Choice(name, name.replace("-", " ")) for name in choices.ON_A_CONTRADICTION)
            return
        yield Choice(choices.ACCEPT, choices.ACCEPT)
        if len(self.judgments) + len(companions := self.companions) > 1:
            yield Choice(
                choices.ACCEPT_ALL,
                f"accept all {len(companions) + 1} subjects" if companions else "accept all",
            )
        yield Choice(choices.QUESTION, "add as open question")
        yield Choice(choices.SKIP, choices.SKIP)
        if not self.case.is_planned:  # rules do not apply to an agent's plan
            yield Choice(choices.ALWAYS_SKIP, "always skip")


def _as_sentence(reason: str) -> str:
    """A judgment's reason is a clause, since the change log builds it into a sentence."""
    stop = "" if reason.endswith((".", "!", "?")) else "."
    return reason and reason[0].upper() + reason[1:] + stop


def _adjusted(case: Case, judgment: Judgment, params: Params) -> Judgment:
    wording, home = inert(printable(text(params, "wording"))), _chosen_home(case, params)
    claim = replace(judgment.claim, text=wording or judgment.claim.text)
    if home:
        judgment = case.judge.on(claim, Placed(home, "you chose the page"))
    elif wording and judgment.action == "merge":
        judgment = case.judge.on(claim, Placed(judgment.home, "you reworded it"))
    elif wording:
        judgment = replace(judgment, claim=claim, news="")
    if old := text(params, "supersedes"):
        page = case.base.pages.get(judgment.home.path)
        belief = next((b for b in (page.held if page else ()) if b.text == old), None)
        if belief is None:
            message = f"`supersedes` must be a claim of {judgment.home.path}, word for word"
            raise BadInput("bad-params", message)
        judgment = case.judge.correction(judgment, Held(belief, old), "")
        reason = "a reviewer found it out of date"
        judgment = replace(judgment, suggested=choices.REPLACE, reason=reason, opinion=None)
    return judgment


def _chosen_home(case: Case, params: Params) -> Home | None:
    if target := text(params, "target"):
        page = case.base.pages.get(case.base.inner(link_target(target)))
        page = page or next(
            (p for p in case.base.live() if p.title.casefold() == target.casefold()), None
        )
        if page is None or page.is_retired:
            cause = "is superseded" if page else "is not a page of the wiki"
            hint = did_you_mean(target, (case.base.full(p.path) for p in case.base.live()))
            raise BadInput(
                "bad-target", f"{cause}. To make one: --params {_NEW_PAGE}.{hint}", target
            )
        return home_of(page)
    title = inert(printable(text(params, "page")))
    return case.judge.homes.titled(title) if title else None
