"""Pins and notebooks to test with."""

import hashlib

import numpy as np

from embeddings.figures import look, marks
from embeddings.notebooks import editing, shelves
from embeddings.notebooks.pins import Facts, Figure, Pin, Sentence, Table
from tests.conftest import HOSTILE

ADA, BEN, TEACHER = "a" * 64, "b" * 64, "c" * 64
PAGES = ["", "map", "neighbours", "analogies"]
WORDS = [*HOSTILE, "</script><script>alert(1)</script>", "<!--", '<a href="//x.test">a</a>']


def a_pin(words=("tea", "coffee"), view="neighbours?model=starter&q=tea"):
    points = [[n, n * n % 7] for n in range(len(words))]
    figure = marks.plane(words[0], [marks.words(points, words, name=words[0])], titles=words[:2])
    blocks = [
        Sentence(words[0], is_headline=True),
        Figure("words", figure),
        Facts(dict.fromkeys(words, words[0])),
        Table([words[0], "Score"], [[word, 0.5] for word in words], len(words)),
    ]
    return Pin(view=view, page="Neighbours", model=words[0], blocks=blocks)


def a_map(count=300):
    points = np.random.default_rng(0).random((count, 2))
    words = "\0".join(f"word{n}" for n in range(count))
    data = points.astype("<f4").tobytes() + bytes(count) + words.encode()
    about = {"digest": hashlib.sha256(data).hexdigest(), "count": count, "dimensions": 2}
    about |= {"colours": look.PALETTE, "focus": None, "lit": [], "titles": []}
    figure = marks.plane("A map", [marks.dots([])], around=[[0, 0], [1, 1]], meta={"cloud": about})
    return Pin(view="map", page="Map", blocks=[Figure("map", figure, data)])


def a_notebook(visitor, *titles):
    """A visitor's shelf, and a notebook on it with a step and a pin of its own for each title."""
    shelf = shelves.own(visitor)
    notebook = editing.create(shelf)
    for title in titles:
        notebook = editing.add_step(shelf, notebook.id, a_pin([title, "other"]), title, "")
    return shelf, notebook
