"""The suggestion for each passage: by the person's rules, a model's answer, or else its words."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from curator.core.judge.answers import Answers
from curator.core.judge.task import Item, Opinion
from curator.core.text.display import one_line, printable
from curator.core.text.terms import term_set
from curator.core.wiki import layout
from curator.core.wiki.filing.homes import Homes, Placed, home_of, is_miscellany
from curator.core.wiki.filing.rules import Rules
from curator.core.wiki.filing.subjects import Subject, name_of, subject_of
from curator.core.wiki.judging import judgment as choices
from curator.core.wiki.judging.changes import Beliefs, Held, Match
from curator.core.wiki.judging.judgment import Action, Judgment
from curator.core.wiki.judging.task import READ_NOTE, Change, Excerpt, Filed, Reading, excerpts
from curator.core.wiki.notes import cues, dates
from curator.core.wiki.notes.claims import Claim, claims_of
from curator.core.wiki.notes.note import Note
from curator.core.wiki.notes.web_links import plain
from curator.core.wiki.pages.base import Base
from curator.core.wiki.pages.page import Belief
from curator.core.wiki.pages.syntax import sentences_of, without

_SAME_SUBJECT = 0.5
"""The cosine from which a passage that names no subject follows a belief to its page."""
_MOST_PAGES = 200


class Judge:
    """`evidence` is the note's own id, once it has one: a note does not contradict itself."""

    def __init__(
        self, base: Base, note: Note, rules: Rules, answers: Answers, evidence: str = ""
    ) -> None:
        self._base, self._note, self._rules, self._evidence = base, note, rules, evidence
        self._claims = claims_of(note)
        self._by_page: dict[str, Beliefs] = {}
        self.items: list[Item[Excerpt, Reading]] = [
            Item(READ_NOTE, excerpt) for excerpt in excerpts(note.title, self._claims, base, rules)
        ]
        # What a model has said of each passage, by its line. A routine one is filed on None.
        self._filed: dict[int, tuple[str, Filed | None]] = {}
        self._changes: dict[int, Change] = {}
        for item in self.items:
            if read := answers.get(item):
                lines = dict(enumerate((claim.line for claim in item.subject.claims), 1))
                filed = [(n, page) for page in read.answer.pages for n in page.passages]
                for number, page in [*filed, *((n, None) for n in read.answer.routine)]:
                    self._filed.setdefault(lines.get(number, 0), (read.by, page))
                for change in read.answer.changes:
                    self._changes.setdefault(lines.get(change.passage, 0), change)

    @cached_property
    def homes(self) -> Homes:
        kept = [claim for claim in self._claims if not self.skipping(claim)]
        return Homes(self._base, self._rules, self._note, kept)

    def skipping(self, claim: Claim) -> str:
        return self._rules.skipping(claim, str(subject_of(claim) or ""))

    def judgments(self, claim: Claim) -> Iterator[Judgment]:
        """One, unless a sentence surely changes a belief: that is then a question of its own."""
        placed = self.homes.place(claim)
        if claim.line in self._filed:
            yield self._as_read(claim, placed)
            return
        is_adrift = placed.subject is None and placed.home == self.homes.default
        beliefs = self._anywhere if is_adrift else self.beliefs_on(placed.home.path)
        changed = []
        for sentence in sentences_of(claim.text):
            if match := self._sure_change(claim, sentence, beliefs):
                changed.append(sentence)
                yield self._surely_changed(replace(claim, text=sentence), match)
        if rest := without(claim.text, changed):
            claim = replace(claim, text=rest)
            yield self.on(claim, (is_adrift and self._beside_its_like(claim)) or placed)

    def on(self, claim: Claim, placed: Placed) -> Judgment:
        """The passage as an addition to this page, or as a restatement of what that holds."""
        home, reason, subject = placed
        if belief := self._restated(claim, home.path):
            reason = "the page says this already, so only a citation is added"
            return Judgment(claim, "merge", home, reason, belief=belief, subject=subject)
        facet = self._facet(claim, placed)
        action: Action = "expand" if facet else "update"
        action = action if home.path in self._base.pages else "create"
        suggested = choices.QUESTION if claim.section == layout.QUESTIONS else choices.ACCEPT
        return Judgment(claim, action, home, reason, suggested, facet=facet, subject=subject)

    def beliefs_on(self, path: str) -> Beliefs:
        if path not in self._by_page:
            page = self._base.pages.get(path)
            self._by_page[path] = Beliefs(page.beliefs if page else ())
        return self._by_page[path]

    def correction(self, judgment: Judgment, old: Held, reason: str) -> Judgment:
        """A note that is older than the belief only disputes it."""
        sources = filter(None, map(self._base.evidence.get, old.belief.cites))
        latest = max((s.date for s in sources if s.is_dated), default="")
        # A passage keeps its date when a later note restates it.
        is_restated = len(old.belief.cites) > 1
        since = max(old.belief.date, latest) if is_restated else old.belief.date or latest
        is_older = dates.is_before(judgment.claim.date, since)
        is_record = self._base.pages[old.belief.page].is_record
        return replace(
            judgment,
            action="correct",
            reason=f"{reason}, but the page's evidence is newer" if is_older else reason,
            suggested=choices.DISPUTE if is_older else choices.REPLACE,
            belief=old.belief,
            outdated=old.sentence,
            reverses_decision=is_record or cues.DECIDED.search(old.sentence) is not None,
        )

    def _as_read(self, claim: Claim, own: Placed) -> Judgment:
        by, filed = self._filed[claim.line]
        if filed is None:
            reason = "it is routine, with nothing worth keeping"
            return Judgment(
                claim, "update", own.home, reason, choices.SKIP, opinion=Opinion(by, reason)
            )
        title = plain(filed.title) or own.home.title
        ruled = self.homes.ruled(own.subject) or self.homes.ruled(Subject(title))
        home = self.homes.titled(title, filed.type)
        placed = ruled or Placed(home, f"it belongs on the page “{title}”", Subject(title))
        judgment = self.on(claim, placed)
        change = self._changes.get(claim.line)
        if change and (old := self._quoted(change.old, placed.home.path)):
            reason = plain(one_line(printable(change.reason), 200)).rstrip(".")
            judgment = replace(
                self.correction(judgment, old, reason),
                news=_sentences_quoted(change.new, claim.text),
                reverses_decision=change.reverses_decision,
            )
        return replace(judgment, opinion=Opinion(by, judgment.reason))

    def _quoted(self, quote: str, home: str) -> Held | None:
        """The belief that a model has quoted, if the wiki still holds it."""
        pages = (page for page in self._base.live() if page.sound and not page.is_record)
        for page in sorted(pages, key=lambda page: page.path != home):
            if page.terms & term_set(quote):
                for belief in (b for b in page.beliefs if self._is_earlier(b)):
                    if sentence := _sentences_quoted(quote, belief.text):
                        return Held(belief, sentence)
        return None

    def _sure_change(self, claim: Claim, sentence: str, beliefs: Beliefs) -> Match | None:
        matches = beliefs.matches(sentence)
        if any(match.is_same for match in matches) or claim.section == layout.QUESTIONS:
            return None
        for match in matches:
            old = match.held.belief
            # "Starts on 1 June", under another subheading, is about another thing.
            is_elsewhere = old.facet not in ("", layout.HISTORY, *claim.headings) and claim.headings
            is_repeated = plain(match.held.sentence) in self._sentences
            is_apart = (
                is_elsewhere or is_repeated or _each_gives_its_own_date(claim, sentence, match)
            )
            if old.is_assertion and self._is_earlier(old) and not is_apart:
                return match
        return None

    def _surely_changed(self, claim: Claim, match: Match) -> Judgment:
        page = self._base.pages[match.held.belief.page]
        added = self.on(claim, Placed(home_of(page), ""))
        why = match.comparison.why.rstrip(".")
        judgment = self.correction(added, match.held, why[:1].lower() + why[1:])
        if is_miscellany(page.title):
            reason = f"{judgment.reason}{choices.IF_THE_SAME}"
            return replace(judgment, suggested=choices.KEEP_BOTH, reason=reason)
        return judgment

    def _restated(self, claim: Claim, path: str) -> Belief | None:
        """The one belief that has every sentence and link of the passage."""
        shared: list[Belief] | None = None
        for sentence in sentences_of(claim.text):
            same = [m.held.belief for m in self.beliefs_on(path).matches(sentence) if m.is_same]
            if not (shared := [b for b in same if shared is None or b in shared]):
                break
        page = self._base.pages.get(path)
        verbatim = (b for b in (page.beliefs if page else ()) if b.text == claim.linked)
        urls = [link.url for link in claim.links if link.url in claim.linked]
        alike = (b for b in shared or () if all(url in b.text for url in urls))
        fitting = (b for b in (*verbatim, *alike) if b.section == claim.section)
        return next((b for b in fitting if b.facet in ("", layout.HISTORY, *claim.headings)), None)

    def _beside_its_like(self, claim: Claim) -> Placed | None:
        for held, cosine in self._anywhere.near(claim.text):
            page = self._base.pages[held.belief.page]
            if cosine >= _SAME_SUBJECT and not (page.is_record or is_miscellany(page.title)):
                return Placed(home_of(page), "this page says something very similar")
        return None

    def _facet(self, claim: Claim, placed: Placed) -> str:
        """The innermost heading, such as "Out of scope", unless it is a title or a date.

        The headings of an agenda mean nothing on a subject's page. A subject's own heading is kept
        on a page with another title, since "This one is a beta" needs its "Release of 27 August".
        """
        subject, default = subject_of(claim), self.homes.default
        named_by = subject.heading if subject else ""
        is_agenda = not named_by and placed.home != default and is_miscellany(default.title)
        if (
            is_agenda
            or claim.is_grouped
            or not claim.headings
            or claim.section != layout.UNDERSTANDING
        ):
            return ""
        heading = claim.headings[-1]
        is_date = claim.date and dates.date_in(heading) and not cues.names_a_subject(heading)
        if subject and heading == named_by:
            is_elsewhere = placed.home != self.homes.of(subject)
            return heading if is_elsewhere and cues.says_more(heading, placed.home.title) else ""
        return "" if is_date else heading

    def _is_earlier(self, belief: Belief) -> bool:
        return belief.cites != (self._evidence,) and not belief.is_summary

    @cached_property
    def _sentences(self) -> frozenset[str]:
        return frozenset(text for claim in self._claims for text in sentences_of(claim.text))

    @cached_property
    def _anywhere(self) -> Beliefs:
        """The earlier beliefs of the pages that have the most in common with the note."""
        terms = term_set("\n".join(claim.text for claim in self._claims))
        pages = [p for p in self._base.live() if p.sound and not terms.isdisjoint(p.terms)]
        pages = sorted(pages, key=lambda page: -len(terms & page.terms))[:_MOST_PAGES]
        pages.sort(key=lambda page: page.is_record)
        return Beliefs(b for page in pages for b in page.held if self._is_earlier(b))


def _each_gives_its_own_date(claim: Claim, sentence: str, match: Match) -> bool:
    """Then they tell of two meetings: "Today is 3 May 2024", "Today is 10 May 2024"."""
    said = (str(dates.date_in(text)) for text in (sentence, match.held.sentence))
    return tuple(said) == (claim.date, match.held.belief.date)


def _sentences_quoted(quote: str, text: str) -> str:
    """The first sentence of `text` that holds the quotation's start, or that it holds."""
    quoted = " ".join(name_of(plain(quote).partition("…")[0].partition("...")[0]))
    if not quoted or quoted not in " ".join(name_of(plain(text))):
        return ""
    found = [(sentence, " ".join(name_of(plain(sentence)))) for sentence in sentences_of(text)]
    holding = [sentence for sentence, words in found if quoted in words]
    held = [sentence for sentence, words in found if words in quoted]
    return holding[0] if holding else max(held, key=len, default="")
