from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from embeddings import InputError
from embeddings.space.expressions import analogy, combine, parse, proportion, quote, write

KNOWN = {
    *[
        "king",
        "man",
        "woman",
        "new",
        "york",
        "new-york",
        "e-mail",
        "1984",
        "c++",
        "</s>",
        "-lrb-",
        "-man",
        "'s",
        "+",
        "-",
        "and/or",
        "doesn't",
    ]
}


def read(text):
    return combine(parse(text, KNOWN.__contains__))


@pytest.mark.parametrize(
    "text",
    [
        "king - man + woman",
        "king-man+woman",
        "king − man + woman",
        "king–man+woman",
        "king -man +woman",
        "king-(man-woman)",
        '"king"-"man"+“woman”',
        "2*king/2 + -1*man + woman*1,0",
        "king - man + woman = ?",
        "king-man+woman=?",
        "king - man + woman =",
        "man : king :: woman : ?",
        "man:king::woman:?",
        '"man" : king ∷ woman',
    ],
)
def test_ways_to_write_one_analogy(text):
    assert read(text) == [(1, "king"), (-1, "man"), (1, "woman")]


@pytest.mark.parametrize(
    "word",
    ["new-york", "e-mail", "1984", "c++", "</s>", "-lrb-", "'s", "and/or", "doesn't", "new york"],
)
def test_words_that_look_like_arithmetic(word):
    assert read(word) == [(1, word)]


def test_the_longest_known_word_is_kept_whole():
    assert read("new-york-king+e-mail") == [(1, "new-york"), (-1, "king"), (1, "e-mail")]
    assert read('0.5*1984 - "+"') == [(0.5, "1984"), (-1, "+")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("  ", "Type a word"),
        ("+", "in quotes"),
        ("king +", "missing at the end"),
        ("* king", "missing before"),
        ("man : :: woman : ?", "three words"),
        ("man : king :: woman : queen", "Leave the answer"),
        ("king - man + woman = queen", "Leave the answer"),
        ("(king", "not closed"),
        ("king)", "no opening"),
        ("king * man", "only by numbers"),
        ("king / 0", "zero"),
        ("2 * 3 *", "missing at the end"),
        ('king "man"', "Put \\+ or -"),
        ("9" * 400 + "*king", "at most 1,000,000"),
        ("(" * 21 + "king" + ")" * 21, "20 deep"),
        ("king+" * 300, "1,000 characters"),
    ],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@given(st.text("kingma +-−*/()\"“”':=?0.5,\n", max_size=40) | st.text(max_size=30))
def test_any_text_is_read_or_refused(text):
    with suppress(InputError):
        assert all(isinstance(word, str) and word for _, word in read(text))


@given(
    st.lists(
        st.tuples(st.integers(-400, 400).filter(bool), st.text(min_size=1, max_size=8)),
        min_size=1,
        max_size=5,
    )
)
def test_what_is_written_reads_back(terms):
    terms = [(weight / 8, word) for weight, word in terms]
    assert parse(write(terms), {word for _, word in terms}.__contains__) == terms


@given(st.text("a-+*/()\"“”'‘ −1.:=?", min_size=1, max_size=6))
def test_any_word_can_be_quoted(word):
    assert parse(quote(word), word.__eq__) == [(1, word)]


@given(
    st.recursive(
        st.sampled_from("abc"),
        lambda inner: st.tuples(inner, st.sampled_from([" + ", " - ", "-2*"]), inner).map(
            lambda parts: f"({''.join(parts)})"
        ),
        max_leaves=10,
    )
)
def test_arithmetic_agrees_with_python(text):
    values = {"a": 1, "b": 1000, "c": 1000**2}
    assert sum(weight * values[word] for weight, word in parse(text, values.get)) == eval(
        text, values.copy()
    )


@given(st.lists(st.text("ab -+:?=\"'", max_size=4).map(str.strip), min_size=3, max_size=3))
def test_three_boxes_read_back_with_their_gaps(words):
    a, b, c = words
    text, known = analogy(a, b, c), set(words).__contains__
    if all(words):
        assert parse(text, known) == [(1, b), (-1, a), (1, c)]
    else:
        assert proportion(text, known) == (a, b, c)
