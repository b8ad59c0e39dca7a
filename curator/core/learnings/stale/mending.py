"""Repairing a learning's references: new paths for moved files, and no dead links."""

import re
from collections.abc import Sequence

from curator.core.learnings import inbound
from curator.core.learnings.citations import same_file
from curator.core.learnings.learning import Learning
from curator.core.learnings.stale.signals import Signal
from curator.core.markdown.document import Document
from curator.core.markdown.header_edits import set_field
from curator.core.markdown.link_syntax import Link
from curator.core.markdown.links import link_to, retargeted
from curator.core.text.source import Edit


def mended(learning: Learning, found: Sequence[Signal]) -> bytes:
    """With each path, name and category whose new value is known put right, and no dead link."""
    document, fields = learning.document, learning.document.fields
    moved = [signal for signal in found if signal.new and signal.kind != "category"]
    links = {signal.old: signal.new for signal in moved if signal.kind == "link"}
    shown: list[tuple[Link, str]] = []

    def target(link: Link) -> str | None:
        if not (new := links.get(link.resolve(learning.path))):
            return None
        shown.append((link, new))
        return link_to(new, learning.path)

    lines = dict(enumerate(document.lines)) | retargeted(document, target)
    for link, new in shown:  # a link whose words are the old path says the new one
        old = link.text.strip("`")
        is_path = "/" in old and same_file(old, link.resolve(learning.path))
        if is_path and not same_file(old, new):
            lines[link.line] = lines[link.line].replace(link.text, link.text.replace(old, new))
    for signal in moved:
        numbers = [signal.line - 1] if signal.kind == "part" else list(lines)
        lines |= {n: _renamed(lines[n], signal) for n in numbers if signal.old in lines[n]}
    edits = [Edit(n, n + 1, [line]) for n, line in lines.items() if line != document.lines[n]]
    edits += (set_field(fields, "category", s.new) for s in found if s.kind == "category")
    data = document.source.edited(edits)
    if dead := {signal.old for signal in found if signal.kind == "link" and not signal.new}:
        document = Document.decode(data, learning.path)
        data = document.source.edited(inbound.unlinking(document, dead))
    return data


def _renamed(line: str, signal: Signal) -> str:
    """Line numbers mean nothing in a folder, in the file that a function moved to, or past the end
    of a file that has shrunk."""
    if signal.kind == "name":
        return re.sub(rf"(?<![\w/-]){re.escape(signal.old)}(?![\w/-])", signal.new, line)
    is_same_file = signal.old.rpartition("/")[2] == signal.new.rpartition("/")[2]

    def repathed(found: re.Match[str]) -> str:
        start, numbers = found[1] or "", found[2] or ""
        last = max(map(int, re.findall(r"\d+", numbers)), default=0)
        still_fit = is_same_file and not 0 < signal.new_length < last
        return start + signal.new + numbers * still_fit

    path = rf"(?<![\w/.-])(\./)?{re.escape(signal.old)}(?![\w/]|\.\w)"
    return re.sub(rf"{path}(:\d+(?:[-,:]\d+)*)?", repathed, line)
