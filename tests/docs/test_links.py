"""What the manual points at exists."""

import re
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import click

from tests.commands import all_commands
from tests.docs.pages import PAGES, ROOT, each_page, inline, tokens


def anchors(page):
    pairs = pairwise(tokens(page))
    titles = (text.content for token, text in pairs if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links(page):
    targets = (t.attrs.get("href", t.attrs.get("src")) for t in inline(page, "link_open", "image"))
    for target in map(urlsplit, targets):
        if not target.scheme:
            file = (page.parent / unquote(target.path)).resolve() if target.path else page
            yield file, target.fragment


@each_page
def test_links_lead_somewhere(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert not broken


def test_every_page_is_linked_from_another():
    linked = {file for page in PAGES for file, _ in links(page) if file != page}
    assert set(PAGES[1:]) <= linked


@each_page
def test_commands_and_flags_named_in_the_text_exist(page):
    commands = all_commands()
    for span in inline(page, "code_inline"):
        if named := re.match(r"curator ([a-z-]+)(?<!-)(?: ([a-z]+))?(?: |$)", span.content):
            if named[1].startswith("-"):
                continue
            command = commands[named[1]]
            if isinstance(command, click.Group) and named[2]:
                command = commands[f"{named[1]} {named[2]}"]
            flags = {flag for param in command.params for flag in param.opts} | {"--help"}
            assert set(re.findall(r" (--[a-z-]+)", span.content)) <= flags, span.content


def test_the_tests_behind_the_promises_exist():
    """In a row's last cell, a test file is followed by parts of its tests' names."""
    cells = re.findall(
        r"(?m)\| (`[^|]*test_[^|]*) \|$", (ROOT / "docs/safety.md").read_text("utf-8")
    )
    assert len(cells) > 10
    for cell in cells:
        for span in re.findall("`(.*?)`", cell):
            if span.endswith(".py"):
                files = list(ROOT.glob(f"tests/**/{span.removeprefix('tests/')}"))
                assert files, span
                names = re.findall(r"def (test\w+)", "".join(f.read_text("utf-8") for f in files))
            else:
                assert any(span in name for name in names), span
