"""Rows of a cache that stay decoded from one query to the next."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

T = TypeVar("T")


class Decoded(Generic[T]):
    """Keyed by the row's text, so it cannot be outdated."""

    def __init__(self, decode: Callable[[str], T]) -> None:
        self._decode = decode
        self._last: dict[str, T] = {}

    def of(self, rows: Iterable[tuple[str]]) -> list[T]:
        last = self._last
        self._last = now = {row: last.get(row) or self._decode(row) for (row,) in rows}
        return list(now.values())
