"""Small repairs of one sort in many learnings, asked about as one question with one preview."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from curator.core.judge.task import digest
from curator.core.problems import Json
from curator.core.review.params import check_names, switches
from curator.core.review.proposal import Choice, Params, Proposal, digest_of
from curator.core.review.verdict import Ledger

CHOICES = (Choice("update", "repair"), Choice("keep", "leave as it is"))


@dataclass(frozen=True)
class Repair:
    """`what` is one fault and its remedy, in words. It stands in each of `paths`."""

    what: str
    cause: str
    paths: tuple[str, ...]
    taken: bool = True

    @property
    def id(self) -> str:
        return digest(self.what)[:6]

    @property
    def where(self) -> str:
        """To follow `what`, unless that names the learning itself."""
        first = PurePosixPath(self.paths[0])
        if len(self.paths) > 1:
            return f" (in {len(self.paths)} learnings)"
        return "" if f"{first.stem}: " in self.what else f" (in {first.name})"


@dataclass(frozen=True)
class Repairs:
    repairs: Sequence[Repair]

    @classmethod
    def of(cls, faults: Iterable[tuple[str, str, str]], key: str, ledger: Ledger) -> "Repairs":
        """From each fault's words, cause and path. Those that a person has left stay out."""
        paths: dict[tuple[str, str], dict[str, None]] = {}
        for what, cause, path in faults:
            paths.setdefault((cause, what), {})[path] = None
        left = left_in(key, ledger)
        found = [Repair(what, cause, (*own,)) for (cause, what), own in sorted(paths.items())]
        # Once something new is asked, what was left is shown again, but not taken.
        is_open = any(repair.what not in left for repair in found)
        return cls([replace(r, taken=r.what not in left) for r in found] if is_open else [])

    @property
    def paths(self) -> list[str]:
        return sorted({path for repair in self.repairs for path in repair.paths})

    @property
    def taken(self) -> set[str]:
        return {repair.what for repair in self.repairs if repair.taken}

    def left_by(self, choice: str) -> Json:
        """What the verdict keeps, so that these are not asked about again."""
        return {"left": [r.what for r in self.repairs if choice == "keep" or not r.taken]}

    def question(self, key: str, title: str, reason: str, params: Params) -> Proposal:
        check_names(params, ("repairs",))
        said = switches(params, "repairs", [repair.id for repair in self.repairs])
        found = Repairs([replace(r, taken=said.get(r.id, r.taken)) for r in self.repairs])
        substance = digest_of([(repair.what, repair.paths) for repair in self.repairs])
        return Proposal(
            key, title, CHOICES, "update", reason, found, substance, 0.3, self.paths[0], params
        )

    def to_json(self) -> Json:
        return {"repairs": [{"id": r.id, **vars(r), "paths": [*r.paths]} for r in self.repairs]}

    def describe(self) -> Iterator[str]:
        cause = ""
        for repair in self.repairs:
            if repair.cause != cause:
                yield f"{(cause := repair.cause)}:"
            yield f"{'+' if repair.taken else ' '} {repair.id}  {repair.what}{repair.where}"


def left_in(key: str, ledger: Ledger) -> set[str]:
    """The repairs of this batch that a person chose not to make, by their words."""
    return {what for verdict in ledger.standing(key) for what in verdict.kept.get("left", ())}
