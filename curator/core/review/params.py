"""Reading the params that a person or a script gave, with errors that say how to mend them."""

from collections.abc import Collection

from curator.core.problems import BadInput
from curator.core.review.proposal import Params
from curator.core.text.names import did_you_mean


def check_names(given: Collection[str], known: Collection[str], where: str = "params") -> None:
    for name in given:
        if name not in known:
            message = f"{name!r} is unknown in {where}; use {', '.join(known) or 'none'}."
            raise BadInput("bad-params", message + did_you_mean(name, known))


def text(params: Params, name: str) -> str:
    value = params.get(name) or ""
    if not isinstance(value, str):
        raise BadInput("bad-params", f"`{name}` in params must be text")
    return value


def switches(params: Params, group: str, known: Collection[str]) -> dict[str, bool]:
    """A param such as `{"solution": false}`."""
    value = params.get(group, {})
    if not isinstance(value, dict) or not all(isinstance(on, bool) for on in value.values()):
        raise BadInput("bad-params", f"`{group}` in params must map names to true or false")
    check_names(value, known, f"`{group}`")
    return value
