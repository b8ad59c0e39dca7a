"""Handing text to the person's own editor."""

import os
import shlex
import subprocess
import tempfile
from pathlib import Path, PurePosixPath

from curator.core.problems import CuratorError, Refusal
from curator.core.text.names import slugify
from curator.core.text.source import Source


def edit(text: str, name: str) -> str:
    """`text` after the person has edited it. If the editor fails, the error says where it is."""
    default = "notepad" if os.name == "nt" else "vi"
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or default
    file = _scratch_file(text, name)
    try:
        command = [*shlex.split(editor, posix=os.name != "nt"), str(file)]
        status = subprocess.run(command, check=False).returncode
        edited = Source.decode(file.read_bytes(), str(file)).text
    except (OSError, ValueError) as error:
        file.unlink(missing_ok=True)
        raise Refusal(
            "editor-failed", f"cannot edit with {editor!r} ({error}); set $EDITOR"
        ) from None
    if status != 0 and edited != text:
        raise Refusal("editor-failed", f"{editor!r} exited with {status}; your text is in {file}")
    file.unlink()
    if status != 0:
        raise Refusal("editor-failed", f"{editor!r} exited with {status}; nothing was changed")
    return edited


def rescued(error: CuratorError, text: str, name: str) -> Refusal:
    """`error`, extended to say where the typed text that could not be written is kept."""
    return Refusal("not-saved", f"{error}. Your text is in {_scratch_file(text, name)}")


def _scratch_file(text: str, name: str) -> Path:
    handle, path = tempfile.mkstemp(prefix=f"{slugify(PurePosixPath(name).stem)}-", suffix=".md")
    with os.fdopen(handle, "wb") as stream:
        stream.write(text.encode("utf-8", "replace"))
    return Path(path)
