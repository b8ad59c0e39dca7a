import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator.core.problems import BadInput
from curator.core.text.display import printable
from curator.core.text.names import by_prefix, free_path, slugify
from curator.core.text.sentences import sentence_spans


@pytest.mark.parametrize(
    ("title", "slug"),
    [
        ("Утечка памяти", "утечка-памяти"),
        ("缓存失效", "缓存失效"),
        ("../../Can't: CON?", "cant-con"),
        ("NUL", "nul-untitled"),
        ("!!!", "untitled"),
    ],
)
def test_slugs_are_readable_and_portable(title, slug):
    assert slugify(title) == slug


@given(st.text(max_size=200))
def test_any_title_gives_a_usable_name(title):
    slug = slugify(title)
    assert 0 < len(slug.encode()) <= 64
    assert not set(slug) & set('<>:"/\\|?*. \0')


def test_a_free_path_differs_by_more_than_case_or_accent_form():
    assert free_path("e\u0301", "a", ["é/A.MD", "e\u0301/a-2.md"]) == "e\u0301/a-3.md"


def test_a_prefix_must_fit_one_name():
    known = ["learning:pool", "learning:pool-2"]
    assert by_prefix("pool", known, "key", "inbox") == "learning:pool"
    with pytest.raises(BadInput, match="more than one"):
        by_prefix("po", known, "key", "inbox")
    with pytest.raises(BadInput, match="Did you mean learning:pool"):
        by_prefix("learnin:pool", known, "key", "inbox")


def test_nothing_that_a_terminal_obeys_is_printed():
    assert printable("\x1b[2J\x9b\u202e\udc80\r\t[/x]\n") == "�[2J����\t[/x]\n"


def test_sentences_do_not_end_in_code_or_abbreviations():
    text = "Use `a. B`, e.g. Here. Then stop。次"
    expected = ["Use `a. B`, e.g. Here.", "Then stop。", "次"]
    assert [text[start:stop] for start, stop in sentence_spans(text)] == expected
