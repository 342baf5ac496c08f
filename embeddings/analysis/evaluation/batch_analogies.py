"""Thousands of analogies at once: 3CosAdd over the whole vocabulary, ignoring case, as in gensim.

For a : b :: c : d, a word w scores w·(b − a) + w·c, and the model is right if no other word beats
d. Three things make that quick:

- A test puts a few dozen pairs together in every combination, so its questions form a grid, and
  the two halves of a score are worked out once for a whole row or column.
- Nobody needs the best word. Once a question is beaten, it is out.
- Most words could not win in a row even with their best offset, and are never scored there.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from embeddings.core.arrays import Floats, Ints
from embeddings.core.progress import report
from embeddings.space.space import Space

_GRID = 128  # rows and columns, at most
_FIRST_BLOCK, _BLOCK = 256, 4096  # of words; it is the frequent ones that beat most questions
_OUT = np.inf  # the score to beat where there is no question, or it has been beaten


def points(space: Space, questions: Ints) -> Floats:
    """b − a + c, for questions given as rows of the space: (a, b, c, …)."""
    a, b, c = (space.unit_rows(column) for column in questions.T[:3])
    return b - a + c


def are_right(space: Space, questions: Ints, sections: list[str]) -> NDArray[np.bool_]:
    """For each (a, b, c, d): whether d is the nearest word to b − a + c, besides those three."""
    spellings = _spellings(space, questions)
    # A word's identity is the row of its first spelling, so that Paris and paris are one.
    identity = np.arange(len(space))
    for rows in spellings.values():
        identity[rows] = rows[0]

    tiles = _tiles(questions, sections)
    grids = [_Grid(space, questions[tile], spellings, identity) for tile in tiles]
    for start, stop in _blocks(len(space)):
        report(start / len(space), "Answering analogies")
        vectors = space.vectors[start:stop] / space.norms[start:stop, None]
        for grid in grids:
            grid.challenge(vectors, identity[start:stop])

    right = np.empty(len(questions), dtype=bool)
    for tile, grid in zip(tiles, grids, strict=True):
        right[tile] = grid.unbeaten()
    asks_for_an_input = (identity[questions[:, :3]] == identity[questions[:, 3:]]).any(axis=1)
    return np.asarray(right & ~asks_for_an_input)


class _Grid:
    """Questions with a row for each pair asked for (c, d), and a column for each given (a, b)."""

    def __init__(
        self, space: Space, questions: Ints, spellings: dict[int, list[int]], identity: Ints
    ) -> None:
        given, column = np.unique(questions[:, :2], axis=0, return_inverse=True)
        asked, row = np.unique(questions[:, 2:], axis=0, return_inverse=True)
        self.cells = row.ravel(), column.ravel()  # of each question
        self.given, self.asked = identity[given], identity[asked]
        self.offsets = space.unit_rows(given[:, 1]) - space.unit_rows(given[:, 0])
        self.thirds = space.unit_rows(asked[:, 0])

        answers_scores = np.empty((len(asked), len(given)), dtype=np.float32)
        for at, answer in enumerate(asked[:, 1]):
            in_every_case = space.unit_rows(np.array(spellings[answer]))
            answers_scores[at] = (in_every_case @ (self.offsets + self.thirds[at]).T).max(axis=0)
        self.to_beat = np.full_like(answers_scores, _OUT)
        self.to_beat[self.cells] = answers_scores[self.cells]

    def challenge(self, vectors: Floats, identities: Ints) -> None:
        """Put out every question in which one of these words does as well as the answer."""
        is_open = self.to_beat < _OUT
        rows, columns = np.flatnonzero(is_open.any(axis=1)), np.flatnonzero(is_open.any(axis=0))
        if not len(rows):
            return
        to_beat = self.to_beat[np.ix_(rows, columns)]
        by_third = self.thirds[rows] @ vectors.T  # rows × words
        by_offset = self.offsets[columns] @ vectors.T  # columns × words

        # A word has a chance in a row if its best offset would beat the row's weakest answer.
        has_chance = by_third + by_offset.max(axis=0) >= to_beat.min(axis=1, keepdims=True)
        row, word = np.divmod(np.flatnonzero(has_chance), len(vectors))
        scores = by_offset.T[word] + by_third[row, word][:, None]  # chances × columns
        chance, column = np.divmod(np.flatnonzero(scores >= to_beat[row]), len(columns))

        row, column, winner = rows[row[chance]], columns[column], identities[word[chance]]
        own_words = np.hstack([self.given[column], self.asked[row]])
        counts = (own_words != winner[:, None]).all(axis=1)
        self.to_beat[row[counts], column[counts]] = _OUT

    def unbeaten(self) -> NDArray[np.bool_]:
        return np.asarray(self.to_beat[self.cells] < _OUT)


def _tiles(questions: Ints, sections: list[str]) -> list[list[int]]:
    """The questions' numbers, in sets that share a section and fit on one grid."""
    tiles = defaultdict(list)
    columns: dict[str, dict[tuple[int, int], int]] = defaultdict(dict)
    rows: dict[str, dict[tuple[int, int], int]] = defaultdict(dict)
    for number, ((a, b, c, d), section) in enumerate(
        zip(questions.tolist(), sections, strict=True)
    ):
        column = columns[section].setdefault((a, b), len(columns[section]))
        row = rows[section].setdefault((c, d), len(rows[section]))
        tiles[section, row // _GRID, column // _GRID].append(number)
    return list(tiles.values())


def _blocks(words: int) -> Iterator[tuple[int, int]]:
    """Stretches of the vocabulary, which start short and double."""
    start, size = 0, _FIRST_BLOCK
    while start < words:
        yield start, min(start + size, words)
        start, size = start + size, min(2 * size, _BLOCK)


def _spellings(space: Space, questions: Ints) -> dict[int, list[int]]:
    """For each row that the questions use, the rows of that word in every case."""
    lowered = {row: space.words[row].lower() for row in np.unique(questions).tolist()}
    found: dict[str, list[int]] = {word: [] for word in lowered.values()}
    for row, word in enumerate(map(str.lower, space.words)):
        if word in found:
            found[word].append(row)
    return {row: found[word] for row, word in lowered.items()}
