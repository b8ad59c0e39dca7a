"""The numbers and dates in a sentence, in a form that compares: "two hours" is "120 minutes"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from curator.core.text.terms import term_set

MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: float(n) for n, word in enumerate(_SMALL.split())}
_NUMBERS |= {word: 20.0 + 10 * n for n, word in enumerate(_TENS.split())}
_NUMBERS |= {"once": 1, "twice": 2, "a": 1, "an": 1, "a dozen": 12, "a single": 1}
_SCALES = {"k": 1e3, "thousand": 1e3, "hundred": 1e2, "m": 1e6, "million": 1e6, "bn": 1e9}
_UNITS: dict[str, dict[str, float]] = {
    "duration": {
        "ms": 1e-3,
        "millisecond": 1e-3,
        "s": 1,
        "sec": 1,
        "second": 1,
        "min": 60,
        "minute": 60,
        "h": 3600,
        "hr": 3600,
        "hour": 3600,
        "day": 86_400,
        "week": 604_800,
        "month": 2_592_000,
        "quarter": 7_776_000,
        "year": 31_104_000,
    },
    "size": {"kb": 1e3, "mb": 1e6, "gb": 1e9, "tb": 1e12},
    "factor": {"x": 1},
    "share": {"%": 1, "percent": 1, "per cent": 1},
    "price": {
        "dollar": 1,
        "euro": 1,
        "pound": 1,
        "usd": 1,
        "eur": 1,
        "gbp": 1,
        "€": 1,
        "cent": 0.01,
        "p": 0.01,
        "pence": 0.01,
        "buck": 1,
    },
}
_UNIT_OF = {unit: (kind, by) for kind, units in _UNITS.items() for unit, by in units.items()}
_PERIODS = {"hourly": "hour", "daily": "day", "nightly": "day", "weekly": "week", "night": "day"}
_PERIODS |= {"monthly": "month", "yearly": "year", "annually": "year", "quarterly": "quarter"}
_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_IDIOMS = {
    "an hour and a half": "90 minutes",
    "half an hour": "30 minutes",
    "a fortnight|fortnightly|every other week": "14 days",
    "(?:the )?next[- ](?:working |business )?day": "1 day",
    r"an? (?:full |whole )?(hour|day|week|month)['’]s": r"1 \1",
    r"a (?:full|whole) (hour|day|week|month|year)": r"1 \1",
}
_EXACT = re.compile(r"[$€£¥]|\.\d+")


def _either(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_MONTH = "(?-i:" + "|".join(f"{m[:3].title()}(?:t|{m[3:]})?" for m in MONTHS) + ")"
_MONTH = f"(?:{_MONTH}|{_either([m for m in MONTHS if m != 'may'])})"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_TIME_UNIT = "second|minute|hour|day|week|month|year"
_VALUE = (
    r"(?i)(?<![a-z0-9_.])(?:"
    rf"(?P<date>\d{{4}}-\d\d-\d\d|(?:{_DAY} (?:of )?{_MONTH}|{_MONTH}(?:\.? {_DAY}(?!\d))?"
    r"|[qh][1-4])(?:,? 20\d\d)?|the \d\d?(?:st|nd|rd|th))"
    rf"|(?P<weekday>{_either(_WEEKDAYS)})s?"
    r"|(?P<clock>\d\d?(?::\d\d)? ?[ap]m|\d\d?:\d\d|noon|midnight)"
    r"|(?P<version>v\d+(?:\.\d+)*|\d+(?:\.\d+){2,})"
    rf"|(?P<period>hourly|daily|nightly|weekly|monthly|quarterly|yearly|annually"
    rf"|(?:every|once an?) (?:{_TIME_UNIT}|night))"
    r"|(?P<instant>immediately|instantly|straight away|right away|real[- ]time)"
    r"|(?P<whole>entirely|in full)"
    r"|(?P<unlimited>unlimited|indefinitely|forever)"
    r"|(?P<currency>[$€£¥]|(?:usd|eur|gbp) )?"
    r"(?P<number>\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d{1,15}(?:\.\d+)?"
    rf"|(?:{_either(_TENS.split())})[- ](?:{_either(_SMALL.split()[1:10])})"
    rf"|{_either([word for word in _NUMBERS if word not in ('a', 'an')])}"
    rf"|(?:(?<=for )|(?<=after )|(?<=within )|(?<=to )|(?<=lasts )|(?<=takes ))"
    rf"an?(?= (?:{_TIME_UNIT})))"
    rf"(?: ?(?P<scale>{_either(_SCALES)})(?![a-z]))?"
    rf"(?:(?:[ -]|(?<=\d))(?:(?:business|working|calendar) )?(?P<unit>{_either(_UNIT_OF)})s?)?"
    r")(?![a-z0-9])"
)
"""Slow to compile and not always needed, so left to `re`'s own cache."""
_IDENTIFIER = re.compile(
    r"(?<![\w&])#\d+\b|^v\d[\d.]*\b|^[A-Z]{2,}[ -]?\d[\d.]*\b"
    r"|\b(?i:rfc|pep|adr|cve|issue|pr|ticket|proposal)[ -]#?\d[\d-]*\b"
)
"""A number that names a document, or that opens the sentence as its subject: "JDK 21 is out"."""


