"""From one organisation's checkouts to standards, judged by a model that wrote none of it.

    python -m evaluation.fleet_standards CHECKOUTS WORK READER --into A B C [--model FOLDER]

CHECKOUTS holds the repositories, which are only read. WORK keeps the fleet between runs. Prompts
for the reader, and with --model for the judge, are exchanged as files (see exchange.py): run it
again until it prints both figures.

The suggestion is accepted for each of the inbox's questions, and the reader sees the first 30.
Then the top ten entries are folded into three members, and it sees each diff as that maintainer.
"""

import argparse
import hashlib
import json
import shutil
from pathlib import Path

from curator.core import Desk
from curator.core.artifacts import extract
from curator.core.artifacts.api import Request, as_artifact, top_of
from curator.core.store.changeset import ChangeSet
from evaluation.exchange import Exchange, curator

QUESTIONS, TOP = 30, 10
QUESTIONS_PROMPT = """\
You look after the instructions for coding agents in all repositories of one organisation. A tool
has compared them and asks you the questions below. Each shows entries from different repositories
and suggests an answer:
- same, agree: they ask for the same practice, and can count as one standard.
- side-N: they disagree, and that side, which has more repositories behind it, should be the
  standard.
- both: they differ on one matter, and each repository keeps its own.
For each question, say whether it is real (the entries are about the same matter, so it is worth
asking) and whether the suggested answer is one that you would accept.
Reply with one JSON object for each question, each on its own line, and nothing else:
{{"question": 1, "real": true, "right": true, "why": "a few words"}}

{questions}
"""
DIFF_PROMPT = """\
You maintain the repository {name}. Your organisation is aligning the instructions for coding agents
across its repositories, and a pull request proposes the change below. Its added lines are numbered.
For each, say whether you would merge it as it stands, where it stands.
Reply with one JSON object for each numbered line, each on its own line, and nothing else:
{{"line": 1, "merge": true, "why": "a few words"}}

Files at the root of the repository: {files}

The instructions before the change:
{instructions}

The change:
{diff}
"""


def ask(folder, prompt):
    """The reader's objects; None while it has not replied."""
    name = f"{hashlib.sha256(prompt.encode()).hexdigest()[:12]}.txt"
    (folder / "prompts").mkdir(parents=True, exist_ok=True)
    (folder / "prompts" / name).write_text(prompt, "utf-8")
    reply = folder / "replies" / name
    if not reply.exists():
        return None
    return [json.loads(line) for line in reply.read_text("utf-8").splitlines() if line[:1] == "{"]


def score_questions(proposals, reader):
    shown = []
    for number, proposal in enumerate(proposals, 1):
        shown += [
            f"## Question {number}, suggested: {proposal['suggested']}",
            *proposal["lines"],
            "",
        ]
    replies = ask(reader, QUESTIONS_PROMPT.format(questions="\n".join(shown)))
    if replies is None:
        return "questions: waiting for the reader"
    good = {reply["question"] for reply in replies if reply["real"] and reply["right"]}
    return f"questions: {len(good)} of {len(proposals)} are real and rightly suggested"


def accept_suggestions(desk):
    """Answers the questions as they come, follow-ups too, and returns the first that were shown."""
    shown = []
    while waiting := desk.inbox.survey().proposals:
        first = waiting[0]
        lines = [line for line in first.evidence.describe() if "--params" not in line]
        shown.append({"suggested": first.suggested, "lines": lines})
        desk.inbox.decide(first.key, first.suggested)
    return shown[:QUESTIONS]


def score_fold(hub, name, reader):
    root = hub.fleet.checkout(name)
    incoming = as_artifact(top_of(hub.fleet.ranking(likely=True).rows, TOP))
    request = Request(incoming, hub.fleet.standards(), hub.fleet.label_of(root), by_rank=True)
    fold = Desk.open(root).fleet.folding(request).plan()
    told = f"{name}: {len(fold.added)} added, {len(fold.unsure)} unsure"
    told += f", {len(fold.held_back) - len(fold.unsure)} held back"
    told += f", {len(fold.diverging)} for its inbox, {fold.present} present"
    # What waits for the member's inbox is in curator's own folder, and is no instruction.
    diff = ChangeSet(c for c in fold.changes if not c.path.startswith(".curator/")).diff()
    lines, count = [], 0
    for line in diff.splitlines():
        is_added = line.startswith("+") and not line.startswith("+++") and bool(line[1:].strip())
        count += is_added
        lines.append(f"[{count}] {line}" if is_added else line)
    if not count:
        return told
    files = (file for file in extract(root).files.values() if file.holds_rules and not file.is_copy)
    prompt = DIFF_PROMPT.format(
        name=name,
        files=" ".join(sorted(path.name for path in root.iterdir())),
        instructions="\n".join(f"=== {f.source.path}\n{f.source.text}" for f in files)[:45_000],
        diff="\n".join(lines),
    )
    replies = ask(reader, prompt)
    if replies is None:
        return f"{told}; waiting for the reader"
    merged = {reply["line"] for reply in replies if reply["merge"]}
    return f"{told}; {len(merged)} of {count} added lines would be merged"


def is_judged(exchange, root, kind, wanted=lambda request: True):
    if exchange:
        exchange.step(root, "--kind", kind, wanted=wanted)
    if exchange and exchange.waiting:
        print(f"waiting for {exchange.waiting} of the judge's replies")
    return not (exchange and exchange.waiting)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("checkouts", "work", "reader"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--into", nargs=3, required=True, metavar="MEMBER")
    parser.add_argument("--model", type=Path)
    options = parser.parse_args()
    exchange = options.model and Exchange(options.model)
    asked, settled = options.work / "asked", options.work / "settled"
    if not asked.exists():
        (asked / ".curator").mkdir(parents=True)
        curator(asked, "fleet", "add", options.checkouts.resolve())
    if not is_judged(exchange, asked, "similar"):
        return
    shown = options.work / "questions.json"
    if not shown.exists():
        shutil.copytree(asked, settled)
        curator(settled, "fleet", "add", options.checkouts.resolve())
        shown.write_text(json.dumps(accept_suggestions(Desk.open(settled))), "utf-8")
    print(score_questions(json.loads(shown.read_text("utf-8")), options.reader))

    def is_for_a_scored_member(request):
        return any(f"/{name}\n" in request["prompt"] for name in options.into)

    if is_judged(exchange, settled, "scope", is_for_a_scored_member):
        for name in options.into:
            print(score_fold(Desk.open(settled), name, options.reader))


if __name__ == "__main__":
    main()
