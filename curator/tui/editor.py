"""Handing text to the person's own editor."""

import contextlib
import os
import shlex
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from curator.core.problems import CuratorError, Refusal
from curator.core.text.names import slugify
from curator.core.text.source import Source


def edit(text: str, name: str) -> str:
    """`text` after the person has edited it. If the editor fails, the error says where it is."""
    default = "notepad" if os.name == "nt" else "vi"
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or default
    file = scratch_file(text, name)
    try:
        command = [*words_of(editor, os.name == "nt"), str(file)]
        with _keyboard_left_to_the_editor():
            status = subprocess.run(command, check=False).returncode
    except (OSError, ValueError) as error:
        file.unlink(missing_ok=True)
        cause = error.strerror if isinstance(error, OSError) else error
        message = f"cannot start the editor {editor!r}: {cause}. Set $EDITOR to one that you have."
        raise Refusal("editor-failed", message) from None
    try:
        edited = Source.decode(file.read_bytes(), str(file)).text
    except OSError as error:
        raise Refusal("editor-failed", f"cannot be read: {error.strerror}", str(file)) from None
    if status != 0 and edited != text:
        raise Refusal("editor-failed", f"{editor!r} exited with {status}; your text is in {file}")
    file.unlink()
    if status != 0:
        raise Refusal("editor-failed", f"{editor!r} exited with {status}; nothing was changed")
    return edited


def words_of(editor: str, on_windows: bool) -> list[str]:
    """There, a backslash is part of a path, and `code` is found only as `code.cmd`."""
    if not on_windows:
        return shlex.split(editor)
    program, *arguments = shlex.split(editor.replace("\\", "\\\\"))
    return [shutil.which(program) or program, *arguments]


def rescued(error: CuratorError, text: str, name: str) -> Refusal:
    """`error`, extended to say where the typed text that could not be written is kept."""
    return Refusal("not-saved", f"{error}. Your text is in {scratch_file(text, name)}")


def scratch_file(text: str, name: str) -> Path:
    """A new file in the temporary folder, which only this user can read."""
    try:
        prefix = f"{slugify(PurePosixPath(name).stem)}-"
        handle, path = tempfile.mkstemp(prefix=prefix, suffix=".md")
        with os.fdopen(handle, "wb") as stream:
            stream.write(text.encode("utf-8", "replace"))
    except OSError as error:
        message = f"cannot write a temporary file: {error.strerror}; set $TMPDIR"
        raise Refusal("write-failed", message) from None
    return Path(path)


@contextlib.contextmanager
def _keyboard_left_to_the_editor() -> Iterator[None]:
    """Ctrl-C and Ctrl-\\ reach the whole process group. The editor would inherit `SIG_IGN`.

    The alarm that ends a stuck app must not end one that only waits for the editor.
    """
    with contextlib.ExitStack() as handlers:
        for number in (s for s in signal.Signals if s.name in ("SIGINT", "SIGQUIT", "SIGALRM")):
            handlers.callback(signal.signal, number, signal.signal(number, lambda *_: None))
        yield
