"""Large bases of learnings, the same for the same size."""

import itertools
import random

_SYLLABLES = [a + b for a in "bcdfghklmnprstvz" for b in ("a", "e", "i", "o", "u", "an", "or")]
_SECTIONS = {"Problem": 6, "Symptoms": 6, "Solution": 14, "Why This Works": 12, "Prevention": 8}


class Writer:
    """Words follow Zipf's law over 50,000; each area and each lesson also has some of its own."""

    def __init__(self):
        dice = random.Random(1)
        words = ("".join(dice.choices(_SYLLABLES, k=dice.randint(2, 4))) for _ in range(70_000))
        self.vocabulary = list(dict.fromkeys(words))[:50_000]
        self._weights = list(itertools.accumulate(1 / n for n in range(1, 50_001)))

    def learning(self, lesson, wording=0, share=1.0):
        """About 5 KB. Another `wording` of one lesson is a duplicate of it."""
        area = random.Random(f"area {lesson // 20}").sample(self.vocabulary[500:], 40)
        own = random.Random(f"lesson {lesson}").sample(self.vocabulary[500:], 40)
        dice = random.Random(f"{lesson} {wording}")

        def sentence():
            words = dice.choices(self.vocabulary, cum_weights=self._weights, k=7)
            words += dice.sample(area, 2) + dice.sample(own, 4)
            dice.shuffle(words)
            return " ".join(words).capitalize() + "."

        text = (
            f"---\nname: lesson-{lesson}-{wording}\ntype: bug\ncategory: area-{lesson % 25}\n"
            f"keywords: [{', '.join(area[:2] + own[:2])}]\nmodule: {area[0]}\ndate: 2026-03-01\n"
            f"---\n\n# {' '.join(dice.sample(own, 5)).capitalize()}\n"
        )
        for heading, length in _SECTIONS.items():
            lines = (sentence() for _ in range(max(round(length * share), 1)))
            text += f"\n## {heading}\n\n" + "\n".join(lines) + "\n"
        return text + f"\nSee `src/{area[0]}/{own[0]}.py`.\n"


def write_base(root, size, drafts=8):
    """One document in a hundred is a duplicate, and each draft rewords a document."""
    writer = Writer()
    for number in range(size):
        lesson, wording = (number - 1, 1) if number % 100 == 99 else (number, 0)
        file = root / f"docs/solutions/area-{lesson % 25}/lesson-{lesson}-{wording}.md"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(writer.learning(lesson, wording))
    (root / ".curator/inbox").mkdir(parents=True)
    for number in range(drafts):
        (root / f".curator/inbox/draft-{number}.md").write_text(writer.learning(number * 7, 2, 0.3))
    return writer.vocabulary
