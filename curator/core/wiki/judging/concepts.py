"""Names for pages: what a heading or title is about, and what a note keeps coming back to."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from curator.core.text.stop_words import STOP_WORDS
from curator.core.text.terms import tokens
from curator.core.text.words import stem
from curator.core.wiki.judging.values import values_in
from curator.core.wiki.notes.note import MONTHS
from curator.core.wiki.pages.page import name_terms


def _stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


_PAPERWORK = _stems(
    """note notes meeting minutes call interview review report update summary overview background
    context decision decided outcome consequences status discussion agenda misc other general
    prd spec draft proposal requirement design release changelog added changed fixed fix removed
    new improved improvement deprecated highlight finding result method takeaway key action item
    next step question open experiment study survey research analysis competitor competitive
    teardown check-in checkin standup weekly monthly quarterly kickoff retro retrospective recap
    leadership exec planning roadmap email re fwd fw follow-up followup feedback customer product
    problem statement solution scope non-goal detail introduction adr rfc record option driver
    considered positive negative pro con link reference risk known issue bug feature change team
    readout session visit memo quick thought observation recommendation conclusion sprint
    breaking quote point topic version week round part log rationale pain request ask test
    miscellaneous core doc docs documentation chore
    stuff catch-up launch correction debrief huddle reply dependency assumption constraint aob
    workshop comment updated please read"""
)
_VAGUE = _stems(
    """user people person company business time day week month year hour minute today number
    lot kind type part case example main big biggest small large good bad better best high
    highest low lowest first second third last next new old current early late default able
    available possible different single multiple average total percent roughly mostly free
    interviewee customer team product feature problem issue reason end top half longer member
    owner admin client student patient staff sales manager employee buyer seller shopper guest
    driver finance engineering marketing leadership legal everyone work public prospect
    eastern pacific"""
)
_VERBS = _stems(
    """accept add agree allow appear apply ask become believe bring build buy cause change charge
    choose chose complain confirm contain continue cost cover create cut decide depend drop earn
    expect expire fail feel fill find found finish follow happen help hold held hope include
    increase know last lead leave like lose lost love mean mention move offer open pay prefer
    provide raise ran reach receive reduce remain remove replace require return run sell send
    sent show spend start stay stop support switch tell think told try wait wish work write
    written own launch ship"""
)
_ACTOR = re.compile(r"(?i) (?:can|cannot|must|may|wants?|asked|said|says|loves?|likes?|who)\b")
_LEAD_IN = re.compile(
    r"(?i)^(?:given|after|from|in|for|to|with|based|since|as|on|by|following|per) [^,]{1,50},"
)
_MONTH = "|".join(f"{month[:3]}(?:t|{month[3:]})?" for month in MONTHS)
_DAY = re.compile(rf"(?i)\b(?:\d\d?(?:st|nd|rd|th)? (?:{_MONTH})|(?:{_MONTH})\.? \d+)\b")
_PREDICATE = re.compile(
    r" (?:is|are|has|have|will|can|cannot|must|may|do|does|go|goes|gets?|takes?|needs?)\b"
    r"|:"
)
_LONGEST_NAME = 4


@dataclass(frozen=True)
class Concept:
    title: str
    terms: frozenset[str]

    @classmethod
    def named(cls, words: str) -> "Concept":
        is_styled = not words.partition(" ")[0].islower()
        return cls(words if is_styled else words[:1].upper() + words[1:], name_terms(words))


def heading_concept(heading: str) -> Concept | None:
    """What a heading or title is about, less words such as "PRD" and "review"; None if nothing."""
    heading = re.sub(
        r"(?i)\b(platform|team|product|eng\w*|weekly|daily|sales) sync\b.*", "", heading
    )
    heading = _DAY.sub(",", heading)
    for value in reversed(values_in(heading)):
        heading = f"{heading[: value.start]},{heading[value.stop :]}"
    for part in re.split(r"[:,()|—–]| - | (?:with|on|for|about|of) ", heading):
        words = [word for word in part.replace("`", "").split() if any(map(str.isalpha, word))]
        while words and _is_paperwork(words[0]):
            del words[0]
        while words and _is_paperwork(words[-1]):
            del words[-1]
        if len(words) <= _LONGEST_NAME and name_terms(" ".join(words)) - _VAGUE:
            return Concept.named(" ".join(words).strip(".?!"))
    return None


def recurring(
    texts: Sequence[str], title: str, least: int, shunned: frozenset[str]
) -> Concept | None:
    """The phrase that most of these sentences are about, if at least `least` have one."""
    support: Counter[frozenset[str]] = Counter()
    score: dict[frozenset[str], float] = {}
    spellings: dict[frozenset[str], list[str]] = {}
    for text in texts:
        worth: dict[frozenset[str], float] = {}
        for phrase, value in _phrases(text):
            terms = name_terms(phrase)
            worth[terms] = max(worth.get(terms, value), value)
            spellings.setdefault(terms, []).append(phrase)
        support.update(worth.keys())
        score |= {terms: score.get(terms, 0) + value for terms, value in worth.items()}
    titled = name_terms(title)
    ranked = {
        terms: value * (1.5 if terms <= titled else 1)
        for terms, value in score.items()
        if terms - shunned and support[terms] >= least and value >= 0.75 * least
    }
    best = max(ranked, key=lambda terms: ranked[terms], default=None)
    return Concept.named(max(spellings[best], key=lambda s: s.endswith("s"))) if best else None


def subject_concept(text: str) -> Concept | None:
    """The nouns that open a sentence, if a verb follows to show that they are its subject."""
    for run in _noun_runs(text)[:1]:
        following = text[run[-1].end() :]
        has_verb = _PREDICATE.match(following) or stem(f"{following} .".split()[0]) in _VERBS
        opens = text[: run[0].start()].lower() in ("", "the ", "a ", "an ", "our ", "each ", "all ")
        if opens and has_verb and len(run) < _LONGEST_NAME and not _is_paperwork(run[-1][0]):
            return Concept.named(text[run[0].start() : run[-1].end()])
    return None


def proper_name(text: str) -> Concept | None:
    """The first capitalised name that is not there only because it opens the sentence."""
    opening = re.match(r"([A-Z]\w+(?: [A-Z]\w+)?)(?:,| is| are| remains) .*(?:compet|rival)", text)
    dates = {value.written for value in values_in(text)}
    inner = re.findall(r"(?<=[\w,:] )[A-Z][a-z]\w+(?: [A-Z]\w+)?", text)
    names = [*([opening[1]] if opening else []), *(name for name in inner if name not in dates)]
    return next((Concept.named(name) for name in names if _is_nominal(name.split()[0])), None)


def _phrases(text: str) -> Iterator[tuple[str, float]]:
    """Each run of up to three nouns, worth more as the subject and less as someone who acts."""
    for number, run in enumerate(_noun_runs(text)):
        is_subject = number == 0 and len(text[: run[0].start()].split()) <= 2
        worth = 0.3 if _ACTOR.match(text, run[-1].end()) else 1.6 if is_subject else 0.8
        for start in range(len(run)):
            for stop in range(start + 1, min(start + 3, len(run)) + 1):
                phrase = text[run[start].start() : run[stop - 1].end()]
                yield phrase, worth * (1 + 0.25 * (stop - start - 1))


def _noun_runs(text: str) -> list[list[re.Match[str]]]:
    valued = {place for value in values_in(text) for place in range(value.start, value.stop)}
    runs: list[list[re.Match[str]]] = []
    for token in tokens(text):
        if token.start() not in valued and len(token[0]) <= 24 and _is_nominal(token[0]):
            if runs and text[runs[-1][-1].end() : token.start()] == " ":
                runs[-1].append(token)
            else:
                runs.append([token])
    return runs


def _is_nominal(word: str) -> bool:
    low = word.lower()
    if low in STOP_WORDS or len(low) < 2 or low[0].isdigit() or re.search(r"\w{3}(ed|ly)$", low):
        return False
    return stem(low) not in _VAGUE and (stem(low) not in _VERBS or low.endswith("ing"))


def _is_paperwork(word: str) -> bool:
    low = word.lower().strip(".?!*'’")
    return low in STOP_WORDS or stem(low) in _PAPERWORK or bool(re.match(r"(adr|rfc)-?\d", low))


def subject_terms(text: str) -> frozenset[str]:
    """The first nouns of a sentence, which say what it is about."""
    runs = _noun_runs(_LEAD_IN.sub("", text))
    return name_terms(" ".join(token[0] for token in runs[0])) if runs else frozenset()


def is_weak(term: str) -> bool:
    """A common verb or a vague word, which two sentences share by chance."""
    return (term in _VERBS or term in _VAGUE) and term != "launch"


def nouns_in(text: str) -> dict[str, str]:
    """The words that could name something, by their terms."""
    words = (token[0] for run in _noun_runs(text) for token in run)
    return {min(terms): word for word in words if (terms := name_terms(word))}
