"""Reads every Markdown file below some folders and writes it again: no byte may change.

    python tests/benchmarks/round_trip.py FOLDER...

Each file is written back as it is, as from the editor, and after a line was added and removed.
"""

import sys
from collections import Counter
from pathlib import Path

from curator.core import CuratorError
from curator.core.markdown.document import Document
from curator.core.store.patch import Patch
from curator.core.text.source import Edit

ENDINGS = (".md", ".mdc", ".mdx", ".markdown")


def survives(data, name):
    document = Document.decode(data, name)
    source, at = document.source, document.fields.closing
    longer = source.edited([Edit.insert(at, ["probe: 1"])])
    shorter = Document.decode(longer, name).source.edited([Edit(at, at + 1, [])])
    undone = Patch.between(name, data, longer).reversed().apply(longer)
    return {source.edited([]), source.replaced(source.text), shorter, undone} == {data}


def main(folders):
    tally = Counter()
    for file in sorted(file for folder in folders for file in Path(folder).rglob("*")):
        if file.suffix.lower() in ENDINGS and file.is_file():
            try:
                outcome = "unchanged" if survives(file.read_bytes(), str(file)) else "changed"
            except CuratorError as error:
                outcome = f"refused ({error.code})"
            tally[outcome] += 1
            if outcome != "unchanged":
                print(f"{file}: {outcome}")
    print(", ".join(f"{count:,} {outcome}" for outcome, count in tally.most_common()))
    return int("changed" in tally or not tally)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
