import pytest

from tests.core.artifacts.fleets import CARRIER, hub_with_members, read_fleet, sample_fleet
from tests.tui.driving import app_on, drive, pressing


def filtered(word):
    return ("slash", *word, "enter")


def test_dropping_a_member_and_rewording_the_rest(root):
    hub_with_members(root)
    drive(app_on(root), *filtered("carr"), "tab", "space", "2", "e", "end", "!", "enter", "enter")
    (joined,) = [entry for entry in read_fleet(root).entries if entry.derived_from]
    assert joined.count == 2 and joined.text.removesuffix("!") in CARRIER and joined.text[-1] == "!"


def test_a_cluster_can_be_turned_into_a_collision(root):
    hub_with_members(root)
    assert "keep all" in drive(app_on(root), *filtered("carr"), "shift+tab", "space")


@pytest.mark.parametrize(
    ("word", "size"), [("carr", (80, 24)), ("mock", (120, 36))], ids=["same", "opposed"]
)
def test_similar_snapshot(snap_compare, root, word, size):
    app = app_on(sample_fleet(root))
    assert snap_compare(app, terminal_size=size, run_before=pressing(*filtered(word)))
