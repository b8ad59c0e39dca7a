"""What a programmer knows about the words in statements: which are one, and which are rivals."""

import re
from functools import cache

from curator.core.text.words import stem

CASES = ("kebab", "snake", "camel", "pascal")

SYNONYMS = {
    "typehint": r"type[- ](?:hint|annotation)s?|type[- ]annotated?",
    "docstring": r"doc(?:umentation)?[- ]?(?:comment|string)s?|(?:go|js|java|rust|ts|k)docs?"
    r"(?: comments?)?",
    "secret": r"secrets?|credentials?|api keys?|passwords?|sensitive (?:data|information|values)",
    "hardcode": r"hard[- ]?cod\w+",
    "forcepush": r"force[- ]push\w*|push (?:--force|-f)\b",
    "pullrequest": r"prs?|(?:pull|merge) requests?",
    "assistant": r"claude(?: code)?|copilot|chatgpt|ai(?: assistants?| tools?)?|llms?",
    "colocate": r"co-?locat\w+|next to|alongside|beside",
    "deadcode": r"(?:commented(?:[- ]out)?|dead|unused) code",
    "envvar": r"env(?:ironment)? var(?:iable)?s?",
    "linelength": r"line[- ](?:length|width)|(?:characters|chars|columns) per line",
    "selfexplain": r"self[- ](?:documenting|explanatory)|speaks? for itself",
    "onepurpose": r"(?:single|one),? (?:clear )?(?:responsibility|purpose|thing|job)",
    "speculate": r"speculat\w+|yagni|premature\w*|over-?engineer\w*",
    "anytype": r"`any`(?: types?)?|the any type|any types?|explicit-any",
    "function": r"functions?|methods?|funcs?",
    "folder": r"folders?|director(?:y|ies)|dirs?",
    "repository": r"repos?|repositor(?:y|ies)|codebase",
    "module": r"modules?|packages?",
    "parameter": r"param(?:eter)?s?|arg(?:ument)?s?",
    "error": r"errors?|exceptions?",
    "throw": r"throw\w*|rais(?:e|es|ing)",
    "short": r"short|brief|concise|small|terse|succinct",
    "readable": r"readab\w+|clarity|understandable|legible",
    "simple": r"simpl(?:e|er|est|icity)|straightforward",
    "clever": r"clever\w*|obfuscated|cryptic|obscure",
    "descriptive": r"descriptive|meaningful",
    "public": r"public|exported",
    "lint": r"lint\w*",
    "format": r"formatt\w+",
    "docs": r"documentation",
    "config": r"configuration",
    "database": r"db",
    "character": r"chars",
    "bugfix": r"bug ?fix(?:es)?",
    "dependency": r"deps",
    "change": r"modif(?:y|ied|ying)|edit(?:s|ing)?|alter",
    "remove": r"delet(?:e|es|ing)",
    "skip": r"disabled?",
    "typescript": r"ts",
    "node": r"node\.?js",
    **{f"{name}case": rf"{name}[-_ ]?case" for name in CASES},
    "elseif": r"else[- ]if|elif",
    "never_change": r"preserve",
}

EMPTY = """use prefer avoid always ensure follow write add include important critical must shall
    required require possible necessary appropriate proper properly try hard note rule please
    sure put place leave forbidden absolutely whenever applicable e.g eg example consider aim
    favor favour provide strictly mandatory instead rather really well good using writing
    preferred"""
"""They give a rule its force, not its subject."""

GRAMMAR = re.compile("an?|the|is|are|be|do(?:es)?|you|we|use|all|each|every|please")
"""A statement says the same without them."""


def _stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


COMMON = _stems(
    """code file project new run create existing specific clear work change make set repository
    value case user based style check need"""
)
VAGUE = COMMON | _stems("focus short minimal group related together format")
"""They fit any subject."""
PRACTICES = _stems("forcepush typehint deadcode anytype")
"""Each stands for a phrase of two words, and so counts as two."""
CASINGS = _stems(" ".join(f"{name}case" for name in CASES))

