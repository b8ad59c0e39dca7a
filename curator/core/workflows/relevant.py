"""The learnings, rules and decisions that concern some files, or that a change may outdate."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import NamedTuple

from curator.core.learnings.citations import Citation, cited_files, same_file
from curator.core.learnings.library import Learnings
from curator.core.learnings.names import defined_in, found_in, named_in
from curator.core.learnings.stale.source_tree import SourceTree
from curator.core.markdown.document import Document
from curator.core.markdown.statements import statements
from curator.core.problems import BadInput, Json
from curator.core.sources.clients.loading import Loader
from curator.core.sources.kinds.artifacts import DECISIONS
from curator.core.sources.locating import Sources
from curator.core.store.branch import Branch
from curator.core.store.tree import MARKDOWN
from curator.core.store.workspace import Workspace
from curator.core.text.display import one_line

_KINDS = ("learning", "rule", "decision")
_MOST_REASONS = 3


@dataclass(frozen=True)
class Relevant:
    path: str
    line: int
    kind: str
    title: str
    why: str
    may_be_untrue: bool = False

    def to_json(self) -> Json:
        return asdict(self)


class _Mentions(NamedTuple):
    """What one document says of the code."""

    path: str
    kind: str
    files: Sequence[Citation]
    names: Sequence[Citation]

    def is_about(self, path: str) -> bool:
        """Markdown may be a prompt, and so code, but most of it only talks about the code."""
        return not _is_markdown(path) or any(same_file(c.path, path) for c in self.files)


class _Reason(NamedTuple):
    line: int
    why: str
    is_doubt: bool = False


class Relevance:
    def __init__(self, workspace: Workspace, learnings: Learnings) -> None:
        self._workspace, self._learnings = workspace, learnings
        self._source = SourceTree(workspace, learnings.folder)
        loader = Loader.of(workspace)
        self._loads = [
            load for c in loader.clients for load in loader.loads(c) if not load.is_skill
        ]
        self._mentions = list(self._read_mentions())

    def to_paths(self, paths: Sequence[str]) -> list[Relevant]:
        """For files or folders of the workspace, which need not exist yet."""
        return self._listed([posixpath.normpath(path) for path in paths], {}, {})

    def to_branch(self, since: str | None) -> list[Relevant]:
        branch = Branch(self._workspace.root, since)
        changes = branch.changes()
        gone = dict.fromkeys(changes.removed, "removes")
        gone |= {was: f"moves to {now}" for now, was in changes.files.items() if was and was != now}
        paths = [path for path in (*changes.files, *gone) if self._source.is_code(path)]
        named = {name for one in self._mentions for name, _ in one.names}
        branch.before.fetch(paths)
        left: dict[str, str] = {}
        for path in sorted(paths, key=_is_markdown, reverse=True):  # code has the last word
            with suppress(BadInput):
                had = found_in(branch.before.read(path) or b"", path, named)
                left |= dict.fromkeys(had - found_in(self._source.read(path), path, had), path)
        elsewhere = self._source.holders(left)
        return self._listed(paths, gone, {n: p for n, p in left.items() if n not in elsewhere})

    def _listed(
        self, paths: Sequence[str], gone: Mapping[str, str], lost_names: Mapping[str, str]
    ) -> list[Relevant]:
        """What may be untrue comes first. Rules that hold for every file are left out."""
        found: list[Relevant] = []
        homes = self._defined_only_in(paths)
        for one in self._mentions:
            reasons = [
                _Reason(
                    line, f"names {name}, which this change removes from {lost_names[name]}", True
                )
                for name, line in one.names
                if name in lost_names and one.is_about(lost_names[name])
            ]
            reasons += (r for cited in one.files for r in self._citing(cited, paths, gone))
            if not reasons:
                firsts = {homes[n]: (n, line) for n, line in reversed(one.names) if n in homes}
                reasons += (_Reason(at, f"cites {n} (in {p})") for p, (n, at) in firsts.items())
            if reasons:
                found += self._entries(one, sorted(reasons, key=lambda reason: not reason.is_doubt))
        scoped = {load.path: load for load in self._loads if load.folder or load.globs}
        for load in scoped.values():
            if applying := next(filter(load.applies_to, paths), None):
                why = f"agents load it for {applying} ({load.why})"
                found.append(Relevant(load.path, 1, "rule", load.path, why))
        return sorted(
            found, key=lambda r: (not r.may_be_untrue, _KINDS.index(r.kind), r.path, r.line)
        )

    def _defined_only_in(self, paths: Sequence[str]) -> dict[str, str]:
        """The file of each name that a document mentions. With two, either may be meant."""
        named, read = {name for one in self._mentions for name, _ in one.names}, self._source.read
        code = (path for path in paths if not _is_markdown(path))
        homes = {name: path for path in code for name in defined_in(read(path), named)}
        for name, holders in self._source.holders(homes).items():
            others = (path for path in holders if path != homes[name] and not _is_markdown(path))
            if any(defined_in(read(path), [name]) for path in others):
                del homes[name]
        return homes

    def _citing(
        self, cited: Citation, paths: Sequence[str], gone: Mapping[str, str]
    ) -> Iterator[_Reason]:
        """A path may be cited by its end, unless that is the end of other files too."""
        for path in paths:
            is_within = path == "." or cited.path.startswith(f"{path}/")
            is_end = path.endswith(f"/{cited.path}") and {*self._source.by_end(cited.path)} <= {
                path
            }
            if is_within or is_end or path == cited.path:
                change = f", which this change {gone[path]}" if path in gone else ""
                yield _Reason(cited.line, f"cites {cited.path}{change}", bool(change))
                return
        if (now := self._moved(cited.path, paths)) in paths:
            yield _Reason(cited.line, f"cites {cited.path} (now {now})")

    def _moved(self, cited: str, paths: Sequence[str]) -> str:
        """Reading git's history is slow, so it is read only if the folder or the name is alike."""
        parts = set(posixpath.split(cited))
        is_alike = "/" in cited and any(parts.intersection(posixpath.split(p)) for p in paths)
        return self._source.successor(cited) if is_alike and not self._source.exists(cited) else ""

    def _entries(self, one: _Mentions, reasons: Sequence[_Reason]) -> Iterator[Relevant]:
        """A learning or a decision is one entry. In a rule file, each rule is."""
        document = self._workspace.tree.document(one.path)
        if one.kind == "rule":
            for line, why, is_doubt in {reason.line: reason for reason in reasons[::-1]}.values():
                yield Relevant(one.path, line, one.kind, _rule_at(document, line), why, is_doubt)
            return
        more = [f"and {len(reasons) - _MOST_REASONS} more"] if reasons[_MOST_REASONS:] else []
        doubts = [reason.why for reason in reasons[:_MOST_REASONS] if reason.is_doubt]
        cited = [r.why.removeprefix("cites ") for r in reasons[:_MOST_REASONS] if not r.is_doubt]
        why = "; ".join([*doubts, f"cites {', '.join(cited + more)}"] if cited else doubts + more)
        yield Relevant(
            one.path, reasons[0].line, one.kind, document.title, why, reasons[0].is_doubt
        )

    def _read_mentions(self) -> Iterator[_Mentions]:
        for facts in self._learnings.facts():
            if facts.is_reviewed_for_staleness:
                yield _Mentions(facts.path, "learning", facts.files, facts.names)
        kinds = dict.fromkeys(Sources(self._workspace).stamps(DECISIONS), "decision")
        for path, kind in (kinds | {load.path: "rule" for load in self._loads}).items():
            with suppress(BadInput):  # `check` names it
                document = self._workspace.tree.document(path)
                files = cited_files(document, self._learnings.folder)
                yield _Mentions(path, kind, files, named_in(document))


def _is_markdown(path: str) -> bool:
    return path.lower().endswith(MARKDOWN)


def _rule_at(document: Document, line: int) -> str:
    """Of a table, only the row."""
    holding = (s.text for s in statements(document) if s.start < line <= s.own_stop)
    own = document.lines[line - 1]
    return one_line(own if own.lstrip().startswith("|") else next(holding, document.title), 120)
