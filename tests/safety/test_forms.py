"""Files as people save them give the clean file's result."""

import codecs
import re
import shutil
import unicodedata

import pytest

from curator.core.markdown.document import Document
from tests.learnings import CACHE, CACHE_TEXT
from tests.safety.office import DRAFT, NOTE, PAGE, RULES, command
from tests.safety.saved_files import KINDS, Refused
from tests.support import write

ENCODINGS = {
    "BOM": lambda text: codecs.BOM_UTF8 + text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "Windows-1252": lambda text: text.encode("cp1252", "replace"),
}


def in_header(change):
    header = re.compile(r"(?s)(?<=\A---\n).*?\n(?=---\n)")
    return lambda text: header.sub(lambda found: change(found[0]), text)


def title_first(text):
    found = re.match(r"(?s)(---\n.*?\n---\n)\n(# [^\n]*\n)(.*)", text)
    return f"{found[2]}\n{found[1]}{found[3]}" if found else text


SPELLINGS = {
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "trailing spaces": lambda text: text.replace("\n", " \n"),
    "tabs": lambda text: re.sub(r"(?m)^(#+|-|\w+:|\w+ =) ", "\\1\t", text),
    "tab indents": lambda text: re.sub(r"(?m)^  ", "\t", text),
    "blank lines above": lambda text: "\n\n" + text,
    "title above": title_first,
    "in a code fence": lambda text: f"```markdown\n{text}```\n",
    "capital keys": in_header(lambda text: re.sub(r"(?m)^\w", lambda c: c[0].upper(), text)),
    "capital values": in_header(
        lambda text: re.sub(
            r"(?m)^(type|status|mandatory|load_\w+):.*",
            lambda f: f[1] + f[0][len(f[1]) :].upper(),
            text,
        )
    ),
    "capital headings": lambda text: re.sub(r"(?m)^## .*", lambda h: h[0].upper(), text),
    "no-break space in a heading": lambda text: re.sub(r"(?m)^# ", "#\xa0", text),
    "no-break space": in_header(lambda text: text.replace(": ", ":\xa0")),
    "scalar for a list": in_header(lambda text: re.sub(r"(?m)\[(.+)\]$", r"\1", text)),
    "date in words": lambda text: text.replace("2026-03-02", "2 March 2026"),
    "date with slashes": lambda text: re.sub(r"(2026)-(\d\d)-(\d\d)", r"\1/\2/\3", text),
}
NAMES = {
    ".MD": lambda path: re.sub(r"\.md$", ".MD", path),
    "spaces and scripts": lambda path: re.sub(
        r"(?<![A-Z])(?<!knowledge)(?<!catalog)\.md$", " (copy 2) 缓存.md", path
    ),
}


# Where a form cannot be read, the words that name the cause.
REFUSED = {
    ("plan", "in a code fence"): "not valid JSON",
    ("plan", "decomposed accents"): "quote",
    ("settings", "in a code fence"): "not valid TOML",
    ("page", ".MD"): "in lower case",
    ("page", "tab indents"): "indented with a tab",
    ("page", "no-break space"): "no-break space",
    ("catalog", "capital keys"): "in lower case",
    ("item", "capital keys"): "spell it `load_scope`",
    **{(kind, ".MD"): "in lower case" for kind in ("catalog", "item")},
    **{(kind, "no-break space"): "no-break space" for kind in ("catalog", "item")},
    ("artifact", "tabs"): "write this heading as `## adr ",
    ("artifact", "capital headings"): "write this heading as `## adr ",
    ("artifact", "tab indents"): "check the quotes and the indentation",
    ("artifact", "blank lines above"): "does not start with `---`",
    ("artifact", "in a code fence"): "does not start with `---`",
    ("artifact", "capital keys"): "`schema: v1`",
    ("artifact", "no-break space"): "`name: value` lines",
}
# On Linux that is another folder's name.
DIFFERENT = {("settings", "decomposed accents")}


def seen(root, kind, path, data):
    """The result, or else what curator says against the file."""
    shutil.rmtree(root)
    write(root, {p: text for p, text in kind.beside.items() if p != kind.path} | {path: data})
    try:
        return unicodedata.normalize("NFC", repr(kind.see(root, path)))
    except Refused as refusal:
        return str(refusal)


def forms_of(kind):
    yield from ((form, kind.path, encode(kind.text)) for form, encode in ENCODINGS.items())
    yield from ((form, kind.path, spell(kind.text).encode()) for form, spell in SPELLINGS.items())
    yield from ((form, rename(kind.path), kind.text.encode()) for form, rename in NAMES.items())


@pytest.mark.parametrize("name", KINDS)
def test_each_form_gives_the_clean_result_or_names_the_cause(root, name):
    kind = KINDS[name]
    clean = seen(root, kind, kind.path, kind.text.encode())
    assert kind.shows in clean
    for form, path, data in forms_of(kind):
        if (path, data) == (kind.path, kind.text.encode()) or (name, form) in DIFFERENT:
            continue
        result = seen(root, kind, path, data)
        if cause := REFUSED.get((name, form)):
            assert cause in result + command(root, "check").out, form
        else:
            assert result == clean, form


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_an_edit_in_any_domain_keeps_the_encoding_and_line_ends(office, encoding):
    edits = {
        CACHE: ("decide", "learning:cache", "update"),
        RULES: ("promote", "stale-price-cache"),
        PAGE: ("wiki", "evolve", NOTE, "--yes"),
    }
    for path, arguments in edits.items():
        text = ((office / path).read_text() + "\nAsk the café.\n").replace("\n", "\r\n")
        write(office, {path: text.encode(encoding)})
        said = command(office, *arguments).err
        after = (office / path).read_bytes().decode(encoding)
        if (path, encoding) == (PAGE, "cp1252"):
            assert after == text and "cannot hold '←'; save it as UTF-8" in said
        else:
            assert after != text and "café" in after and "\n" not in after.replace("\r\n", "")


def test_a_fenced_draft_is_filed_without_its_fence(root):
    write(root, {DRAFT: f"```markdown\n{CACHE_TEXT}\n```sh\nmake\n```\n```\n"})
    command(root, "decide", "learning:cache", "create")
    filed = (root / CACHE).read_text()
    assert filed.startswith("---\n") and filed.count("```") == 2


def test_a_document_that_only_opens_with_an_example_keeps_its_fences():
    text = "```markdown\n# An example\n```\n\nThen run:\n\n```sh\nmake\n```\n"
    assert [block.kind for block in Document.of(text).blocks] == ["code", "paragraph", "code"]
