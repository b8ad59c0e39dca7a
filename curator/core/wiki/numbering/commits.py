"""A wiki's files as other commits have them."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from curator.core.markdown.document import Document
from curator.core.problems import BadInput
from curator.core.store import git


@dataclass(frozen=True)
class Commits:
    """`root` is the workspace's. Paths are from the wiki's `folder`."""

    root: Path
    folder: str

    def resolve(self, branch: str) -> str:
        name = f"{branch}^{{commit}}"
        if commit := self._git("rev-parse", "--verify", "--quiet", "--end-of-options", name):
            return commit.strip()
        raise BadInput("unknown-branch", f"there is no branch or commit {branch!r}")

    def fork(self, commit: str) -> str:
        """Where it left the history of HEAD; "" if they have none in common."""
        return self._git("merge-base", "HEAD", commit).strip()

    def files(self, commit: str) -> list[str]:
        listed = self._git("ls-tree", "-r", "-z", "--name-only", commit, "--", self.folder)
        return [path.removeprefix(f"{self.folder}/") for path in listed.split("\0") if path]

    def document(self, commit: str, path: str) -> Document | None:
        full = f"{self.folder}/{path}"
        text = self._git("cat-file", "blob", f"{commit}:./{full}")
        try:
            return Document.decode(text.encode("utf-8", "surrogateescape"), full) if text else None
        except BadInput:
            return None

    def versions(self, path: str) -> Iterator[tuple[str, Document]]:
        """Newest first, on any branch. Merges are left out: they hold the lines of both sides."""
        every = ("--all", "--reflog", "--full-history", "--no-merges", "--date-order")
        for commit in self._git("rev-list", *every, "--", f"{self.folder}/{path}").split():
            if document := self.document(commit, path):
                yield commit, document

    def _git(self, *arguments: str) -> str:
        reply = git.ask(self.root, ("--literal-pathspecs", *arguments))
        if reply.lacks_objects:  # to go on without would renumber the wrong files
            raise git.NotFetched(f"git log --all --stat -- {shlex.quote(self.folder)}", self.folder)
        return reply.text if reply.succeeded else ""
