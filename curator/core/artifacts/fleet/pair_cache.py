"""The related pairs of a fleet, kept for as long as what its repositories state stays the same."""

import contextlib
import json
import threading
from collections.abc import Iterable
from pathlib import Path

from curator import __version__
from curator.core.artifacts.likeness.pairs import Pair, Relation, find_pairs
from curator.core.artifacts.model import Entry
from curator.core.review.proposal import digest_of
from curator.core.store import durable
from curator.core.store.cache import Progress

_FILE = "similar-2.json"


class PairCache:
    def __init__(self, folder: Path, progress: Progress) -> None:
        self._file = folder / _FILE
        self._progress = progress
        self._lock = threading.Lock()
        self._edition = ""
        self._pairs: list[Pair] = []

    def pairs(self, entries: Iterable[Entry]) -> list[Pair]:
        """Written wordings are left out, so confirming one costs no new search."""
        stated = sorted((e for e in entries if e.sources and not e.prose), key=lambda e: e.key)
        said = [(e.key, e.context, e.decision, [row.source for row in e.sources]) for e in stated]
        edition = digest_of(__version__, said)
        with self._lock:
            if edition != self._edition:
                stored = self._read(edition)
                self._pairs = find_pairs(stated, self._progress) if stored is None else stored
                self._edition = edition
                if stored is None and stated:
                    self._write()
            return self._pairs

    def _read(self, edition: str) -> list[Pair] | None:
        try:
            rows = json.loads(self._file.read_bytes())[edition]
            return [Pair(a, b, Relation(how), float(score), why) for a, b, how, score, why in rows]
        except (OSError, ValueError, LookupError, TypeError):
            return None

    def _write(self) -> None:
        with contextlib.suppress(OSError):
            self._file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            durable.replace_file(self._file, json.dumps({self._edition: self._pairs}).encode())
