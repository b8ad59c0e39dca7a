"""The verdicts behind a file."""

from dataclasses import dataclass

from curator.core.problems import BadInput, Finding, Json
from curator.core.review.verdict import Verdict, read_verdicts
from curator.core.store.layout import VERDICTS
from curator.core.store.tree import Tree


@dataclass(frozen=True)
class Reason:
    """`superseded_by` has the ids of the verdicts that took this one's place."""

    verdict: Verdict
    superseded_by: tuple[str, ...]

    def to_json(self) -> Json:
        told = ("id", "key", "title", "choice", "who", "when", "via", "why", "changed")
        fields = {name: getattr(self.verdict, name) for name in told}
        return fields | {"superseded_by": self.superseded_by}


def reasons_for(tree: Tree, path: str, subject: str = "") -> tuple[list[Reason], list[Finding]]:
    """Newest first, and the verdict files that could not be read.

    `path` may be a folder. `subject` is its name in keys: a verdict to keep it wrote nothing there.
    """
    verdicts, faults = [], []
    for file in tree.files(VERDICTS, (".json",)):
        try:
            verdicts += read_verdicts(tree, file)
        except BadInput as error:
            faults.append(error.as_finding())
    keys = {verdict.key for verdict in verdicts if _is_about(verdict, path, subject)}
    ours = [verdict for verdict in verdicts if verdict.key in keys]
    reasons = [Reason(v, tuple(o.id for o in ours if v.id in o.supersedes)) for v in ours]
    by_id = {verdict.id: verdict for verdict in ours}
    reasons.sort(key=lambda r: (r.verdict.when, _depth(r.verdict, by_id)), reverse=True)
    return reasons, faults


def _is_about(verdict: Verdict, path: str, subject: str) -> bool:
    dismissed_in = verdict.params.get("files")
    touched = [*verdict.changed, str(verdict.params.get("target", ""))]
    touched += map(str, dismissed_in) if isinstance(dismissed_in, list) else ()
    if not path or any(f"{other}/".startswith(f"{path}/") for other in touched):
        return True
    kind, _, subjects = verdict.key.partition(":")
    return bool(subject) and kind != "learning" and f"+{subject}+" in f"+{subjects}+"


def _depth(verdict: Verdict, by_id: dict[str, Verdict]) -> int:
    """How many came before it, to order those that were given within one second."""
    seen: set[str] = set()
    while earlier := next((i for i in verdict.supersedes if i in by_id and i not in seen), None):
        seen.add(earlier)
        verdict = by_id[earlier]
    return len(seen)
