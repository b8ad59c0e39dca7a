"""Tasks, as in `npm run lint` or `make test`, that no manifest of the repository defines."""

import re
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple

from curator.core.instructions.corpus import Corpus
from curator.core.instructions.references.dead import (
    PLACEHOLDER,
    Dead,
    is_an_example,
    is_supposed,
    tells_of_the_past,
)
from curator.core.instructions.references.manifests import table, tables, texts
from curator.core.instructions.references.mentions import Line, visible_lines
from curator.core.markdown.link_syntax import CODE_SPAN

_CLOSE_ENOUGH = 85


class Runner(NamedTuple):
    """`tasks` gives the names that are defined, as shell patterns; none if they cannot be known."""

    call: str
    manifest: str
    tasks: Callable[[Corpus], set[str]]


def _scripts(manifest: str, *keys: str) -> Callable[[Corpus], set[str]]:
    return lambda corpus: {
        n for _, values in tables(corpus, manifest) for n in table(values, *keys)
    }


def _scripts_and_programs(corpus: Corpus) -> set[str]:
    """Unlike npm, the other package managers also run a dependency's program by its name."""
    names = _scripts("package.json", "scripts")(corpus)
    for group in ("dependencies", "devDependencies") if names else ():
        packages = _scripts("package.json", group)(corpus)
        names |= {part for name in packages for part in name.lstrip("@").split("/")}
        names |= {"tsc"} if "typescript" in packages else set()
    return names


def _make_targets(corpus: Corpus) -> set[str]:
    found = dict(texts(corpus, "Makefile", "GNUmakefile", "*.mk"))
    text = "\n".join(found.values())
    for included in re.findall(r"(?m)^include +(\S+)", text):
        if not any(path.endswith(included.rpartition("/")[2].lstrip("*")) for path in found):
            return set()
    heads = re.findall(r"(?m)^([^\s#:=][^#:=\n]*)::?(?!=)", text)
    names = (re.sub(r"%|\$[({].*", "*", name) for head in heads for name in head.split())
    return {name for name in names if not name.startswith("*")}


def _just_recipes(corpus: Corpus) -> set[str]:
    text = "\n".join(text for _, text in texts(corpus, "justfile", ".justfile", "*.just"))
    named = r"(?m)^(?:(?:alias|mod\??) +([\w-]+)|@?([\w-]+)[^\n]*?:(?!=))"
    return {declared or recipe for declared, recipe in re.findall(named, text)}


def _taskfile_tasks(corpus: Corpus) -> set[str]:
    text = "\n".join(text for _, text in texts(corpus, "Taskfile.yml", "Taskfile.yaml"))
    keys = re.findall(r"""(?m)^ {2,4}["']?([\w:*-]+)["']?:""", text)
    aliases = re.findall(r"[\w:-]+", " ".join(re.findall(r"aliases:((?:\s*- .*)+|.*)", text)))
    return {*keys, *aliases, *(f"{key}:*" for key in keys if "includes:" in text)}


RUNNERS = (
    Runner(r"npm run(?:-script)?", "package.json", _scripts("package.json", "scripts")),
    # No built-in command of these has a colon in its name, so such a name is a script.
    Runner(r"(?:pnpm|yarn|bun)(?: run|(?= [\w-]+:\w))", "package.json", _scripts_and_programs),
    Runner("deno task", "deno.json", _scripts("deno.json", "tasks")),
    Runner("composer run(?:-script)?", "composer.json", _scripts("composer.json", "scripts")),
    Runner("(?:uv run )?poe", "pyproject.toml", _scripts("pyproject.toml", "tool", "poe", "tasks")),
    Runner("make", "Makefile", _make_targets),
    Runner("just", "justfile", _just_recipes),
    Runner("task", "Taskfile", _taskfile_tasks),
)
_CALLS = "|".join(f"({runner.call})" for runner in RUNNERS)
_COMMAND = re.compile(
    rf"(?:^[\s$]*|(?:&&|;|\|\|)\s*)(?:[A-Z_]+=\S* +)*"
    rf"(?P<call>{_CALLS}) (?P<task>\w[\w:-]*)(?![^\s;])"
)


def dead_commands(corpus: Corpus) -> Iterator[Dead]:
    """A task counts as defined if any manifest has it: commands are run in packages, too."""
    tasks_of = cache(lambda runner: runner.tasks(corpus))
    for file in corpus.files.values():
        for line in visible_lines(file.document):
            for offset, command in _commands(line):
                runner = next(
                    r for r, call in zip(RUNNERS, command.groups()[1:], strict=False) if call
                )
                tasks, task, column = (
                    tasks_of(runner),
                    command["task"],
                    offset + command.start("call"),
                )
                if not tasks or _is_defined(task, tasks) or PLACEHOLDER.search(task):
                    continue
                # A skill is often written for any repository, and then its commands are examples.
                is_example = (is_supposed if file.load.is_skill else is_an_example)(line, column)
                if not (is_example or tells_of_the_past(line, column)):
                    written, meant = f"{command['call']} {task}", _closest(task, tasks)
                    why = f"is not defined in any {runner.manifest}"
                    why += f"; the closest name is `{meant}`" if meant else ""
                    new = meant and f"{command['call']} {meant}"
                    target = f"{runner.manifest}/{task}"
                    yield Dead(file, line, column, written, "dead-command", target, why, 0.9, new)


def _commands(line: Line) -> Iterator[tuple[int, re.Match[str]]]:
    if line.form == "shell":
        pieces = [(0, line.text.partition("#")[0])]
    else:
        pieces = [(span.start(2), span[2]) for span in CODE_SPAN.finditer(line.text)]
    return ((offset, found) for offset, text in pieces for found in _COMMAND.finditer(text))


def _is_defined(task: str, tasks: set[str]) -> bool:
    """`just docs::build` is a recipe of the module `docs`."""
    patterns = (name for name in tasks if "*" in name)
    return task.partition("::")[0] in tasks or any(fnmatchcase(task, name) for name in patterns)


def _closest(task: str, tasks: set[str]) -> str:
    from rapidfuzz import fuzz, process

    names = sorted(name for name in tasks if "*" not in name)
    best = process.extractOne(task, names, scorer=fuzz.ratio, score_cutoff=_CLOSE_ENOUGH)
    return best[0] if best else ""