@dataclass(frozen=True)
class Value:
    """`amount` is a number, or for a date its parts: `{"may", "d19"}`."""

    kind: str
    amount: float | frozenset[str]
    written: str = field(compare=False)
    start: int = field(compare=False)

    @property
    def stop(self) -> int:
        return self.start + len(self.written)

    def agrees(self, other: "Value") -> bool:
        if isinstance(self.amount, frozenset) and isinstance(other.amount, frozenset):
            return self.amount <= other.amount or other.amount <= self.amount
        return self == other

    def equals(self, other: "Value") -> bool:
        """Stricter than `agrees`: "May" is not "5 May", $5 not €5, and Python 3.1 not 3.10."""
        is_exact = self.kind in ("price", "count")
        ours, theirs = (_EXACT.findall(value.written) for value in (self, other))
        return self == other and (ours == theirs or not is_exact)


def identifiers_in(text: str) -> dict[range, str]:
    """Where each stands, and its name in one spelling: "ADR-0007" is "ADR 7"."""
    return {
        range(*found.span()): re.sub(r"(?<=[A-Z])[ #-]*0*(?=\d)", " ", found[0].upper(), count=1)
        for found in _IDENTIFIER.finditer(text)
    }


def values_in(text: str) -> list[Value]:
    return list(filter(None, map(_value, re.finditer(_VALUE, text))))


def with_digits(text: str) -> str:
    """`text` with the spans that idiom gives in words, such as "half an hour", as numbers."""
    for idiom, span in _IDIOMS.items():
        text = re.sub(rf"(?i)\b(?:{idiom})\b", span, text)
    return text


def _value(match: re.Match[str]) -> Value | None:
    written, start = match[0], match.start()
    low = written.lower()
    if match["date"]:
        return Value("date", _date_parts(low), written, start)
    if match["period"]:
        unit = low.split()[-1]
        return Value("duration", _UNITS["duration"][_PERIODS.get(unit, unit)], written, start)
    if match["instant"] or match["whole"]:
        return Value(*(("share", 100) if match["whole"] else ("duration", 0)), written, start)
    if match["clock"]:
        return Value("clock", _hour(low), written, start)
    for kind in ("weekday", "version", "unlimited"):
        if match[kind]:
            name = "any" if kind == "unlimited" else kind
            return Value(name, frozenset([match[kind].lower().lstrip("v")]), written, start)
    amount = _number(match["number"].lower()) * _SCALES.get((match["scale"] or "").lower(), 1)
    if match["currency"] or match["unit"]:
        kind, by = ("price", 1) if match["currency"] else _UNIT_OF[match["unit"].lower()]
        return Value(kind, round(amount * by, 6), written, start)
    if re.fullmatch(r"20[1-4]\d", low):
        return Value("year", amount, written, start)
    following = re.match(r"(?:[ -][^\W\d]+){0,3}", match.string[match.end() :])
    nouns = term_set(
        re.split(r" (?:per|an?|in|to|for|of|and|on|at|is|are) ", f"{following and following[0]} ")[
            0
        ]
    )
    is_idiom = low in ("one", "once") and not nouns
    return None if is_idiom else Value("count", amount, written, start)


def _number(written: str) -> float:
    if written[0].isdigit():
        return float(written.replace(",", ""))
    return _NUMBERS.get(written) or sum(_NUMBERS.get(word, 0) for word in re.split("[- ]", written))


def _hour(written: str) -> float:
    hour, minute = [*map(int, re.findall(r"\d+", written)), 0, 0][:2]
    if written.endswith(("am", "pm", "noon")):
        hour = hour % 12 + (0 if written.endswith("am") else 12)
    return hour + minute / 60


def _date_parts(written: str) -> frozenset[str]:
    if iso := re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)", written):
        written = f"{iso[3]} {MONTHS[(int(iso[2]) - 1) % 12]} {iso[1]}"
    parts = set(re.findall(r"[qh][1-4]|\d{4}", written))
    parts |= {f"d{int(day)}" for day in re.findall(r"(?<![\dqh])\d\d?(?!\d)", written)}
    for number, month in enumerate(MONTHS):
        if month[:3] in written:
            parts |= {month, f"q{number // 3 + 1}"}
    return frozenset(parts)
