from collections import Counter

import pytest

from curator.core.wiki.language import lexicon
from curator.core.wiki.language.swaps import swaps
from curator.core.wiki.language.wording import wording
from curator.core.wiki.pages.page import name_terms


def test_each_word_gets_a_role():
    said = wording("Tallowby emails the late invoice to Acme after 3 days.")
    roles = {word.written: word.role for word in said.words if word.role != "grammar"}
    assert roles == {
        "Tallowby": "name",
        "emails": "verb",
        "late": "modifier",
        "invoice": "noun",
        "Acme": "name",
        "3": "value",
        "days": "value",
    }


@pytest.mark.parametrize(
    ("word", "echo"), [("pays", 1), ("assessor", 0.7), ("ceiling", 0.6), ("kitchen", 0)]
)
def test_a_sentence_echoes_its_own_words_most_and_kindred_ones_less(word, echo):
    assert wording("We paid for an assessment of the limit.").echoes(lexicon.root(word)) == echo


def test_swaps_are_found_only_between_sentences_of_one_build():
    old = wording("Uploads on Free are capped at 10 MB.")
    ((ours, theirs, is_before_the_value),) = swaps(
        wording("Uploads on Pro are capped at 1 GB."), old
    )
    assert (ours[0].written, theirs[0].written, is_before_the_value) == ("Pro", "Free", True)
    assert swaps(wording("Nobody could send a large video from a phone last week."), old) == []


def test_no_two_usual_titles_name_one_page():
    titles = Counter(name_terms(line.partition(": ")[0]) for line in lexicon.lines_of("subjects"))
    assert [terms for terms, count in titles.items() if count > 1 or not terms] == []
