"""The right side of the Inbox: the question and its evidence, then what the choice writes."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from curator.core.review.proposal import Proposal
from curator.core.text.display import counted, one_line
from curator.tui.drawing import (
    ACCENT,
    BAD,
    CAUTION,
    QUIET,
    WIDE_WINDOW,
    Flow,
    bar,
    clickable,
    empty_state,
    hanging,
    heading,
    plain,
    single_line,
)
from curator.tui.keymap import hint
from curator.tui.screens.inbox.queue import Queue
from curator.tui.screens.inbox.review import Review
from curator.tui.widgets.diff_view import BriefDiff

_NARROWEST_LIST = 21
_MOST_QUOTES = 2
_NARROWEST_PANE = 54
# What enter does while a choice still lacks this param.
_ASKING_FOR = {
    "text": "Open it in your editor…",
    "name": "Type the new name…",
    "parent": "Choose the topic to put it under…",
    "into": "Choose the topic to merge it into…",
    "target": "Choose the page to merge it into…",
    "category": "Choose the kind of page…",
}


def question(review: Review, place: str, is_low: bool) -> RenderableType:
    """In a low window, blank lines, quotations and the position give way to the diff."""
    proposal, gap = review.proposal, [] if is_low else [Text()]
    title = one_line(proposal.title, 2 * _NARROWEST_PANE if is_low else None)
    shows_place = not is_low or len(f"{title}  {place}") <= _NARROWEST_PANE
    return Group(
        Flow(
            [plain(title, "bold"), plain(place, QUIET)] if shows_place else [plain(title, "bold")]
        ),
        *_suggestion(proposal, 0 if is_low else _MOST_QUOTES),
        *(
            _note(f"{rival.who} chose {rival.choice} on {rival.when[:10]}. {rival.why}")
            for rival in proposal.rivals
        ),
        *gap,
        review.view.evidence(review.shown),
        *gap,
        *_outcome(review),
    )


def _suggestion(proposal: Proposal, most_quotes: int) -> Iterator[RenderableType]:
    opinion, labels = proposal.opinion, {choice.name: choice.label for choice in proposal.choices}
    yield Text.assemble(
        plain(f"{one_line(opinion.by, 30) if opinion else 'curator'} suggests "),
        plain(labels.get(proposal.suggested, proposal.suggested), f"bold {ACCENT}"),
        plain(f". {proposal.reason}"),
    )
    for quote in opinion.quotes[:most_quotes] if opinion else ():
        yield hanging(plain("│ ", QUIET), plain(f"“{one_line(quote, 200)}”", QUIET))


def choices(review: Review, marked: int) -> RenderableType:
    """Always in view, however far the evidence scrolls: the choice, and what enter will do."""
    buttons = []
    for number, choice in enumerate(review.proposal.choices, 1):
        mark, style = ("●", f"bold {ACCENT}") if choice.name == review.choice else ("○", "")
        label = f"{number} {choice.label}" if review.view.numbers_choices else choice.label
        buttons.append(clickable(plain(f"{mark} {label}", style), "choose", choice.name))
    row: RenderableType = Flow(buttons)
    if review.set_aside and not review.is_edited:
        row = Group(
            row,
            _note("Your edit belongs to another choice. If unused, it is saved when you quit."),
        )
    if review.why:
        row = Group(row, single_line(("your reason: ", QUIET), review.why))
    accept = clickable(plain(f"{hint('accept')} ", f"bold {ACCENT}"), "accept")
    if marked:
        return Group(row, hanging(accept, plain(f"Answer {counted(marked, 'marked question')}…")))
    if review.plan:
        return Group(row, hanging(accept, plain(review.plan.summary)))
    if (needs := review.proposal.choice(review.choice).needs) and "edit" in review.view.offers:
        return Group(row, hanging(accept, plain(_ASKING_FOR.get(needs, f"Write the {needs}…"))))
    return Group(row, plain("✗ This choice cannot be applied. The reason is above.", BAD))


def widest_heading(window_width: int) -> int:
    return _NARROWEST_LIST - 1 if window_width < WIDE_WINDOW else window_width


def progress(queue: Queue) -> Text:
    done, total = len(queue.answered), len(queue.answered) + len(queue)
    words = f"{len(queue.marked)} marked" if queue.marked else f"{done} done, {len(queue)} left"
    width = max(min(6, _NARROWEST_LIST - len(words) - 1), 0)  # the bar gives way to the words
    return single_line(bar(done / max(total, 1), width), (f" {words}", QUIET))


def all_done(queue: Queue, commit_message: str, of_branch: bool) -> RenderableType:
    if queue.answered:
        title = f"All done: {counted(len(queue.answered), 'question')} answered."
        advice = f"Nothing is committed yet. Press {hint('copy')} to copy this commit message:"
        gains = "".join(f"✓ {gain}\n" for gain in queue.improvements())
        return empty_state(title, f"{gains}\n{advice}".lstrip(), *commit_message.split("\n"))
    if of_branch:
        advice = "The learnings and rules that it adds or changes, committed or not, appear here."
        return empty_state("This branch has nothing to review.", advice)
    return empty_state(
        "Nothing is waiting.",
        "New drafts, duplicates, contradictions and outdated references appear here. "
        f"Press {hint('ask_all')} to have your model look for more. To add a draft, run either:",
        "curator propose notes.md",
        "cp notes.md .curator/inbox/",
    )


def _outcome(review: Review) -> Iterator[RenderableType]:
    if result := review.view.result(review.shown):
        yield result
    if review.plan:
        yield heading(f"what this writes{', as you edited it' if review.is_edited else ''}")
        yield from map(_note, review.plan.notes)
        yield BriefDiff(review.plan.changes)
        unchanged = "" if review.plan.changes else "No document changes. "
        yield plain(f"{unchanged}Your decision is saved in .curator/verdicts/.", QUIET)
    elif review.obstacle and review.obstacle.code != "missing-param":
        yield hanging(plain("✗ ", BAD), plain(str(review.obstacle)))


def _note(text: str) -> RenderableType:
    return hanging(plain("! ", f"bold {CAUTION}"), plain(text))
