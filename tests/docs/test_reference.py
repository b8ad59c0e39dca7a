"""The reference says what the code does. `--snapshot-update` renews its generated tables."""

import re
from dataclasses import asdict

import click

import curator
from curator.cli.main import COMMANDS
from curator.core.graph.config import Config
from curator.core.learnings.overlap.bands import Thresholds
from curator.tui import keymap
from curator.tui.keys import KEYS
from tests.commands import all_commands
from tests.docs.pages import ROOT
from tests.support import open_desk, write

REFERENCE = ROOT / "docs/reference.md"


def table(*rows):
    head, *body = ("| " + " | ".join(c.replace("|", "\\|") for c in row) + " |" for row in rows)
    return "\n".join([head, "| --- " * len(rows[0]) + "|", *body]) + "\n"


def commands_table():
    summaries = {name: text for group in COMMANDS.values() for name, (_, text) in group.items()}
    rows = []
    for name, command in all_commands().items():
        if isinstance(command, click.Group):
            continue
        context = click.Context(command)
        usage = " ".join([name, *command.collect_usage_pieces(context)[1:]])
        options = (p for p in command.params if isinstance(p, click.Option) and not p.hidden)
        flags = " ".join(f"`{o.opts[-1]}`" for o in options if o.opts != ["--json"])
        text = summaries.get(name) or command.short_help.partition(". ")[0].removesuffix(".")
        rows.append((f"`{usage}`", text, flags))
    return table(("Command", "What it does", "Options"), *rows)


def keys_table():
    rows = []
    for scope, keys in KEYS.items():
        for number, key in enumerate(keys):
            shown = " ".join(f"`{one}`" for one in key.shown)
            name = "" if key.name == keymap.DIGITS else f"`{key.name}`"
            help = key.help.replace("$EDITOR", "`$EDITOR`")
            rows.append(("" if number else f"**{scope}**", shown, help, name))
    return table(("Where", "Key", "Action", "Name"), *rows)


def section(title):
    return REFERENCE.read_text("utf-8").partition(f"\n## {title}\n")[2].partition("\n## ")[0]


def in_the_source(pattern):
    files = (ROOT / curator.__name__).rglob("*.py")
    return {found for file in files for found in re.findall(pattern, file.read_text("utf-8"))}


def test_the_tables_of_commands_and_keys_are_current(request):
    keymap.use({})
    tables = {"commands": commands_table(), "keys": keys_table()}
    current = re.sub(
        r"(?s)(<!-- generated: (\w+) -->\n).*?(?=<!-- end -->)",
        lambda mark: f"{mark[1]}\n{tables.pop(mark[2])}\n",
        REFERENCE.read_text("utf-8"),
    )
    assert not tables
    if request.config.getoption("--snapshot-update"):
        REFERENCE.write_bytes(current.encode())
    assert REFERENCE.read_text("utf-8") == current, "run `pytest tests/docs --snapshot-update`"


def test_every_kind_and_the_sample_s_choices_are_listed(sample):
    rows = dict(re.findall(r"(?m)^\| `([\w-]+)` \|.*\| (.*) \|$", section("Questions")))
    inbox = open_desk(sample).inbox
    assert rows.keys() == set(inbox.kind_names())
    for proposal in inbox.survey().proposals:
        for choice in proposal.choices:
            assert f"`{re.sub(r'[0-9]+', 'N', choice.name)}`" in rows[proposal.kind]


def test_every_setting_is_listed():
    rows = dict(re.findall(r"(?m)^\| `([\w.]+)` \| (.*?) \|", section("Settings")))
    assert in_the_source(r'settings\.get\("([\w.]+)"') <= rows.keys()
    for prefix, defaults in (("graph", Config()), ("learnings.thresholds", Thresholds())):
        for name, value in asdict(defaults).items():
            assert rows[f"{prefix}.{name}"] == f"`{value}`"


def test_every_variable_and_file_is_listed():
    for name in in_the_source(r'environ\.get\("(\w+)"'):
        assert f"`{name}" in section("Environment")
    for path in in_the_source(r'(?m)^[A-Z_]+ = "(\.curator/[\w.-]+)'):
        assert f"`{path}" in section("Files")


def test_the_example_of_keys_is_taken(monkeypatch, root):
    write(root, {"keys.toml": re.search(r"(?s)```toml\n(.*?)```", section("Keys"))[1]})
    monkeypatch.setenv("CURATOR_CONFIG_DIR", str(root))
    assert keymap.read_own() == {"later": "L", "undo": "z,f5"}
