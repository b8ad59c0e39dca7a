"""File-system steps that are on the disk when they return."""

import contextlib
import os
import stat
import threading
import time
from pathlib import Path


def write_flushed(file: Path, data: bytes, mode: int | None = None) -> None:
    file.unlink(missing_ok=True)  # never write through a link that was left in its place
    with open(file, "xb") as stream:
        if mode is not None:  # first, so that a private file is never open to others
            os.chmod(file, mode)
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())


def flush_folder(folder: Path) -> None:
    if os.name == "nt":  # Windows cannot open a folder
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def rename(old: Path, new: Path) -> None:
    """Windows refuses for as long as anyone, such as a virus scanner, has either file open."""
    for pause in (0.01, 0.05, 0.2, 0.5) if os.name == "nt" else ():
        with contextlib.suppress(PermissionError):
            return os.replace(old, new)
        time.sleep(pause)
    return os.replace(old, new)


def make_folders(folder: Path) -> None:
    if not folder.is_dir():
        make_folders(folder.parent)
        folder.mkdir(exist_ok=True)
        flush_folder(folder.parent)


def is_present(file: Path) -> bool:
    """Unlike `os.path.lexists`, this does not take a failing disk for an absent file."""
    try:
        os.lstat(file)
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True


def mode_of(file: Path) -> int | None:
    try:
        return stat.S_IMODE(file.stat().st_mode)
    except (FileNotFoundError, NotADirectoryError):
        return None


def replace_file(file: Path, data: bytes) -> None:
    """Give `file` these bytes, wholly or not at all. A link stays a link, and the mode stays."""
    file = Path(os.path.realpath(file))
    temporary = f".curator-{os.getpid()}-{threading.get_ident()}.tmp"
    _swap_in(file.with_name(temporary), file, data, mode_of(file))


def replace_own_file(file: Path, data: bytes) -> None:
    """The same for a file of curator's own, under the lock: a link is replaced, not followed."""
    _swap_in(file.with_name(".curator.tmp"), file, data, None)


def _swap_in(temporary: Path, file: Path, data: bytes, mode: int | None) -> None:
    try:
        write_flushed(temporary, data, mode)
        rename(temporary, file)
    except BaseException:
        with contextlib.suppress(OSError):
            temporary.unlink()
        raise
    flush_folder(file.parent)
