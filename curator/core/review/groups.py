"""What a person is asked, and what their answers improve, in words for a screen."""

from collections.abc import Mapping
from enum import Enum, StrEnum

from curator.core.text.display import counted


class Group(StrEnum):
    """The Inbox lists its questions under these headings, whatever their kinds."""

    DRAFTS = "New drafts"
    MEMORY = "Private memory"
    BRANCH = "Added on this branch"
    CONTRADICTIONS = "Contradictions"
    OUT_OF_DATE = "Out of date"
    DUPLICATES = "Duplicates"
    STANDARDS = "Fleet standards"
    SHORTER = "Shorter instructions"
    NOT_LOADED = "Not loaded by agents"
    BROKEN = "Broken files"
    NOTES = "Notes for the wiki"
    PAGES = "Wiki pages"
    NEW_PAGES = "Suggested pages"
    GRAPH = "Graph topics"
    OTHER = "Other questions"


class Gain(Enum):
    """Each is a thing that is counted, and what was done to it."""

    ADDED = "lesson", "recorded"
    DUPLICATES = "duplicate", "removed"
    SUPERSEDED = "learning", "superseded"
    REPEATS = "repeated statement", "removed"
    STANDARDS = "shared rule", "confirmed"
    CONTRADICTIONS = "contradiction", "settled"
    REFERENCES = "reference", "fixed"
    HEADERS = "front matter block", "repaired"
    TOKENS = "token", "saved on each agent task"


def gains_in_words(gains: Mapping[Gain, int]) -> list[str]:
    counts = ((gains.get(gain, 0), *gain.value) for gain in Gain)
    return [f"{counted(count, noun)} {done}" for count, noun, done in counts if count > 0]
