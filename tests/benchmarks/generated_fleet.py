"""Large fleets, the same for the same size."""

import itertools
import random
from dataclasses import replace

from curator.core import artifacts
from curator.core.artifacts.model import Artifact, Provenance
from tests.benchmarks.generated import Writer

REPOSITORIES = 100
FLEET_FILE = ".curator/fleet.md"
_FOLDERS = ("", "", "", "api", "web", "services/billing", "services/search", "tools")
_OPENINGS = ("Always", "Never", "Prefer", "Use", "Do not", "WHEN", "Avoid", "Keep")
_ASIDES = ("", "", "", "", ", e.g. `mode: strict`", " (as at the café)", " within 250 ms")


class Pool:
    """What repositories say: 70% rules, 18% decisions, 12% prose. One decision in six is disputed.

    Words follow Zipf's law, and every five entries share a subject.
    """

    def __init__(self):
        self._words = Writer().vocabulary
        self._weights = _zipf(len(self._words))
        self._answers = {}

    def stated(self, number, label, dice):
        """The entry with this number, as one repository has it."""
        if number not in self._answers:
            self._answers[number] = self._write(number)
        answers = self._answers[number]
        answer = answers[0] if dice.random() < 0.5 else dice.choice(answers)
        return replace(answer, sources=(Provenance(label, dice.choice(_FOLDERS)),))

    def _write(self, number):
        dice = random.Random(number)
        subject = random.Random(f"subject {number // 5}").sample(self._words[500:], 6)

        def phrase(length):
            words = dice.choices(self._words, cum_weights=self._weights, k=length - 4)
            return " ".join(dice.sample(words + dice.sample(subject, 4), length))

        def lines(most):
            return "\n".join(f"The {phrase(10)}." for _ in range(dice.randint(1, most)))

        def entry(kind, **fields):
            return artifacts.new_entry(kind, sources=[Provenance("nobody")], **fields)

        if (share := dice.random()) < 0.7:
            text = f"{dice.choice(_OPENINGS)} {phrase(15)}{dice.choice(_ASIDES)}."
            return [entry("rule", text=text, rationale=lines(1) * (dice.random() < 0.4))]
        if share > 0.88:
            return [entry("intent", prose=lines(7))]
        options = [phrase(4)[:16].strip() for _ in range(3)]
        asked = {"question": f"Which {phrase(8)}?", "context": lines(2), "options": options}
        return [
            entry("adr", **asked, decision=option, consequences=lines(1), status="accepted")
            for option in options[: 3 if dice.randrange(6) == 0 else 1]
        ]


def write_artifacts(folder, entries):
    """One for each repository. A few entries are in nearly all of them, and most are in one."""
    pool, weights = Pool(), _zipf(50 * entries)
    for repository in range(REPOSITORIES):
        dice, label, numbers = random.Random(f"repository {repository}"), _label(repository), set()
        while missing := entries - len(numbers):
            numbers.update(dice.choices(range(len(weights)), cum_weights=weights, k=missing))
        stated = tuple(pool.stated(number, label, dice) for number in sorted(numbers))
        _write(folder / f"team-{repository}.md", Artifact((label,), stated))


def write_fleet(root, size):
    """A workspace whose fleet has this many rows. The first 30 are in every repository."""
    pool, dice = Pool(), random.Random(1)
    labels = tuple(map(_label, range(REPOSITORIES)))
    stated = tuple(
        pool.stated(number, label, dice)
        for number in range(size)
        for label in dice.sample(labels, max(REPOSITORIES // (number // 30 + 1), 1))
    )
    _write(root / FLEET_FILE, artifacts.merge(Artifact(labels, stated)))


def write_grown_fleet(root, size, checkouts):
    """From real entries, each with a fifth of its words swapped: nearly all have close partners."""
    folders = sorted(folder for folder in checkouts.iterdir() if folder.is_dir())
    real = [entry for folder in folders for entry in artifacts.extract(folder).artifact.entries]
    dice, words = random.Random(1), [word for entry in real for word in entry.title.split()]

    def varied(text):
        return " ".join(dice.choice(words) if dice.random() < 0.2 else w for w in text.split())

    entries = {}
    while len(entries) < size:
        model = dice.choice(real)
        names = ("text",) if model.text else ("question", "context", "decision")
        texts = {name: varied(getattr(model, name)) or "none" for name in names}
        entry = artifacts.new_entry(
            model.kind, sources=[Provenance(f"r{dice.randrange(400)}")], **texts
        )
        entries[entry.key] = entry
    _write(root / FLEET_FILE, Artifact(entries=tuple(entries.values())))


def _zipf(size):
    return list(itertools.accumulate(1 / place for place in range(1, size + 1)))


def _label(repository):
    return f"example.org/platform/team-{repository:03}"


def _write(file, artifact):
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(artifacts.marshal(artifact).encode())
