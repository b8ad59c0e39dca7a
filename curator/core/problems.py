"""How the engine says that something is wrong.

An error stops one call. A `Finding` is about one file and stops nothing.
"""

from dataclasses import asdict, dataclass
from typing import Any, Literal

Json = dict[str, Any]
Severity = Literal["error", "warning", "info"]


class CuratorError(Exception):
    """A failure that a person can act on: `message` gives the cause and the way out."""

    def __init__(
        self, code: str, message: str, path: str | None = None, line: int | None = None
    ) -> None:
        super().__init__(code, message, path, line)
        self.code = code
        self.message = message
        self.path = path
        self.line = line

    def __str__(self) -> str:
        if self.path is None:
            return self.message
        place = self.path if self.line is None else f"{self.path}:{self.line}"
        return f"{place}: {self.message}"

    def to_json(self) -> Json:
        return {"code": self.code, "message": str(self), "path": self.path}

    def as_finding(self, severity: Severity = "error") -> "Finding":
        return Finding(self.path or "", self.line or 1, self.code, severity, self.message)


class BadInput(CuratorError):
    """A wrong call, or a file that cannot be used."""


class Refusal(CuratorError):
    """A sound request that curator will not carry out, since something could be lost."""


@dataclass(frozen=True, order=True)
class Finding:
    path: str
    line: int
    code: str
    severity: Severity
    message: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.severity}: {self.message} [{self.code}]"

    def to_json(self) -> Json:
        return asdict(self)
