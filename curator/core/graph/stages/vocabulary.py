"""Which words can name a subject, and how the team spells them."""

import re
from collections import Counter
from collections.abc import Iterable

from curator.core.graph.stages.phrases import WORD, Phrase, key_of
from curator.core.text.stop_words import STOP_WORDS

# Filing words: they say what kind of text something is, never what it is about.
_FILING = """problem solution symptom cause root prevention context guidance summary overview
    introduction background example note lesson learning learned reference related detail step
    issue error failure bug fix gap best practice pattern convention guide tip gotcha pitfall todo
    misc general other common shared util utility helper lib src core main base index readme doc
    logic runtime quality code developer experience development knowledge archived high medium low
    critical new old resolved verification result impact usage case workflow documentation"""
_FILING_PHRASES = """test failure, build error, ui bug, design pattern, architecture pattern,
    service object, tooling decision, testing framework, tooling, workflow reliability,
    code maintenance, assistant, cross cutting"""
# Any program has these, so alone they name nothing. A person's tag is taken at its word.
_EVERYDAY = """action add answer app application argument call change check choice class command
    config content count current data default description element end entry field file find first
    folder form format function get group handle handler id info init input item key kind label
    last level line list load make manager match method mode model module name need node number
    object open option order output package page param parameter part path person place point
    process project question read reason record repository request response return row rule run
    section service set show side size source start state status string support system table term
    test text thing time title tool type unit update user value version view way word work write
    tab screen panel button header heading block"""
_PLAIN = frozenset(key for word in _FILING.split() for key in key_of(word))
_PLAIN_PHRASES = frozenset(key_of(phrase) for phrase in _FILING_PHRASES.split(","))
_COMMON = _PLAIN | {key for word in _EVERYDAY.split() for key in key_of(word)}

_NOUN_PHRASE = re.compile(
    r"\b(?:the|an?|each|every|its|this|one|no|any|their|our|of|per)\s+((?:[a-z]+[ \n-]?){1,4})"
)
_MID_SENTENCE = re.compile(r"(?<=[a-z,] )[^\W_]+(?![\w/(]|\.\w)")
_NAME_OF_TWO = re.compile(r"(?<=[a-z,] )[A-Z]\w+ [A-Z]\w+")
_CODE_OR_LINK = re.compile(r"`[^`\n]*`|\]\([^)\n]*\)|\*\*[^*\n]*\*\*")
_SAMPLE = 3000
_HABIT = 3


def is_filing(key: Phrase) -> bool:
    is_category = key[-1:] == key_of("issues")
    return key in _PLAIN_PHRASES or is_category or all(word in _PLAIN for word in key)


def is_everyday(key: Phrase) -> bool:
    return all(word in _COMMON for word in key)


class Usage:
    """How words are used in a repository's own sentences; this stands in for a dictionary."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._spellings: Counter[str] = Counter()
        self._noun_phrases: Counter[str] = Counter()
        for text in texts:
            sample = _CODE_OR_LINK.sub("`", text[:_SAMPLE])
            self._spellings.update(_MID_SENTENCE.findall(sample))
            self._spellings.update(_NAME_OF_TWO.findall(sample))
            self._noun_phrases.update(_NOUN_PHRASE.findall(sample.lower()))
        self._nouns: Counter[Phrase] = Counter()
        for phrase, count in self._noun_phrases.items():
            words = WORD.findall(phrase)
            stop = next((at for at, word in enumerate(words) if word in STOP_WORDS), len(words))
            for start in range(stop):
                self._nouns[tuple(words[start:stop])] += count
        self._usual: dict[str, str] = {}
        self._uses: Counter[str] = Counter()
        for spelling, count in sorted(self._spellings.items(), key=lambda s: (-s[1], s[0])):
            if count >= _HABIT or not spelling.istitle():
                self._usual.setdefault(spelling.lower(), spelling)
            self._uses[spelling.lower()] += count

    def is_noun(self, phrase: str) -> bool:
        """Whether it is a name, or often ends a noun phrase: "the retry budget is…"."""
        words = tuple(phrase.split())
        if all(not self._usual.get(word, word).islower() for word in words):
            return True
        singular = (*words[:-1], words[-1].removesuffix("s"))
        ends = self._nouns[words] + (self._nouns[singular] if singular != words else 0)
        if words[-1].endswith(("ed", "ly")):
            return False
        return ends >= 2 and (len(words) > 1 or ends >= self._uses[phrase] / 4)

    def spelled(self, phrase: str) -> str:
        """As a title, with the capitals that sentences give it: `github api` is `GitHub API`."""
        name = self._usual.get(phrase) or WORD.sub(lambda w: self._usual.get(w[0], w[0]), phrase)
        return name[0].upper() + name[1:] if name.split()[0].islower() else name
