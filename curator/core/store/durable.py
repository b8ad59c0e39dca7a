"""File-system steps that are on the disk when they return."""

import contextlib
import os
import stat
from pathlib import Path


def write_flushed(file: Path, data: bytes, mode: int | None = None) -> None:
    file.unlink(missing_ok=True)  # never write through a link that was left in its place
    with open(file, "xb") as stream:
        stream.write(data)
        stream.flush()
        if mode is not None:
            os.chmod(file, mode)
        os.fsync(stream.fileno())


def flush_folder(folder: Path) -> None:
    if os.name == "nt":  # Windows cannot open a folder
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def make_folders(folder: Path) -> None:
    if not folder.is_dir():
        make_folders(folder.parent)
        folder.mkdir(exist_ok=True)
        flush_folder(folder.parent)


def mode_of(file: Path) -> int | None:
    try:
        return stat.S_IMODE(file.stat().st_mode)
    except (FileNotFoundError, NotADirectoryError):
        return None


def replace_file(file: Path, data: bytes) -> None:
    """Give `file` these bytes, wholly or not at all. A link stays a link, and the mode stays."""
    file = file.resolve()
    temporary = file.with_name(f".curator-{os.getpid()}.tmp")
    try:
        write_flushed(temporary, data, mode_of(file))
        os.replace(temporary, file)
    except BaseException:
        with contextlib.suppress(OSError):
            temporary.unlink()
        raise
    flush_folder(file.parent)
