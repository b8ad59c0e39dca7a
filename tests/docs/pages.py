"""The manual's pages, as the tests read them."""

from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def tokens(page):
    return MarkdownIt("js-default").parse(page.read_text("utf-8"))


def blocks(page, language):
    return [t.content for t in tokens(page) if t.type == "fence" and t.info == language]


def inline(page, *types):
    return [
        child for token in tokens(page) for child in token.children or () if child.type in types
    ]
