"""An agent's search, through a real MCP client and server."""

import multiprocessing
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor

from tests.benchmarks.generated import base, two_words
from tests.benchmarks.speed import Row, benchmark
from tests.benchmarks.timing import Cost, percentile

_ROUNDS = 30


@benchmark
def mcp(bench):
    """A warm MCP search of 10,000 documents."""
    # The client is large, and every later child's peak memory would start from it.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as other:
        times, megabytes = other.submit(_searches, base(bench)).result()
    median, slow = (Cost(percentile(times, share), megabytes) for share in (0.5, 0.95))
    yield Row("warm MCP search, 10,000 documents", median, seconds=0.1)
    yield Row("  95th percentile", slow)


def _searches(root):
    from tests.agents import connected

    common, rare = two_words(root)
    with connected(root) as agent:
        _search(agent, rare)
        times = [_search(agent, query) for query in (rare, f"{common} {rare}") * _ROUNDS]
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return times, peak / (2**20 if sys.platform == "darwin" else 2**10)


def _search(agent, query):
    started = time.perf_counter()
    assert agent.call("search", query=query)["hits"]
    return time.perf_counter() - started
