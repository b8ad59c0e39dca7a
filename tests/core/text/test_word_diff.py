import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator.core.text.word_diff import differences, likeness


@pytest.mark.parametrize(
    ("text", "others", "marked"),
    [
        ("Keep logs for 30 days.", ["Keep logs for 90 days."], ["30"]),
        ("Use Postgres with locks.", ["Use SQS."], ["Postgres with locks"]),
        ("one two three", ["one three", "one two"], ["two three"]),
        ("Pin v1.2 of it", ["Pin v1.3 of it"], ["v1.2"]),
        ("ログは三十日保存", ["ログは九十日保存"], ["三"]),
        ("short", ["short and longer"], []),
        ("alone", [], []),
    ],
)
def test_the_words_that_a_rival_lacks(text, others, marked):
    assert [text[start:stop] for start, stop in differences(text, others)] == marked


@given(st.lists(st.text("ab.,é", min_size=1), min_size=1), st.sampled_from(["\n", "  ", "\n\t"]))
def test_rewrapping_is_no_difference(words, gap):
    assert differences(" ".join(words), [gap.join(words)]) == []
    assert likeness(" ".join(words), gap.join(words)) == 1
