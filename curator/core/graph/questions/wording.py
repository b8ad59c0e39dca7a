"""Whether a quotation can be read away from its page, and what it then does for a subject.

There is no tagger here, only the marks that English leaves. They err towards leaving a passage out.
"""

import re
from enum import IntEnum
from functools import lru_cache

from curator.core.text.stop_words import STOP_WORDS
from curator.core.text.words import stem


class Use(IntEnum):
    """
    EXPLAINS: says what the subject is or does.
    APPLIES: a rule with its reason, or a fact about some part of the subject.
    MENTIONS: needs its page, or is off the point.
    """

    MENTIONS = 0
    APPLIES = 1
    EXPLAINS = 2


_CODE = re.compile(r"`[^`]*`")
_LEANS = re.compile(
    r"(?i)^\W*(that|it|its|they|their|then|also|but|and|so|neither|either"
    r"|instead|there|otherwise|however|finally|first|second|third|once|after|if not|if so)\b"
    r"|\b(above|below|previously|earlier|no longer|now|still|already|again|here|both)\b"
    r"|\bthe (old|new|same|other|first|second|former|latter|original|previous|following|current"
    r"|real|actual|final|change|patch)\b"
    r"|\bthe (\S+ ){0,2}(fix|bug|issue|problem|failure|regression|solution)\b"
    r"|\b(this|these|those)\b"
    r"|#\d|\b(step|phase|round|option|bug|case) [\dA-D]\b|\b(I|we|our)\b|\b20\d\d-\d\d|[|✅❌→]"
)
_POINTS_AWAY = re.compile(r"\b(above|below|following)\b|#\d|(\.\.\.|…)$")
_PAST = re.compile(
    r"(?i)\b(was|were|had|did|could|would|became|began|broke|came|took|ran|went|gave|saw|said|fell"
    r"|threw|grew|wrote|knew|chose)(n.t)?\b"
)
_PARTICIPLE = re.compile(
    r"(?i)(?:(?<!\S)(\S+) )?(?:\b(?:not|never|only|also|always|\w+ly) )?"
    r"(?<![\w-])(\w{2,}[^e\W]ed|kept|made|left|lost|found|held|built|sent|meant|caught)\b(?!-)"
)
_BEFORE_A_PARTICIPLE = STOP_WORDS - {"it", "they", "that", "which", "who", "then"} | {
    *("stay", "stays", "get", "gets", "keep", "keeps", "use", "prefer", "treat", "one", "every")
}
_ARTICLE = r"(?:the|an?|each|every) "
_WORD = r"(?!(?:an?|the|and|or|of|to|in|on|for|with|from|by|as|at|that|which|is|are) )[\w'’./-]+"
_ADVERB = r"(?:(?:only|never|always|also|first|often|sometimes|\w+ly) )?"
_AFTER_A_NOUN = "(?:and|or|of|for|like|that|which|are|have|do|can|cannot|must|should|may|will)"
_VERB_OF_MANY = r"(?!and|or|of|that|in|on|for|with|from)[a-z]+(?<!ing)(?<!ed) (?:the|an?|only|no) "
_VERB = (
    r"(?:is|are|has|have|can|cannot|must|should|may|does|do|will"
    r"|(?!(?:as|its|plus|versus|across|unless|always|sometimes)\b)[a-z]+[^su'’\W]s|[a-z]+sses)"
)
_GENERAL = re.compile(rf"(?:An?|Each|Every) (?:[\w-]+ ){{1,3}}{_VERB} (?!{_AFTER_A_NOUN} |as )")
_IT = "ǂ"
"""Stands for the subject, so that these patterns serve for any. It counts as a letter."""
_HEAD = rf"(?:{_ARTICLE}(?:{_WORD} )?|\w+['’]s )?{_IT}s?"
_SAYS = rf" {_ADVERB}(?-i:{_VERB}) (?!{_AFTER_A_NOUN} )|(?<=s) {_ADVERB}{_VERB_OF_MANY}"
_ABOUT_IT = re.compile(rf"(?i){_HEAD}(?:{_SAYS})|(?:{_ARTICLE})?{_IT}s?: ")
_ABOUT_A_PART = re.compile(rf"(?i){_HEAD}(?:['’]s)?(?: {_WORD}){{0,2}}(?:{_SAYS}|: )")
_CONDITION = re.compile(r"(?i)(if|when|whenever|before|for|in|any|every) [^,]+, ")
_ORDER = re.compile(
    r"(?i)(always|never|do not|don.t|avoid|prefer|keep|treat|use|require|give|make sure)\b"
)
_REASON = re.compile(
    r"(?i)\b(because|since|so|otherwise|instead|rather than|unless|when|if|whenever|before)\b"
    r"|, not |[;—]|[.!] \S"
)
_SHORTEST, _BRIEFLY = 7, 2


def stands_alone(sentence: str) -> bool:
    """A whole sentence that points at nothing around it, and tells no story."""
    is_whole = sentence.rstrip('*_"”)').endswith((".", "!")) and not sentence[0].islower()
    return is_whole and not _LEANS.search(_CODE.sub("X", sentence)) and _is_timeless(sentence)


def follows_on(sentence: str) -> bool:
    """Whether it needs no more than the sentences before it."""
    return _is_timeless(sentence) and not _POINTS_AWAY.search(sentence)


def _is_timeless(sentence: str) -> bool:
    plain = _CODE.sub("X", sentence).replace("*", "")
    leads = (match[1] for match in _PARTICIPLE.finditer(plain) if match[1])
    is_past = any(lead.lower() not in _BEFORE_A_PARTICIPLE and lead[-1] != "," for lead in leads)
    return not is_past and not _PAST.search(plain)


def use_of(first: str, whole: str, subject: str, source: str) -> Use:
    """For a passage that stands alone. `first` is its first sentence, `source` its file's title."""
    if first.startswith("The ") and len(source.split()) > len(subject.split()) + _BRIEFLY:
        return Use.MENTIONS  # "the test" is that page's own, unless the page is about no more
    name = _name(subject)
    plain = _CODE.sub(lambda code: code[0][1:-1] if name.fullmatch(code[0][1:-1]) else "X", first)
    plain = name.sub(lambda it: _IT + ("s" if it[0].endswith("s") else ""), plain.replace("*", ""))
    if len(_CODE.sub("", whole).split()) < _SHORTEST or _IT not in plain:
        return Use.MENTIONS
    if _CONDITION.match(plain) or _ORDER.match(plain):
        return Use.APPLIES if _REASON.search(whole) else Use.MENTIONS
    if _ABOUT_IT.match(plain):
        return Use.EXPLAINS
    return Use.APPLIES if _ABOUT_A_PART.match(plain) or _GENERAL.match(plain) else Use.MENTIONS


def names(text: str, subject: str) -> bool:
    return bool(_name(subject).search(text))


@lru_cache(maxsize=256)
def _name(subject: str) -> re.Pattern[str]:
    forms = "[ -]".join(map(_forms, subject.lower().split()))
    return re.compile(rf"(?i)(?<![\w/.-]){forms}(?![\w/]|\.\w)")


def _forms(word: str) -> str:
    root = stem(word)
    if len(root) < 4:
        return f"{re.escape(word)}s?"
    return rf"(?:{re.escape(word)}|{re.escape(root.removesuffix('i'))}(?:[ey]|i?e?s|ing|ent|ion)?)"
