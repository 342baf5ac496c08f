"""GloVe (Pennington, Socher and Manning 2014): weighted least squares on log counts, by AdaGrad.

    loss = Σ f(X_ij) (w_i·c_j + b_i + d_j − log X_ij)²        f(x) = min(1, x / x_max)^¾

The paper sums over pairs that occur. In a small text most pairs never do, and nothing would say
that they are unrelated, so a sample of the empty cells is fitted too, with a count below one.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numba
import numpy as np
from scipy import sparse

from embeddings.core.arrays import Floats, Ints
from embeddings.space.history import Settings
from embeddings.training.cooccurrence import Counts, cooccurrence
from embeddings.training.fitting import Fitted, Run, centre, choose

_X_MAX = 10  # the paper's 100 is for billions of words; its demo on 17 million uses 10
_EMPTY_COUNT = 0.3
_EMPTY_EACH, _EMPTY_MOST = 2, 8_000_000  # empty cells drawn for each filled one, and in all


def fit(run: Run) -> Fitted:
    corpus, settings = run.corpus, run.settings
    table = _with_empty_cells(cooccurrence(corpus, settings.window), corpus.counts, settings.seed)
    for loss, weights in learn(table, settings):
        vectors = centre(choose(settings.keep, weights[0, :, :-1], weights[1, :, :-1]))
        run.observe(loss, vectors)
    return Fitted(vectors)


def _with_empty_cells(table: Counts, word_counts: Ints, seed: int) -> Any:
    """The table as a list of cells, with empty ones drawn by the root of their words' counts."""
    random, share = np.random.default_rng(seed), np.sqrt(word_counts)
    drawn = random.multinomial(min(_EMPTY_EACH * table.nnz, _EMPTY_MOST), share / share.sum())
    rows = np.repeat(np.arange(len(drawn), dtype=np.int32), drawn)
    cells = np.ones(len(rows), np.float32), (rows, random.permutation(rows))
    empty = sparse.csr_array(cells, shape=table.shape)
    empty.data[:] = _EMPTY_COUNT
    return table.maximum(empty).tocoo(copy=False)


def learn(table: Any, settings: Settings) -> Iterator[tuple[float, Floats]]:
    """The loss and the weights, at the start and after each epoch. The table's cells are shuffled.

    weights[0] is w and weights[1] is c; the last number of each row is its bias.
    """
    cells = table.row, table.col, table.data
    _shuffle(*cells, settings.seed)
    shape = 2, table.shape[0], settings.dimensions + 1
    weights = np.random.default_rng(settings.seed).random(shape, dtype=np.float32) - 0.5
    weights /= settings.dimensions
    squares = np.ones(shape, dtype=np.float32)

    # As in Stanford's code, each thread takes a share of the cells and updates with no lock.
    shares = [np.array_split(each, settings.workers) for each in cells]

    def epoch(squares: Floats, rate: float) -> float:
        def take(rows: Ints, columns: Ints, counts: Floats) -> float:
            return run_epoch(rows, columns, counts, weights, squares, np.float32(rate))

        with ThreadPoolExecutor(settings.workers) as threads:
            return float(np.mean(list(threads.map(take, *shares))))

    yield epoch(squares.copy(), 0), weights
    for _ in range(settings.epochs):
        yield epoch(squares, settings.learning_rate), weights


@numba.njit(
    cache=True, fastmath={"reassoc", "contract", "arcp", "afn"}, error_model="numpy", nogil=True
)
def run_epoch(
    rows: Ints, columns: Ints, counts: Floats, weights: Floats, squares: Floats, rate: np.float32
) -> float:
    """One AdaGrad step for each cell of the table. Returns the mean loss on the way."""
    total, bias = 0.0, weights.shape[2] - 1
    for cell in range(len(counts)):
        w, c = weights[0, rows[cell]], weights[1, columns[cell]]
        w_squares, c_squares = squares[0, rows[cell]], squares[1, columns[cell]]
        error = w[bias] + c[bias] - np.log(counts[cell])
        for k in range(bias):
            error += w[k] * c[k]
        slope = np.float32(min(1.0, counts[cell] / _X_MAX) ** 0.75 * error)
        total += slope * error
        for k in range(bias):
            w_step, c_step = slope * c[k], slope * w[k]
            w[k] -= rate * w_step / np.sqrt(w_squares[k])
            c[k] -= rate * c_step / np.sqrt(c_squares[k])
            w_squares[k] += w_step * w_step
            c_squares[k] += c_step * c_step
        w[bias] -= rate * slope / np.sqrt(w_squares[bias])
        c[bias] -= rate * slope / np.sqrt(c_squares[bias])
        w_squares[bias] += slope * slope
        c_squares[bias] += slope * slope
    return total / len(counts)


@numba.njit(cache=True)
def _shuffle(rows: Ints, columns: Ints, counts: Floats, seed: int) -> None:
    """Fisher–Yates on three arrays at once, in place, since they can be hundreds of megabytes."""
    np.random.seed(seed)  # noqa: NPY002 (numba's own generator)
    for i in range(len(counts) - 1, 0, -1):
        j = np.random.randint(i + 1)  # noqa: NPY002
        rows[i], rows[j] = rows[j], rows[i]
        columns[i], columns[j] = columns[j], columns[i]
        counts[i], counts[j] = counts[j], counts[i]
