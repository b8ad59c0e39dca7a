"""Globs in a rule's header that match no file, so the rule is not loaded where it should be."""

import re
from collections.abc import Iterator

from curator.core.instructions.corpus import Corpus, File
from curator.core.instructions.references.checkout import Paths
from curator.core.instructions.references.dead import Dead
from curator.core.instructions.references.mentions import Line
from curator.core.sources.clients.loading import join
from curator.core.sources.clients.scopes import alternatives, globs_in, matcher

_WILD = re.compile(r"[*?\[{]")


def dead_globs(corpus: Corpus) -> Iterator[Dead]:
    """One spare glob among several is foresight, unless git shows that its folder has gone."""
    checkout, known = corpus.checkout, dict[tuple[str, str], bool]()
    for file in corpus.files.values():
        load = file.load
        globs = globs_in(file.document, "paths") if load.is_skill else load.globs
        for glob in () if load.importers else globs:
            if (load.folder, glob) not in known:
                known[load.folder, glob] = _matches_any(glob, load.folder, checkout.present)
        unmatched = [glob for glob in globs if not known.get((load.folder, glob), True)]
        samples = {join(load.folder, re.sub(r"\*+", "_", g).lstrip("/")): g for g in unmatched}
        for glob in (samples[path] for path in sorted(samples.keys() - checkout.ignored(samples))):
            start = _fixed_start(glob)
            folder = join(load.folder, start)
            if start and folder in checkout.former and folder not in checkout.present:
                successor = (checkout.successor(folder) or "").removeprefix(join(load.folder, ""))
                new = successor and glob.replace(start, successor, 1)
                yield from _dead(file, glob, f"matches no file, since {folder} is gone", 1.0, new)
            elif len(unmatched) == len(globs):
                yield from _dead(
                    file, glob, "matches no file, so this rule is never loaded", 0.8, ""
                )


def _matches_any(glob: str, folder: str, present: Paths) -> bool:
    """Only the files below the glob's fixed start, and with its longest fixed text, are tried."""
    for one in alternatives(glob.removeprefix("./").lstrip("/")):
        start = join(folder, _fixed_start(one) if "/" in one.rstrip("/") else "").rstrip("/")
        text = max(re.split(r"\[.*\]|[*?/\\]", one), key=len)
        below = [start] if start in present.files else present.below(start)
        files = (file.removeprefix(join(folder, "")) for file in below if text in file)
        if one.startswith("!") or any(map(matcher(one), files)):
            return True
    return False


def _fixed_start(glob: str) -> str:
    """The folders before the first wildcard."""
    fixed, *rest = _WILD.split(glob.removeprefix("./"), maxsplit=1)
    return (fixed.rpartition("/")[0] if rest else fixed).strip("/")


def _dead(file: File, glob: str, why: str, certainty: float, new: str) -> Iterator[Dead]:
    header, lines = file.document.fields, file.document.lines
    for number in range(header.opening, header.end):
        if (column := lines[number].find(glob)) >= 0:
            line, target = Line(number, lines[number], "prose", None), f"{file.path}/{glob}"
            yield Dead(
                file, line, column, glob, "dead-glob", target, why, certainty, new, file.path
            )
            return
