"""File names made from titles, and finding the name that a person meant."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

from curator.core.problems import BadInput

_WINDOWS_DEVICES = {"con", "prn", "aux", "nul"} | {
    f"{port}{number}" for port in ("com", "lpt") for number in range(10)
}


def slugify(title: str, limit: int = 64, fallback: str = "untitled") -> str:
    """A readable name in any script that is valid on Windows and on case-blind file systems."""
    letters = unicodedata.normalize("NFC", title).lower().replace("'", "").replace("’", "")
    words = "".join(c if unicodedata.category(c)[0] in "LNM" else " " for c in letters).split()
    slug = "-".join(words)
    if len(slug.encode()) > limit:
        cut = slug.encode()[: limit + 1].decode(errors="ignore")
        slug = cut.rpartition("-")[0] or cut[:-1]
    return f"{slug}-{fallback or 'x'}" if slug in _WINDOWS_DEVICES else slug or fallback


def portable(name: str) -> str:
    """`name` as it is if Windows can hold it, else its slug."""
    is_device = name.lower().partition(".")[0] in _WINDOWS_DEVICES
    return name if re.fullmatch(r"\w(?:[\w.-]{0,80}\w)?", name) and not is_device else slugify(name)


def free_path(folder: str, slug: str, taken: Iterable[str], suffix: str = ".md") -> str:
    """`folder/slug.md`, numbered if that differs from a taken path by no more than case."""
    used = {unicodedata.normalize("NFC", path).casefold() for path in taken}
    path, number = f"{folder}/{slug}{suffix}", 1
    while unicodedata.normalize("NFC", path).casefold() in used:
        number += 1
        path = f"{folder}/{slug}-{number}{suffix}"
    return path


def did_you_mean(word: str, known: Iterable[str], least: int = 60) -> str:
    """A sentence that offers the closest known word, or nothing."""
    from rapidfuzz import fuzz, process

    best = process.extractOne(word, list(known), scorer=fuzz.ratio, score_cutoff=least)
    return f" Did you mean {best[0]}?" if best else ""


def shortened(names: Sequence[str], width: int) -> list[str]:
    """Each name cut to `width`, or as near to it as `by_prefix` can still tell them apart."""
    from rapidfuzz.distance import Prefix

    needed = dict.fromkeys(names, width - 1)
    for pair in pairwise(sorted(names)):
        for name in pair:
            needed[name] = max(needed[name], Prefix.similarity(*pair) + 1)
    return [name[: needed[name]] + "…" if name[needed[name] + 1 :] else name for name in names]


def by_prefix(prefix: str, known: Collection[str], noun: str, listed_by: str) -> str:
    """The one known name that `prefix` stands for, with or without its `kind:`."""
    if prefix in known:
        return prefix
    prefix = prefix.removesuffix("…")
    whole = [name for name in known if name.partition(":")[2] == prefix]
    found = whole or sorted(
        name
        for name in known
        if prefix and (name.startswith(prefix) or name.partition(":")[2].startswith(prefix))
    )
    if len(found) == 1:
        return found[0]
    if found:
        shown = ", ".join(found[:5]) + (", …" if len(found) > 5 else "")
        raise BadInput(f"ambiguous-{noun}", f"{prefix!r} fits more than one {noun}: {shown}")
    hint = did_you_mean(prefix, known) or _misspelt_start(prefix, known)
    message = f"there is no {noun} {prefix!r}; `{listed_by}` lists them.{hint}"
    raise BadInput(f"unknown-{noun}", message)


def _misspelt_start(prefix: str, known: Iterable[str]) -> str:
    from rapidfuzz import fuzz, process

    starts = {name: name.partition(":")[2][: len(prefix)] for name in known}
    best = process.extractOne(prefix, starts, scorer=fuzz.ratio, score_cutoff=75)
    return f" Did you mean {best[2]}?" if best else ""
