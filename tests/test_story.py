"""Agents propose and a team decides, with real processes and real repositories."""

import asyncio
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from tests.agents import connected
from tests.learnings import CACHE, CACHE_DRAFT, CACHE_TEXT, NEW_SYMPTOM
from tests.support import open_desk
from tests.sweeps import sweep
from tests.teams import clones, share, start
from tests.tui.driving import live_app_on, press, settle, until

WORKER = """
import sys
from curator.core import Desk, Refusal

desk, name = Desk.open(sys.argv[1]), sys.argv[2]
for number in range(3):
    fact = f"- Set `limit_{name}_{number}` before a rollout.\\n"
    text = f"# Lesson {name} {number}\\n\\n## Prevention\\n\\n{fact}"
    draft = desk.learnings.submission(text.encode())
    desk.history.apply(draft.changes, draft.summary)
    while True:
        try:
            desk.inbox.decide(draft.arrival.key, "update", {"target": sys.argv[3]})
            break
        except Refusal as refusal:  # another process wrote the document since our preview
            assert refusal.code == "changed-on-disk"
"""


def test_from_an_agent_s_draft_to_a_colleague_s_clone(root):
    ours, theirs = clones(start(root, {CACHE: CACHE_TEXT}), "ours", "theirs")

    async def review(agent):
        app = live_app_on(ours, "Inbox")
        async with app.run_test(size=(120, 40)) as pilot:
            await settle(pilot)
            key = (await asyncio.to_thread(agent.call, "propose_learning", text=CACHE_DRAFT))["key"]
            await until(pilot, "suggests update")
            share(ours, theirs)
            assert [p.key for p in open_desk(theirs).inbox.survey().proposals] == [key]
            await press(pilot, "w", *"new", "enter", "enter")
            return key

    with connected(ours) as agent:
        (verdict,) = agent.call("outcome", key=asyncio.run(review(agent)))["verdicts"]
    assert (verdict["choice"], verdict["via"], verdict["why"]) == ("update", "app", "new")
    share(ours, theirs)
    assert NEW_SYMPTOM in (theirs / CACHE).read_text()
    assert open_desk(theirs).inbox.survey().proposals == []


@sweep
def test_eight_processes_propose_and_decide_into_one_document_and_lose_nothing(root, curator):
    start(root, {CACHE: CACHE_TEXT})

    def work(name):
        command = [sys.executable, "-c", WORKER, str(root), name, CACHE]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr

    names = ["ash", "elm", "fir", "oak", "yew", "box", "bay", "fig"]
    with ThreadPoolExecutor(len(names)) as pool:
        list(pool.map(work, names))
    text = (root / CACHE).read_text()
    assert [text.count(f"`limit_{name}_{n}`") for name in names for n in range(3)] == [1] * 24
    assert len(curator("-C", root, "log", "--limit", 99, "--json").json) == 48
    assert curator("-C", root, "inbox", "--json").json == []
