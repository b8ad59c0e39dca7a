"""The commands, files and identifiers that a rule mentions."""

import re

from curator.core.judge.stance import read_stance
from curator.core.markdown.links import CODE_SPAN
from curator.core.text.terms import term_set

# A command with its subcommand, or else the first path or identifier, less any wildcard.
_NAME = re.compile(r"[a-z][\w-]* (?:run )?[a-z][\w:-]*(?![\w.=(/])|\.?\w[\w./:@-]*\w")
_PRODUCT = re.compile(r"\b[A-Z][a-z]*[A-Z]+[a-z]{2,}\w*")
_MARK = "codespan"


def names_in(text: str) -> list[str]:
    """One for each code span: `task lint` for `task lint --fix`, `errors.Is` for `errors.Is()`."""
    found = (_NAME.search(span[2]) for span in CODE_SPAN.finditer(text))
    return list(dict.fromkeys(name[0] for name in found if name))


def code_in(text: str) -> list[str]:
    """What may belong to one language: its code and words such as "JSDoc", but not git or docs."""
    code = [(names_in(span[0]) or [span[2]])[0] for span in CODE_SPAN.finditer(text)]
    named = (*code, *_PRODUCT.findall(CODE_SPAN.sub(" ", text)))
    return [name for name in named if not (name.startswith("git ") or name.endswith(".md"))]


def forbids(text: str, name: str) -> bool:
    """Whether `text` speaks of `name`, a word or one of `names_in`, only to rule it out."""
    # As one plain word, `log.Printf` shares no term with the `log/slog` that is asked for.
    marked = CODE_SPAN.sub(lambda span: _MARK if name in names_in(span[0]) else span[0], text)
    terms = term_set(name if marked == text else _MARK)
    stance = read_stance(marked)
    # In "Never use prefixes (`feat:`)" it is an example of what is ruled out.
    is_example = stance.head <= stance.banned and re.search(rf"\([^()]*{_MARK}", marked)
    return bool(terms) and (terms <= stance.banned or bool(is_example))
