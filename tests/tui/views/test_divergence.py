from curator.core.artifacts import extract
from tests.core.artifacts.fleets import IDS, WORK, sample_fleet
from tests.support import contents, open_desk
from tests.tui.driving import app_on, drive, pressing

TO_IT = ("j", "j", "j")


def test_enter_adopts_and_z_takes_it_back(root):
    before = contents(sample_fleet(root))

    def adopted(app):
        (ours,) = [entry for entry in extract(root).artifact.entries if entry.key == IDS]
        assert "ULID" in ours.decision
        assert b"\n> decision: Use a random UUIDv4" in contents(root)[WORK]

    drive(app_on(root), *TO_IT, "enter", adopted, "z")
    assert contents(root) == before


def test_keeping_ours_writes_only_a_verdict_with_the_reason(root):
    before = contents(sample_fleet(root))
    drive(app_on(root), *TO_IT, "1", "w", *"ok", "enter", "enter")
    (verdict,) = open_desk(root).inbox.ledger().standing(f"divergence:{IDS}")
    assert (verdict.choice, verdict.why) == ("keep", "ok")
    assert contents(root).items() > before.items()


def test_divergence_snapshot(snap_compare, root):
    app = app_on(sample_fleet(root))
    assert snap_compare(app, terminal_size=(120, 36), run_before=pressing(*TO_IT))
