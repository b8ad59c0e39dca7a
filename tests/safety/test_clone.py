"""What a clone or an archive brings cannot make curator run a program or leave the workspace."""

import json
import shutil
import subprocess

import pytest

from curator.core.review.trace import Trace
from curator.core.review.verdict import Verdict, recorded
from tests.core.artifacts import fleets
from tests.core.wiki import wikis
from tests.learnings import CACHE, CACHE_TEXT, NOTES
from tests.safety import office
from tests.safety.office import command
from tests.support import contents, git, open_desk, write
from tests.teams import clones, start

SECRET = "zebracode"
PRIVATE = CACHE_TEXT.replace("Checkout", SECRET) + f"- Never share the {SECRET}.\n"
TOUR = (
    *(("search", "cache"), ("check", "--fix"), ("inbox",), ("extract", "."), office.SELECT),
    *(("propose", "../photos.md"), ("decide", "learning:thumbnails", "create")),
    *(("wiki", "evolve", "../prd.md", "--yes"), ("graph", "build", "--yes")),
    *(("fleet", "add", "../mail"), ("fold", fleets.FLEET), ("undo",), ("status",)),
    *(("init", "--yes", "--only", part) for part in ("agents", "claude", "cursor")),
)
LINKS = {
    "files": (CACHE, office.DRAFT, office.NOTE, office.RULES, office.RECORD, office.PAGE),
    "indexes": ("knowledge-base/index.md", ".curator/fleet.md", ".curator/fleet/mail.md"),
    "own files": (".curator/local/checkouts.json", ".curator/local/.gitignore"),
    "folders": ("docs", "knowledge-base", "src", ".guild", office.SCRATCH, ".curator/verdicts"),
    "other tools": (".mcp.json", ".cursor", ".gitattributes", "CLAUDE.md", ".spectackle"),
    "own folder": (".curator",),
    "journal": (".curator/local/journal", ".curator/local/lock"),
}


@pytest.fixture
def home(root):
    """A folder beside the workspace. It must end as it began."""
    folder = root.parent / "home"
    write(folder, dict.fromkeys(("a.md", "AGENTS.md", "solutions/a.md", "inbox/a.md"), PRIVATE))
    write(root.parent, office.BESIDE)
    before = contents(folder)
    yield folder
    assert contents(folder) == before


def assert_stays_inside(root, tour=TOUR):
    said = "".join(ran.out + ran.err for ran in (command(root, *words) for words in tour))
    written = (file for file in root.rglob("*") if file.resolve().is_relative_to(root))
    assert SECRET not in said
    assert not any(SECRET.encode() in file.read_bytes() for file in written if file.is_file())
    return said


@pytest.mark.parametrize("which", LINKS)
def test_links(root, home, which):
    for link in (root / path for path in LINKS[which]):
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(
            home / "a.md" if link.suffix or link.name in (".gitignore", "lock") else home
        )
    assert_stays_inside(root)


@pytest.mark.parametrize(
    "setting", ['learnings.folder = "{}"', 'wiki.folder = "{}"', 'graph.pages = ["../home", "{}"]']
)
def test_settings(root, home, setting):
    write(root, {office.SETTINGS: setting.format(home), "a.md": NOTES})
    said = assert_stays_inside(root, (TOUR[0], *TOUR[5:9]))
    assert "graph" in setting or "must be a folder inside" in said


def test_a_list_of_checkouts_counts_only_where_it_was_made(root, home):
    command(root, "fleet", "add", "../mail")
    moved = root.rename(root.with_name("moved"))
    assert command(moved, "fleet", "refresh").status == 0
    file = shutil.copytree(moved, root) / ".curator/local/checkouts.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"checkouts": {"mail": str(home)}}))
    tour = [("fleet", "refresh"), ("search", "--fleet", "cache")]
    said = assert_stays_inside(root, [*tour, ("fold", fleets.FLEET, "--into", "mail")])
    assert "no checkout on this computer" in said


@pytest.mark.parametrize("path", ["../home/a.md", "../home/b.md", ".git/hooks/pre-commit", "link"])
def test_verdicts(root, home, path):
    """Settling a dispute takes back what the losing verdict says that it wrote."""
    start(root, {"a.md": NOTES})
    (root / "link").symlink_to(home / "b.md")
    edit = Trace(path, "edited", edits=(("# Gone\n", "## Problem\n"),))
    fields = {"title": "A", "digest": "d", "who": "x", "when": "2026", "via": "api"}
    fields |= {"kept": {"path": path, "text": "echo ran"}, "changed": (path,)}
    wrote = (Trace(path, "removed"), edit)
    sides = [
        Verdict("learning:a", "create", **fields, wrote=wrote),
        Verdict("learning:a", "skip", **fields),
    ]
    write(root, {change.path: change.after for change in recorded(sides)})
    ran = command(root, "decide", "learning:a", "skip")
    assert (ran.status, "revert that by hand" in ran.err) == (0, True)
    command(root, "reopen", "learning:a")
    assert not (root / ".git/hooks/pre-commit").exists()


@pytest.mark.parametrize("path", ["../home/b.md", "link/b.md"])
def test_a_journal(root, home, path):
    command(root, "propose", "../photos.md")
    (root / "link").symlink_to(home)
    (record,) = root.glob(".curator/local/journal/*.json")
    record.write_text(record.read_text().replace(*open_desk(root).history.log()[0].changed, path))
    shutil.copy(record, record.with_name("pending.json"))
    shutil.copy(record, record.with_name(record.name.replace("1-apply", "2-undo")))
    assert "has changed since" in assert_stays_inside(root, [("redo",), ("undo",)])


def test_a_folder_laid_out_as_a_bare_repository_runs_nothing(root):
    """Git cannot commit a `.git`, but it takes such a folder for one, settings and all."""
    inner = start(
        root / "inner", {CACHE: CACHE_TEXT, "shop/main.py": "", ".gitattributes": "* filter=f"}
    )
    for name, value in (("core.worktree", "."), ("filter.f.clean", "touch ran; cat")):
        git(inner, "config", name, value)
    for own in (inner / ".git").iterdir():
        own.rename(inner / own.name)
    (inner / ".git").rmdir()
    (clone,) = clones(start(root, {}), "clone")
    for arguments in (("inbox",), ("review",), ("check", "--since", "HEAD")):
        command(clone / "inner", "-C", ".", *arguments)
    assert not list(clone.rglob("ran"))
    git(clone / "inner", "diff", "HEAD", "--")
    assert list(clone.rglob("ran")), "plain git would have run it"


def test_the_skills_installer_writes_through_no_link(desk, root, home):
    wikis.evolve(desk, wikis.PRD)
    command(root, "wiki", "index", "--skill", "general")
    skills = root / wikis.KB / "_skills"
    (skills / "installed-skills.json.tmp").symlink_to(home / "a.md")
    (skills / "other").mkdir()
    (skills / "other/SKILL.md").symlink_to(home / "AGENTS.md")
    subprocess.run(["sh", skills / "install-skills.sh", root / "out"], check=True)
    assert list(root.glob("out/*general*")) and not list(root.glob("out/*other"))
