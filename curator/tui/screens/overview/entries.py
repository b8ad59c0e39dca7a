"""The lines of the Overview. Each says one thing, explains it, and leads to its place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.console import Group, RenderableType

from curator.core.problems import Finding
from curator.core.review.groups import Group as QuestionGroup
from curator.core.review.proposal import Survey
from curator.core.text.display import counted
from curator.core.workflows.overview import Cost, Overview
from curator.core.workflows.status import totals
from curator.tui.drawing import (
    ACCENT,
    BAD,
    CAUTION,
    QUIET,
    bar,
    faults,
    hanging,
    plain,
)
from curator.tui.keymap import hint
from curator.tui.places import TAB_OF_SOURCE

NEXT, QUESTIONS, PROBLEMS = "Best next step", "Questions for you", "Problems"
COST, FOUND = "What agents load on every task", "Found in this repository"
_MOST_NAMED, _MOST_FAULTS = 30, 200

_ABOUT_QUESTIONS = {
    QuestionGroup.DRAFTS: "Lessons that an agent or a person has proposed for the team.",
    QuestionGroup.MEMORY: "Notes from an agent's private memory, which you could share.",
    QuestionGroup.BRANCH: "Learnings and rules that this branch has added or changed.",
    QuestionGroup.CONTRADICTIONS: "Statements that disagree, so an agent may follow the wrong one.",
    QuestionGroup.OUT_OF_DATE: "Text that names files, commands or versions that have changed.",
    QuestionGroup.DUPLICATES: "Documents or rules that seem to say the same thing.",
    QuestionGroup.STANDARDS: "Rules that several repositories seem to share, in different words.",
    QuestionGroup.SHORTER: "Repeated or misplaced instructions, which cost tokens on every task.",
    QuestionGroup.NOT_LOADED: "Instructions that an agent never sees, or sees only in part.",
    QuestionGroup.BROKEN: "Files with invalid front matter or unresolved merge conflicts.",
    QuestionGroup.NOTES: "Passages from your notes, each with the wiki page that it would go on.",
    QuestionGroup.PAGES: "Wiki pages that could be summarised, split or merged.",
    QuestionGroup.NEW_PAGES: "Important topics that have no page yet, each with a draft.",
    QuestionGroup.GRAPH: "Topics, terms and links in the graph that curator is unsure of.",
}
_ABOUT_SOURCES = {
    "rules": "Instructions that agents load, such as AGENTS.md and rule files.",
    "skills": "Instructions that an agent loads only when it needs them.",
    "learnings": "Documents with one lesson each: a problem, its cause and the fix.",
    "decisions": "Architecture decision records. They are searched, and compared with the rules.",
    "members": "The repositories whose rules and decisions are compared here.",
    "fleet": "The rules and decisions of several repositories, ranked by how many share each.",
    "catalogs": "Lists of what an agent should read in each phase of work.",
    "wiki": "Pages made from notes, in which each statement cites its source.",
    "graph": "The repository's documents and code, grouped by topic.",
}


@dataclass(frozen=True)
class Entry:
    """
    text, remark: the line in the list.
    about, detail: what the line means, and what it counts.
    tab, place: where it leads. `place` names a row of that tab.
    """

    section: str
    name: str
    text: str
    about: str
    detail: RenderableType = ""
    tab: str = ""
    place: str = ""
    remark: str = ""
    style: str = ""


def entries(
    overview: Overview, survey: Survey, findings: Sequence[Finding] | None, is_reading: bool
) -> Iterator[Entry]:
    """`findings` are None until `check` has run."""
    yield _next_step(overview, survey, is_reading)
    yield from _questions(survey)
    yield from _problems(overview.passed_over if findings is None else findings)
    yield from map(_cost, overview.costs)
    yield from _found(overview)


def _next_step(overview: Overview, survey: Survey, is_reading: bool) -> Entry:
    if survey.proposals:
        first = survey.proposals[0]
        about = f"Start with the most important question. It is listed under “{first.group}”."
        detail = Group(plain(first.title, "bold"), plain(first.reason))
        text = f"Review: {first.title}"
        return Entry(NEXT, "next", text, about, detail, "Inbox", first.key, style="bold")
    if is_reading:
        return Entry(NEXT, "next", "Looking for questions…", "", style=QUIET)
    if not overview.found and not overview.costs:
        about = (
            "curator reads AGENTS.md, CLAUDE.md, rule files, decision records and the learnings in "
            "docs/solutions/. To start an AGENTS.md, quit and run `curator init`. To see curator "
            "at work on a sample, run `curator demo`."
        )
        return Entry(NEXT, "next", "No agent instructions or learnings were found.", about)
    about = (
        "The built-in checks found nothing to ask. A model can find more, such as contradictions "
        f"in different words: press {hint('ask_all')} in the Inbox."
    )
    if not overview.is_set_up:
        about += " To have agents propose what they learn, quit and run `curator init`."
    return Entry(NEXT, "next", "Nothing needs a decision.", about, tab="Inbox")


def _questions(survey: Survey) -> Iterator[Entry]:
    for group, count in survey.counts().items():
        own = [proposal for proposal in survey.proposals if proposal.group is group]
        detail = Group(*(hanging("• ", plain(proposal.title)) for proposal in own[:_MOST_NAMED]))
        about, place = _ABOUT_QUESTIONS.get(group, ""), own[0].key if own else ""
        yield Entry(QUESTIONS, group, f"{count:3,}  {group}", about, detail, "Inbox", place)


def _problems(findings: Sequence[Finding]) -> Iterator[Entry]:
    about = "What `curator check` reports. Those that curator can help to fix are in the Inbox too."
    for severity, style in (("error", BAD), ("warning", CAUTION)):
        if own := [finding for finding in findings if finding.severity == severity]:
            files = counted(len({finding.path for finding in own}), "file")
            text = f"{counted(len(own), severity)} in {files}"
            yield Entry(PROBLEMS, severity, text, about, faults(own[:_MOST_FAULTS]), style=style)


def _cost(cost: Cost) -> Entry:
    sizes, files = dict(cost.files), counted(len(cost.files), "file")
    if cost.descriptions:
        descriptions = counted(len(cost.descriptions), "description")
        sizes[f"{descriptions} of skills or rules"] = sum(cost.descriptions.values())
        files += f", {descriptions}"
    rows = (
        hanging(bar(tokens / cost.tokens).append(f" {tokens:7,} ", ACCENT), plain(path))
        for path, tokens in sorted(sizes.items(), key=lambda item: -item[1])[:_MOST_NAMED]
    )
    title = cost.client.title
    text = f"{title:12}{cost.tokens:7,} tokens"
    about = f"{title} reads this before it starts on any task. Token counts are estimates."
    place = f"{cost.client.name}:"
    return Entry(COST, title, text, about, Group(*rows), "Instructions", place, remark=files)


def _found(overview: Overview) -> Iterator[Entry]:
    for words, paths in totals(overview.found).items():
        source = next(one.kind for one in overview.found if one.path == paths[0])
        where = paths[0] + (f" and {len(paths) - 1:,} more" if paths[1:] else "")
        detail = Group(*map(plain, paths[:_MOST_NAMED]))
        about, tab = _ABOUT_SOURCES.get(source, ""), TAB_OF_SOURCE.get(source, "")
        yield Entry(FOUND, source, f"{words:20}", about, detail, tab, remark=where)
