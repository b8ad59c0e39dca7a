"""What the weights are fitted to: each choice that a set of notes poses, with its right answers."""

import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from curator.core import Desk
from curator.core.wiki import layout
from curator.core.wiki.filing.titles import heading_concept
from curator.core.wiki.judging.judge import Judge
from curator.core.wiki.language.wording import wording
from curator.core.wiki.notes import small_talk
from curator.core.wiki.notes.note import Note
from curator.core.wiki.pages.base import Base
from curator.core.wiki.pages.page import Descriptor, Page
from curator.core.wiki.runs.writing import revised
from tests.benchmarks.wiki_logit import Choice, Packed
from tests.benchmarks.wiki_sets import plain

TODAY = "2026-01-01"
MOST_CLAIMS = 250


def examples_of(notes):
    """By the tables that they are for. The wiki grows in memory, with every suggestion taken."""
    found, topics = defaultdict(list), defaultdict(Counter)
    with tempfile.TemporaryDirectory() as empty:
        base = Base(Desk.open(Path(empty)).workspace.tree, "wiki")
        for name, data in notes.notes.items():
            if len(found["changes", "restates"]) > MOST_CLAIMS:
                break
            note = Note.decode(data, name)
            judge = Judge(base, note)
            labelled = [notes.labels_of(name, claim.said) for claim in judge.claims]
            for tables, choice in _choices(notes, note, judge, labelled, topics):
                found[tables].append(choice)
            for judgment, labels in zip(judge.judgments, labelled, strict=True):
                topics[judgment.home.path].update(
                    label.topic for label in labels[:1] if label.topic
                )
            source = Descriptor(
                "",
                note.title,
                note.source_type,
                note.date or TODAY,
                note.input_hash,
                "",
                bool(note.date),
            )
            rulings = [(judgment, judgment.suggested) for judgment in judge.judgments]
            base = revised(base, TODAY, [(source, rulings)]).base
    return {tables: Packed(found[tables]) for tables in sorted(found, reverse=True)}


def _choices(notes, note, judge, labelled, topics):
    names = _authors_names(note, judge.claims, labelled)
    homes, idle_signs = judge.homes, list(small_talk.signs(judge.claims))
    for number, (claim, labels) in enumerate(zip(judge.claims, labelled, strict=True)):
        bearing = _bearing(claim, judge.lineups.suspects(number), labels)
        yield ("changes", "restates"), bearing if notes.labels else _as_background(bearing)
        if labels or not notes.labels:
            is_noise = {label.outcome for label in labels} == {"noise"}
            yield ("small_talk",), Choice([idle_signs[number]], [(is_noise,)])
        if labels and (topic := labels[0].topic):
            right = _right_homes(notes, homes.signs[number], topic, topics, names[topic])
            for table, signs in (("filing_alone", homes.signs_alone), ("filing", homes.signs)):
                yield (table,), Choice([*signs[number].values()], [(r,) for r in right])


def _bearing(claim, suspects, labels):
    was = [
        [phrase for label in labels if label.outcome == outcome for phrase in label.was]
        for outcome in ("changes", "restates")
    ]
    suspects = [each for each in suspects if each.held.belief.is_assertion]
    right = [
        tuple(any(phrase in plain(each.held.belief.text) for phrase in phrases) for phrases in was)
        for each in suspects
    ]
    outcomes = {label.outcome for label in labels}
    is_open = claim.section != layout.QUESTIONS and not claim.is_chore
    is_usable = is_open and bool(outcomes & {"changes", "restates"}) == any(map(any, right))
    outcome = "changes" if "changes" in outcomes else "other"
    outcome = outcome if is_open else f"{outcome}, never flagged"
    return Choice([each.signs for each in suspects], right, is_usable, outcome)


def _as_background(choice):
    """Unlabelled text changes and restates nothing, unless the rules think otherwise."""
    ruled = ("surely contradicts by the rules", "restates by the rules")
    is_clear = not any(signs[name] for signs in choice.options for name in ruled)
    outcome = "background" if choice.outcome == "other" else ""
    return choice._replace(is_usable=choice.is_usable and is_clear, outcome=outcome)


def _right_homes(notes, options, topic, topics, authors_names):
    """A page that is named for the topic or is about it. Unless one is both, a new one so named."""

    def share(page):
        held = topics[page.path]
        return held[topic] / (held.total() + 1)

    def is_named(option):
        return notes.is_named_for(option.title, topic) or option in authors_names

    pages = [option for option in options if isinstance(option, Page)]
    is_taken = any(is_named(page) or share(page) >= 0.65 for page in pages)
    return [
        is_named(option) or share(option) >= 0.5
        if isinstance(option, Page)
        else is_named(option) and not is_taken
        for option in options
    ]


def _authors_names(note, claims, labelled):
    """By topic: the headings, in nouns, over three claims or more that are nearly all on it."""
    under, names = defaultdict(Counter), defaultdict(set)
    for claim, labels in zip(claims, labelled, strict=True):
        for heading in {claim.heading, note.stated_title}:
            under[heading].update(label.topic for label in labels[:1] if label.topic)
    for heading, topics in under.items():
        concept = heading_concept(heading)
        is_nominal = concept and all(
            word.role != "grammar" for word in wording(concept.title).words
        )
        for topic, count in topics.items():
            if (
                is_nominal
                and count >= max(3, 0.75 * topics.total())
                and note.source_type not in ("email", "interview")
            ):
                names[topic].add(concept)
    return names
