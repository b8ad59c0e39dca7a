"""Telling a rule, which says how to work, from a description, a listing or a link."""

import re
from functools import lru_cache

from curator.core.markdown.links import plain_text

_VERBS = """accept add address adhere aim alias align allow analyze annotate answer apply ask assert
    assign assume attach avoid await base batch be begin break bump cache call capture catch
    centralize check choose cite clarify clean close co-locate colocate combine comment commit
    communicate compare complete configure confirm consider consult convert copy cover create
    declare decouple default defer define delegate delete demonstrate deprecate derive describe
    design destructure disable do document drop edit embrace emit enable encapsulate encode end
    enforce ensure escape exclude explain export expose extend extract fail favor favour finish fix
    flag focus follow format generate give group guard handle hide highlight identify ignore
    implement import include indent inject inline inspect introduce investigate isolate justify keep
    label lead leave let leverage limit link lint list lock log look maintain make mark match
    measure mention merge minimise minimize mirror mock modify move name narrow note offer omit open
    optimize order organise organize pass pin place plan post prefer prefix prepare present preserve
    preview prioritise prioritize profile propagate propose protect provide push put quote raise
    reach read rebase record reduce refactor reference regenerate register reject rely remember
    remove rename replace reply report reproduce request require reserve resolve respect respond
    restrict retry return reuse review rewrite run sanitize save say scope search send separate set
    share show sign simplify skip sort specify split squash stage start state stay stick stop store
    strive structure submit suggest summarize supply surface switch tag take target tell test think
    throw track treat trust try understand update use utilize validate verify wait warn watch work
    wrap write"""
VERBS = frozenset(_VERBS.split())

_CODE = re.compile(r"`+[^`]*`+")
_LABEL = re.compile(r"[^:.!?]{1,48}?(?::\s|\s[-–—]\s)")
_CLAUSE_START = re.compile(r"[.;!:]\s+|\s[-–—]+\s|—")
_CONDITION = re.compile(r"(?i)(?:if|when|whenever|before|after|for|in|on|to|unless|once|where)\b")
_OBLIGATION = re.compile(
    r"(?i)\b(?:must|should|shall|never|always|do not|don't|forbidden|prohibited|mandatory|avoid"
    r"|prefer|preferred|not allowed|(?:is|are) (?:required|banned|discouraged|encouraged)"
    r"|needs? to|ha(?:ve|s) to|make sure)\b"
)
_CONVENTION = re.compile(
    r"(?i)(?:[(,—] ?not |\binstead of\b|\brather than\b|\bonly\)?\.?$|\bonly [(—]|\bco-?located\b"
    r"|^(?:all|every|each|new) .*\b(?:requires?|needs?|go|goes|uses?|follows?|gets?)\b"
    r"|\b(?:camel|pascal|snake|kebab|lower|upper)[-_ ]?case\b|\b(?:maximum|max|at most|at least)\b"
    r"|^\w+ \w+ required\b|^we (?:use|name|keep|follow|write|put)\b"
    r"|^only \w+|\bmirrors?\b|\bgo(?:es)? in\b)"
)
WORD_FOR_RULES = re.compile(
    r"(?i)\b(?:rules?|conventions?|guidelines?|style|standards?|practices?|principles?"
    r"|requirements|constraints|polic(?:y|ies)|philosophy|quality|boundaries|etiquette)\b"
)
_RULES_HEADING = re.compile(
    rf"{WORD_FOR_RULES.pattern}|\b(?:naming|formatting|required (?:structure|format))\b"
)
_FACTS_HEADING = re.compile(
    r"(?i)\b(?:overview|architecture|structure|layout|stack|features|components|commands|flow"
    r"|variables|resources|references|links|dependencies|about|troubleshooting|contents)\b"
)
_POINTER = re.compile(r"(?i)(?:see|refer to|this (?:file|document|guide|is)|you are|note that)\b")
_INTRODUCTION = re.compile(r"(?i)this (?:repo|repository|project) (?:is|contains|provides|hosts)\b")
_LISTING = re.compile(r"\W*(?:CODE|\S*[/_]\S*|\S+\.\w{1,5})(?:,? CODE)*\s*(?:[-–—:→(=#]|$)")
_THING = re.compile(r"(?i)\b(?:package|library|module|version|url|repository)\W*$")
_DEMAND = re.compile(r"(?i)\b(?:always|must|required)\b")
_ADVICE = re.compile(r"\s[-–—] use \S")
_NAME = re.compile(r"[A-Z]\S*(?: [A-Z\d≥]\S*){0,3}")
_ADVERB = re.compile(r"(?:please|then|also|first|just|\w{3,}ly) ")


