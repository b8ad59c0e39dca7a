"""The verdicts that span keys: which entries are one, which lost to which, which are unrelated."""

from collections.abc import Iterable
from functools import cached_property
from itertools import combinations, product

from curator.core.review.proposal import digest_of
from curator.core.review.verdict import Ledger, Verdict

KIND = "similar"
SAME, BOTH, DIFFERENT = "same", "both", "different"
WINNER = "winner"
"""The param in which a verdict names what won. Replaying the verdict depends on it."""
SIDES = "sides"
"""The param that sorts the members into sides, if a side has several wordings."""


def members_of(verdict: Verdict, name: str = "members") -> list[str]:
    listed = verdict.params.get(name)
    return [str(key) for key in listed] if isinstance(listed, list) else []


def sides_of(verdict: Verdict) -> list[list[str]]:
    """Its members, side by side. Where it lists no sides, each member is one."""
    listed, kept = verdict.params.get(SIDES), members_of(verdict)
    if not isinstance(listed, list) or not all(isinstance(side, list) for side in listed):
        return [[key] for key in kept]
    return [[key for key in side if key in kept] for side in listed]


def agreeing_in(verdict: Verdict) -> list[str]:
    """The members that it found to say what its winner says."""
    if verdict.choice == SAME:
        return members_of(verdict)
    return next((side for side in sides_of(verdict) if verdict.params.get(WINNER) in side), [])


class Rulings:
    """`contested` are verdicts that another branch answered differently. They rule nothing."""

    def __init__(self, verdicts: Iterable[Verdict] = (), contested: Iterable[Verdict] = ()) -> None:
        self.verdicts = sorted(verdicts, key=lambda verdict: (verdict.when, verdict.key))
        self.contested = list(contested)
        self._joined: dict[str, str] = {}
        self._beaten: dict[str, str] = {}
        for verdict in self.verdicts:
            if winner := verdict.params.get(WINNER):
                agreeing = agreeing_in(verdict)
                for key in set(members_of(verdict)) - {winner}:
                    (self._joined if key in agreeing else self._beaten)[key] = str(winner)
        self._judged = {
            frozenset(map(self.wording_of, pair))
            for verdict in self.verdicts
            for pair in _pairs_settled_by(verdict)
        }
        self._beaten = {self.wording_of(a): self.wording_of(b) for a, b in self._beaten.items()}
        self._variants: dict[str, list[str]] = {}
        for key in sorted(self._joined):
            if (wording := self.wording_of(key)) != key:
                self._variants.setdefault(wording, []).append(key)

    @classmethod
    def read(cls, ledger: Ledger) -> "Rulings":
        agreed: list[Verdict] = []
        contested: list[Verdict] = []
        for key in ledger.decided_keys(KIND):
            standing = ledger.standing(key)
            answers = {digest_of(verdict.choice, verdict.params) for verdict in standing}
            (contested if len(answers) > 1 else agreed).append(standing[-1])
        return cls(agreed, contested)

    def without(self, key: str) -> "Rulings":
        return Rulings(verdict for verdict in self.verdicts if verdict.key != key)

    def wording_of(self, key: str) -> str:
        """The key of the wording that was confirmed for this entry; else its own."""
        return _follow(self._joined, key)

    def variants_of(self, key: str) -> list[str]:
        """The keys of the other wordings that were confirmed as this one."""
        return self._variants.get(key, [])

    def prevailing(self, key: str) -> str:
        """The key of what the fleet says in this entry's place; else its own."""
        return _follow(self._beaten, self.wording_of(key))

    def are_judged(self, a: str, b: str) -> bool:
        return frozenset((self.wording_of(a), self.wording_of(b))) in self._judged

    def left_beside(self, key: str) -> set[str]:
        """The keys of the entries that were each found right in its own place, beside this one."""
        own = {key, *self.variants_of(key)}
        sides = (side for v in self.on(own) if v.choice == BOTH for side in sides_of(v))
        others = {
            self.wording_of(other) for side in sides if own.isdisjoint(side) for other in side
        }
        return others.union(*map(self.variants_of, others))

    def was_disputed(self, key: str) -> bool:
        """Whether it was a side in a conflict, whichever way that was answered."""
        verdicts = self.on({key, *self.variants_of(key)})
        return any(verdict.choice not in (SAME, DIFFERENT) for verdict in verdicts)

    def on(self, keys: Iterable[str]) -> list[Verdict]:
        """The verdicts about any of these entries, oldest first."""
        found = {number for key in keys for number in self._by_entry.get(key, ())}
        return [self.verdicts[number] for number in sorted(found)]

    @cached_property
    def _by_entry(self) -> dict[str, list[int]]:
        numbers: dict[str, list[int]] = {}
        for number, verdict in enumerate(self.verdicts):
            for key in (*members_of(verdict), str(verdict.params.get(WINNER))):
                numbers.setdefault(key, []).append(number)
        return numbers


def _pairs_settled_by(verdict: Verdict) -> Iterable[tuple[str, str]]:
    """Whether the wordings of a side that did not win agree with each other is left open."""
    kept = members_of(verdict)
    yield from combinations(agreeing_in(verdict), 2)
    for one, other in combinations(sides_of(verdict), 2):
        yield from product(one, other)
    yield from product(kept, members_of(verdict, "dropped"))


def _follow(table: dict[str, str], key: str) -> str:
    """To the end of the chain; in a circle, which only rival branches make, to its lowest key."""
    path = [key]
    while (key := table.get(key, "")) and key not in path:
        path.append(key)
    return min(path[path.index(key) :]) if key else path[-1]
