import pytest

from curator.core.judge.fidelity import Detail, check_written

SOURCE = """\
1. Set `pool_size` to 20, and wait 120 seconds.
2. Never retry a declined card.

See [the runbook](../ops/runbook.md) and https://example.com/pools.

```sh
make drain
make start
```
"""


def test_a_faithful_rewording_drops_and_invents_nothing():
    written = """\
- Wait 2 minutes once pool_size is 20 ([runbook](ops/runbook.md), <https://example.com/pools>).
- Do not retry declined cards.

  ```bash
  make drain
  make start
  ```
"""
    assert check_written([SOURCE], written).is_faithful


@pytest.mark.parametrize(
    ("old", "new", "dropped", "unsourced"),
    [
        ("to 20", "to 200", ("number", "20"), ("number", "200")),
        ("120 seconds", "120 ms", ("number", "120 seconds"), ("number", "120 ms")),
        ("pool_size", "pool_sizes", ("identifier", "pool_size"), ("identifier", "pool_sizes")),
        ("runbook.md", "book.md", ("link", "../ops/runbook.md"), ("link", "../ops/book.md")),
        ("make start\n", "", ("code", "make drain\nmake start"), None),
        ("Never retry", "Retry", ("prohibition", "Never retry a declined card."), None),
        ("See", "Don't log tokens. See", None, ("prohibition", "Don't log tokens.")),
        ("See", "Call drainPool first. See", None, ("identifier", "drainPool")),
        ("See", "The pool did not drain. See", None, None),
    ],
)
def test_each_kind_of_detail_is_checked_both_ways(old, new, dropped, unsourced):
    found = check_written([SOURCE], SOURCE.replace(old, new))
    assert found.dropped == ((Detail(*dropped),) if dropped else ())
    assert found.unsourced == ((Detail(*unsourced),) if unsourced else ())


def test_the_background_may_be_used_but_need_not_be_kept():
    found = check_written(["Wait 5 s."], "Wait 5 s for `drain`.", ["`drain` and `start` exist."])
    assert found.is_faithful


def test_a_month_may_be_named_without_its_day():
    source = "The clocks changed on 25 October."
    assert not check_written([source], "After the October change.").unsourced
    assert check_written([source], "After the November change.").unsourced
