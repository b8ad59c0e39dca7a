"""Where does a standard apply? A person may say so, and a model may judge it for each member."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from curator.core.artifacts.fleet.reading import FleetReader
from curator.core.artifacts.fleet.scope import (
    GLOBS,
    KIND,
    LANGUAGES,
    REPOSITORIES,
    Scope,
    scope_key,
)
from curator.core.artifacts.fleet.wording import headline
from curator.core.artifacts.model import Entry
from curator.core.artifacts.native import languages
from curator.core.judge.task import AnyItem
from curator.core.problems import BadInput, Json
from curator.core.review.groups import Group
from curator.core.review.params import check_names
from curator.core.review.proposal import (
    Choice,
    Params,
    Plan,
    Proposal,
    ProposalKind,
    Survey,
    digest_of,
)
from curator.core.text.names import did_you_mean

SET = "set"


@dataclass(frozen=True)
class Scoping:
    entry: Entry
    now: Scope

    def to_json(self) -> Json:
        return {"entry": self.entry.to_json(), "scope": self.now.to_json()}

    def describe(self) -> Iterator[str]:
        yield f"It applies to {self.now}."
        yield f"""To change that: --params '{{"{LANGUAGES}": ["Go"], "{GLOBS}": ["cmd/**"]}}'"""


class ScopeKind(ProposalKind):
    """It raises no question by itself: any rule of the fleet can be given a scope, at any time."""

    name = KIND
    settled_by_verdict = False
    group = Group.STANDARDS

    def __init__(self, reader: FleetReader, fit_items: Callable[[], Iterable[AnyItem]]) -> None:
        self._reader = reader
        self._fit_items = fit_items

    def survey(self) -> Survey:
        return Survey()

    def items(self) -> Iterable[AnyItem]:
        return self._fit_items()

    def examine(self, key: str, params: Params) -> Proposal | None:
        check_names(params, (LANGUAGES, GLOBS, REPOSITORIES))
        file = self._reader.fleet()
        entry = file.answers.get(key.partition(":")[2])
        if entry is None or not entry.text:
            return None
        return Proposal(
            key=scope_key(entry.key),
            title=headline(entry),
            choices=(Choice(SET, "set the scope"),),
            suggested=SET,
            reason="Unless you name languages, files or repositories, it applies everywhere.",
            evidence=Scoping(entry, self._reader.standards().scope(entry)),
            digest=digest_of(entry.key),
            value=0,
            path=file.path,
            params=params,
        )

    def plan(self, proposal: Proposal, choice: str) -> Plan:
        params, labels = proposal.params, self._reader.fleet().artifact.sources
        scope = Scope(
            tuple(_one_of(name, languages.LANGUAGES) for name in _listed(params, LANGUAGES)),
            tuple(_listed(params, GLOBS)),
            tuple(_one_of(name, labels) for name in _listed(params, REPOSITORIES)),
        )
        return Plan(f"Apply “{proposal.title}” to {scope}", params=scope.to_json())


def _listed(params: Params, name: str) -> list[str]:
    value = params.get(name, [])
    if not isinstance(value, list) or not all(isinstance(one, str) and one for one in value):
        raise BadInput("bad-params", f"`{name}` must be a list of names, none of them empty")
    return sorted(set(value))


def _one_of(name: str, known: Iterable[str]) -> str:
    """In any case. A repository's label may be cut to its last part."""
    names = list(known)
    for one in names:
        if name.casefold() in (one.casefold(), one.rpartition("/")[2].casefold()):
            return one
    hint = did_you_mean(name, names) or f" Use one of {', '.join(names[:25])}."
    raise BadInput("bad-params", f"{name!r} is not a known language or repository.{hint}")
