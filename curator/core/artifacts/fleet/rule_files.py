"""Adding rules to the files that a repository's agents load, each with its scope."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from curator.core.artifacts.fleet.scope import Scope, as_glob, is_folder
from curator.core.artifacts.model import Entry
from curator.core.artifacts.native.languages import of_globs
from curator.core.artifacts.native.places import AGENTS, is_generated
from curator.core.artifacts.native.rule_writing import with_rules_placed
from curator.core.artifacts.native.rules import SCOPED
from curator.core.problems import Refusal
from curator.core.sources.clients.homes import Home, place_rule
from curator.core.sources.clients.loading import Loader
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.store.workspace import Workspace
from curator.core.text.source import Source


class Placed(NamedTuple):
    """A rule with the folders or globs that it is for, and its heading if one was chosen."""

    rule: Entry
    places: tuple[str, ...] = ()
    heading: str = ""


class RuleFiles:
    """`changes` and `cautions` grow with each `add`."""

    def __init__(self, workspace: Workspace) -> None:
        self._loader = Loader.of(workspace)
        self.changes = ChangeSet()
        self.cautions: list[str] = []

    def main(self) -> str:
        """The first of the files that a rule for the whole repository goes into."""
        return self._writable(place_rule(self._loader).homes)[0].path

    def add(self, rules: Sequence[Placed]) -> None:
        by_scope: dict[tuple[str, ...], list[Placed]] = {}
        for placed in rules:
            by_scope.setdefault(placed.places, []).append(placed)
        for places, alike in sorted(by_scope.items()):
            # A new file is named for its scope, since later rules of that scope will join it.
            name = "" if Scope(places=places).part else " ".join(sorted(of_globs(places)))
            homes, scope_heading = self._homes(places, name)
            headings = {one.rule.key: scope_heading or one.heading for one in alike}
            for home in self._writable(homes):
                self._write(home, [one.rule for one in alike], headings)

    def _homes(self, places: tuple[str, ...], name: str) -> tuple[list[Home], str]:
        """If some client has no way to limit a rule, a heading in the main file does it for all."""
        if not places:
            return self._main_homes(), ""
        globs = tuple(map(as_glob, places))
        if len(places) == 1 and is_folder(places[0]):
            placement = place_rule(self._loader, folder=places[0])
        else:
            placement = place_rule(self._loader, globs=globs, name=name)
        if placement.unreached:
            return self._main_homes(), SCOPED + ", ".join(f"`{g}`" for g in globs)
        return [self._scoped_alike(home, globs) or home for home in placement.homes], ""

    def _main_homes(self) -> list[Home]:
        """A second main file that held only the new rules would pass for all the instructions."""
        homes = place_rule(self._loader).homes
        present = [home for home in homes if not home.is_new]
        for home in homes if present else ():
            if home.is_new:
                clients = " and ".join(client.title for client in home.clients)
                self.cautions.append(
                    f"the new rules do not reach {clients}, since there is no {home.path}; "
                    f"create it as a link to {present[0].path}"
                )
        return present or homes

    def _scoped_alike(self, home: Home, globs: tuple[str, ...]) -> Home | None:
        """A file that the same clients load for the same globs already."""
        paths = (
            {x.path for x in self._loader.loads(c) if {*x.globs} == {*globs} and not x.folder}
            for c in home.clients
        )
        shared = set.intersection(*paths)
        return Home(min(shared), home.clients, is_new=False) if shared and home.is_new else None

    def _writable(self, homes: Sequence[Home]) -> list[Home]:
        own = []
        for home in homes:
            document = self._loader.files.document(home.path)
            is_link = (self._loader.files.workspace.root / home.path).is_symlink()
            if is_link or (document and is_generated(document.source.text)):
                self.cautions.append(f"{home.path} is generated or a link, and is left as it is")
            else:
                own.append(home)
        if not own:
            message = "is generated or a link, as is any other rule file; add rules at its source"
            raise Refusal("no-rule-file", message, homes[0].path if homes else AGENTS)
        return own

    def _write(self, home: Home, rules: Sequence[Entry], headings: Mapping[str, str]) -> None:
        before = self._loader.files.tree.read(home.path)
        source = Source.decode(home.opening.encode() if before is None else before, home.path)
        after = with_rules_placed(source, rules, headings)
        self.cautions += _too_long(home, len(after) - len(before or b""))
        change = ChangeSet([FileChange(home.path, before, after)])
        self.changes += change
        self._loader = self._loader.after(change)


def _too_long(home: Home, growth: int) -> Iterator[str]:
    if home.room is not None and growth > home.room:
        cutting = (c.title for c in home.clients if c.total_bytes or c.file_characters)
        yield (
            f"{home.path} will be {growth - home.room:,} bytes too long for "
            f"{' and '.join(cutting)}, so the rules at its end are not read; shorten it"
        )
