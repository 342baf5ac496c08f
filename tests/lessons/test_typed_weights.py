import contextlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from embeddings import InputError
from embeddings.lessons.sheet import WEIGHTS
from embeddings.lessons.typed_weights import read, write

WORDS = ["2020", "cat", "dog"]
MATRIX = [[0.5, -1.25], [2, 0.1], [0, 3]]


@pytest.mark.parametrize(
    "text",
    [
        "0.5 -1.25\n2 0.1\n0 3",
        "0.5,-1.25\r\n\r\n2,.1\r\n0,3,\r\n",
        "0.5 2 0\n−1.25 1e-1 +3",
        "W1 = np.array([[ 0.5 , -1.25],\n  [ 2.  ,\n  0.1 ],\n  [ 0.  ,  3.  ]], dtype=float32)",
        "tensor([[0.5, 2, 0], [-1.25, 0.1, 3]])",
        "[0.5 -1.25; 2 0.1; 0 3]",
        "[0.5, -1.25]\n[2, 0.1]\n[0, 3]",
        r"\begin{bmatrix} 0.5 & -1.25 \\ 2 & 0.1 \\ 0 & 3 \end{bmatrix}",
        "0,5\t-1,25\n2\t0,1\n0\t3",
        "0,5;-1,25\n2;0,1\n0;3",
        "Dog: 0, 3\ncat: 2, 0.1\n2020: 0.5, -1.25",
        "word,1,2\ncat,2,0.1\ndog,0,3\n2020,0.5,-1.25",
        "cat\tdog\t2020\n2\t0\t0.5\n0.1\t3\t-1.25",
    ],
)
def test_a_matrix_as_people_paste_it(text):
    assert read(WEIGHTS["W1"], text, (3, 2), WORDS).tolist() == MATRIX


@pytest.mark.parametrize(
    "text", ["0.5 1 2", "0.5\n1\n2", "[[0.5], [1], [2]]", "0,5\n1\n2", "dog 2\n2020 0.5\ncat 1"]
)
def test_biases_across_or_down(text):
    assert read(WEIGHTS["b2"], text, (3,), WORDS).tolist() == [0.5, 1, 2]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "has none"),
        ("1 2\n3 4", "needs 3 rows of 2 numbers.*is 2 by 2"),
        ("1 2\n3\n4 5", "is 3 by 1 or 2"),
        ("1 2\n3 x\n4 5", "“x” is not a number"),
        ("1 2\n3 nan\n4 5", "“nan” is not a number"),
        ("1 2\n3 1e9\n4 5", "“1e9” is not a number from"),
        ("cat 1 2\ncow 3 4\ndog 4 5", "“cow” is not in the text"),
        ("cat 1 2\ncat 3 4\ndog 4 5", "“2020”"),
        ("1" + " " * 50_000, "longer than"),
    ],
)
def test_a_wrong_matrix_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(WEIGHTS["W1"], text, (3, 2), WORDS)


@given(
    st.lists(
        st.sampled_from(["1", "2", "0.5", "1,000", "a;b", "at&t", "[x]", "$", "北京", "don't"]),
        min_size=2,
        unique=True,
    ),
    st.integers(2, 5),
    st.sampled_from(list(WEIGHTS)),
)
def test_what_the_page_writes_is_read_back(words, dimensions, name):
    shapes = {"M": (2 * dimensions, dimensions), "b1": (dimensions,), "b2": (len(words),)}
    shape = shapes.get(name, (len(words), dimensions))
    numbers = np.random.default_rng(0).normal(size=shape).round(2)
    written = write(WEIGHTS[name], numbers, words)
    assert np.array_equal(read(WEIGHTS[name], written, shape, words), numbers)


@given(st.text("01.,;-e[]&\\ \t\ncatdog", max_size=30))
def test_anything_gives_the_right_shape_or_a_sentence(text):
    with contextlib.suppress(InputError):
        assert read(WEIGHTS["b2"], text, (3,), WORDS).shape == (3,)
