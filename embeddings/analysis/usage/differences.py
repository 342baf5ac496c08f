"""The words whose use differs most between the parts of a text, and whether chance would do that.

A word's statistic is the spread of its mean use among the parts, as in an analysis of variance:

    B = Σ_part weight(part) · |mean(part) − mean(all)|²

To see what chance gives, the documents that use the word are dealt into the parts again, many
times. They go whole, since the uses in one document are not independent.
"""

import math
import warnings
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.stats import false_discovery_control

from embeddings.analysis.usage.contexts import FEWEST_USES, Pooled, places_of, pooled, use_vectors
from embeddings.analysis.usage.frequency import counts_by_part
from embeddings.analysis.usage.kept import kept_text
from embeddings.analysis.usage.parts import Parts, divide
from embeddings.core.arrays import Floats, Ints
from embeddings.core.caching import cached
from embeddings.core.errors import InputError
from embeddings.core.progress import part, report
from embeddings.space.space import Space
from embeddings.text import vocabulary

LEVEL = 0.05

_SHUFFLES = 200  # in a round
_ROUNDS = (1, 10, 100)  # for every word, and then for those that hardly any shuffle has matched
_FEW_MATCHES = 4
_MARGIN = 3  # standard deviations of the shuffles that are put down to chance
_ROUNDING = 1e-4
_BLANK = -1


def differences(
    space: Space,
    by: str,
    *,
    bins: int | None = None,
    cuts: Sequence[object] = (),
    groups: Sequence[str] = (),
    stop_words: bool = True,
) -> pd.DataFrame:
    """Each word with its `distance`, `p` and `q` between the parts, the most different first.

    `by` is a column of the documents; `bins`, `cuts` and `groups` are as in `parts.divide`. A word
    is tested among the parts that use it ten times or more, if there are two. With
    `stop_words=False`, the language's stop words are not tested, but still serve as context.

    `distance` is how far apart its mean uses are, less all that chance could well explain. `p` is
    the share of shuffles that spread them as far. `q` is p corrected for the number of words
    (Benjamini and Hochberg 1995): of the words with q ≤ 0.05, expect at most 5% to be false alarms.
    """
    parts = divide(kept_text(space), by, bins=bins, cuts=cuts, groups=groups)
    for note in parts.notes:
        warnings.warn(note, stacklevel=2)
    return between(space, parts, stop_words=stop_words)


def between(space: Space, parts: Parts, *, stop_words: bool = True) -> pd.DataFrame:
    """The same for parts that are already made."""
    counts = counts_by_part(kept_text(space), parts)[:, : len(space)]
    rows: Ints = np.flatnonzero((counts >= FEWEST_USES).sum(axis=0) >= 2)
    if not stop_words:
        if not (dull := stop_words_of(space)):
            raise InputError(
                "No stop words are known for this text. Test every word, or name its language "
                "when you train."
            )
        rows = rows[np.isin(rows, space.rows(dull), invert=True)]
    found: dict[int, tuple[float, float]] = {}
    for stage, rounds in enumerate(_ROUNDS):
        with part(stage, len(_ROUNDS), f"Shuffling the {parts.unit} {rounds * _SHUFFLES:,} times"):
            found |= _tested(space, parts, rows, rounds)
        rows = _held_back(found, rounds)
        if not len(rows):
            break
    if not found:
        raise InputError(
            f"No word is used {FEWEST_USES} times in each of two parts, so none can be compared. "
            "Make fewer parts, or add text."
        )
    table = pd.DataFrame(list(found.values()), columns=["distance", "p"])
    table.insert(0, "word", [space.words[row] for row in found])
    table["q"] = false_discovery_control(table.p)
    return table.sort_values(["distance", "p"], ascending=[False, True], ignore_index=True)


def _held_back(found: dict[int, tuple[float, float]], rounds: int) -> Ints:
    """The words that more shuffles might let pass: a p can be no less than one in their number."""
    p = np.array([each for _, each in found.values()])
    is_hardly_matched = p <= _FEW_MATCHES / (1 + rounds * _SHUFFLES)
    return np.compress(is_hardly_matched & (false_discovery_control(p) > LEVEL), list(found))


