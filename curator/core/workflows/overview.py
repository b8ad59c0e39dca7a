"""What a repository holds, and what its agents pay to load it. Quick enough for a first screen."""

from collections.abc import Sequence
from dataclasses import dataclass

from curator.core.problems import Finding
from curator.core.sources.checking import passed_over
from curator.core.sources.clients.loading import Loader
from curator.core.sources.clients.table import Client
from curator.core.sources.locating import Sources
from curator.core.store.workspace import Workspace
from curator.core.workflows.setup.guidance import is_given
from curator.core.workflows.status import Found, found_in


@dataclass(frozen=True)
class Cost:
    """What one agent client loads at the start of every task.

    files: the tokens of each file that is loaded whole.
    descriptions: the same for those, such as skills, of which only a description is loaded.
    """

    client: Client
    files: dict[str, int]
    descriptions: dict[str, int]

    @property
    def tokens(self) -> int:
        return sum(self.files.values()) + sum(self.descriptions.values())


@dataclass(frozen=True)
class Overview:
    """`is_set_up`: the agents' instructions tell them to search and propose through curator."""

    found: Sequence[Found] = ()
    costs: Sequence[Cost] = ()
    passed_over: Sequence[Finding] = ()
    is_set_up: bool = True


def overview_of(workspace: Workspace) -> Overview:
    loader = Loader.of(workspace)
    costs = (_cost(loader, client) for client in loader.clients)
    return Overview(
        found_in(workspace),
        sorted((cost for cost in costs if cost.tokens), key=lambda cost: -cost.tokens),
        passed_over(Sources(workspace), afresh=False),
        is_given(workspace.tree),
    )


def _cost(loader: Loader, client: Client) -> Cost:
    cost = Cost(client, {}, {})
    for given in loader.context(client).files:
        sizes = cost.descriptions if given.load.mode == "on-request" else cost.files
        sizes[given.load.path] = given.tokens
    return cost
