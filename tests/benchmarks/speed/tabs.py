"""Keys in each tab of the real app, in a terminal. The Learnings tab is in `reviewing.py`.

BENCH_TABS="Wiki Graph"   only these tabs
"""

import os
import subprocess
from collections.abc import Callable
from typing import NamedTuple

from tests.benchmarks.generated import Writer, base
from tests.benchmarks.generated_fleet import write_fleet
from tests.benchmarks.speed import Row, benchmark
from tests.benchmarks.speed.graph import write_sources
from tests.benchmarks.speed.wiki import write_wiki
from tests.benchmarks.timing import CURATOR, PYTHON, Cost, Terminal, percentile, run

_OPEN_ON_A_TAB = """
import sys
from curator.cli.app import _run_app
from curator.core import Desk

_run_app(Desk.open(sys.argv[1]), sys.argv[2])
"""
RIGHT, LEFT, PAGE_DOWN, PAGE_UP, BACK = "\x1b[C", "\x1b[D", "\x1b[6~", "\x1b[5~", "\x7f"
_MOVING = [*"j" * 14, *"JKkkk", PAGE_DOWN, PAGE_DOWN, PAGE_UP, *"Gkkg"]


class Visit(NamedTuple):
    """`keys` are the tab's own that write nothing, and `words` are typed into its filter."""

    size: str
    root: Callable
    keys: list[str]
    words: str


def _made(name, write, size):
    return lambda bench: bench.made(f"{name}-{size}", write, size)


def _visits():
    instructions = _made("instructions", write_instructions, 200)
    return {
        "Overview": Visit("200 rule files", instructions, [], "rule"),
        "Inbox": Visit("10,000 documents", base, [RIGHT, LEFT, *"sc\t\tjxx"], "draft"),
        "Instructions": Visit("200 files", instructions, [], "part1"),
        "Fleet": Visit("20,000 entries", _made("fleet", write_fleet, 20_000), [*"TTT><"], "never"),
        "Catalogs": Visit(
            "1,000 items", _made("catalogs", write_catalogs, 1000), [RIGHT, LEFT, *"j  "], "item-1"
        ),
        "Wiki": Visit(
            "2,000 pages", _made("wiki", write_wiki, 2000), [*"j\t\t\r", BACK, *"  "], "patient"
        ),
        "Graph": Visit(
            "3,000 files", _made("graph", write_graph, 3000), [*"\t\t\r", BACK, "j"], "error"
        ),
        "History": Visit("500 operations", _made("history", write_history, 500), [], "lesson-1"),
    }


@benchmark
def tab_keys(bench):
    """Moving, each tab's own keys, and filtering, in every tab but Learnings."""
    visits = _visits()
    for tab in os.environ.get("BENCH_TABS", "").split() or visits:
        size, make, own, words = visits[tab]
        root = make(bench)
        run([*CURATOR, "-C", root, "inbox"])  # or the app would still be looking for questions
        with Terminal([*PYTHON, _OPEN_ON_A_TAB, root, tab]) as app:
            app.until("History")
            _until_idle(app)
            moves, others = _timed(app, _MOVING), _timed(app, own * 3)
            app.press("/").until_still()
            typed = _timed(app, [*words, *BACK * len(words)])
        yield Row(f"{tab} tab, {size}, moving, 95th", _slow(moves, app), seconds=0.033)
        if others:
            yield Row("  its own keys, 95th", _slow(others, app), seconds=0.033)
        yield Row("  a filter keystroke, 95th", _slow(typed, app), seconds=0.1)


def _until_idle(app):
    """Until it does little more for a second than to look for changed files."""
    used = -1.0
    while app.cpu() - used > 0.15:
        used = app.cpu()
        app.read_for(1)


def _timed(app, keys):
    """Each until the screen is still. One that changes nothing is left out."""
    costs = []
    for key in keys:
        if seconds := app.press(key).until_still(0.02):
            costs.append((seconds, app.busy()))
        app.read_for(0.4)
    return costs


def _slow(costs, app):
    seconds, busy = (percentile(values, 0.95) for values in zip(*costs, strict=True))
    return Cost(seconds, app.cost.megabytes, busy)


def write_instructions(root, files):
    """Half are the AGENTS.md of a folder, and half are skills. Each has 30 rules."""
    words = iter(Writer().vocabulary[500:])

    def rules():
        def section():
            said = (f"- Keep the {next(words)} of `{next(words)}` short.\n" for _ in range(10))
            return f"\n## {next(words).capitalize()}\n\n{''.join(said)}"

        return "".join(section() for _ in range(3))

    _write(root / "CLAUDE.md", "@AGENTS.md\n")
    _write(root / "AGENTS.md", f"# Rules\n{rules()}")
    for number in range(files // 2 - 1):
        _write(root / f"part{number}/AGENTS.md", f"# Rules\n{rules()}")
        header = f"---\nname: skill{number}\ndescription: How to {next(words)}.\n---\n"
        _write(root / f".claude/skills/skill{number}/SKILL.md", header + rules())


def write_catalogs(root, items):
    """Ten items in each catalog, and ten catalogs under each grouper."""
    writer = Writer()
    for number in range(items // 10):
        folder = root / f"src/knowledge/grouper-{number // 10}/catalog-{number}"
        names = [f"item-{number * 10 + place}" for place in range(10)]
        _write(
            folder / "knowledge-catalog.md",
            "---\nartifact: knowledge-catalog\nknowledge_kind: technical\nload_phase: [plan]\n"
            f"scope: [shared]\nknowledge_items: [{', '.join(names)}]\n---\n\n# Catalog {number}\n",
        )
        for place, name in enumerate(names):
            body = writer.learning(number * 10 + place).partition("\n---\n")[2]
            _write(folder / name / "knowledge.md", f"---\ntitle: {name}\n---\n{body}")


def write_graph(root, files):
    write_sources(root, files)
    subprocess.run([*CURATOR, "-C", root, "graph", "build", "-y"], check=True, capture_output=True)


def write_history(root, operations):
    from curator.core import Desk
    from curator.core.store.changeset import ChangeSet

    desk, writer = Desk.open(root), Writer()
    for number in range(operations):
        path, text = f"notes/lesson-{number // 2}.md", writer.learning(number // 2, number % 2)
        desk.history.apply(ChangeSet.put(desk.workspace.tree, path, text.encode()), f"Edit {path}")


def _write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