@cached(8)
def stop_words_of(space: Space) -> frozenset[str]:
    """Those of its words that are on the list for its text's language, if that is known."""
    return frozenset(vocabulary.stop_words(space.words, kept_text(space).reading.language))


def _tested(space: Space, parts: Parts, rows: Ints, rounds: int) -> dict[int, tuple[float, float]]:
    """The distance and p of each word that has uses enough."""
    found = {}
    places = places_of(kept_text(space), rows)
    if (parts.of_unit < 0).any():
        places = [each[parts.part_at(each) >= 0] for each in places]
    for done, word in enumerate(use_vectors(space, rows, places)):
        if done * rounds % 100 == 0:
            report(done / len(rows), "Shuffling")
        units = parts.unit_at(word.places)
        of_use = parts.of_unit[units]
        has_enough = np.bincount(of_use) >= FEWEST_USES
        if has_enough.sum() >= 2:
            kept = has_enough[of_use]
            numbered = (has_enough.cumsum() - 1)[of_use[kept]]
            uses = pooled(word.vectors[kept], units[kept])
            found[word.row] = _test(uses, numbered[uses.firsts], rounds)
    return found


def _test(uses: Pooled, of_document: Ints, rounds: int) -> tuple[float, float]:
    """distance = √(B − the shuffles' mean − 3 of their deviations), on the scale of the vectors."""
    total = uses.weights.sum()
    sums = (uses.means - uses.weights @ uses.means / total) * uses.weights[:, None]
    real = _spread(sums, uses.weights, of_document[None])[0]
    deals = (_dealt(of_document, seed) for seed in range(rounds))
    chance = np.concatenate([_spread(sums, uses.weights, dealt) for dealt in deals])
    matched = np.count_nonzero(chance >= real * (1 - _ROUNDING) - _ROUNDING**2)
    beyond = real * (1 - _ROUNDING) - chance.mean() - _MARGIN * chance.std() - _ROUNDING**2
    # B over this is the mean squared distance between two different parts.
    shares = np.bincount(of_document, uses.weights) / total
    scale = total * (1 - shares @ shares) / 2
    return float(np.sqrt(max(beyond, 0) / scale)), (1 + matched) / (1 + len(chance))


def _spread(sums: Floats, weights: Floats, deals: Ints) -> Floats:
    """B for each way of dealing the documents, whose weighted vectors add up to zero."""
    parts = np.arange(deals[0].max() + 1, dtype=deals.dtype)
    is_in = (deals == parts[:, None, None]).astype(np.float32)
    totals = is_in[1:] @ sums  # parts × deals × dimensions
    totals = np.concatenate([-totals.sum(axis=0, keepdims=True), totals])  # the first is the rest
    spread: Floats = (np.einsum("kri,kri->kr", totals, totals) / (is_in @ weights)).sum(axis=0)
    return spread


def _dealt(of_document: Ints, seed: int) -> Ints:
    """A round of shuffles of the documents' parts.

    Shuffles are slow to draw, so words in about as many documents share them: the parts are made
    up to a round number with blanks, which are taken out again afterwards.
    """
    count = len(of_document)
    step = 2 ** max(0, count.bit_length() - 4)
    padded = np.full(step * math.ceil(count / step), _BLANK, np.int8)
    padded[:count] = of_document
    dealt = padded.take(_shuffles(len(padded), seed))
    return np.reshape(dealt[dealt != _BLANK], (_SHUFFLES, count))


@cached(100_000_000, lambda orders: orders.nbytes)
def _shuffles(size: int, seed: int) -> Ints:
    in_order = np.tile(np.arange(size, dtype=np.int16), (_SHUFFLES, 1))  # MOST_USES fits
    return np.random.default_rng([size, seed]).permuted(in_order, axis=1)
