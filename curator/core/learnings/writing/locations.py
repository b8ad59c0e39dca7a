"""Where a new learning goes: its base, its folder and its file's name."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from curator.core.learnings import dialects
from curator.core.learnings.base import Base
from curator.core.learnings.dialects import PROBLEM_TYPES, Track
from curator.core.learnings.learning import Learning
from curator.core.learnings.overlap.bands import Band
from curator.core.learnings.overlap.result import Overlap
from curator.core.learnings.overlap.term_index import Profile
from curator.core.sources.kinds.learnings import USUAL_FOLDER, base_of
from curator.core.text.names import slugify
from curator.core.text.terms import term_set

_FILLER = {"a", "an", "the", "is", "are", "was", "were", "our", "its", "that", "this", "of", "to"}
_SAMPLED = 1000
_DATE_FIRST = re.compile(r"\d{4}-\d\d-\d\d-")
_DATE_LAST = re.compile(r".*-\d{8}\.md")
# A neighbour this similar has as much say in the folder as the draft's own type.
_NEAR = 0.2


def home_of(overlap: Overlap, base: Base, wanted: str) -> str:
    """The base for a draft: the one that its category is a path into, else that of the one package
    whose files it cites, else that of a related learning, else the main one."""
    folders, tree = base.folders(), base.workspace.tree
    if named := [folder for folder in folders if f"{wanted}/".startswith(f"{folder}/")]:
        return named[0]
    packages = {folder.removesuffix(USUAL_FOLDER): folder for folder in folders[1:]}
    cited = set()
    for path, _ in overlap.draft.files if packages else ():
        if holding := [package for package in packages if path.startswith(package)]:
            cited.add(packages[max(holding, key=len)])
        elif tree.exists(path):
            cited.add(base.folder)
        elif len(having := [p for p in packages if tree.exists(p + path)]) == 1:
            cited.add(packages[having[0]])
    if cited:
        return cited.pop() if len(cited) == 1 else base.folder
    related = (c.path for c in overlap.candidates if c.band is not Band.CREATE)
    only = folders[1] if len(folders) == 2 and not tree.exists(base.folder) else base.folder
    return next((base_of(path, base.folder) for path in related), only)


def category_of(
    wanted: str,
    problem_type: str,
    near: Sequence[tuple[Profile, float]],
    profiles: Collection[Profile],
) -> str:
    """The draft's own category; else its neighbours' folder; else the usual one for its type."""
    categories = dict.fromkeys(profile.category for profile in profiles if profile.category)
    existing = {slugify(category).rstrip("s"): category for category in categories}
    if wanted := slugify(wanted.strip("/"), fallback=""):
        return existing.get(wanted.rstrip("s"), wanted)
    usual = dialects.default_folder(problem_type)
    votes: dict[str, float] = defaultdict(float)
    for profile, similarity in near:
        if profile.category and "archive" not in profile.category:
            votes[profile.category] += (similarity / _NEAR) ** 4
    if usual.rstrip("s") in existing:
        votes[existing[usual.rstrip("s")]] += 1
    if votes and max(votes.values()) >= 0.1:
        return max(votes, key=lambda folder: votes[folder])
    is_fallback = problem_type == PROBLEM_TYPES[Track.KNOWLEDGE][0]
    return existing.get("pattern", usual) if is_fallback else usual


def category_of_type(problem_type: str, profiles: Collection[Profile]) -> str:
    """The folder that holds most learnings of this type, or is named for it, if there is one."""
    if any(profile.category == problem_type for profile in profiles):
        return problem_type
    typed = (p for p in profiles if problem_type and p.labels.get("problem_type") == problem_type)
    folders = Counter(profile.category for profile in typed)
    return next((name for name, count in folders.items() if 2 * count > folders.total()), "")


def is_unsorted(category: str, profiles: Collection[Profile]) -> bool:
    """Whether the base has no such folder, and keeps many of its learnings in none."""
    folders = Counter(profile.category for profile in profiles)
    return category not in folders and folders[""] > max(1, len(profiles) / 3)


def own_name(draft: Learning) -> str:
    """The name of the draft's file, if that tells what it is about."""
    stem = draft.name.rpartition(".")[0]
    words = term_set(re.sub(r"[-_]", " ", stem))
    return slugify(stem, limit=120) if len(words & draft.term_counts.keys()) > 1 else ""


def shortened(title: str) -> str:
    """A title that is too long for a name gives up its filler before its end."""
    telling = [word for word in title.split() if word.lower() not in _FILLER]
    return " ".join(telling) if len(title) > 50 else title


def dated(slug: str, day: str, paths: Sequence[str]) -> str:
    """With the date, where most of the repository's file names have one."""
    sample = paths[:: len(paths) // _SAMPLED + 1]
    names = [path.rpartition("/")[2] for path in sample]
    if _DATE_FIRST.match(slug) or _DATE_LAST.match(f"{slug}.md"):
        return slug
    if sum(bool(_DATE_FIRST.match(name)) for name in names) * 2 > len(names):
        return f"{day}-{slug}"
    if sum(bool(_DATE_LAST.match(name)) for name in names) * 2 > len(names):
        return f"{slug}-{day.replace('-', '')}"
    return slug
