"""Paths, links and imports that lead nowhere.

A path that does not resolve is usually harmless: an example, build output, or a file to be made.
So one counts as dead only on evidence. The strongest is that git once had it. The other is that
its folder has files like it, in a document whose other paths are real.
"""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from curator.core.instructions.corpus import Corpus, File
from curator.core.instructions.references.checkout import only
from curator.core.instructions.references.dead import (
    PLACEHOLDER,
    Dead,
    is_an_example,
    is_supposed,
    tells_of_the_past,
)
from curator.core.instructions.references.mentions import Line, Mention, mentions, visible_lines
from curator.core.markdown.links import all_links, link_to
from curator.core.sources.clients.imports import import_line
from curator.core.sources.clients.loading import join, lineage
from curator.core.sources.clients.table import BY_NAME
from curator.core.text.modality import NEGATION

_SKILL_FOLDERS = ("references", "assets", "scripts")
"""Where the format of skills puts a skill's own files."""
_DISTINCTIVE = re.compile(r".*(?:\w[._-]\w|[a-z][A-Z]).*\.\w+|\.\w+\.\w+")
_NEGATED = re.compile(rf"(?i)\b(?:{NEGATION})\b")
_CURSOR_LINK = "mdc:"
_MOSTLY = 0.6
_MOST_NAMESAKES = 3


def dead_paths(corpus: Corpus) -> list[Dead]:
    files = [FilePaths(corpus, file) for file in corpus.files.values()]
    found = [dead for file in files for dead in file.dead()]
    # Git keeps no empty folder, so one that agents are told to fill vanishes with its last file.
    to_be_filled = {folder for file in files for folder in file.folders_to_fill()}
    found = [dead for dead in found if dead.new or dead.target not in to_be_filled]
    ignored = corpus.checkout.ignored({p for dead in found for p in (dead.target, dead.file.path)})

    def is_expected(dead: Dead) -> bool:
        """A skill that was committed against an ignore rule still needs its own files."""
        is_own = dead.file.load.is_skill and dead.target.startswith(
            posixpath.dirname(dead.file.path)
        )
        return dead.target not in ignored or (is_own and dead.file.path in ignored)

    # A file that git does not list may be on the disk all the same, as a vendored one is.
    return [dead for dead in found if is_expected(dead) and not corpus.tree.exists(dead.target)]


