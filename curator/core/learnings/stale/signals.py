"""The signs that the repository has moved on from what a learning says."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Literal

from curator.core.learnings.facts import Facts
from curator.core.learnings.names import TASK_FILES, definition_of, found_in, new_name_of
from curator.core.learnings.stale.history import Change
from curator.core.learnings.stale.source_tree import SourceTree
from curator.core.markdown.link_syntax import CODE_SPAN
from curator.core.problems import Finding, Json
from curator.core.sources.kinds.learnings import base_of, package_of
from curator.core.store.tree import MARKDOWN
from curator.core.text.terms import term_set

# A larger commit is an import or a reformatting, and does not tell what a learning is about.
_LARGEST_FIX = 60
_A_NEW_REMARK = 3
"""Words. Fewer may be a mended typo."""
_CODES = {"link": "broken-link", "name": "missing-name"}


@dataclass(frozen=True, order=True)
class Signal:
    """`new` is what should stand in place of `old`, where that is known.

    kind: `part` is a file that is still there, but has lost what the learning cites it for.
    commit: the one that moved or removed it, with its date and subject.
    new_length: the number of lines in `new`, for a file that has moved.
    lead: where some of a lost file's code went, though that file cannot stand in its place.
    """

    line: int
    kind: Literal["file", "part", "link", "category", "name"]
    old: str
    new: str = ""
    commit: str = ""
    new_length: int = 0
    lead: str = ""

    @property
    def is_loss(self) -> bool:
        """Code is gone for good. Any other sign can be repaired without reading the lesson."""
        return self.kind in ("file", "name") and not self.new

    def __str__(self) -> str:
        if self.kind == "category":
            return f"the category is {self.old}, but the folder is {self.new}"
        if self.kind == "part":
            return f"the code cited in {self.old} has moved to {self.new}"
        what = f"the link to {self.old} is broken" if self.kind == "link" else f"{self.old} is gone"
        if self.new:
            return f"{what}; it is now {self.new}"
        if self.lead:
            return f"{what}; since {self.commit}, some of its code is in {self.lead}"
        return f"{what}; removed in {self.commit}" if self.commit else what

    def to_json(self) -> Json:
        return asdict(self)

    def as_finding(self, path: str) -> Finding:
        return Finding(path, self.line, _CODES.get(self.kind, "missing-file"), "warning", str(self))


def signals(
    everything: Sequence[Facts], source: SourceTree, folder: str
) -> dict[str, list[Signal]]:
    """By path, for the learnings that have any."""
    cited = [Cited(facts, source, folder) for facts in everything]
    gone_files = source.gone_files(path for one in cited for path in one.meant.values())
    gone_links = source.gone_links(link.path for facts in everything for link in facts.links)
    source.earlier(changes[0] for one in cited if one.names for changes in one.changed.values())
    left = [one.names_that_left() for one in cited]
    holders = source.holders({n for names in left for name in names for n in (name, _public(name))})

    def of(one: Cited, names_left: dict[str, list[Change]]) -> Iterator[Signal]:
        facts = one.facts
        for path, line in facts.links:
            if path in gone_links:
                yield Signal(line, "link", path, source.relinked(path), _remover(source, path))
        yield from one.gone_files(gone_files)
        yield from one.gone_names(names_left, holders)
        yield from one.moved_parts(names_left, holders)
        if facts.misfiled_as:
            category = facts.path.removeprefix(f"{base_of(facts.path, folder)}/").rpartition("/")[0]
            yield Signal(1, "category", facts.misfiled_as, category)

    found = {
        one.facts.path: [signal for signal in sorted(of(one, names)) if not one.tells_of(signal)]
        for one, names in zip(cited, left, strict=True)
    }
    return {path: its for path, its in found.items() if its}


class Cited:
    """The code that one learning is about: what it cites, and what was committed along with it.

    meant: the workspace path of each cited path.
    changed: for each of those files that has changed since the learning was written, the changes.
    """

    def __init__(self, facts: Facts, source: SourceTree, folder: str) -> None:
        self.facts, self._source = facts, source
        self.names = dict(facts.names)
        self._package = package_of(facts.path, folder)
        self.meant = {cited.path: self._whole(cited.path) for cited in facts.files}
        born = source.history.birth(facts.path) if facts.files or facts.names else None
        # Learnings that were brought in from elsewhere are older than their commit.
        is_older = born is not None and "" < facts.date < born.date
        self._birth = (is_older and source.history.last_commit_of(facts.date)) or born
        self.changed: dict[str, list[Change]] = {}
        if self._birth and born:
            fix = born.written if len(born.written) <= _LARGEST_FIX else []
            code = [path for path in fix if not path.lower().endswith(MARKDOWN)]
            for path in filter(source.is_code, (*self.meant.values(), *code, *TASK_FILES)):
                if changes := list(source.history.since(path, self._birth)):
                    self.changed[path] = changes

    def gone_files(self, gone: set[str]) -> Iterator[Signal]:
        """A removal or move that the learning tells of itself is no drift."""
        linked, source = {link.path for link in self.facts.links}, self._source
        for path, line in self.facts.files:
            if (whole := self.meant[path]) not in gone or path in linked:
                continue
            departure = source.history.departure(whole)
            was_gone = departure and self._birth and departure.commit.age >= self._birth.age
            if self._birth and not was_gone and source.history.was_absent(whole, self._birth):
                continue  # what has gone since is a later file of that name
            # The new path replaces every mention, so one line's names may pick it only for itself.
            is_cited_once = source.read(self.facts.path).count(path.encode()) == 1
            beside = [name for name, at in self.facts.names if at == line and is_cited_once]
            successor = source.successor(whole, self.names, beside)
            new = successor.removeprefix(whole.removesuffix(path))
            tells_of_it = (
                any(f"{cited}/".startswith(new) for cited in self.meant) if new else was_gone
            )
            if was_gone and tells_of_it:
                continue
            signal = Signal(line, "file", path, commit=_remover(source, whole))
            if new and source.can_stand_for(successor, whole, self.names):
                yield replace(signal, new=new, new_length=len(source.read(successor).splitlines()))
            else:
                yield replace(signal, lead=new)

    def names_that_left(self) -> dict[str, list[Change]]:
        """The names that these files had then and lack now, each with the changes of its file."""
        left: dict[str, list[Change]] = {}
        for path, changes in self.changed.items() if self.names else ():
            then = found_in(self._source.earlier(changes[:1])[changes[0].before], path, self.names)
            now = changes[-1].now_at
            kept = found_in(self._source.read(now), now, then) if now and then else set()
            left |= {name: changes for name in sorted(then - kept) if name not in left}
        return left

    def gone_names(
        self, left: dict[str, list[Change]], holders: dict[str, list[str]]
    ) -> Iterator[Signal]:
        for name, changes in left.items():
            if name not in holders and _public(name) not in holders:
                versions = self._source.earlier(changes)
                having = (
                    c for c in reversed(changes) if found_in(versions[c.before], c.path, [name])
                )
                last = next(having)
                now = self._source.read(changes[-1].now_at) if changes[-1].now_at else b""
                new = new_name_of(name, versions[last.before], now)
                if new not in self.names:  # or it tells of the renaming itself
                    yield Signal(self.names[name], "name", name, new, str(last.commit))

    def moved_parts(
        self, left: dict[str, list[Change]], holders: dict[str, list[str]]
    ) -> Iterator[Signal]:
        """A file is cited for the names on the same line. They may all have left for another."""
        for path, line in self.facts.files:
            changes = self.changed.get(self.meant[path])
            names = [name for name, at in self.facts.names if at == line]
            if not names or not changes or any(left.get(name) is not changes for name in names):
                continue
            homes = {
                holder
                for name in names
                for holder in holders.get(name, ())
                if definition_of(name).search(self._source.read(holder).decode(errors="replace"))
            }
            if len(homes) == 1 and self._source.exists(self.meant[path]):
                yield Signal(line, "part", path, homes.pop())

    def tells_of(self, signal: Signal) -> bool:
        """Whether the learning knows that this is gone: it names the commit that removed it, that
        commit added to the learning, or someone has written about the name there since."""
        if not signal.is_loss:
            return False
        if signal.commit[:7] in self.facts.commits:
            return True
        source, path = self._source, self.facts.path
        removal = source.history.commit(signal.commit.partition(" ")[0])
        edits = [c for c in source.history.changes(path) if removal and c.commit.age <= removal.age]
        if not edits:
            return False
        then = source.earlier(edits[-1:])[edits[-1].before]
        subject = "" if edits[-1].commit is removal else signal.old
        added = _said_of(subject, source.read(path)) - _said_of(subject, then, margin=2)
        return bool(then) and len(added) >= _A_NEW_REMARK

    def _whole(self, path: str) -> str:
        """A package's learning may cite from the package's folder or from the root; the package
        is meant if it has the path's first folder."""
        first, has_folder, _ = path.partition("/")
        is_inner = self._package and has_folder and self._source.exists(self._package + first)
        return self._package + path if is_inner and not self._source.exists(path) else path


def _public(name: str) -> str:
    """A helper that is shared drops its underscore, and a search for it still finds it. A single
    word would be found anywhere."""
    return name.lstrip("_") if "_" in name.strip("_") else name


def _remover(source: SourceTree, path: str) -> str:
    departure = source.last_departure(path)
    return str(departure.commit) if departure else ""


def _said_of(name: str, data: bytes, margin: int = 0) -> frozenset[str]:
    """The words on the lines that have this name, and on so many lines around them."""
    lines = data.decode(errors="replace").splitlines()
    near = (lines[max(n - margin, 0) : n + margin + 1] for n, t in enumerate(lines) if name in t)
    return term_set(" ".join(CODE_SPAN.sub(" ", line) for own in near for line in own))
