"""A lesson into a rule: what a learning says about prevention, put where agents read it."""

from collections.abc import Sequence

from curator.core.artifacts.authoring import new_entry
from curator.core.artifacts.fleet import Fleet
from curator.core.artifacts.fleet.fold import Fold
from curator.core.artifacts.model import Artifact, EntryKind, Provenance
from curator.core.learnings.learning import Learning
from curator.core.learnings.topics import Topic
from curator.core.problems import BadInput


def preventions(learning: Learning) -> list[str]:
    """The sentences and bullets that could be rules."""
    passages = learning.about(Topic.PREVENTION)
    prose = (p.words for p in passages if p.kind in ("item", "paragraph", "field"))
    found = list(dict.fromkeys(words for words in prose if words and not words.endswith(":")))
    if not found:
        message = "says nothing about prevention; add such a section, or give the rule with --text"
        raise BadInput("no-prevention", message, learning.path)
    return found


def promotion(fleet: Fleet, learning: Learning, wordings: Sequence[str]) -> Fold:
    """Like any fold, it holds back a rule that the repository has in other words, or opposes."""
    sources = [Provenance(learning.path)]
    rules = tuple(new_entry(EntryKind.RULE, text=text, sources=sources) for text in wordings)
    return fleet.fold(Artifact(entries=rules), for_agents=True)


def promotion_summary(learning: Learning) -> str:
    return f"Promote the prevention of “{learning.title}” to a rule"
