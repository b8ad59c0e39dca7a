import os

import pytest


@pytest.fixture(autouse=True)
def unflushed(monkeypatch):
    """Flushing is the store's to test, and a run does it a hundred times."""
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
