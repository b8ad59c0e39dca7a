"""The subjects that nearly every product has, and that a sentence seldom calls by their name."""

import re

from curator.core.wiki.judging.concepts import Concept

_CUES = {
    "Offline use": r"offline|without (?:a )?(?:signal|connection|internet|network)|"
    r"(?:needs?|loses?|lost) (?:an? |the )?(?:internet|connection|signal)|must be online",
    "Data retention": r"retention|retain\w*|purged?|(?:kept|stored|deleted) (?:for|after)",
    "Security": r"sso|saml|2fa|mfa|two-factor|passwords?|encrypt\w+|soc ?2|gdpr|hipaa|pen ?tests?",
    "Billing": r"billing|billed|invoic\w+|payments?|payouts?|refunds?|chargebacks?|"
    r"(?:bank|direct) debit|failed charges?",
    "Onboarding": r"onboarding|import(?:s|ed|er|ing)?|migrations?|set-?up",
    "Support": r"support (?:hours|team|desk|line|is|will)|(?:phone|chat|email|our) support|"
    r"answer\w* (?:the )?(?:phones?|calls|tickets)|"
    r"help ?(?:desk|cent(?:er|re))|(?:first|reply|response) (?:reply|response|time|target|goal)",
    "Pricing": r"pric(?:e|es|ed|ing)|discounts?|trials?|free (?:plan|tier)|add-on|\d+% off",
    "Launch": r"launch\w*|go(?:es|ing)?[- ]live|general availability|(?-i:GA)|roll-?out|beta|pilot",
    "Reliability": r"uptime|downtime|outages?|latency|p9[59]|sla|backups?",
}
_PATTERNS = {title: re.compile(rf"(?i)\b(?:{cue})\b") for title, cue in _CUES.items()}
_RATE = re.compile(r"(?i)[$€£]\d[\d.,]*(?: ?/ ?\w| (?:a|per|each|monthly)\b)|(?:costs?|to) [$€£]\d")


def is_rate(text: str) -> bool:
    return bool(_RATE.search(text))


def staple_of(text: str) -> Concept | None:
    """The one that the sentence touches on first. A rate, such as "$9 a month", is a price."""
    if is_rate(text):
        return Concept.named("Pricing")
    found = [(m.start(), title) for title, cue in _PATTERNS.items() if (m := cue.search(text))]
    return Concept.named(min(found)[1]) if found else None
