"""The outline of a Python file, by `ast`."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence

from curator.core.graph.scanning.outline import Comment, Outline, Symbol, describes, hash_of
from curator.core.problems import BadInput
from curator.core.text.source import Source

_Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
# `tokenize` would double the time of a scan, only to tell a comment from a `#` in a string.
_STRING_OR_COMMENT = re.compile(
    r"""(\"\"\"(?:[^"\\]++|\\.|"(?!""))*+\"\"\"|'''(?:[^'\\]++|\\.|'(?!''))*+'''"""
    r"""|"(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+')|(#[^\n]*)""",
    re.DOTALL,
)


def outline(source: Source) -> Outline:
    module = _parse(source)
    statements = list(_statements(module.body))
    holders = [module, *(s for s in statements if isinstance(s, _Definition))]
    docstrings = [_lines(h.body[0]) for h in holders if ast.get_docstring(h, clean=False)]
    opening = None
    if text := ast.get_docstring(module):
        opening = Comment(text, docstrings[0].start, docstrings[0].stop)
    return Outline(
        list(_symbols(module.body)),
        [name for statement in statements for name in _imported(statement)],
        opening if opening and describes(opening) else None,
        *_hashes(source, docstrings),
    )


def _parse(source: Source) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source.text)
    except SyntaxError as error:
        message = f"is not valid Python (line {error.lineno}: {error.msg})"
    except (ValueError, RecursionError, MemoryError):
        message = "is nested too deeply to be parsed as Python"
    raise BadInput("unparsable", message, source.path)


def _statements(body: Sequence[ast.AST]) -> Iterator[ast.AST]:
    pending = list(body)
    while pending:
        statement = pending.pop()
        yield statement
        for part in ("body", "orelse", "finalbody", "handlers", "cases"):
            pending += getattr(statement, part, ())


def _lines(statement: ast.stmt) -> range:
    return range(statement.lineno - 1, statement.end_lineno or statement.lineno)


def _symbols(body: Sequence[ast.stmt], owner: str = "") -> Iterator[Symbol]:
    """Definitions at the top, and the public methods of classes."""
    for statement in body:
        if isinstance(statement, ast.If | ast.Try):
            yield from _symbols(statement.body, owner)
        elif isinstance(statement, _Definition) and not (owner and statement.name[0] == "_"):
            is_class, lines = isinstance(statement, ast.ClassDef), _lines(statement)
            name = owner + statement.name
            yield Symbol("class" if is_class else "function", name, lines.start, lines.stop)
            if is_class:
                yield from _symbols(statement.body, f"{name}.")


def _imported(statement: ast.AST) -> Iterator[str]:
    if isinstance(statement, ast.Import):
        yield from (alias.name.replace(".", "/") for alias in statement.names)
    elif isinstance(statement, ast.ImportFrom):
        up = [".", *[".."] * (statement.level - 1)] if statement.level else []
        module = "/".join([*up, *filter(None, (statement.module or "").split("."))])
        yield from (f"{module}/{alias.name}" for alias in statement.names)


def _hashes(source: Source, docstrings: list[range]) -> tuple[str, str]:
    documented = {number for lines in docstrings for number in lines}
    comments = [source.lines[number].strip() for number in sorted(documented)]

    def without_comment(found: re.Match[str]) -> str:
        if found[2]:
            comments.append(found[2].strip())
        return found[1] or ""

    bare = _STRING_OR_COMMENT.sub(without_comment, source.text).split("\n")
    code = (
        f"{len(line) - len(line.lstrip())} {' '.join(line.split())}"
        for number, line in enumerate(bare)
        if number not in documented and line.strip()
    )
    return hash_of(comments), hash_of(code)
