"""The verdicts that span keys: which entries are one, which lost to which, which are unrelated."""

from collections.abc import Iterable
from itertools import combinations

from curator.core.review.proposal import digest_of
from curator.core.review.verdict import Ledger, Verdict

KIND = "similar"
SAME, BOTH, DIFFERENT = "same", "both", "different"
WINNER = "winner"
"""The param in which a verdict names what won. Replaying the verdict depends on it."""


def members_of(verdict: Verdict, name: str = "members") -> list[str]:
    listed = verdict.params.get(name)
    return [str(key) for key in listed] if isinstance(listed, list) else []


class Rulings:
    """`contested` are verdicts that another branch answered differently. They rule nothing."""

    def __init__(self, verdicts: Iterable[Verdict] = (), contested: Iterable[Verdict] = ()) -> None:
        self.verdicts = sorted(verdicts, key=lambda verdict: (verdict.when, verdict.key))
        self.contested = list(contested)
        self._joined: dict[str, str] = {}
        self._beaten: dict[str, str] = {}
        for verdict in self.verdicts:
            if winner := verdict.params.get(WINNER):
                others = (key for key in members_of(verdict) if key != winner)
                table = self._joined if verdict.choice == SAME else self._beaten
                table.update(dict.fromkeys(others, str(winner)))
        self._judged = {
            frozenset(map(self.wording_of, pair))
            for verdict in self.verdicts
            for pair in _pairs_settled_by(verdict)
        }
        self._beaten = {self.wording_of(a): self.wording_of(b) for a, b in self._beaten.items()}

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

    def prevailing(self, key: str) -> str:
        """The key of what the fleet says in this entry's place; else its own."""
        return _follow(self._beaten, self.wording_of(key))

    def are_judged(self, a: str, b: str) -> bool:
        return frozenset((self.wording_of(a), self.wording_of(b))) in self._judged

    def latest_on(self, key: str) -> Verdict | None:
        about = (v for v in self.verdicts if key in (v.params.get(WINNER), *members_of(v)))
        return next(reversed(list(about)), None)


def _pairs_settled_by(verdict: Verdict) -> Iterable[tuple[str, str]]:
    kept = members_of(verdict)
    yield from combinations(kept, 2)
    yield from ((a, b) for a in kept for b in members_of(verdict, "dropped"))


def _follow(table: dict[str, str], key: str) -> str:
    """To the end of the chain; in a circle, which only rival branches make, to its lowest key."""
    path = [key]
    while (key := table.get(key, "")) and key not in path:
        path.append(key)
    return min(path[path.index(key) :]) if key else path[-1]
