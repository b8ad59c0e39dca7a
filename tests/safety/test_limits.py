"""Past a limit comes a refusal of that file alone. The kernel ends a run that takes too much."""

import json
import os
import subprocess
import sys

import pytest

from tests.learnings import CACHE, CACHE_TEXT
from tests.safety.office import NOTE, PAGE
from tests.support import SAMPLE, write
from tests.sweeps import sweep

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs `ulimit -v`")
FOLDERS = (
    *("docs/solutions", ".curator/inbox", ".curator/inbox/notes", "docs/adr", ".cursor/rules"),
    *("knowledge-base/areas/a/knowledge", ".curator/fleet"),
)
ALIASES = "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12))
MAKERS = {
    "pipe": os.mkfifo,
    "loop": lambda file: file.symlink_to(file.name),
    "huge": lambda file: (file.touch(), os.truncate(file, 2_000_000_000)),
}
_RUN_ALL = """
import json, sys
from tests.safety.office import command
print(json.dumps([command(".", *arguments) for arguments in json.loads(sys.argv[1])]))
"""
_FLOOD_ALL = """
import contextlib
from curator.core import BadInput
from tests.safety.readers import READERS
for read, text in READERS.values():
    for mark in (" ", "[", "]("):
        lines = text.split("\\n")
        wide = {n for n, line in enumerate(lines) if line.startswith(("#", "- ", "Accepted"))}
        for n in (min(wide), max(wide), *(n for n in wide if lines[n] == "Accepted")):
            lines[n] += mark * 100_000 + "a/b.py"
        with contextlib.suppress(BadInput):
            read("\\n".join(lines).encode())
"""


def limited(folder, *arguments):
    """Python, with 1 GB of address space and 30 s of processor time."""
    call = [
        "sh",
        "-c",
        'ulimit -v 1000000; ulimit -t 30; exec "$@"',
        "sh",
        sys.executable,
        *arguments,
    ]
    path = {"PYTHONPATH": str(SAMPLE.parent)}
    done = subprocess.run(
        call, cwd=folder, env=os.environ | path, capture_output=True, timeout=300, check=False
    )
    assert done.returncode == 0, done.stderr.decode()[-2000:]
    return done.stdout


@sweep
def test_each_bad_file_is_refused_by_name_and_the_rest_is_read(root):
    write(root, {CACHE: CACHE_TEXT, "AGENTS.md": "## Rules\n\n- Never log tokens.\n"})
    bad = [f"{folder}/1-{name}.md" for folder in FOLDERS for name in MAKERS]
    bad += [f".curator/verdicts/1-{name}.json" for name in MAKERS]
    bad += [f"src/knowledge/a/1-{name}/knowledge-catalog.md" for name in MAKERS]
    for path in bad:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        next(make for name, make in MAKERS.items() if f"1-{name}" in path)(root / path)
    texts = {
        "aliases": f"---\na0: &a0 x\n{ALIASES}---\n",
        "deep": f"---\ntitle: {'[' * 50_000}\n---\n",
    }
    heavy = {f"{f}/1-{name}.md": text for f in FOLDERS[::6] for name, text in texts.items()}
    heavy |= {f"{folder}/1-long.md": "word " * 1_100_000 for folder in FOLDERS[:5]}
    write(root, heavy | {".curator/verdicts/1-deep.json": "[" * 50_000})
    (root / "docs/solutions/round").symlink_to(".")
    calls = [["check"], ["inbox"], ["search", "tariff"], ["extract", "."], ["graph", "build", "-y"]]
    calls.append(["propose", "/dev/zero"])
    check, inbox, search, extract, build, endless = json.loads(
        limited(root, "-c", _RUN_ALL, json.dumps(calls))
    )
    said = check[1] + inbox[2] + extract[2]
    unnamed = [path for path in (*bad, *heavy) if path not in said]
    assert unnamed == ["docs/adr/1-loop.md"], "a link is never taken for a record"
    assert CACHE in search[1] and "Never log tokens." in extract[1] and build[0] == 0
    assert "/dev/zero: is larger than" in endless[2]


@sweep
def test_every_parser_gets_through_a_huge_line(root):
    limited(root, "-c", _FLOOD_ALL)


@sweep
def test_commands_get_through_a_huge_word_or_gap(office):
    floods = {"docs/knowledge/giving-up.md": "five retries", NOTE: "2,000 rows", PAGE: "500 rows"}
    for path, words in floods.items():
        flood = "a" * 100_000 + " " * 100_000 + "1," * 20_000
        write(office, {path: (office / path).read_text().replace(words, f"{flood} {words}")})
    with (office / "knowledge-base/index.md").open("a") as index:
        index.write("\n" * 100_000)
    calls = [["graph", "build", "-y"], ["wiki", "evolve", NOTE, "-y"]]
    assert [ran[0] for ran in json.loads(limited(office, "-c", _RUN_ALL, json.dumps(calls)))] == [
        0,
        0,
    ]
