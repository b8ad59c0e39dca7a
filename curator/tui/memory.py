"""Where a person left off. It lies with the caches, outside the workspace, and may be lost."""

import contextlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from curator.core.store.workspace import Workspace


@dataclass
class Memory:
    """`cursors` holds the identity of each tab's row. The theme is shared by all workspaces."""

    tab: str = ""
    cursors: dict[str, Any] = field(default_factory=dict)
    theme: str = ""

    @classmethod
    def recall(cls, workspace: Workspace) -> "Memory":
        own, shared = map(_read, _files(workspace))
        cursors = own["cursors"] if isinstance(own.get("cursors"), dict) else {}
        rows = {
            tab: tuple(map(str, r)) if isinstance(r, list) else str(r)
            for tab, r in cursors.items()
            if r
        }
        return cls(str(own.get("tab", "")), rows, str(shared.get("theme", "")))

    def keep(self, workspace: Workspace) -> None:
        contents = ({"tab": self.tab, "cursors": self.cursors}, {"theme": self.theme})
        for file, content in zip(_files(workspace), contents, strict=True):
            with contextlib.suppress(OSError):
                file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                file.write_text(json.dumps(content), encoding="utf-8")


def _files(workspace: Workspace) -> tuple[Path, Path]:
    return workspace.cache_folder / "place.json", workspace.cache_folder.parent / "looks.json"


def _read(file: Path) -> dict[str, Any]:
    try:
        content = json.loads(file.read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return content if isinstance(content, dict) else {}
