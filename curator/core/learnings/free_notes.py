"""Sorting the sentences of a note that has no headings to do it.

People tell of a problem in one order: what happened, why, what they did, what to remember. So
this picks the likeliest path through those four, by cue words and by each sentence's place.
Where the language has no cues here, place alone decides.
"""

import re
from collections.abc import Sequence

from curator.core.learnings.topics import Topic

_STORY = (Topic.PROBLEM, Topic.ROOT_CAUSE, Topic.SOLUTION, Topic.PREVENTION)
_USUAL_PLACE = (0.12, 0.42, 0.7, 0.97)
_CUES = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"\b(?:fail(?:s|ed|ing)|crash|hangs?|hung|broke|reported|noticed|symptom|complain|"
        r"timed out|stopped|fehler|falla|ошибк)|报错|失败|现象|エラー",
        r"\b(?:because|caused?|turn(?:s|ed) out|the reason|due to|culprit|explains?|"
        r"it was|weil|ursache|porque|causa|parce que|потому|причин)|原因|因为|由于|导致|根因",
        r"\b(?:fix(?:ed)?|solution|solved|resolved|workaround|what worked|instead|now|"
        r"(?:i|we)(?: have| also|'ve)? (?:add|chang|mov|switch|replac|remov|ma[dk]e|set|put|"
        r"narrow|wrap|rewr|drop)\w*|^(?:added|changed|moved|switched|replaced|removed)|"
        r"behoben|losung|lösung|solucion|solución|corrigé|исправ|решени)|改成|改为|修复|解决|修正",
        r"\b(?:prevent|in future|next time|from now on|going forward|lesson|takeaway|remember|"
        r"rule of thumb|whenever|should|worth|please|^(?:never|always|do not|don't|avoid|if you)|"
        r"künftig|en el futuro|à l'avenir|впредь)|以后|今后|注意|不要|避免|今後",
    )
)
_CUE, _PLACE = 2.0, 3.0
_CHANGE_IN_PARAGRAPH, _CHANGE_AT_PARAGRAPH, _STEP_BACK = 1.2, 0.1, 1.5


def sort_sentences(sentences: Sequence[tuple[str, bool]]) -> list[Topic]:
    """A topic for each sentence, given with whether it opens a paragraph."""
    paths: list[tuple[float, tuple[int, ...]]] = []
    for number, (text, opens) in enumerate(sentences):
        place = number / max(len(sentences) - 1, len(_STORY) - 1)
        steps = []
        for stage, cue in enumerate(_CUES):
            fit = _CUE * bool(cue.search(text)) - _PLACE * abs(place - _USUAL_PLACE[stage])
            ways = ((score - _cost(path[-1], stage, opens), path) for score, path in paths)
            score, path = max(ways, default=(0.0, ()))
            steps.append((score + fit, (*path, stage)))
        paths = steps
    return [_STORY[stage] for stage in max(paths)[1]] if paths else []


def _cost(before: int, after: int, opens_paragraph: bool) -> float:
    if before == after:
        return 0.0
    change = _CHANGE_AT_PARAGRAPH if opens_paragraph else _CHANGE_IN_PARAGRAPH
    return change + (_STEP_BACK if after < before else 0.0)
