"""Thousands of analogies at once: 3CosAdd over the whole vocabulary, ignoring case, as in gensim.

There is no need to find each question's best word, only whether any word beats the right one. So
the vocabulary is taken in blocks, a question drops out as soon as it is beaten, and a word is
passed over if it cannot beat anything.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from embeddings.core.arrays import Floats, Ints
from embeddings.core.progress import report
from embeddings.space.space import Space

_QUESTIONS, _WORDS = 2048, 4096  # at a time
_FIRST_WORDS = 256  # blocks start small, since it is frequent words that beat most questions
_ROUNDING = 1e-4


def points(space: Space, rows: Ints) -> Floats:
    """b − a + c, for rows of (a, b, c, …)."""
    a, b, c = (space.unit_rows(column) for column in rows.T[:3])
    return b - a + c


def are_right(space: Space, rows: Ints, sections: list[str]) -> NDArray[np.bool_]:
    """For rows of (a, b, c, d): whether d is the nearest word to b − a + c, besides those three."""
    spellings, asked = _spellings(space, rows), points(space, rows)
    answers = (space.unit_rows(answer) for answer in spellings[:, 3].T)
    to_beat = np.max([np.einsum("qd,qd->q", asked, answer) for answer in answers], axis=0)
    own = spellings.reshape(len(rows), -1)
    standing = (spellings[:, :3, 0] != spellings[:, 3:, 0]).all(axis=1)  # an input is never allowed

    batches = [_Batch.of(space, each, rows[each], to_beat[each]) for each in _batches(sections)]
    start = 0
    while start < len(space):
        report(start / len(space), "Answering analogies")
        words = np.arange(start, min(start + min(start + _FIRST_WORDS, _WORDS), len(space)))
        block, start = space.unit_rows(words), start + len(words)
        for batch in batches:
            questions = batch.questions[standing[batch.questions]]
            if not len(questions) or not len(rivals := batch.rivals(block)):
                continue
            scores = asked[questions] @ block[rivals].T
            _forbid(scores, words[rivals], own[questions])
            standing[questions] = scores.max(axis=1) < to_beat[questions]
    return np.asarray(standing)


@dataclass(frozen=True)
class _Batch:
    """Questions of one section. Hundreds are made from a few dozen pairs, in every combination."""

    questions: Ints
    offsets: Floats  # each different b − a
    thirds: Floats  # each different c
    lowest: Floats  # for each c, the lowest score that any of its answers has

    @classmethod
    def of(cls, space: Space, questions: Ints, rows: Ints, to_beat: Floats) -> "_Batch":
        a, b = np.unique(rows[:, :2], axis=0).T
        c, which = np.unique(rows[:, 2], return_inverse=True)
        lowest = np.full(len(c), np.inf, np.float32)
        np.minimum.at(lowest, which, to_beat)
        return cls(questions, space.unit_rows(b) - space.unit_rows(a), space.unit_rows(c), lowest)

    def rivals(self, block: Floats) -> Ints:
        """The words w that might beat an answer: w·(b − a) + w·c is at most the sum of maxima."""
        by_offset = (self.offsets @ block.T).max(axis=0)
        by_third = (self.thirds @ block.T - self.lowest[:, None]).max(axis=0)
        return np.flatnonzero(by_offset + by_third > -_ROUNDING)


def _batches(sections: list[str]) -> list[Ints]:
    _, section, sizes = np.unique(sections, return_inverse=True, return_counts=True)
    order = np.argsort(section, kind="stable")
    return [
        members[first : first + _QUESTIONS]
        for members in np.split(order, np.cumsum(sizes))
        for first in range(0, len(members), _QUESTIONS)
    ]


def _forbid(scores: Floats, words: Ints, own: Ints) -> None:
    """Rule out each question's own words, where they are among the `words` that were scored."""
    places = np.searchsorted(words, own).clip(max=len(words) - 1)
    question, which = np.nonzero(words[places] == own)
    scores[question, places[question, which]] = -np.inf


def _spellings(space: Space, rows: Ints) -> Ints:
    """For each row, the rows of that word in every case, repeated to fill a last axis."""
    distinct, where = np.unique(rows, return_inverse=True)
    wanted = [space.words[row].lower() for row in distinct]
    found: dict[str, list[int]] = {word: [] for word in wanted}
    for row, word in enumerate(map(str.lower, space.words)):
        if word in found:
            found[word].append(row)
    width = max(map(len, found.values()))
    return np.array([(found[word] * width)[:width] for word in wanted])[where]
