"""The subjects that several files share. Each is a candidate topic."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from curator.core.graph.scanning.corpus import Corpus
from curator.core.graph.scanning.outline import Outline
from curator.core.graph.scanning.prose import Prose
from curator.core.graph.scanning.walk import stem
from curator.core.graph.stages.key_terms import broad_terms, key_terms
from curator.core.graph.stages.phrases import Phrase, key_of, runs, spaced, words_of
from curator.core.graph.stages.synonyms import Name
from curator.core.graph.stages.vocabulary import Usage, is_everyday, is_filing

_LABELLED, _TITLED, _NAMED = 1.0, 0.7, 0.5
"""How much a file counts for a subject that is in its labels, its title, or its names and terms."""
_LONGEST_LABEL = 4
_SAME_MEMBERS = 0.8
_MANY = 5
_MOST_COMPARED = 400


@dataclass
class Subject:
    """
    members: how much each file counts, by path.
    labels: the spellings that authors gave as labels; `phrases`, those found in titles and names.
    """

    key: Phrase
    members: dict[str, float] = field(default_factory=dict)
    labels: Counter[str] = field(default_factory=Counter)
    phrases: Counter[str] = field(default_factory=Counter)
    name: str = ""
    _found: list[tuple[str, str, float]] = field(default_factory=list)

    def add(self, spelling: str, path: str, share: float) -> None:
        self._found.append((spelling, path, share))
        self.members[path] = max(share, self.members.get(path, 0))

    def narrow(self, usage: Usage) -> None:
        """Keep only the nouns: "contains" has the stem of "container", and is not about one."""
        nouns = {phrase.removesuffix("s") for phrase in self.phrases if usage.is_noun(phrase)}
        found = [entry for entry in self._found if entry[0].removesuffix("s") in nouns]
        self._found, self.members = [], {}
        self.phrases = Counter(spelling for spelling, _, _ in found)
        for entry in found:
            self.add(*entry)

    def absorb(self, synonym: "Subject") -> None:
        if synonym.spellings[0].replace(" ", "") == self.spellings[0]:
            self.name = synonym.spellings[0]  # "github provider" reads better than "githubprovider"
        for path, share in synonym.members.items():
            self.members[path] = max(share, self.members.get(path, 0))

    @property
    def weight(self) -> float:
        return round(sum(self.members.values()), 2)

    @property
    def is_attested(self) -> bool:
        return self.labels.total() > 1 or self.weight >= 2 * _TITLED

    @property
    def spellings(self) -> list[str]:
        """The usual one first."""
        counts = self.labels + self.phrases
        usable = [s for s in counts if s in self.labels or not s.endswith(("ed", "ing"))] or counts
        return sorted(usable, key=lambda s: (-counts[s], s not in self.labels, s))


def subjects_of(corpus: Corpus, is_judged: Callable[[Subject], bool]) -> list[Subject]:
    """The weightiest first. One that has been judged is never folded into a synonym."""
    documents = [p for p in corpus.prose.values() if not p.is_apparatus]
    openings = [code.opening.text for code in corpus.code.values() if code.opening]
    classes = [name for code in corpus.code.values() for name in _classes(code)]
    usage = Usage([*(prose.text for prose in corpus.prose.values()), *openings], classes)
    tagged = {prose.path for prose in documents if any(_labels(prose))}
    untagged = [prose for prose in documents if prose.path not in tagged]
    found = _gathered(corpus, documents, key_terms(untagged, usage))
    for subject in found.values():
        if len(subject.members) > 1 and not subject.labels:
            subject.narrow(usage)
    folders = {key_of(path.partition("/")[0]) for path in corpus.hashes if "/" in path}
    subjects = [
        subject
        for subject in found.values()
        if len(subject.members) > 1
        and not is_filing(subject.key)
        and not _is_pigeonhole(subject, corpus)
        and (_is_label(subject) or (subject.key not in folders and _is_term(subject, tagged)))
    ]
    subjects = _less_synonyms(_less_fragments(subjects), is_judged)
    subjects += _of_the_rest(subjects, [p for p in documents if p.path in corpus.pages], usage)
    for subject in subjects:
        subject.name = usage.spelled(subject.name or subject.spellings[0])
    return _by_weight(subjects)


def _by_weight(subjects: list[Subject]) -> list[Subject]:
    return sorted(subjects, key=lambda subject: (-subject.weight, subject.key))


def _gathered(
    corpus: Corpus, documents: list[Prose], terms: Iterator[tuple[str, str]]
) -> dict[Phrase, Subject]:
    found: dict[Phrase, Subject] = {}

    def count(phrase: str, path: str, share: float) -> Subject:
        key = key_of(phrase)
        subject = found.get(key) or found.setdefault(key, Subject(key))
        subject.add(phrase, path, share)
        return subject

    for prose in documents:
        for label in _labels(prose):
            share = _LABELLED if prose.path in corpus.pages else _NAMED
            count(label, prose.path, share).labels[label] += 1
        for phrase in dict.fromkeys(runs(prose.title)):
            count(phrase, prose.path, _TITLED).phrases[phrase] += 1
    for path, term in terms:
        count(term, path, _NAMED).phrases[term] += 1
    for path, outline in corpus.code.items():
        for phrase in dict.fromkeys(runs(_names(path, outline))):
            count(phrase, path, _NAMED).phrases[phrase] += 1
    return found


def _of_the_rest(subjects: list[Subject], pages: list[Prose], usage: Usage) -> list[Subject]:
    """Broader subjects, where many pages would else be left without any."""
    placed = {path for subject in subjects if subject.is_attested for path in subject.members}
    rest = [page for page in pages if page.path not in placed]
    known, found = {subject.key: subject for subject in subjects}, dict[Phrase, Subject]()
    for path, term in broad_terms(rest, usage) if len(rest) > len(pages) / 5 else ():
        key = key_of(term)
        subject = known.get(key) or found.setdefault(key, Subject(key))
        subject.add(term, path, _NAMED)
        subject.phrases[term] += 1
    return list(found.values())


def _labels(prose: Prose) -> Iterator[str]:
    for label in prose.labels:
        words = words_of(label)
        is_path = "/" in label or re.search(r"\..+\.|\.(py|go|rb|rs|tsx?|md|json|ya?ml|sh)$", label)
        if 0 < len(words) <= _LONGEST_LABEL and not is_path and not is_filing(key_of(label)):
            yield " ".join(re.split(r"[\s_-]+", label.lower())).strip()


def _classes(outline: Outline) -> Iterator[str]:
    classes = (symbol.name for symbol in outline.symbols if symbol.type == "class")
    return (spaced(name) for name in classes if name[0] != "_" and "." not in name)


def _names(path: str, outline: Outline) -> str:
    """What a source file calls itself: its name, its classes, and its first line of comment."""
    summary = outline.opening.text.partition("\n")[0] if outline.opening else ""
    return ". ".join([spaced(stem(path)), *_classes(outline), summary])


def _is_label(subject: Subject) -> bool:
    """A label that is used once needs titles or code to bear it out."""
    if all(re.fullmatch(r"\w{3,}[^e]ed", label) for label in subject.labels):
        return False  # "generated" and "deprecated" are states, not subjects
    return subject.labels.total() > 1 or not is_everyday(subject.key)


def _is_pigeonhole(subject: Subject, corpus: Corpus) -> bool:
    """A value from a form's fixed list, which many pages carry and none of them ever says."""
    if len(subject.key) < 2 or subject.phrases or len(subject.members) < _MANY:
        return False
    texts = [corpus.prose[path].text.lower() for path in subject.members]
    return not all(any(word[:4] in text for text in texts) for word in subject.key)


