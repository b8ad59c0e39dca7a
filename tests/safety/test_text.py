"""Markup, escapes, operators, shell characters and paths stay text in every command and tab."""

import re
import subprocess
from pathlib import PurePosixPath

import pytest

from curator.tui.app import TABS
from tests.core.artifacts import fleets
from tests.safety import office
from tests.safety.office import command
from tests.support import contents, open_desk, write
from tests.sweeps import sweep
from tests.tui.driving import app_on, drive, screen_text

MARKUP = "[/x][b]"
ODD = f"{MARKUP} \x1b]0;t\x07\u202e $(touch ran) NEAR(a* ../../up /etc/up"
ODD_NAME = "[b]\x1b[2J $(touch ran) `x`;*'"
OBEYED = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]")
_IN_TEXTS = r"Checkout shows|Job queue|Money|Wallet|Refunds|Postgres$|gift cards|Use cents|receipt"
_IN_TEXTS += r"|pnpm|credit notes|When to give|real carrier|sideways|Spread the|Lock briefly"


def odd(text):
    if "\n" not in text:
        return re.sub(r"old-prices|giving-up|ledger|again|0002-money", rf"\g<0> {ODD_NAME}", text)
    text = re.sub(rf'(?m)(?<!")(?:{_IN_TEXTS})', lambda found: f"{found[0]} {ODD}", text)
    text = text.replace("category: runtime-errors", "category: ../../../[/x]")
    text = text.replace("tags: [payments", 'tags: ["../[/x] \\e[2J", payments')
    text = text.replace("Date: 2026-05-04", "Area: ../../../[/x] $(touch ran)")
    return text.replace("See [[", "See [up](../../../../up.md), [[/etc/up]] and [[")


@pytest.fixture(scope="module")
def oddities(laying_out):
    return laying_out(odd)


@pytest.fixture
def root(oddities, copy_of):
    return copy_of(oddities)


def test_in_every_command(root):
    shown = [("show", proposal.key) for proposal in office.one_of_each_kind(root)]
    reports = [("check", "--format", form) for form in ("github", "markdown")]
    asking = [("search", ODD), ("search", "--fleet", "cache"), ("graph", "query", ODD)]
    said = ""
    for arguments in (*office.READS, *shown, *reports, *asking):
        if arguments[0] != "extract":  # in a pipe, an artifact is a file's bytes
            ran = command(root, *arguments)
            assert ran.status < 2, ran.err
            said += ran.out + ran.err
    assert not OBEYED.search(said)
    assert f"Checkout shows {MARKUP}" in said


def test_in_every_write(root):
    def outside():
        return {p: data for p, data in contents(root.parent).items() if not p.startswith("repo/")}

    desk, before, known = open_desk(root), outside(), set(contents(root))
    for proposal in office.one_of_each_kind(root):
        for choice in (choice for choice in proposal.choices if not choice.needs):
            assert_portable(set(desk.inbox.plan(proposal, choice.name).changes.paths) - known)
    for arguments in office.WRITES:
        ran = command(root, *arguments)
        assert ran.status < 2 and not OBEYED.search(ran.out + ran.err), ran
    assert outside() == before
    assert_portable(set(contents(root)) - known)
    script = root / "knowledge-base/_skills/install-skills.sh"
    subprocess.run(["sh", script], cwd=root, check=True, capture_output=True)
    assert list(root.glob(".agents/skills/*/SKILL.md")) and not list(root.parent.rglob("ran"))


def assert_portable(paths):
    for part in (part for path in paths for part in PurePosixPath(path).parts):
        assert re.fullmatch(r"[\w.-]{0,99}\w", part), paths
        assert not re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)", part), paths


@sweep
def test_in_every_tab(root):
    screens = []

    def look(app):
        screens.append(screen_text(app))
        # In the Inbox a row of each kind, elsewhere the first few.
        kinds = {getattr(row, "kind", n % 4): n for n, row in enumerate(app.tab.rows.items)}
        for number in kinds.values():
            app.tab.rows.move_to(number)
            app.tab.show_detail()
            screens.append(app.tab.pane.text)

    drive(app_on(root), *[look, "right_square_bracket"] * len(TABS))
    assert not OBEYED.search("".join(screens))
    assert f"Checkout shows {MARKUP}" in screens[0]


def test_names_are_valid_on_windows_and_differ_by_more_than_case(tmp_path):
    root, members = tmp_path / "hub", ("a/CON", "a/Shop", "b/shop", "a/nul.js", "a/v1.")
    write(tmp_path, {f"{m}/docs/adr/0001-a.md": fleets.record("AUX", "Use it.") for m in members})
    write(
        tmp_path, {"draft.md": "---\nname: PRN\ncategory: Com1\n---\n\nAlways flush the spool.\n"}
    )
    write(tmp_path, {"note.md": "# NUL\n\nArea: CON\n\n- A label costs 3 euros.\n"})
    write(root, {".curator/inbox/prn-untitled.MD": "Cron jobs overlap when one runs long.\n"})
    command(root, "fleet", "add", *(tmp_path / member for member in members))
    command(root, "fold", fleets.FLEET)
    key = command(root, "propose", "../draft.md", "--json").json["key"]
    command(root, "decide", key, "create")
    command(root, "wiki", "evolve", "../note.md", "--yes")
    assert len(open_desk(root).history.log()) == 5
    assert len(command(root, "fleet", "list", "--json").json) == len(members)
    assert_portable(made := list(contents(root)))
    assert len({path.casefold() for path in made}) == len(made)
