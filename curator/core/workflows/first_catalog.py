"""The `catalog` proposal: a first catalog, which points agents to the docs that exist already."""

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import frontmatter

from curator.core.catalogs.vocabulary import CATALOG_FILE, FOLDER, ITEM_FILE
from curator.core.markdown.links import markdown_link
from curator.core.problems import BadInput, Json
from curator.core.review.params import check_names, switches
from curator.core.review.proposal import (
    Choice,
    Params,
    Plan,
    Proposal,
    ProposalKind,
    Survey,
    digest_of,
)
from curator.core.sources.kinds import all_sources
from curator.core.sources.locating import Sources
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.store.workspace import Workspace
from curator.core.text.display import counted, one_line
from curator.core.text.names import slugify

KEY = "catalog:project-docs"
_HOME = f"{FOLDER}/shared/project-docs"
_PHASES = ["plan", "implement", "review"]
_MOST_DOCUMENTS = 20


@dataclass(frozen=True)
class Documents:
    """`titles` go by path. `left_out` are the paths that the person has switched off."""

    titles: dict[str, str]
    left_out: Sequence[str] = ()

    @property
    def chosen(self) -> dict[str, str]:
        return {path: title for path, title in self.titles.items() if path not in self.left_out}

    def to_json(self) -> Json:
        return {"documents": self.titles, "left_out": list(self.left_out)}

    def describe(self) -> Iterator[str]:
        yield from (f"{path}  {title}" for path, title in self.chosen.items())
        yield """To leave one out: --params '{"documents": {"PATH": false}}'"""


class FirstCatalogKind(ProposalKind):
    name = "catalog"
    settled_by_verdict = False

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def survey(self) -> Survey:
        proposal = self.examine(KEY, {})
        return Survey([proposal] if proposal else [])

    def examine(self, key: str, params: Params) -> Proposal | None:
        check_names(params, ("documents",))
        if key != KEY or self._workspace.tree.files(FOLDER) or not (titles := self._titles()):
            return None
        said = switches(params, "documents", titles)
        found = Documents(titles, [path for path in titles if not said.get(path, True)])
        title = f"Start a catalog from {counted(len(found.chosen), 'document')}"
        reason = (
            "Agents can then ask `curator select` which docs to read. Your docs are not changed."
        )
        choices = (Choice("create", "create"),)
        return Proposal(
            KEY, title, choices, "create", reason, found, digest_of(KEY), 0, _HOME, params
        )

    def plan(self, proposal: Proposal, choice: str) -> Plan:
        assert isinstance(proposal.evidence, Documents)
        files, names = {}, list[str]()
        for path, title in proposal.evidence.chosen.items():
            name = slugify(posixpath.splitext(path)[0].removeprefix("docs/"))
            names.append(name if name not in names else f"{name}-{len(names) + 1}")
            item = f"{_HOME}/{names[-1]}/{ITEM_FILE}"
            text = f"# {title}\n\nRead {markdown_link(path, path, item)}."
            files[item] = _file(text, load_scope="stage", load_phase=_PHASES)
        if not files:
            raise BadInput("bad-params", "every document is left out, so there is nothing to list")
        files[f"{_HOME}/{CATALOG_FILE}"] = _file(
            "# Project docs\n\nEach item points to one of this repository's documents.",
            artifact="knowledge-catalog",
            knowledge_kind="technical",
            mandatory="recommended",
            load_phase=_PHASES,
            knowledge_items=names,
        )
        changes = ChangeSet(FileChange(path, None, data) for path, data in files.items())
        note = "Each gets a small file that points to it, whose `load_phase` says when to read it."
        return Plan(proposal.title, changes, f"{_HOME}/{CATALOG_FILE}", notes=(note,))

    def _titles(self) -> dict[str, str]:
        """Of the docs nearest the top, less what is a learning, a record or a wiki page."""
        tree, sources = self._workspace.tree, Sources(self._workspace)
        filed = {
            path for s in all_sources() if s.noun and s.is_counted for path in sources.stamps(s)
        }
        paths = sorted(set(tree.files("docs")) - filed, key=lambda path: (path.count("/"), path))
        titles: dict[str, str] = {}
        for path in paths[:_MOST_DOCUMENTS]:
            try:
                titles[path] = one_line(tree.document(path).title, 120)
            except BadInput:  # `check` names it
                continue
        return titles


def _file(text: str, **fields: object) -> bytes:
    post = frontmatter.Post(text)
    post.metadata.update(fields)
    return f"{frontmatter.dumps(post, sort_keys=False, default_flow_style=None)}\n".encode()
