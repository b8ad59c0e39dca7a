"""The functions, classes, settings and commands that a learning names, and finding them in code."""

import re
import string
from collections.abc import Collection, Iterator

from curator.core.learnings.citations import Citation
from curator.core.markdown.document import Document
from curator.core.markdown.fences import fences
from curator.core.markdown.link_syntax import CODE_SPAN
from curator.core.markdown.links import prose_lines

TASK_FILES = ("package.json", "Makefile", "justfile")
"""Where the commands of `npm run`, `make` and the like are defined."""
_COMMAND = re.compile(r"\b(?:(?:npm|pnpm|yarn|bun) run|^make|^just) [a-z][\w:-]+")
# A plain word could be anything. A name shows itself by its shape, or by being called.
_NAME = re.compile(
    r"(?<![\w/-])(?:--[a-z]+(?:-[a-z]+)+|_?[A-Za-z][A-Za-z\d]*(?:_[A-Za-z\d]+)+"
    r"|[A-Za-z][a-z\d]+[A-Z][A-Za-z\d]+|[A-Za-z_]\w{3,}(?=\(\)))(?![\w/-]|\.[a-z]{1,4}\b(?!\())"
)
_KEYWORDS = r"(?:def|class|function|func(?: \([^()]*\))?|fn|interface|struct|enum|type)"
_DEFINITION = re.compile(rf"\b{_KEYWORDS} (\w+)")
_SAME_OPENING = 100
"""Characters. More than a signature, which unrelated functions can share."""
_WORD_BYTES = (string.ascii_letters + string.digits + "_").encode()
_ONLY_WORDS = bytes(byte if byte in _WORD_BYTES else 32 for byte in range(256))


def named_in(document: Document) -> list[Citation]:
    """Each name once: those in code spans, and those that its code blocks define."""
    first: dict[str, int] = {}
    for name, number in _mentions(document):
        first.setdefault(name, number + 1)
    return [Citation(*pair) for pair in first.items()]


def is_command(name: str) -> bool:
    return " " in name


def found_in(data: bytes, path: str, names: Collection[str]) -> set[str]:
    """Which of `names` a file has. Splitting it into words once beats a search for each."""
    words = set(data.translate(_ONLY_WORDS).decode().split())
    defines_commands = path.rpartition("/")[2] in TASK_FILES
    found = words.intersection(names)
    for name in (name for name in names if not name.isidentifier()):
        last = name.rpartition(" ")[2].encode()
        is_possible = (defines_commands or not is_command(name)) and last in data
        if is_possible and re.search(rb"(?<![\w-])%b(?![\w-])" % re.escape(last), data):
            found.add(name)
    return found


def definition_of(name: str) -> re.Pattern[str]:
    """Matches where most languages define a name, as against using it."""
    word = re.escape(name)
    assigned = rf"^(?:export )?(?:const |let |var )?{word}\s*(?::[^=\n]+)?=(?!=)"
    return re.compile(rf"(?m)\b{_KEYWORDS} {word}\b|{assigned}")


def defined_in(data: bytes, names: Collection[str]) -> set[str]:
    """Which of `names` a file defines as a function, class or type."""
    return set(_DEFINITION.findall(data.decode(errors="replace"))).intersection(names)


def new_name_of(name: str, before: bytes, after: bytes) -> str:
    """What a definition is called now, if its first lines are the same but for that; or ""."""
    old, new = (" ".join(data.decode(errors="replace").split()) for data in (before, after))
    definition = re.search(rf"\b{_KEYWORDS} {re.escape(name)}\b", old)
    if definition is None:
        return ""
    opening = old[definition.start() :][: len(definition[0]) + _SAME_OPENING]
    others = set(_DEFINITION.findall(new)) - set(_DEFINITION.findall(old))
    renamed = [other for other in others if re.sub(rf"\b{name}\b", other, opening) in new]
    return renamed[0] if len(renamed) == 1 else ""


def _mentions(document: Document) -> Iterator[tuple[str, int]]:
    for number, line in prose_lines(document):
        for span in CODE_SPAN.finditer(line) if "`" in line else ():
            yield from ((name, number) for name in _COMMAND.findall(span[2]))
            yield from ((name, number) for name in _NAME.findall(span[2]))
    for fence in fences(document.lines):
        for number in fence.span:
            line = document.lines[number]
            yield from ((name, number) for name in _COMMAND.findall(line))
            yield from ((n, number) for n in _DEFINITION.findall(line) if _NAME.fullmatch(n))
