"""Dead references as questions: one for each cause, with the edit that mends every mention."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import partial

from curator.core.instructions.corpus import Corpus, File
from curator.core.instructions.editing import rewritten
from curator.core.instructions.problem import Problem, Remedy, Spot
from curator.core.instructions.references.commands import dead_commands
from curator.core.instructions.references.dead import Dead
from curator.core.instructions.references.globs import dead_globs
from curator.core.instructions.references.manifests import table, tables
from curator.core.instructions.references.paths import dead_paths
from curator.core.instructions.references.versions import wrong_versions
from curator.core.markdown.document import Document
from curator.core.markdown.link_syntax import CODE_SPAN, links_in
from curator.core.markdown.links import spliced
from curator.core.markdown.statements import BULLET
from curator.core.review.groups import Gain
from curator.core.store.changeset import ChangeSet
from curator.core.text.display import counted

_Lines = dict[int, str | None]
_SEPARATOR = r"(?:, and |, or |, | and | or | \+ | / )"
_BEFORE = re.compile(rf"(?<=[`)]){_SEPARATOR}$")
_GAP = re.compile(r" {2,}(?=\S)")
_AFTER = re.compile(rf"{_SEPARATOR}(?=[`\[])")


def outdated(corpus: Corpus, fine: Collection[str]) -> Iterator[Problem]:
    found = [
        *dead_paths(corpus),
        *dead_globs(corpus),
        *dead_commands(corpus),
        *wrong_versions(corpus),
    ]
    installed = _installed_skills(corpus) if found else set()
    found = [dead for dead in found if not _is_installed(dead.file, installed)]
    by_subject: dict[str, list[Dead]] = defaultdict(list)
    for dead in _with_their_parents([dead for dead in found if dead.subject not in fine]):
        by_subject[dead.subject].append(dead)
    by_cause: dict[object, list[Dead]] = defaultdict(list)
    spellings = Counter(mentions[0].written for mentions in by_subject.values())
    for mentions in by_subject.values():
        first = mentions[0]
        # With no commit to blame, neighbours in one section most likely went stale together.
        section = first.line.statement.section.title if first.line.statement else ""
        is_copied = spellings[first.written] > 1  # one link, from several folders
        place = first.written if is_copied else (first.file.path, section, first.code)
        cause = first.cause or place
        by_cause[cause, any(dead.new for dead in mentions)] += mentions
    return map(_problem, by_cause.values())


def _installed_skills(corpus: Corpus) -> set[str]:
    """Those copied from other repositories. They tell of those, and an update undoes any edit."""
    locked = (table(lock, "skills") for _, lock in tables(corpus, "skills-lock.json"))
    return {
        name
        for skills in locked
        for name in skills
        if table(skills, name).get("sourceType") != "local"
    }


def _is_installed(file: File, installed: Collection[str]) -> bool:
    return file.load.is_skill and posixpath.basename(posixpath.dirname(file.path)) in installed


def _with_their_parents(found: Sequence[Dead]) -> Iterator[Dead]:
    """A bullet below one that names a lost folder is rewritten with it, in the same question."""
    lost = {d.line.statement: d for d in found if d.line.statement and d.cause and not d.new}
    for dead in found:
        above = dead.line.statement.parent if dead.line.statement else None
        if above and (parent := lost.get(above)):
            yield dead._replace(new="", cause=parent.cause, is_open=True)
        else:
            yield dead


def _problem(group: list[Dead]) -> Problem:
    group = sorted(group, key=lambda dead: (dead.file.path, dead.line.number, dead.column))
    first, subjects = group[0], sorted({dead.subject for dead in group})
    name = first.written.replace("*", "") if first.code == "wrong-version" else first.written
    others = min(len(subjects), len({dead.written for dead in group})) - 1
    name += f" and {others} more" * bool(others)
    remedies = []
    if mendable := [dead for dead in group if dead.new]:
        remedies.append(
            Remedy(
                "update",
                "update",
                f"Fix the outdated reference to {name}",
                partial(_updated, mendable),
                gains={Gain.REFERENCES: len(mendable)},
            )
        )
    if (removed := _removed(group)) is not None:
        remedies.append(
            Remedy(
                "remove",
                "remove",
                f"Remove the outdated reference to {name}",
                lambda: removed,
                gains={Gain.REFERENCES: len(group)},
            )
        )
    files = sorted({dead.file.path for dead in group})
    where = files[0] if len(files) == 1 else counted(len(files), "file")
    weight = max(dead.certainty * (1 if dead.file.load.is_always else 0.8) for dead in group)
    return Problem(
        tuple(subjects),
        f"{_fault(first)}: {name}, in {where}",
        f"{_message(first)}. {first.because}".strip(),
        tuple(map(_spot, group)),
        tuple(remedies),
        0.3 + 0.3 * weight + 0.04 * bool(mendable) + 0.02 * bool(remedies),
        is_open=any(dead.is_open for dead in mendable or group)
        or not (mendable or all(map(_is_an_entry, group))),
    )


def _fault(dead: Dead) -> str:
    """It opens the title, since a narrow list shows little more."""
    if dead.code == "wrong-version":
        return "Wrong version"
    return "Moved" if dead.new and dead.certainty == 1 else "Missing"


def _is_an_entry(dead: Dead) -> bool:
    """Whether its line only lists it. A sentence or a step that uses it says more."""
    line = dead.line
    if line.form == "shell":
        return dead.code == "dead-command" and not dead.file.load.is_skill
    if line.form == "diagram" or line.text.strip() == dead.written:
        return True
    is_listed = line.statement is not None and line.statement.kind in ("item", "table")
    starts_with_it = not any(map(str.isalnum, line.text[: dead.column]))
    return is_listed and (
        starts_with_it or _without_list_member(line.text, dead.column) is not None
    )


def _message(dead: Dead) -> str:
    written = dead.written.replace("*", "") if dead.code == "wrong-version" else dead.written
    return f"`{written}` {dead.why}"


def _spot(dead: Dead) -> Spot:
    number, statement = dead.line.number, dead.line.statement
    spot = Spot(dead.file.document, number, number + 1, dead.code, _message(dead), dead.written)
    if statement and statement.kind in ("paragraph", "item") and dead.line.form == "prose":
        own = range(statement.start, statement.own_stop)
        return spot._replace(paragraph=own if number in own else None)
    return spot


def _by_line(group: Sequence[Dead]) -> dict[Document, dict[int, list[Dead]]]:
    found: dict[Document, dict[int, list[Dead]]] = defaultdict(lambda: defaultdict(list))
    for dead in group:
        found[dead.file.document][dead.line.number].append(dead)
    return found


def _updated(group: Sequence[Dead]) -> ChangeSet:
    changes = ChangeSet()
    for document, by_line in _by_line(group).items():
        lines = {n: _respelled(document.lines[n], on_line) for n, on_line in by_line.items()}
        changes += rewritten(document, lines)
    return changes


def _respelled(text: str, group: Sequence[Dead]) -> str:
    splices = []
    for dead in group:
        # Columns count without the line's comments, so the words may stand further right.
        start = text.index(dead.written, dead.column)
        stop, new = start + len(dead.written), dead.new
        if dead.line.form != "prose" and (gap := _GAP.match(text, stop)):
            stop, new = gap.end(), f"{new} ".ljust(gap.end() - start)  # comments stay in line
        splices.append((start, stop, new))
        label = re.compile(rf"\[`?({re.escape(dead.written)})`?\]")
        splices += [(*found.span(1), dead.new) for found in label.finditer(text, 0, start)]
    return spliced(text, splices)


def _removed(group: Sequence[Dead]) -> ChangeSet | None:
    """None unless every mention can go without taking anything else that is said with it."""
    changes = ChangeSet()
    for document, by_line in _by_line(group).items():
        lines: _Lines = {}
        for number, on_line in by_line.items():
            is_as_seen = on_line[0].line.text == document.lines[number]
            if not is_as_seen or (edit := _without(document, on_line)) is None:
                return None
            lines |= edit
        for first, *_ in by_line.values():
            lines |= dict.fromkeys(_bare_comment(document, first, lines))
        changes += rewritten(document, lines)
    return changes


def _without(document: Document, group: Sequence[Dead]) -> _Lines | None:
    first = group[0]
    line, statement = first.line, first.line.statement
    if first.code == "dead-import" and line.text.strip() == first.written:
        return {line.number: None}
    if statement is None or first.code == "wrong-version":
        return None
    if line.form != "prose":
        return _without_code(document, first)
    others = [span for span in _references(line.text) if not any(d.column in span for d in group)]
    if not others and statement.kind == "table":
        return {line.number: None}
    if len(group) == 1 and (shorter := _without_list_member(line.text, first.column)):
        return {line.number: shorter}
    start, stop = line.sentence(first.column)
    bullet = BULLET.match(line.text)
    start = max(start, bullet.end() if bullet else 0)
    is_alone = not any(start <= span.start < stop for span in others)
    if not is_alone or group[-1].column >= stop or statement.stop - statement.start > 1:
        return None
    if (line.text[:start] + line.text[stop:]).strip() != (bullet[0].strip() if bullet else ""):
        return {line.number: (line.text[:start] + line.text[stop:].lstrip()).rstrip()}
    is_a_step = bullet is not None and bullet[0].strip()[0].isdigit()
    return None if is_a_step else {line.number: None}


def _without_code(document: Document, dead: Dead) -> _Lines | None:
    """A branch of a diagram with its twigs, or a command with the lines that continue it."""
    lines, start = document.lines, dead.line.number
    stop, end = start + 1, dead.line.statement.stop - 1 if dead.line.statement else 0
    if dead.line.form == "diagram":
        while stop < end and lines[stop].find("─") > lines[start].find("─"):
            stop += 1
    elif "&&" in lines[start] or lines[start - 1].endswith("\\"):
        return None
    else:
        while stop < end and lines[stop - 1].endswith("\\"):
            stop += 1
    return dict.fromkeys(range(start, stop))


def _bare_comment(document: Document, dead: Dead, gone: Collection[int]) -> list[int]:
    """The comment above a command, if no command is left below it."""
    lines, above, below = document.lines, dead.line.number - 1, dead.line.number
    while below in gone:
        below += 1
    is_last = not "".join(lines[below : below + 1]).strip("`~ \t")
    is_comment = dead.line.form == "shell" and lines[above].lstrip().startswith("#")
    return [above] if is_last and is_comment else []


def _references(text: str) -> list[range]:
    """The columns of each link and code span."""
    links = [range(link.start, link.stop) for link in links_in(text)]
    spans = (range(*span.span()) for span in CODE_SPAN.finditer(text))
    return [*links, *(span for span in spans if not any(span.start in link for link in links))]


def _without_list_member(text: str, column: int) -> str | None:
    """ "`a`, `b` and `c`" without one of them."""
    for span in (span for span in _references(text) if column in span):
        before, after = _BEFORE.search(text, 0, span.start), _AFTER.match(text, span.stop)
        if after and ("," in after[0] or not before):
            return text[: span.start] + text[after.end() :]
        if before:
            return text[: before.start()] + text[span.stop :]
    return None
