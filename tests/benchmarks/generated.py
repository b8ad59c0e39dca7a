"""Large bases of learnings, the same for the same size."""

import itertools
import json
import random
from datetime import date, timedelta

_COMMONEST = """the a to and of is in that it for not with on as when be this or was are from by
    if but an test file only error use so should no can before after run value one fix"""
_SYLLABLES = [a + b for a in "bcdfghklmnprstvz" for b in ("a", "e", "i", "o", "u", "an", "or")]
_ENDINGS = ("", "", "", "", "", "s", "ed", "ing")
_SECTIONS = {"Problem": 6, "Symptoms": 5, "Solution": 12, "Why This Works": 11, "Prevention": 7}
_LISTS = ("Symptoms", "Prevention")


def path_of(lesson, wording=0):
    return f"area-{lesson % 25}/lesson-{lesson}-{wording}.md"


class Writer:
    """Words follow Zipf's law over 50,000; each area and each lesson also has some of its own."""

    def __init__(self):
        dice = random.Random(1)
        stems = ("".join(dice.choices(_SYLLABLES, k=dice.randint(2, 3))) for _ in range(99_000))
        words = (stem + dice.choice(_ENDINGS) for stem in stems)
        self.vocabulary = list(dict.fromkeys([*_COMMONEST.split(), *words]))[:50_000]
        self._weights = list(itertools.accumulate(1 / n for n in range(1, 50_001)))
        self._rare = self.vocabulary[500:]

    def learning(self, lesson, wording=0, share=1.0):
        """About 5 KB of prose, lists and code. Another `wording` of a lesson is its duplicate."""
        area = random.Random(f"area {lesson // 20}").sample(self._rare, 40)
        own = random.Random(f"lesson {lesson}").sample(self._rare, 40)
        dice = random.Random(f"{lesson} {wording}")
        text = (
            f"---\nname: lesson-{lesson}-{wording}\ntype: bug\ncategory: area-{lesson % 25}\n"
            f"keywords: [{', '.join(area[:2] + own[:2])}]\nmodule: {area[0]}\n"
            f"date: {date(2026, 3, 1) - timedelta(lesson % 700)}\n"
            f"---\n\n# {' '.join(dice.sample(own, 5)).capitalize()}\n"
        )
        for heading, length in _SECTIONS.items():
            count = max(round(length * share * dice.uniform(0.5, 1.5)), 1)
            start = "- " if heading in _LISTS else ""
            lines = (start + self._sentence(dice, area, own) for _ in range(count))
            text += f"\n## {heading}\n\n" + "\n".join(lines) + "\n"
            if heading == "Solution":
                text += f"\nSee `src/{area[0]}/{own[0]}.py`:\n\n{_code(dice, area, own)}"
        if lesson >= 100 and lesson % 4 == 0:
            text += f"\n## Related\n\n- [An earlier case](../{path_of(lesson - 100)})\n"
        return text

    def _sentence(self, dice, area, own):
        words = dice.choices(self.vocabulary, cum_weights=self._weights, k=11)
        words += dice.sample(area, 2) + dice.sample(own, 3)
        if dice.random() < 0.4:
            words.append(f"`{dice.choice(area[:5])}_{dice.choice(own[:3])}`")
        dice.shuffle(words)
        return " ".join(words).capitalize() + "."


def _code(dice, area, own):
    def line():
        name, call, argument = dice.sample(own, 3)
        return f"    {name} = {dice.choice(area)}.{call}({argument}, {dice.randrange(500)})\n"

    return f"```python\ndef {area[1]}_{own[1]}():\n{''.join(line() for _ in range(6))}```\n"


def write_base(root, size, drafts=24):
    """One document in a hundred is a duplicate. Every other draft rewords a document.

    There is a verdict for every fifth document.
    """
    writer = Writer()
    for number in range(size):
        lesson, wording = (number - 1, 1) if number % 100 == 99 else (number, 0)
        file = root / "docs/solutions" / path_of(lesson, wording)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(writer.learning(lesson, wording))
    (root / ".curator/inbox").mkdir(parents=True)
    for number in range(drafts):
        draft = writer.learning(number * 7 + size * (number % 2), 2, 0.3)
        (root / f".curator/inbox/draft-{number}.md").write_text(draft)
    _write_verdicts(root, writer, size // 5)
    (root / "words.txt").write_text(" ".join(writer.vocabulary[place] for place in (60, 900)))


def _write_verdicts(root, writer, count):
    (root / ".curator/verdicts").mkdir()
    for number in range(count):
        verdict = {
            "id": f"{number:012x}",
            "key": f"learning:earlier-{number}",
            "choice": "create",
            "title": "An earlier draft",
            "digest": "0" * 16,
            "who": "reviewer",
            "why": "",
            "when": "2026-03-01T09:00:00Z",
            "via": "app",
            "params": {},
            "supersedes": [],
            "changed": [],
            "kept": {"text": writer.learning(number, 3, 0.2)},
        }
        file = root / f".curator/verdicts/2026-03-01-learning-{verdict['id']}.json"
        file.write_text(json.dumps({"version": 1, "verdicts": [verdict]}, indent=2))


def base(bench, size=10_000):
    return bench.made(f"learnings-{size}", write_base, size)


def two_words(root):
    """A word that most documents of the base have, and one that a few in a hundred have."""
    return (root / "words.txt").read_text().split()
