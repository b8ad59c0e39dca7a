from rich.console import Console

from curator.core.store.patch import Patch
from curator.tui.widgets.diff_view import DiffView


def drawn(before, after, width=80):
    view = DiffView([Patch.between("a.md", before.encode(), after.encode())])
    return Console(width=width).render_lines(view, pad=False)[1:]


def marked(rows):
    return [part.text for row in rows for part in row if part.style and part.style.underline]


def test_the_changed_words_of_a_line_are_marked():
    assert marked(drawn("Run make check first.\n", "Run make test first.\n")) == ["check", "test"]


def test_a_line_that_was_rewritten_whole_has_no_marks():
    assert not marked(drawn("Run make check first.\n", "Never push to main.\n"))


def test_a_wrapped_line_has_its_sign_once():
    rows = drawn("one two three four five six seven\n", "", width=16)
    assert [row[0].text[0] for row in rows] == ["-", "┆", "┆"]


def test_a_long_path_is_wrapped_at_its_slashes():
    rows = drawn("", "- see services/billing/payments/charge.py\n", width=26)
    lines = ["".join(part.text for part in row) for row in rows]
    assert lines == ["+ - see services/billing/", "┆ payments/charge.py"]
