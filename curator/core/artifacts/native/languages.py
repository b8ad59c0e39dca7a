"""The programming language that a rule is for, and those that a repository shows signs of."""

import re
from collections.abc import Iterable
from typing import NamedTuple


class Language(NamedTuple):
    words: re.Pattern[str]
    suffixes: tuple[str, ...]


def _language(words: str, suffixes: str) -> Language:
    return Language(re.compile(rf"(?<![\w-])(?:{words})(?![\w-])"), tuple(suffixes.split()))


LANGUAGES = {
    "Python": _language(
        r"(?i:python|pytest|ruff|mypy|pyright|pydantic|pep ?8|type hints)|uv|pip|`except:?`",
        ".py .pyi .ipynb pyproject.toml",
    ),
    "TypeScript or JavaScript": _language(
        r"(?i:typescript|javascript|p?npm|eslint|oxlint|vitest|jsdoc|tsx)|`any`|await import",
        ".ts .tsx .js .jsx .mjs .cjs .vue .svelte package.json",
    ),
    "Go": _language(r"(?i:golang|gofmt|gofumpt|golangci-lint|goroutines?)|`go \w+", ".go go.mod"),
    "Rust": _language(r"Rust|(?i:clippy|rustfmt)|`cargo \w+", ".rs Cargo.toml"),
    "Java or Kotlin": _language(r"(?i:java|kotlin|gradlew?|maven|junit|javadoc)", ".java .kt"),
    "Ruby": _language(r"Ruby|Rails|(?i:rubocop|rspec)", ".rb Gemfile"),
    "C#": _language(r"C#|\.NET|(?i:dotnet|nuget|xunit)", ".cs .csproj"),
    "Terraform": _language(r"(?i:terraform)", ".tf"),
}
SUFFIXES = tuple(suffix for language in LANGUAGES.values() for suffix in language.suffixes)


def named_in(text: str) -> set[str]:
    return {name for name, language in LANGUAGES.items() if language.words.search(text)}


def written_in(paths: Iterable[str]) -> set[str]:
    listed = list(paths)
    return {n for n, known in LANGUAGES.items() if any(p.endswith(known.suffixes) for p in listed)}
