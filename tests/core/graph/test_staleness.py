import pytest

from curator.core.graph import wire
from tests.core.graph.shop import DOUBLE_CHARGE, FILES, RETRIES, build, built
from tests.support import write

WAITING, SCRIPT = "shop/waiting.py", "// Pays.\nfunction pay() { return 1 }\n"
LATER = "k4 k5 k6"


def stale(desk):
    return " ".join(name for name, value in desk.graph.stale().to_json().items() if value is True)


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        (DOUBLE_CHARGE, "twice", "again", f"k1 k2 {LATER} structuralSkip"),
        ("docs/solutions/thundering-herd.md", "mermaid", "", f"k1 k2 k3 {LATER} structuralSkip"),
        ("docs/flow.svg", "charge", "pay", f"k3 {LATER} structuralSkip"),
        (WAITING, "2**", "3**", ""),
        (WAITING, "    pass", "        pass", ""),
        (WAITING, "How long", "When", f"k1 {LATER} structuralSkip"),
        (WAITING, "pass", "pass  # for now", f"k1 {LATER} structuralSkip"),
        (WAITING, "return 2", "return    2", "structuralSkip"),
        ("pay.js", "return 1", "return 2", ""),
        ("pay.js", "Pays", "Charges", f"k1 {LATER} structuralSkip"),
    ],
)
def test_an_edit_makes_only_its_stages_stale(root, path, old, new, expected):
    files = FILES | {"pay.js": SCRIPT}
    desk = built(root, files)
    write(root, {path: files[path].replace(old, new)})
    assert stale(desk) == expected


def test_all_is_stale_until_a_build_and_nothing_after(root, desk):
    write(root, FILES | {"broken.py": "def (", wire.BASELINE: "{"})
    assert stale(desk) == f"k1 k2 k3 {LATER}"
    build(desk)
    assert desk.graph.stale().reason == "nothing stale"
    (root / DOUBLE_CHARGE).unlink()
    assert stale(desk) == f"k1 k2 {LATER} structuralSkip"


def test_a_lost_graph_and_a_new_verdict_are_stale(root):
    desk = built(root)
    desk.inbox.decide(f"judgment:{RETRIES}", "rename", {"name": "Again"})
    assert stale(desk) == f"{LATER} structuralSkip"
    (root / wire.GRAPH).unlink()
    assert stale(desk) == f"k2 {LATER} structuralSkip knowledgeTierClobbered"
