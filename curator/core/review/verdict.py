"""Answers, kept in the repository so that a team is asked once."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from weakref import WeakKeyDictionary

from curator.core.problems import BadInput, Finding, Json
from curator.core.review.trace import Trace
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.store.layout import VERDICTS
from curator.core.store.listings import Stamp, settled_before
from curator.core.store.settings import check_version
from curator.core.store.tree import DiskTree, Tree
from curator.core.text.source import Source

VERSION = 1
REOPENED = "reopen"
"""The choice of a verdict that only withdraws others."""


@dataclass(frozen=True)
class Verdict:
    """`via` says where it was given: "app", "command", "yes" (for `--yes`) or "api"."""

    key: str
    choice: str
    title: str
    digest: str
    who: str
    when: str
    via: str
    why: str = ""
    params: Json = field(default_factory=dict)
    supersedes: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    kept: Json = field(default_factory=dict)
    wrote: tuple[Trace, ...] = ()
    stored_id: str = ""

    @cached_property
    def id(self) -> str:
        return self.stored_id or hashlib.sha256(repr(self).encode()).hexdigest()[:12]

    def to_json(self) -> Json:
        fields = asdict(self)
        del fields["stored_id"]
        return {"id": self.id, **fields}

    @classmethod
    def from_json(cls, data: Json) -> "Verdict":
        names = ("key", "choice", "title", "digest", "who", "when", "via", "why")
        return cls(
            **{name: str(data[name]) for name in names},
            params=dict(data["params"]),
            supersedes=tuple(map(str, data["supersedes"])),
            changed=tuple(map(str, data["changed"])),
            kept=dict(data["kept"]),
            wrote=tuple(map(Trace.from_json, data.get("wrote", ()))),
            stored_id=str(data["id"]),
        )


def recorded(verdicts: Sequence[Verdict]) -> ChangeSet:
    """A new file for one operation's verdicts. Its name is unique, so branches never collide."""
    content = {"version": VERSION, "verdicts": [verdict.to_json() for verdict in verdicts]}
    text = json.dumps(content, indent=2, ensure_ascii=False) + "\n"
    first = verdicts[0]
    path = f"{VERDICTS}/{first.when[:10]}-{first.key.partition(':')[0]}-{first.id}.json"
    return ChangeSet([FileChange(path, None, text.encode("utf-8", "backslashreplace"))])


class Ledger:
    """All verdicts in a tree, as they were when it was made."""

    def __init__(self, tree: Tree) -> None:
        if isinstance(tree, DiskTree):
            read = _last_read[tree] = _on_disk(tree, _last_read.get(tree) or _Read({}))
        else:
            read = _Read({path: _parsed(tree, path) for path in tree.files(VERDICTS, (".json",))})
        self.tree = tree
        self.faults = list(read.faults)
        self._by_key = read.by_key
        self._by_kind = read.by_kind

    def decided_keys(self, kind: str | None = None) -> list[str]:
        start = f"{kind}:" if kind else ""
        return [key for key in self._by_key if key.startswith(start) and self.standing(key)]

    def of_kind(self, kind: str) -> Sequence[Verdict]:
        """All answers in force. This is worked out once for as long as no verdict changes."""
        if kind not in self._by_kind:
            keys = self.decided_keys(kind)
            self._by_kind[kind] = [verdict for key in keys for verdict in self.standing(key)]
        return self._by_kind[kind]

    def answered_twice(self) -> list[str]:
        several = (key for key, verdicts in self._by_key.items() if len(verdicts) > 1)
        return [key for key in several if len(self.standing(key)) > 1]

    def latest(self, key: str) -> list[Verdict]:
        """The verdicts on `key` that no other supersedes, oldest first."""
        verdicts = self._by_key.get(key, [])
        if len(verdicts) == 1 and not verdicts[0].supersedes:
            return verdicts.copy()
        superseded = {name for verdict in verdicts for name in verdict.supersedes}
        return sorted((v for v in verdicts if v.id not in superseded), key=lambda v: (v.when, v.id))

    def standing(self, key: str) -> list[Verdict]:
        """The answers in force. There are several if branches answered independently."""
        return [verdict for verdict in self.latest(key) if verdict.choice != REOPENED]


_File = list[Verdict] | Finding


class _Read:
    """`stamps` has those of the files that cannot have changed while their stamp has not."""

    def __init__(self, files: dict[str, _File], stamps: dict[str, Stamp] | None = None) -> None:
        self.files = files
        self.stamps = stamps or {}
        self.faults: list[Finding] = []
        self.by_key: dict[str, list[Verdict]] = {}
        self.by_kind: dict[str, list[Verdict]] = {}
        for path in sorted(files):
            if isinstance(file := files[path], Finding):
                self.faults.append(file)
            else:
                for verdict in file:
                    self.by_key.setdefault(verdict.key, []).append(verdict)


_last_read: WeakKeyDictionary[DiskTree, _Read] = WeakKeyDictionary()


def _on_disk(tree: DiskTree, last: _Read) -> _Read:
    """A team has thousands of files, so one is parsed again only if it may have changed."""
    settled, stamps = settled_before(), tree.stamps(VERDICTS, (".json",))
    again = {p: _parsed(tree, p) for p, stamp in stamps.items() if last.stamps.get(p) != stamp}
    sure = stamps.copy()
    for path, file in again.items():
        if isinstance(file, Finding) or stamps[path].changed_ns >= settled:
            del sure[path]
    if len(stamps) == len(last.files) and all(last.files.get(p) == f for p, f in again.items()):
        last.stamps = sure
        return last
    return _Read({path: last.files[path] for path in stamps.keys() - again} | again, sure)


def _parsed(tree: Tree, path: str) -> _File:
    try:
        return read_verdicts(tree, path)
    except BadInput as error:
        return error.as_finding()


def read_verdicts(tree: Tree, path: str) -> list[Verdict]:
    return parse_verdicts(tree.require(path), path)


def parse_verdicts(data: bytes, path: str) -> list[Verdict]:
    text = Source.decode(data, path).text
    try:
        content = json.loads(text)
        check_version(content["version"], VERSION, path)
        return [Verdict.from_json(verdict) for verdict in content["verdicts"]]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        cause = f"the field {error} is missing" if isinstance(error, KeyError) else str(error)
        message = f"is not a readable verdict file ({cause}); restore it from git"
        raise BadInput("bad-verdict", message, path, getattr(error, "lineno", None)) from None
