"""Write this release's workspace, with every stored format in it. Older ones are never touched.

python -m tests.compatibility.make_workspace
git add --force tests/compatibility/workspaces   # the journal's folder ignores itself
"""

import os
import shutil
import tempfile
from pathlib import Path

from curator import __version__
from curator.cli.main import run
from curator.mcp import looking, proposing
from tests.commands import words_of
from tests.learnings import CACHE, CACHE_DRAFT, CACHE_TEXT
from tests.support import open_desk, write

WORKSPACES = Path(__file__).with_name("workspaces")
RULE = "# Rules\n\n- Always store money in minor units.\n"


def record(question, answer):
    return f"# {question}\n\nStatus: accepted\n\n## Decision\n\n{answer}\n"


def member(queue, days):
    return {
        "AGENTS.md": RULE,
        "docs/adr/0001-queue.md": record("Which job queue do we use?", f"Use {queue}."),
        "docs/adr/0002-logs.md": record("How long do we keep logs?", f"Keep them {days} days."),
    }


def curator(line):
    assert run(["-C", "hub", *words_of(line)]) == 0, line


def fill():
    write(Path("billing"), member("Postgres", 30))
    write(Path("ledger"), member("Redis", 90))
    files = {
        "hub/.curator/config.toml": 'version = 1\n\n[wiki]\nfolder = "handbook"\n',
        f"hub/{CACHE}": CACHE_TEXT.replace("\n", "\r\n"),
        "hub/docs/adr/0001-queue.md": record("Which job queue do we use?", "Use SQS."),
        "typo.md": "# Typo\n\nFixed a typo in the README.\n",
        "clocks.md": "# Clocks drift\n\n## Problem\n\nTokens expire early on hosts without NTP.\n",
        "pickups.md": "# Pickups\n\n- Shops can schedule a weekly pickup from the dashboard.\n",
    }
    write(Path(), files)
    curator("fleet add billing ledger")
    desk = open_desk("hub")
    queue = next(p for p in desk.inbox.survey("conflict").proposals if "queue" in p.title)
    curator(f"decide {queue.key} side-1")
    curator("fold hub/.curator/fleet.md")
    curator("propose typo.md clocks.md")
    stampede = proposing.propose_learning(open_desk("hub"), CACHE_DRAFT)["key"]
    curator("decide learning:typo skip --why 'too small'")
    curator("wiki evolve pickups.md --kb-root field-notes")
    proposing.propose_entry(open_desk("hub"), "rule", "Never log an address.")
    first = looking.graph_candidates(open_desk("hub"), "pages")["candidates"][0]["candidate_key"]
    proposing.answer_graph_candidates(open_desk("hub"), "pages", {first: {"category": "guide"}})
    curator("graph build")
    curator(f"decide {stampede} update")
    curator("decide learning:clocks-drift create")
    curator("undo")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ.update(GIT_AUTHOR_NAME="reviewer", CURATOR_CACHE_DIR=f"{scratch}/cache")
        fill()
        checkouts = Path("hub/.curator/local/checkouts.json")
        checkouts.write_text(checkouts.read_text().replace(os.getcwd(), "/src"))
        shutil.copytree("hub", WORKSPACES / __version__)


if __name__ == "__main__":
    main()
