import random
import textwrap

import pytest

from embeddings.text.reading import read_text
from embeddings.text.sentences import whole_word
from embeddings.text.wrapping import is_wrapped
from tests.files.saved import EXPECTED, LINES, sentences


def test_posts_stay_apart_however_even_their_lengths():
    words, choose = " ".join(EXPECTED).split(), random.Random(0).choices
    for gap in ("\n", "\n\n"):
        posts = [" ".join(choose(words, k=12)) for _ in range(500)]
        assert sentences(read_text(gap.join(posts))) == posts


def test_one_endless_line_loses_no_token():
    words = random.Random(0).choices(["a", "bb", "ccc"], k=1_500_000)
    corpus = read_text(" ".join(words))
    assert [word for sentence in corpus.sentences for word in sentence] == words
    assert max(map(len, corpus.sentences)) < 10_000


@pytest.mark.parametrize(
    ("word", "text", "found"),
    [
        ("кот", "который кот", (8, 11)),
        ("não", "anão, Não", (6, 9)),
        ("boat", "boats _boat_", (7, 11)),
        ("银行", "2020银行家", (4, 6)),
        ("don't", "I don’t", (2, 7)),
        ("c++", "in c++.", (3, 6)),
    ],
)
def test_a_word_is_found_whole_in_any_script(word, text, found):
    assert whole_word(word).search(text).span() == found


def test_short_first_lines_do_not_hide_wrapping_and_headings_do_not_fake_it():
    paragraph = " ".join(LINES[:3])
    indented = textwrap.fill(paragraph, 50, initial_indent=" " * 30).lstrip()
    assert is_wrapped("\n\n".join([indented] * 20))
    assert not is_wrapped("\n".join(["The state of the harbour", *[paragraph] * 6] * 20))