class FilePaths:
    """The paths that one instruction file names."""

    def __init__(self, corpus: Corpus, file: File) -> None:
        self._corpus = corpus
        self._checkout = corpus.checkout
        self._file = file
        self._folder = posixpath.dirname(file.path)
        self._bases = lineage(self._folder)[::-1]

    @cached_property
    def _mentions(self) -> list[Mention]:
        return list(mentions(self._file.document))

    def dead(self) -> Iterator[Dead]:
        yield from self._dead_mentions()
        lines = {line.number: line for line in visible_lines(self._file.document)}
        yield from self._dead_links(lines)
        yield from self._dead_imports(lines)

    def folders_to_fill(self) -> Iterator[str]:
        templates = (mention for mention in self._mentions if mention.is_template)
        return (path for mention in templates for path in self._from_bases(mention.path))

    def resolved(self, path: str) -> list[str]:
        """What it may mean: from this file's folder or one above, else from any package."""
        near = [full for full in self._from_bases(path) if self._checkout.has(full)]
        return near[:1] or self._checkout.present.ending_in(path)

    def _from_bases(self, path: str) -> list[str]:
        joined = (posixpath.normpath(posixpath.join(base, path)) for base in self._bases)
        return [full for full in joined if not f"{full}/".startswith(("../", "/", "./"))]

    def _dead_mentions(self) -> Iterator[Dead]:
        found = [(m, bool(self.resolved(m.path))) for m in self._mentions]
        files = [is_there for m, is_there in found if _is_surely_a_path(m)]
        diagrams: dict[object, list[bool]] = {}
        for mention, is_there in found:
            diagrams.setdefault(mention.line.statement, []).append(is_there)
        dead_folder = None
        for mention, is_there in found:
            line, is_drawn = mention.line, mention.line.form == "diagram"
            if is_there or tells_of_the_past(line, mention.column):
                continue
            if is_drawn and dead_folder and mention.path.startswith(dead_folder):
                continue  # the branch that holds it is reported
            is_real = _is_mostly_true(diagrams[line.statement] if is_drawn else files)
            if target := self._removed(mention, is_real) or self._unknown(mention, is_real):
                dead_folder = f"{mention.path}/" if is_drawn else None
                yield self._dead(line, mention.column, mention.written, "dead-path", target)

    def _removed(self, mention: Mention, is_real: bool) -> str | None:
        """The path in git's history that this meant."""
        former, path, line = self._checkout.former, mention.path, mention.line
        near = [full for full in self._from_bases(path) if full in former]
        anywhere = near or former.ending_in(path)[:_MOST_NAMESAKES]
        if not anywhere or (line.form == "diagram" and not is_real):
            return None
        if not near:  # of several that end so, the one that can be followed is the likeliest
            anywhere.sort(key=lambda one: self._checkout.successor(one) is None)
        is_folder = anywhere[0] in former.children
        if not _suffix(path) and self._is_a_module(anywhere[0]):
            return None
        if line.form == "diagram":
            return anywhere[0]
        if near and "/" in path:
            # An example, often of generated output, makes its point without the file.
            is_spare = is_an_example(line, mention.column) and not self._checkout.successor(near[0])
            return None if is_spare else near[0]
        # A bare name, or a path from some package, may match a former file by chance.
        if is_supposed(line, mention.column) or _NEGATED.search(line.text, 0, mention.column):
            return None
        if is_folder and "/" not in path:
            is_named = mention.written.endswith("/") and not path.isalpha()
            return near[0] if near and is_named else None
        return anywhere[0] if "/" in path or _DISTINCTIVE.fullmatch(path) else None

    def _unknown(self, mention: Mention, is_real: bool) -> str | None:
        """The path that this claims to be, if git never had it but the tree makes it likely."""
        path, line = mention.path, mention.line
        if mention.is_partial or PLACEHOLDER.search(path) or is_supposed(line, mention.column):
            return None
        if self._is_a_skills_own(path) and line.form == "prose":
            return f"{self._folder}/{path}"
        present, (folder, name) = self._checkout.present, posixpath.split(path)
        is_drawn = line.form == "diagram"
        homes = self._from_bases(folder) if folder else []
        if is_drawn:
            homes = present.ending_in(folder) if folder else self._bases[:-1][:1]
        for home in (home for home in homes if home in present.children):
            siblings = present.children[home]
            if any(sibling.lower() == f"{home}/{name}".lower() for sibling in siblings):
                return f"{home}/{name}"
            if _suffix(name):
                is_alike = any(_suffix(sibling) == _suffix(name) for sibling in siblings)
                is_alike = is_alike or self._checkout.successor(f"{home}/{name}") is not None
            else:
                is_alike = mention.written.endswith("/")
            if is_alike and is_real and line.form != "shell":
                return f"{home}/{name}"
        return None

    def _is_a_skills_own(self, path: str) -> bool:
        top, _, rest = path.partition("/")
        is_elsewhere = top in self._checkout.present  # the repository has such a folder too
        return (
            self._file.load.is_skill and top in _SKILL_FOLDERS and bool(rest) and not is_elsewhere
        )

    def _is_a_module(self, path: str) -> bool:
        """`src/utils` still names `src/utils.ts`."""
        siblings = self._checkout.present.children.get(posixpath.dirname(path), ())
        return any(posixpath.splitext(sibling)[0] == path for sibling in siblings)

    def _dead_links(self, lines: dict[int, Line]) -> Iterator[Dead]:
        for found in all_links(self._file.document):
            # Cursor writes its links as `mdc:` and a path from the root of the rule's project.
            is_cursors = found.target.startswith(_CURSOR_LINK)
            link = found._replace(target=found.target.removeprefix(_CURSOR_LINK))
            if not link.is_local or link.form == "reference":
                continue
            origin = join(self._file.load.folder, "_") if is_cursors else self._file.path
            target, line = link.resolve(origin), lines.get(link.line)
            path = re.sub(r":\d+(?:[-:]\d+)?$", "", target)
            is_path = (
                (is_cursors and "/" in link.path)
                or _suffix(path)
                or link.path.endswith("/")
                or path in self._checkout.former
            )
            if not line or not is_path or f"{path}/".startswith(("../", "./")):
                continue
            # Agents work from the root, so a link that is written from there serves them.
            tried = [path, *self._from_bases(link.path)]
            if any(map(self._checkout.has, tried)):
                continue
            former = next((one for one in tried if one in self._checkout.former), None)
            column = line.text.rfind(link.path)
            is_sample = PLACEHOLDER.search(link.path) or link.path.startswith("/")
            if column >= 0 and (former or not (is_sample or is_an_example(line, column))):
                yield self._dead(line, column, link.path, "broken-link", former or path)

    def _dead_imports(self, lines: dict[int, Line]) -> Iterator[Dead]:
        if not any(BY_NAME[name].import_hops for name in self._file.readers):
            return
        for number, written, target in self._corpus.loader.imports(self._file.document):
            line = lines.get(number) or Line(
                number, self._file.document.lines[number], "prose", None
            )
            if not target or self._checkout.has(target):
                continue
            is_file = (
                target.endswith((".md", ".mdc", ".txt")) or target in self._checkout.former.files
            )
            # In a skill or a sentence, it is also a pointer that an agent can follow.
            is_a_pointer = self._file.load.is_skill or line.text.strip() != f"@{written}"
            is_on_request = is_a_pointer and self.resolved(written)
            if is_file and not is_on_request and not PLACEHOLDER.search(written):
                yield self._dead(
                    line, line.text.find(f"@{written}"), f"@{written}", "dead-import", target
                )

    def _dead(self, line: Line, column: int, written: str, code: str, target: str) -> Dead:
        checkout = self._checkout
        successor = checkout.successor(target)
        if not successor and code != "dead-path":
            successor = only(checkout.present.ending_in(written.lstrip("@./")))
        new = self._spelled(successor, line, written, code, target) if successor else ""
        dead = Dead(self._file, line, column, written, code, target, "does not exist", 0.6, new)
        if target in checkout.former:
            commit, date, subject = checkout.removal(target)
            because = f"See commit {commit} ({date}), “{subject}”." if commit else ""
            why = "was moved" if successor else "was removed"
            dead = dead._replace(why=why, certainty=1.0, cause=commit or "now", because=because)
        elif code != "dead-path" or successor:
            dead = dead._replace(certainty=0.85)
        if successor:
            told = "it is now" if target in checkout.former else "the closest path is"
            return dead._replace(why=f"{dead.why}; {told} {successor}", is_open=not new)
        if guess := checkout.one_word_off(target):
            new, why = self._spelled(guess, line, written, code, target), f"it may now be {guess}"
            return dead._replace(why=f"{dead.why}; {why}", new=new, is_open=True)
        if leads := checkout.leads(target):
            return dead._replace(
                why=f"{dead.why}; possibly related: {', '.join(leads)}", is_open=True
            )
        # Unless git saw it go with nothing in its place, it may live on under another name.
        is_gone = target in checkout.former and not checkout.came_instead(target)
        return dead._replace(is_open=not is_gone and code != "dead-import")

    def _spelled(self, successor: str, line: Line, written: str, code: str, target: str) -> str:
        """The successor, written the way that the old path was."""
        slash = "/" * (successor in self._checkout.present.children)
        if code == "dead-import":
            return "" if slash else import_line(successor, self._file.path)
        if code == "broken-link" and f"{_CURSOR_LINK}{written}" in line.text:
            return successor.removeprefix(join(self._file.load.folder, ""))
        if code == "broken-link":
            return link_to(successor, self._file.path) + slash
        path = written.removeprefix("./").removesuffix("/")
        base = target.removesuffix(path)
        if line.form == "diagram" and posixpath.dirname(successor) != posixpath.dirname(target):
            return ""  # it belongs on another branch
        slash *= written.endswith("/") or bool(_suffix(path))
        return "./" * written.startswith("./") + successor.removeprefix(base) + slash


def _suffix(path: str) -> str:
    return posixpath.splitext(path)[1]


def _is_surely_a_path(mention: Mention) -> bool:
    return mention.written.endswith("/") or ("/" in mention.path and bool(_suffix(mention.path)))


def _is_mostly_true(facts: Sequence[bool]) -> bool:
    """One exception is always allowed for, since that is the path in question."""
    return sum(facts) >= _MOSTLY * (len(facts) - 1)
