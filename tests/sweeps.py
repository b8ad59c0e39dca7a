"""What takes long runs whole only with `EVERY_FAULT=1`, as `.ci/run` sets it."""

import os

import pytest

IS_THOROUGH = bool(os.environ.get("EVERY_FAULT"))
sweep = pytest.mark.skipif(not IS_THOROUGH, reason="a long sweep; set EVERY_FAULT=1")


def examples(count):
    """How many to generate: a quick run takes a fifth."""
    return count if IS_THOROUGH else count // 5


def sampled(cases, quick=1):
    """For `parametrize`: a quick run takes only the first cases."""
    return cases if IS_THOROUGH else cases[:quick]
