"""A run's short-term memory: scratch files from which an interrupted run goes on."""

import hashlib
import json
import re
from dataclasses import dataclass
from typing import Any

from curator.core.problems import BadInput, Json, Refusal
from curator.core.store import durable
from curator.core.store.workspace import Workspace
from curator.core.wiki.notes.note import hash_of

FOLDER = ".product-knowledge-brain-stm"
LAST_STEP = 10
_POINTER = "current-session.json"
_INPUT = "input/extracted-input.md"


@dataclass
class Run:
    workspace: Workspace
    id: str
    checkpoint: Json
    is_resumed: bool = False

    @classmethod
    def active(cls, workspace: Workspace) -> "Run | None":
        """The run that was left open. One whose files are damaged is no longer open."""
        name = _read(workspace, _POINTER).get("active_session")
        if not (isinstance(name, str) and re.fullmatch(r"[\d-]{11}[0-9a-f]{8}", name)):
            return None
        found = _read(workspace, f"runs/{name}/checkpoint.json")
        shape = {"last_completed_step": int, "step_artifact_hashes": dict, "kb_root": str}
        is_sound = all(isinstance(found.get(key), kind) for key, kind in shape.items())
        return cls(workspace, name, found, is_resumed=True) if is_sound else None

    @classmethod
    def begin(cls, workspace: Workspace, input_hash: str, folder: str, namespace: str) -> "Run":
        """Step 0: go on with the open run if it has this input and this wiki, else start one."""
        run = cls.active(workspace)
        if run and (run.checkpoint.get("input_hash"), run.folder) == (input_hash, folder):
            return run
        about = {"input_hash": input_hash, "kb_root": f"{folder}/"}
        progress = {"last_completed_step": 0, "next_step": 1, "step_artifact_hashes": {}}
        run = cls(workspace, new_id(workspace, input_hash + folder), progress | about)
        now = workspace.timestamp()
        state = {"session_id": run.id, "kb_namespace": namespace, "cycle_phase": "step-1"}
        _write(workspace, ".gitignore", b"*\n")
        run._save("checkpoint.json", run.checkpoint)
        run._save("state.json", state | about | {"created_at": now, "updated_at": now})
        run._point_at(run.id)
        return run

    @property
    def step(self) -> int:
        return int(self.checkpoint["last_completed_step"])

    @property
    def folder(self) -> str:
        return str(self.checkpoint["kb_root"]).rstrip("/")

    @property
    def input_path(self) -> str:
        return f"{FOLDER}/runs/{self.id}/{_INPUT}"

    def receive(self, data: bytes) -> None:
        if self.step < 1:
            _write(self.workspace, f"runs/{self.id}/{_INPUT}", data)
            self._advance(1, hash_of(data))

    def complete(self, step: int, name: str, artifact: Json) -> None:
        """Keep a step's artifact and move the checkpoint, unless it is past this step already."""
        if self.step < step:
            self._advance(step, hash_of(self._save(name, artifact)))

    def close(self, phase: str) -> None:
        state = _read(self.workspace, f"runs/{self.id}/state.json")
        self._save(
            "state.json", state | {"cycle_phase": phase, "updated_at": self.workspace.timestamp()}
        )
        self._point_at(None)

    def _advance(self, step: int, artifact_hash: str) -> None:
        self.checkpoint["step_artifact_hashes"][str(step)] = artifact_hash
        following = "done" if step == LAST_STEP else step + 1
        self.checkpoint |= {"last_completed_step": step, "next_step": following}
        self._save("checkpoint.json", self.checkpoint)

    def _save(self, name: str, content: Json) -> bytes:
        return _write(self.workspace, f"runs/{self.id}/{name}", _encoded(content))

    def _point_at(self, name: str | None) -> None:
        pointer = {"active_session": name, "updated_at": self.workspace.timestamp()}
        _write(self.workspace, _POINTER, _encoded(pointer))


def new_id(workspace: Workspace, seed: str) -> str:
    taken = workspace.tree.folders(f"{FOLDER}/runs")
    digest = hashlib.sha256(repr((seed, workspace.timestamp(), taken)).encode()).hexdigest()
    return f"{workspace.today()}-{digest[:8]}"


def _encoded(content: Json) -> bytes:
    return (json.dumps(content, indent=2) + "\n").encode()


def _read(workspace: Workspace, name: str) -> dict[str, Any]:
    try:
        content = json.loads(workspace.tree.read(f"{FOLDER}/{name}") or b"{}")
    except (BadInput, ValueError, RecursionError):
        return {}
    return content if isinstance(content, dict) else {}


def _write(workspace: Workspace, name: str, data: bytes) -> bytes:
    path = f"{FOLDER}/{name}"
    file = workspace.root / workspace.tree.writable(path)
    try:
        durable.make_folders(file.parent)
        durable.replace_file(file, data)
    except OSError as error:
        message = f"cannot be written: {error.strerror}; nothing was changed"
        raise Refusal("unwritable", message, path) from None
    return data
