"""Fuzz one parser with atheris: `python -m tests.fuzz NAME [SECONDS]`.

An input that fails is written to the working directory. Add it to `test_findings.py`.
"""

import contextlib
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["curator"]):
    from curator.core.problems import BadInput
    from tests.safety.readers import READERS

TOKENS = (
    *("---", "...", "```", "~~~", "```mermaid", "## ", "### ", "- ", "1. ", "> ", "| ", ": ", " #"),
    *("<!--", "-->", "[[", "]]", "](", "[^E-001]", "**", "&a ", "*a", "!!", "? ", "|-", ">+"),
    *(
        "\n",
        "\r",
        "\t",
        "\n  ",
        "\x85",
        "\u2028",
        "\ufeff",
        "\xa0",
        "İ",
        "²",
        "。",
        "\\u",
        "Status",
    ),
)


def main(name, seconds="60"):
    read, seed = READERS[name]

    def attempt(data):
        with contextlib.suppress(BadInput):
            read(data)

    with tempfile.TemporaryDirectory() as scratch:
        corpus, tokens = Path(scratch, "corpus"), Path(scratch, "tokens")
        corpus.mkdir()
        (corpus / "seed").write_text(seed, encoding="utf-8")
        escaped = ("".join(f"\\x{byte:02x}" for byte in token.encode()) for token in TOKENS)
        tokens.write_text("".join(f'"{token}"\n' for token in escaped))
        limits = [f"-max_total_time={seconds}", "-timeout=10", "-max_len=4000"]
        options = [*limits, f"-dict={tokens}", f"-artifact_prefix={name}-", str(corpus)]
        atheris.Setup([sys.argv[0], *options], attempt)
        atheris.Fuzz()


if len(sys.argv) < 2 or sys.argv[1] not in READERS:
    sys.exit(f"{__doc__}\nNAME is one of: {', '.join(READERS)}")
main(*sys.argv[1:])