_OPPOSITES = """enable/disable allow/deny include/exclude accept/reject public/private true/false
    manually/automatically synchronous/asynchronous before/after on/off more/less above/below
    over/under least/most maximum/minimum first/last </>"""
OPPOSITES = frozenset(_stems(pair.replace("/", " ")) for pair in _OPPOSITES.split())

# Each is a matter on which a repository takes one option: (when it is meant, the options).
CHOICES = {
    "indentation": (r"indent|\btabs\b", {"tabs": r"tabs?", "spaces": r"spaces?"}),
    "quotes": (r"quot", {"single": r"single[- ]quot\w+", "double": r"double[- ]quot\w+"}),
    "imports": (r"import", {"relative": r"relative", "absolute": r"absolute|alias(?:es)?"}),
    "exports": (r"export", {"named": r"named", "default": r"default exports"}),
    "js packages": (r"\buse|manager", {n: n + r"(?! run)" for n in ("npm", "pnpm", "yarn", "bun")}),
    "py packages": (r"\buse|manage", {n: n for n in ("uv", "poetry", "pipenv", "conda", "pip")}),
    "py formatter": (r"format", {n: n for n in ("black", "ruff", "yapf", "autopep8")}),
    "js formatter": (r"format", {n: n for n in ("prettier", "biome", "dprint", "oxfmt")}),
    "go formatter": (r"format|fmt", {n: n for n in ("gofmt", "gofumpt")}),
    "js tests": (r"\buse|framework", {n: n for n in ("jest", "vitest", "mocha", "jasmine")}),
    "py tests": (r"\buse|framework", {n: n for n in ("pytest", "unittest")}),
    "docstrings": (r"docstring", {n: n for n in ("google", "numpy", "sphinx")}),
    "test files": (
        r"\btest",
        {
            "beside": r"colocate",
            "apart": r"(?:live|place|put|go|keep)\b.{0,20}(?:in|under) (?:an? |the )?`?"
            r"(?:separate|(?:src)?/?tests?[/`])|separate test\w* (?:folder|project)",
        },
    ),
    "working folder": (
        r"\brun\b.*\bfrom\b",
        {"root": r"(?:repository|project) root", "below": r"module (?:root|folder)|subdirector\w+"},
    ),
    "history": (r"branch|pullrequest", {"rebase": r"rebas\w+", "merge": r"merge commits?"}),
    "object types": (r"interface", {"interface": r"interfaces?`? over", "type": r"types?`? over"}),
    "components": (
        r"component",
        {"function": r"function(?:al)? comp\w+", "class": r"class comp\w+"},
    ),
    "file names": (
        r"file ?names?|name files|\bfiles\b",
        {n: f"{n}case" for n in CASES},
    ),
    "spelling": (r"english|spelling", {"british": r"british|uk", "american": r"american|us"}),
    "return types": (
        r"return type",
        {"inferred": r"infer\w*", "written": r"explicit\w*|typehint|annotate|declare"},
    ),
}

# Each is something that a repository sets to a number: (when it is meant, the number).
MEASURES = {
    "line length": (r"linelength|\blines?\b.*(?:character|column)", r"\b(\d{2,3})\b"),
    "indent": (r"indent", r"\b([2348])\b"),
    "coverage": (r"coverage", r"(\d{2,3}) ?%"),
    "function length": (r"function", r"(\d{2,3})(?:-\d+)? lines"),
    "file length": (r"\bfiles?\b", r"(\d{3,4}) lines"),
}


def any_of(named: dict[str, str], before: str) -> re.Pattern[str]:
    """`lastgroup` names what matched. An empty group at the end is far quicker than one around."""
    options = "|".join(rf"(?:{words})(?!\w)(?P<{name}>)" for name, words in named.items())
    return re.compile(rf"{before}(?=\S)(?:{options})")


@cache
def _synonym() -> re.Pattern[str]:
    """Slow to compile, and most commands compare no statements."""
    return any_of(SYNONYMS, before=r"(?<![\w.-])")


def canonical(text: str) -> str:
    """Lower-case `text` with one word for each set of synonyms."""
    return _synonym().sub(lambda found: (found.lastgroup or "").replace("_", " "), text)
