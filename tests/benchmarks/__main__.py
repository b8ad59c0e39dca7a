"""How fast curator is beside its yardsticks, and how much memory it takes. Needs a POSIX system.

python -m tests.benchmarks                     everything
python -m tests.benchmarks search overlap      only these
python -m tests.benchmarks --inputs FOLDER     keep the generated inputs for the next run
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.speed import HEADING, Bench, benchmarks


def arguments(known):
    listed = (f"  {name:16}{run.__doc__.splitlines()[0]}" for name, run in known.items())
    parser = argparse.ArgumentParser(
        "python -m tests.benchmarks",
        description=__doc__,
        epilog="\n".join(["benchmarks:", *listed]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--inputs", type=Path, metavar="FOLDER")
    parser.add_argument("--rounds", type=int, metavar="N", help="in place of each one's own")
    given = parser.parse_args()
    if unknown := set(given.names) - known.keys():
        parser.error(f"there is no {', '.join(sorted(unknown))}; use {', '.join(known)}")
    return given


def main():
    known = benchmarks()
    given = arguments(known)
    missed = 0
    with tempfile.TemporaryDirectory(prefix="curator-benchmarks-") as scratch:
        bench = Bench((given.inputs or Path(scratch, "inputs")).resolve(), given.rounds)
        os.environ["CURATOR_CACHE_DIR"] = str(bench.caches)
        # An installed program starts from bytecode, wherever this checkout may write.
        os.environ["PYTHONPYCACHEPREFIX"] = str(bench.folder / "bytecode")
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        print(HEADING)
        for name in given.names or known:
            for row in known[name](bench):
                print(row, flush=True)
                missed += not row.holds
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
