"""The answer to a request: every asset's bucket, and the reasons."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from curator.core.catalogs.matching import Reason
from curator.core.catalogs.request import Request
from curator.core.catalogs.vocabulary import BUCKETS
from curator.core.problems import Json


class Outcome(NamedTuple):
    """`bucket` is None for an asset that is left out, and then all its reasons are against it."""

    bucket: str | None
    reasons: Sequence[Reason]

    @property
    def obstacle(self) -> str:
        """The code of the first reason against it."""
        return next((reason.code for reason in self.reasons if not reason.holds), "")


class Selection(NamedTuple):
    """`outcomes` is by path, in order. `log` holds the `[WARN]`, `[SKIP]` and `[INFO]` lines."""

    request: Request
    outcomes: Mapping[str, Outcome]
    log: Sequence[str]

    def paths(self, bucket: str | None) -> list[str]:
        return [path for path, outcome in self.outcomes.items() if outcome.bucket == bucket]

    def to_json(self, explain: bool = False) -> Json:
        result = self.request.to_json() | {bucket: self.paths(bucket) for bucket in BUCKETS}
        if explain:
            result["explain"] = [
                {"path": path, "bucket": bucket, "reasons": [why._asdict() for why in reasons]}
                for path, (bucket, reasons) in self.outcomes.items()
            ]
        return result
