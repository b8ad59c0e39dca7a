"""A warm search through a real MCP client and server: `python -m tests.benchmarks.mcp_speed`."""

import argparse
import os
import statistics
import tempfile
import time
from pathlib import Path

from curator.mcp.looking import search
from curator.mcp.replies import success
from curator.mcp.server import Server
from tests.agents import connected
from tests.benchmarks.generated import two_words, write_base
from tests.benchmarks.timing import percentile

TARGET_MS = 100
ROUNDS = 30
SETTLING_SECONDS = 2.5  # a younger file is read again by every search


def milliseconds(agent, query):
    started = time.perf_counter()
    assert agent.call("search", query=query)["hits"]
    return (time.perf_counter() - started) * 1000


def cpu_milliseconds(server, query):
    """Of the tool alone, in this process. A busy machine adds less to this than to the wait."""
    started = time.process_time()
    success(search(server.desk(), query))
    return (time.process_time() - started) * 1000


def measure(root):
    common, rare = two_words(root)
    server = Server(root)
    with connected(root) as agent:
        print(f"first search: {milliseconds(agent, rare):,.0f} ms")
        for name, query in (("a rare word", rare), ("a common and a rare", f"{common} {rare}")):
            times = [milliseconds(agent, query) for _ in range(ROUNDS)]
            cpu = statistics.median(cpu_milliseconds(server, query) for _ in range(ROUNDS))
            print(
                f"{name}: median {statistics.median(times):.0f} ms, best {min(times):.0f} ms, "
                f"95th percentile {percentile(times, 0.95):.0f} ms, CPU {cpu:.0f} ms "
                f"(target {TARGET_MS} ms)"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="keeps the documents between runs")
    parser.add_argument("--size", type=int, default=10_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.folder or Path(scratch)
        root = folder / f"learnings-{arguments.size}"
        if not root.exists():
            write_base(root, arguments.size)
            time.sleep(SETTLING_SECONDS)
        os.environ["CURATOR_CACHE_DIR"] = str(folder / "cache")
        measure(root)


if __name__ == "__main__":
    main()
