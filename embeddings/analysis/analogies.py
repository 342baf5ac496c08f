"""a is to b as c is to what? And how much of the answer the arithmetic really earned."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from embeddings.core import limits
from embeddings.core.arrays import Floats
from embeddings.core.errors import InputError, check_choice
from embeddings.space.expressions import Term, parse, proportion
from embeddings.space.planes import plane_along
from embeddings.space.search import normalise, top_k
from embeddings.space.space import Query, Space

METHODS = ("3CosAdd", "3CosMul")


@dataclass(frozen=True)
class Analogy:
    query: Query
    answers: list[tuple[str, float]]  # the question's own words are not allowed
    first_of_all: tuple[str, float]  # when they are
    plain_neighbour: str | None  # of c, with no arithmetic at all
    miss: float  # from the computed point to the answer, in the full space


def roles(terms: list[Term]) -> tuple[str, str, str] | None:
    """(a, b, c), if the terms are b − a + c."""
    if sorted(weight for weight, _ in terms) != [-1, 1, 1]:
        return None
    (_, a), (_, b), (_, c) = sorted(terms, key=lambda term: term[0])
    return a, b, c


def three_words(space: Space, expression: str) -> tuple[str, str, str]:
    """a, b and c as typed, with blanks for any that the expression does not give."""
    with suppress(InputError):  # whoever solves it will say what is wrong
        if found := proportion(expression, space.find) or roles(parse(expression, space.find)):
            return found
    return "", "", ""


def scores(space: Space, query: Query, method: str) -> Floats:
    """Every word's score as the answer.

    3CosAdd is its cosine with b − a + c. 3CosMul (Levy and Goldberg 2014) is s(b) s(c) / s(a),
    with s = (1 + cosine) / 2, so that no one word can dominate.
    """
    check_choice("way to solve an analogy", method, METHODS)
    if method == "3CosAdd":
        return space.cosines(query.vector)
    most = limits.MULTIPLIED_WORDS
    if len(query.terms) > most or any(abs(weight) != 1 for weight, _ in query.terms):
        raise InputError(f"3CosMul takes up to {most} words, with no weights. Use 3CosAdd.")
    above, below = np.ones((2, len(space)), dtype=np.float32)
    for weight, word in query.terms:
        product = above if weight > 0 else below
        product *= (1 + space.cosines(space.vector(word))) / 2
    return above / (below + 1e-6)


def solve(space: Space, query: Query, method: str = "3CosAdd", n: int = 8) -> Analogy:
    count = n + len(query.terms)
    if method == "3CosAdd":
        ranked = space.nearest(query.vector, count)
    else:
        scored = scores(space, query, method)
        ranked = [(space.words[row], float(scored[row])) for row in top_k(scored, count)]
    answers = [(word, score) for word, score in ranked if word not in query.words][:n]
    if not answers:
        raise InputError("The model has no other word to answer with.")
    plain = None
    if abc := roles(query.terms):
        plain = space.nearest(space.vector(abc[2]), 1, exclude=abc)[0][0]
    miss = float(np.linalg.norm(query.vector - space.unit([answers[0][0]])[0]))
    return Analogy(query, answers, ranked[0], plain, miss)


def rank_of(space: Space, query: Query, expected: str, method: str) -> int:
    """The place of an expected answer. One of the question's own words is ranked among all."""
    is_input = space.find(expected) in query.words
    return space.rank(expected, scores(space, query, method), () if is_input else query.words)


@dataclass(frozen=True)
class Drawing:
    places: dict[str, Floats]  # of the question's words and the best answers
    computed: Floats
    miss: float  # as it looks here


def draw(space: Space, analogy: Analogy, answers: int = 4) -> Drawing:
    """The plane of a, b and c, where the parallelogram is exact; other words are shadows on it."""
    query = analogy.query
    words = query.words + [word for word, _ in analogy.answers[:answers]]
    vectors = normalise(np.array([space.vector(word) for word in words]))
    unit = dict(zip(words, vectors, strict=True))
    inputs = np.array([unit[word] for word in query.words])
    if abc := roles(query.terms):
        a, b, c = (unit[word] for word in abc)
        plane = plane_along(b - a, inputs)
        plane[1] *= -np.sign(plane[1] @ (c - a)) or 1  # c goes below a, as the question is read
    else:
        plane = plane_along(query.vector, vectors)
    places, computed = {word: plane @ vector for word, vector in unit.items()}, plane @ query.vector
    return Drawing(
        places, computed, float(np.linalg.norm(computed - places[analogy.answers[0][0]]))
    )
