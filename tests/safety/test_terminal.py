"""Real processes on a pseudo-terminal: however they end, no typed text is lost."""

import contextlib
import os
import re
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from curator.core import CuratorError
from curator.tui import editor
from tests.learnings import CACHE, CACHE_DRAFT, CACHE_TEXT
from tests.safety.office import DRAFT, IS_THOROUGH
from tests.support import contents, open_desk, write

termios = pytest.importorskip("termios")
CURATOR = (sys.executable, "-m", "curator")
LEAVES_THE_FULL_SCREEN = "\x1b[?1049l"
# It adds a line, and Ctrl-C is pressed while it runs, as one does in vi.
EDITOR = """sh -c 'trap "" INT; echo "Typed with care." >> "$0"; kill -INT 0'"""


class Terminal:
    def __init__(self, root, command=None):
        self.master, self.slave = os.openpty()
        termios.tcsetwinsize(self.slave, (40, 120))
        self.modes, self.shown = termios.tcgetattr(self.slave), ""
        self.process = subprocess.Popen(
            command or [*CURATOR, root],
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.slave),
            env=os.environ | {"EDITOR": EDITOR, "TMPDIR": str(root.parent), "TERM": "xterm"},
            start_new_session=True,  # so that the signal for the editor's group reaches no other
        )

    def wait_for(self, pattern):
        start = len(self.shown)
        while not (found := re.search(pattern, self.shown[start:])):
            assert select.select([self.master], [], [], 60)[0], self.shown[-2000:]
            self.shown += os.read(self.master, 1 << 16).decode(errors="replace")
        return found

    def press(self, keys):
        os.write(self.master, keys.encode())


@pytest.fixture
def editing(root):
    """The app, holding an edited result that has not been accepted."""
    write(root, {CACHE: CACHE_TEXT, DRAFT: CACHE_DRAFT})
    terminal = Terminal(root)
    try:
        terminal.wait_for("Grafana")
        terminal.press("E")
        terminal.wait_for("with care")
        yield terminal
    finally:
        terminal.process.kill()
        terminal.process.wait()
        for descriptor in (terminal.master, terminal.slave):
            with contextlib.suppress(OSError):
                os.close(descriptor)


@pytest.mark.parametrize(("ending", "status"), [("ctrl-c", 0), *[("SIGTERM", 143)] * IS_THOROUGH])
def test_the_terminal_is_restored_and_the_text_is_named(editing, ending, status):
    editing.press("\x03") if ending == "ctrl-c" else editing.process.terminate()
    file = editing.wait_for(r"did not apply is saved in (\S+\.md)")[1]
    assert editing.process.wait(60) == status
    assert "Typed with care." in Path(file).read_text()
    assert termios.tcgetattr(editing.slave) == editing.modes
    assert editing.shown.count(LEAVES_THE_FULL_SCREEN) == 2  # for the editor, and for good


def test_after_a_lost_terminal_the_next_start_names_the_text(editing, root):
    os.close(editing.master)
    editing.process.send_signal(signal.SIGHUP)
    assert editing.process.wait(60) != 0
    (file,) = root.parent.glob("curator-unwritten-*.md")
    assert "Typed with care." in file.read_text()
    assert str(file) in (open_desk(root).workspace.cache_folder / "unread-notice").read_text()


def test_sigterm_ends_an_app_whose_terminal_takes_no_output_and_its_text_is_kept(root):
    write(root, {CACHE: CACHE_TEXT, DRAFT: CACHE_DRAFT})
    impatient = (
        "from curator.tui import leaving; leaving._GRACE_SECONDS = 0.2\n"
        "from curator.cli.main import main; main()"
    )
    terminal = Terminal(root, [sys.executable, "-c", impatient, root])
    try:
        terminal.wait_for("Grafana")
        terminal.press("E")
        terminal.wait_for("with care")
        termios.tcflow(terminal.slave, termios.TCOOFF)
        terminal.process.terminate()
        assert terminal.process.wait(60) == -signal.SIGTERM
    finally:
        terminal.process.kill()
        os.close(terminal.master)
        os.close(terminal.slave)
    (file,) = root.parent.glob("curator-unwritten-*.md")
    assert "Typed with care." in file.read_text()


def test_a_crash_of_the_app_is_no_success(root):
    crashing = (
        "from curator.tui.app import CuratorApp; CuratorApp.on_mount = lambda app: 1 / 0\n"
        "from curator.cli.main import main; main()"
    )
    terminal = Terminal(root, [sys.executable, "-c", crashing, "-C", root])
    try:
        terminal.wait_for("ZeroDivisionError")
        assert terminal.process.wait(60) == 1
    finally:
        terminal.process.kill()
        os.close(terminal.master)
        os.close(terminal.slave)


def test_a_closed_pipe_ends_a_command_quietly_and_its_write_stands(root):
    write(root, {CACHE: CACHE_TEXT, DRAFT: CACHE_DRAFT})
    reading, writing = os.pipe()
    os.close(reading)
    call = [*CURATOR, "-C", root, "decide", "learning:cache", "update"]
    said = subprocess.run(call, stdout=writing, stderr=subprocess.PIPE, check=False).stderr
    assert b"Error" not in said
    os.close(writing)
    assert b"Grafana" in contents(root)[CACHE]


@pytest.mark.parametrize(
    ("script", "cause"),
    [("kill -KILL $$", "exited with -9; your text is in"), ('printf "\\0" >> "$0"', "binary")],
)
def test_an_editor_that_dies_or_spoils_the_file_loses_nothing(monkeypatch, tmp_path, script, cause):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setenv("EDITOR", f"""sh -c 'echo typed >> "$0"; {script}'""")
    with pytest.raises(CuratorError, match=cause) as refusal:
        editor.edit("old\n", "$(touch ran).md")
    (file,) = tmp_path.iterdir()
    assert str(file) in str(refusal.value) and file.read_text().startswith("old\ntyped\n")