@lru_cache(maxsize=256)  # each test of a statement starts from this
def plain_words(text: str) -> str:
    """One line, without emphasis, link targets or leading symbols; code spans become CODE."""
    bare = _CODE.sub("CODE", plain_text(text[:2000])).replace("’", "'")
    return re.sub(r"^[^\w/.]+", "", " ".join(re.sub(r"\*+|\b_+|_+\b", "", bare).split()))


def is_rule(text: str, context: str, is_bullet: bool) -> bool:
    """`context` is the heading above, with the line that introduces the list."""
    words = plain_words(text)
    if len(words.split()) < 2 or _POINTER.match(words) or text[0] in "<|@" or words.endswith("?"):
        return False
    if _OBLIGATION.search(words):
        return True
    if _INTRODUCTION.match(words):
        return False
    among_rules = _RULES_HEADING.search(context) is not None
    among_facts = _FACTS_HEADING.search(context) is not None and not among_rules
    label = _LABEL.match(words)
    body = words[label.end() :] if label else words
    if _LISTING.match(words):
        advises = not among_facts and _ADVICE.search(words)
        return bool(advises or (among_rules and _CONVENTION.search(words)))
    if re.search(r"[(,] ?not CODE", body) or (label and _is_whole_order(label[0])):
        return True
    if re.fullmatch(r"(?:CODE\W*(?:or |and )?)+(?:\(.*\))?", body):  # a command with its name
        names_a_thing = label is not None and _THING.search(label[0]) is not None
        return is_bullet and not names_a_thing and (among_rules or bool(_DEMAND.search(context)))
    if _orders(body.removeprefix("Only ")) or (
        label and _orders(label[0]) and len(label[0].split()) > 2
    ):
        return not among_facts or len(body.split()) > 4 or body.lower().startswith("use ")
    if re.match(r"(?i)no \S", body) or _CONVENTION.search(body):
        return not among_facts
    if any(map(_orders, _CLAUSE_START.split(body)[1:])):
        return not among_facts and len(body) < 400
    is_fact = label is not None and _NAME.fullmatch(body) is not None
    return among_rules and is_bullet and len(words.split()) > 2 and not is_fact


def instructs(text: str) -> bool:
    """Whether it gives an order by its own words, wherever it stands."""
    words = plain_words(text).replace(" to avoid ", " ")
    return bool(_OBLIGATION.search(words)) or any(map(_orders, _CLAUSE_START.split(words)))


def is_pointer(text: str) -> bool:
    return _POINTER.match(plain_words(text)) is not None


def is_an_order(text: str) -> bool:
    """Unlike a note on one file or variable, which opens with its name and holds only there."""
    return instructs(text) and not text.startswith("`")


def _is_whole_order(label: str) -> bool:
    """A short label names the command after it; a longer order only has it as an example."""
    is_order = len(label.split()) > 5 and _orders(label.removeprefix("Only "))
    return is_order or (len(label.split()) > 3 and bool(_CONVENTION.search(label)))


def _orders(clause: str) -> bool:
    """Whether it is in the imperative, perhaps after a condition."""
    if _CONDITION.match(clause):
        return any(map(_starts_with_verb, clause.split(", ")[1:3]))
    return _starts_with_verb(clause)


def _starts_with_verb(clause: str) -> bool:
    lower = clause.lower()
    adverb = _ADVERB.match(lower)
    words = (lower[adverb.end() :] if adverb and adverb[0][:-1] not in VERBS else lower).split()
    is_noun = any(word in ("is", "are", "has", "was") for word in words[1:3])
    return len(words) > 1 and words[0].removeprefix("re-") in VERBS and not is_noun
