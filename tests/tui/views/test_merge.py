from tests.cli.test_merge_driver import diverged, git_merge, rule
from tests.core.artifacts.fleets import fleet_text
from tests.tui.driving import app_on, pressing


def test_merge_snapshot(snap_compare, root):
    reasons = ("Builds repeat.", "A release broke us in March.", "Auditors ask for it.")
    diverged(root, *(fleet_text(rule(rationale=reason)) for reason in reasons))
    git_merge(root, "merge", "other")
    assert snap_compare(app_on(root), terminal_size=(80, 24), run_before=pressing())
