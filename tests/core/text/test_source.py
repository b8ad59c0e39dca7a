import codecs
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curator.core.problems import BadInput, Refusal
from curator.core.store.diff import diff_lines
from curator.core.store.patch import Patch
from curator.core.text.source import Edit, Source
from tests.sweeps import examples

SAVED = [
    *[(b"", name) for name in ("utf-8", "cp1252", "utf-16-le", "utf-16-be")],
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
]
TEXTS = st.lists(st.sampled_from(["a", "é", "\u2028", "\f", "\n", "\r\n", "\r"])).map("".join)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("bom", "encoding"), SAVED)
def test_a_file_reads_and_is_edited_the_way_it_was_saved(bom, encoding, end):
    def saved(*lines):
        return bom + end.join(lines).encode(encoding)

    source = Source.decode(saved("# Café", "", "last"), "a.md")
    assert source.lines == ["# Café", "", "last"]
    assert source.edited([Edit.insert(3, ["x\né"])]) == saved("# Café", "", "last", "x", "é")
    assert source.replaced("# Café\nlast\n") == saved("# Café", "last")


@settings(max_examples=examples(300))
@given(st.sampled_from(SAVED), st.binary() | st.text().map(str.encode))
def test_any_bytes_are_refused_or_survive(saved, body):
    data = saved[0] + body
    try:
        source = Source.decode(data, "a.md")
    except BadInput as error:
        assert error.path == "a.md"
    else:
        assert source.data == source.edited([]) == source.replaced(source.text) == data


@settings(max_examples=examples(400))
@given(TEXTS, st.lists(st.sampled_from(["", "new"]), max_size=2), st.data())
def test_an_edit_changes_its_lines_and_no_others(text, new, data):
    source = Source("a.md", text)
    start = data.draw(st.integers(0, len(source.lines)))
    stop = data.draw(st.integers(start, len(source.lines)))
    after = source.edited([Edit(start, stop, new)])
    assert Source.decode(after, "").lines == source.lines[:start] + new + source.lines[stop:]
    old = source.data.splitlines(keepends=True)
    assert after.startswith(b"".join(old[:start]).rstrip(b"\r\n"))
    assert after.endswith(b"".join(old[stop:]))


def test_removing_an_unended_last_line_leaves_no_half_line_end():
    assert Source("", "a\nb\nc\r\nd").edited([Edit(3, 4, [])]) == b"a\nb\nc"


@pytest.mark.parametrize(
    "text",
    [
        "\x1b[31mFAILED\x1b[0m\n",
        "Ask the café.\n",
        "BM25 ranks the pages.\n",
        "# -*- coding: cp1251 -*-\ncafé\n",
        "Write ~{ab~} or +AGE-.\n",
        "plain\n" * 500_000 + "é\n",
        "枯渇\n" * 500_000,
    ],
    ids=["escapes", "one accent", "like a bitmap", "declaration", "like HZ", "late", "large"],
)
def test_valid_utf8_is_never_misread_and_needs_no_detector(text, monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    source = Source.decode(text.encode(), "a.md")
    assert (source.encoding, source.text == text) == ("utf-8", True)


@pytest.mark.parametrize(
    ("encoding", "old", "new"),
    [
        ("cp1251", "Пул соединений пуст после повторов.", "Закрывайте сокеты."),
        ("cp932", "再試行の後、接続プールが枯渇します。", "ソケットを閉じてください。"),
        ("gbk", "重试之后，连接池就会被耗尽，请求开始超时。", "请关闭套接字。"),
        ("cp1250", "Pula połączeń wyczerpuje się po każdej próbie.", "Zamknąć gniazda."),
        ("cp1252", "Le délai d’attente est dépassé — à revoir.", "Ça coûte 5 €."),
        ("utf-16-le", "Пул соединений пуст после повторов.", "枯渇"),
    ],
)
def test_a_legacy_encoding_is_read_edited_and_shown_as_itself(encoding, old, new):
    before = f"---\r\ntitle: Pool\r\n---\r\n{old}\r\na\r\nb\r\nc\r\nd\r\n".encode(encoding)
    source = Source.decode(before, "a.md")
    assert source.lines[3] == old
    after = source.edited([Edit.insert(8, [new[:3]])])
    assert after == before + f"{new[:3]}\r\n".encode(encoding)
    shown = diff_lines(Patch.between("a.md", before, after))
    assert [line for line in shown if line.sign in "+-"] == [("+", new[:3])]


@pytest.mark.parametrize(
    ("encoding", "last"),
    [("cp1252", "Ask the café."), ("cp1251", "Пул соединений пуст после повторов.")],
)
def test_one_line_after_pages_of_english_is_read(encoding, last):
    text = "Close the socket before the retry.\n" * 10_000 + last + "\n"
    assert Source.decode(text.encode(encoding), "a.md").lines[-1] == last


def test_a_character_that_shift_jis_has_twice_keeps_its_bytes():
    before = b"\xfb\xfc" + "橋さんに確認してから、接続プールを閉じてください。\n".encode("cp932")
    source = Source.decode(before, "a.md")
    assert source.text.startswith("髙橋") and source.text.encode("cp932") != before
    assert source.data == before
    assert source.edited([Edit.insert(1, ["完了"])]) == before + "完了\n".encode("cp932")


def test_a_damaged_byte_is_carried_along():
    source = Source.decode("\ufeffééé\n".encode() + b"\xff\n", "a.md")
    assert source.lines == ["ééé", "\ufffd"]
    assert source.replaced("x\n\ufffd\n") == codecs.BOM_UTF8 + b"x\n\xff\n"


def test_damaged_utf8_without_a_bom_loses_no_byte_in_an_edit():
    before = "ééé\n".encode() + b"\xff\n"
    assert Source.decode(before, "a.md").edited([Edit.insert(0, ["x"])]) == b"x\n" + before


@pytest.mark.parametrize("data", [b"\x89PNG\0\0\0\r", b"\xff\xfea\0\xe9", b"\xff\xfe\x80\xdca\0"])
def test_what_is_not_text_is_refused_by_name(data):
    with pytest.raises(BadInput, match=r"a\.md"):
        Source.decode(data, "a.md")


def test_text_that_the_encoding_cannot_hold_is_refused():
    with pytest.raises(Refusal, match="save it as UTF-8"):
        Source.decode(b"caf\xe9\n", "a.md").edited([Edit.insert(1, ["枯渇"])])


def test_overlapping_edits_are_a_mistake():
    with pytest.raises(ValueError, match="overlap"):
        Source("", "a\nb\n").edited([Edit(0, 2, []), Edit(1, 2, [])])
