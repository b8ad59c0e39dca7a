"""The headings and lead-ins that change what a rule means, and so must travel with it."""

import re
from functools import lru_cache

from curator.core.artifacts.native.directives import instructs, plain_words
from curator.core.markdown.inline import ends_in_colon, introduces
from curator.core.markdown.statements import Statement
from curator.core.text.display import one_line

_FORBIDS = re.compile(
    r"(?i)(?:(?:things|what|patterns|practices) (?:to avoid|not to do|to never do)"
    r"|(?:\w+ ){0,3}(?:never|(?:do|must|should|shall) not|don'?ts?|avoid)"
    r"(?: do| use)?(?: this| these| (?:any of )?the following)?"
    r"|(?:forbidden|prohibited|banned|disallowed|not allowed|anti-?patterns?)(?: \w+){0,3})\W*"
)
_QUALIFIES = re.compile(
    r"(?i)(?:(?:\w+ ){0,4}(?:always|must|should|shall|prefer)(?: do)?|do"
    r"|ask(?: \w+){0,2} (?:first|before)(?: \w+)?|(?:requires?|needs?) (?:\w+ )?approval)\W*"
)
_CONDITION = re.compile(
    r"(?i)(?:when|whenever|if|before|after|unless|only (?:if|when))\b[^.]{3,80}"
)
_PROHIBITION = r"(?:(?:must )?never|(?:do|must|should) not|don't|avoid|no|prohibited|forbidden)\b"
_LABEL = r"[^:.]{1,48}(?::| [-–—]) "
_PROHIBITS = re.compile(rf"(?i)(?:{_LABEL})?{_PROHIBITION}")
_MISTAKES = re.compile(
    r"(?i)\b(?:mistakes?|pitfalls?|anti-?patterns?|not to do|to avoid\W*$)\b"
    rf"|\b{_PROHIBITION}[^.,:;]*\b(?:these|the following)\b[^.]*:$"
)
_BAD_EXAMPLE = re.compile(r"(?i)\b(?:bad|wrong|incorrect)\b|[❌🚫]")
_PATH = " › "


def lead_in_of(statement: Statement) -> str:
    """The line that this statement cannot be understood without, if there is one.

    Below a heading such as "Common mistakes" that is the whole path from there down, since a
    step on the way, such as "Instead:", may turn the meaning round again.
    """
    nearest = nearest_lead_in(statement)
    if makes_rules(nearest):
        return nearest
    context, words = statement.context, plain_words(statement.text)
    for depth, line in enumerate(context):
        # A prohibition among mistakes means the same alone. As a bad example, it does not.
        if warns(line) and (_is_bad_example(line) or not _PROHIBITS.match(words)):
            return _PATH.join(map(one_line, context[depth:]))
    return nearest


def nearest_lead_in(statement: Statement) -> str:
    """The line right above a bullet, if that forbids, demands or sets a condition."""
    if statement.kind != "item":
        return ""
    above = statement.parent.text if statement.parent else statement.lead_in
    if above:
        return above if qualifies(above) and "\n" not in above else ""
    return statement.section.title if makes_rules(statement.section.title) else ""


def is_lead_in(line: str) -> bool:
    """Whether this line changes the meaning of the bullets below it."""
    return qualifies(line) or warns(line.partition(_PATH)[0])


def as_sentence(rule: str) -> str:
    """A rule with its lead-in worked into it, for comparing with others."""
    first, _, rest = rule.partition("\n")
    if not (rest and is_lead_in(first)):
        return rule
    # Among mistakes, "Inline styles: use classes" names the mistake and then gives advice.
    is_advice = not makes_rules(first) and re.match(_LABEL, plain_words(rest))
    return f"never {rest}" if forbids(first) and not is_advice else f"{rest} ({first})"


def with_lead_in_merged(rule: str) -> str:
    """Gives "Never push to main" for "Push to main" below "Never:". Others stay as they are."""
    first, _, rest = rule.partition("\n")
    opening = re.fullmatch(r"(?i)(never|always)(?: do)?\W*", plain_words(first))
    if not (opening and re.match(r"[A-Z][a-z]+ ", rest) and instructs(rest)) or ends_in_colon(rest):
        return rule
    return f"{opening[1].capitalize()} {rest[0].lower()}{rest[1:]}"


def forbids(lead_in: str) -> bool:
    """Whether the bullets right below it are things not to do. Pitfalls are as often advice."""
    nearest = lead_in.rpartition(_PATH)[2]
    return warns(nearest) and "pitfall" not in nearest.lower()


def qualifies(line: str) -> bool:
    return makes_rules(line) or (introduces(line) and bool(_CONDITION.fullmatch(plain_words(line))))


@lru_cache(maxsize=256)
def makes_rules(line: str) -> bool:
    """Whether any bullet below it is a rule, even one that is only a name."""
    words = plain_words(line)
    return "\n" not in line and bool(_FORBIDS.fullmatch(words) or _QUALIFIES.fullmatch(words))


@lru_cache(maxsize=256)  # every bullet asks about the lines above it
def warns(line: str) -> bool:
    """Whether it announces mistakes, bad examples or what is forbidden."""
    words = plain_words(line)
    is_label = ends_in_colon(line) or (len(words.split()) <= 8 and not words.endswith("."))
    names_faults = _FORBIDS.fullmatch(words) or (is_label and _MISTAKES.search(words))
    return bool(names_faults) or _is_bad_example(line)


def _is_bad_example(line: str) -> bool:
    is_label = len(line.split()) <= 5 and not line.endswith(".")
    return is_label and _BAD_EXAMPLE.search(line) is not None and "`" not in line