def _is_term(subject: Subject, tagged: set[str]) -> bool:
    """Where authors gave labels, a word of their titles adds nothing; a shared phrase may."""
    is_word = len(subject.key) == 1
    untagged = len(subject.members.keys() - tagged)
    has_support = untagged >= 2 if is_word else untagged >= 2 or len(subject.members) >= 3
    return has_support and not is_everyday(subject.key)


def _less_fragments(subjects: list[Subject]) -> list[Subject]:
    """Less each subject that is only ever part of a longer one: `front` of `front matter`."""
    longest: dict[Phrase, int] = defaultdict(int)
    for subject in subjects:
        key = subject.key
        for part in (key[a:b] for a in range(len(key)) for b in range(a + 1, len(key) + 1)):
            if part != key:
                longest[part] = max(longest[part], len(subject.members))
    return [
        subject
        for subject in subjects
        if subject.labels.total() > 1 or longest[subject.key] < _SAME_MEMBERS * len(subject.members)
    ]


def _less_synonyms(subjects: list[Subject], is_judged: Callable[[Subject], bool]) -> list[Subject]:
    """Of two names for one subject, the weightier takes the sources of both."""
    ranked, kept = _by_weight(subjects), list[tuple[Name, Subject]]()
    for subject in ranked[:_MOST_COMPARED]:
        name = Name(subject.spellings[0], subject.members)
        heir = next((other for its_name, other in kept if name.means(its_name)), None)
        if heir and not is_judged(subject):
            heir.absorb(subject)
        else:
            kept.append((name, subject))
    return [subject for _, subject in kept] + ranked[_MOST_COMPARED:]
