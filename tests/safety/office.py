"""A small repository that raises every kind of question, and the commands to run on it."""

import contextlib
import io
import json
import os
from typing import NamedTuple
from unittest import mock

from curator.cli.main import run
from curator.core import Desk
from tests.core.artifacts import fleets
from tests.core.graph import shop
from tests.core.wiki import wikis
from tests.learnings import CACHE, CACHE_DRAFT, CACHE_TEXT, NOTES
from tests.support import NOW, git, open_desk, write
from tests.sweeps import IS_THOROUGH as IS_THOROUGH
from tests.teams import start

DRAFT, NOTE = ".curator/inbox/cache.md", ".curator/inbox/notes/billing.md"
SETTINGS, RULES, RECORD = ".curator/config.toml", "AGENTS.md", "docs/adr/0001-job-queue.md"
CATALOG = "src/knowledge/platform/postgres/knowledge-catalog.md"
ITEM = "src/knowledge/platform/postgres/migrations/knowledge.md"
PAGE = f"{wikis.KB}/{wikis.EXPORT}"
TWIN, BROKEN = "docs/solutions/runtime-errors/old-prices.md", "docs/solutions/bugs/queue.md"
SCRATCH = ".product-knowledge-brain-stm"

FILES = shop.FILES | {
    SETTINGS: 'version = 1\n\n[learnings]\nfolder = "docs/solutions"\n',
    CACHE: CACHE_TEXT,
    TWIN: CACHE_TEXT.replace("stale-price-cache", "old-prices").replace("an hour", "two hours"),
    BROKEN: "---\ntitle: Queue: stuck\ntags: [jobs\n---\n\nThe worker never acknowledged jobs.\n",
    "shop/pricing/cache.py": "def evict():\n    pass\n",
    DRAFT: CACHE_DRAFT,
    RULES: fleets.rule_file("Search docs/solutions first.", "Use pnpm for every package install."),
    RECORD: fleets.record("Job queue", "Use Redis."),
    CATALOG: (
        "---\nartifact: knowledge-catalog\nknowledge_kind: technical\ngrouper: platform\n"
        "status: active\nmandatory: recommended\nload_phase: [plan, review]\nscope: [service]\n"
        "stack: [postgres]\ntype: persistence\nknowledge_items: [migrations]\n---\n\n# Postgres\n"
    ),
    ITEM: "---\nload_scope: stage\nload_phase: [plan]\n---\n\n# Migrations\n\n- Lock briefly.\n",
}
BESIDE = {
    "photos.md": NOTES,
    "prd.md": "# PRD: gift cards\n\nDate: 2026-05-04\n\n- A gift card expires after 2 years.\n",
    "mail/AGENTS.md": fleets.rule_file("Sign every outgoing message."),
}
KINDS = {
    *("learning", "duplicate", "stale", "conflict", "similar", "divergence", "claim"),
    *("contradiction", "refactor", "judgment", "concept", "addition", "rule"),
}
SELECT = ("select", "--kind", "technical", "--phase", "plan", "--capabilities", "postgres")
READS = (
    ("search", "cache", "export", "migrations"),
    ("check",),
    ("inbox",),
    ("duplicates",),
    ("overlap", "../photos.md"),
    SELECT,
    ("extract", "."),
    ("conflicts", fleets.FLEET),
    ("similar", fleets.FLEET),
    ("fleet", "list"),
    ("fleet", "matrix"),
    ("graph", "stale"),
    ("graph", "topics"),
    ("graph", "query", "retries"),
    ("review",),
    ("status",),
    ("why", PAGE),
    ("log", "--diff"),
)
WRITES = (
    ("propose", "../photos.md"),
    ("check", "--fix"),
    ("promote", "stale-price-cache"),
    ("reopen", "learning:typo"),
    ("fleet", "add", "../mail"),
    ("fleet", "refresh"),
    ("fleet", "remove", "search"),
    ("fold", fleets.FLEET),
    ("extract", ".", "-o", "ours.md"),
    ("wiki", "evolve", "../prd.md"),
    ("wiki", "evolve", "../prd.md", "--yes"),
    ("wiki", "index", "--skill", "general"),
    ("graph", "build", "--yes"),
    ("init", "--yes", "--only", "agents", "--only", "claude"),
)


def lay_out(root, spell=str):
    """Members and loose files lie beside `root`. Every text and path passes through `spell`."""

    def spelt(texts):
        return {spell(path): spell(text) for path, text in texts.items()}

    def money(member, answer):
        return {f"{member}/docs/adr/0002-money.md": fleets.record("Money", answer)}

    write(root.parent, spelt(BESIDE))
    start(root, spelt(FILES | {".curator/inbox/typo.md": "Fixed a typo in the README.\n"}))
    members = fleets.CHECKOUTS | money("ledger", "Use cents.") | money("search", "Use floats.")
    desk = fleets.hub_with_members(root, spelt(members))
    desk.inbox.decide("learning:typo", "skip")
    (queue,) = (p for p in desk.inbox.survey("conflict").proposals if "Job queue" in p.title)
    desk.inbox.decide(queue.key, "side-1")
    wikis.evolve(desk, spell(wikis.PRD))
    for area in ("general", "labels"):
        page = wikis.page("Wallet", f"A wallet holds {area} credit.")
        write(root / wikis.KB, spelt({f"areas/{area}/knowledge/wallet.md": page}))
    wikis.reindex(desk)
    shop.build(desk)
    git(root, "mv", "shop/pricing/cache.py", "shop/pricing/memo.py")
    later = {
        "../src/ledger/AGENTS.md": fleets.rule_file("Balance every posting."),
        NOTE: wikis.UPDATE,
        RULES: FILES[RULES] + "- Install every package with pnpm.\n",
        "docs/solutions/again.md": shop.FILES[shop.DOUBLE_CHARGE] + "\nShow it on the receipt.\n",
    }
    write(root, spelt(later))
    return root


def questions(root):
    desk = open_desk(root)
    return [*desk.inbox.survey().proposals, *desk.on_branch().inbox.survey().proposals]


def one_of_each_kind(root):
    return list({proposal.kind: proposal for proposal in reversed(questions(root))}.values())


def verdicts(root):
    return [("decide", p.key, p.suggested) for p in one_of_each_kind(root)]


def files(root):
    """Less git's own and a wiki run's checkpoints, which are no part of an operation."""
    found = {}
    for folder, below, names in os.walk(root):
        below[:] = (name for name in below if name not in (".git", SCRATCH))
        for path in (f"{folder}/{name}" for name in names):
            with open(path, "rb") as stream:
                found[path.removeprefix(f"{root}/")] = stream.read()
    return found


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def command(root, *arguments):
    """Runs the command line in `root`, in this process, while the clock stands still."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", "backslashreplace") for _ in range(2))
    real = Desk.open
    with (
        contextlib.chdir(root),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
        mock.patch.object(Desk, "open", lambda *a, **k: real(*a, **k | {"clock": lambda: NOW})),
    ):
        status = run([str(argument) for argument in arguments])
    return Ran(status, *(stream.detach().getvalue().decode() for stream in (out, err)))
