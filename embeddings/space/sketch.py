"""A small copy of a matrix, which finds a shortlist of nearest rows far sooner than the whole."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numkong
import numpy as np
from numpy.typing import NDArray

from embeddings.core.arrays import Floats, Ints
from embeddings.space.search import floor_of_top_k, normalise

_ABREAST, _LONG_ROW, _SHARED_BYTES = 4, 200, 30_000_000
_helper = ThreadPoolExecutor()


@dataclass(frozen=True)
class Sketch:
    """Unit vectors rounded to one byte a number: a quarter of the memory to scan.

    The rounding error is known, so the shortlist provably holds the exact answer.
    """

    codes: NDArray[np.int8]
    steps: Floats  # a row is about its codes × its step
    error: float  # the furthest that rounding moved any row

    @classmethod
    def of(cls, vectors: Floats) -> "Sketch":
        unit = normalise(vectors)
        steps = np.maximum(np.abs(unit).max(axis=1), 1e-30) / np.float32(127)
        codes = np.rint(unit / steps[:, None])
        error = np.linalg.norm(unit - codes * steps[:, None], axis=1).max()
        return cls(codes.astype(np.int8), steps.astype(np.float32), float(error))

    def shortlist(self, query: Floats, k: int) -> Ints:
        """Rows among which are the k with the highest cosine to the query.

        Two cores share a large matrix. The k best of all are among the k best of each half.
        """
        rounded = Sketch.of(query[None])
        count = len(self.codes)
        if self.codes.size < _SHARED_BYTES:
            return self._shortlist_between(0, count, rounded, k)
        second = _helper.submit(self._shortlist_between, count // 2, count, rounded, k)
        first = self._shortlist_between(0, count // 2, rounded, k)
        return np.concatenate([first, second.result()])

    def _shortlist_between(self, start: int, stop: int, query: "Sketch", k: int) -> Ints:
        end = stop - (stop - start) % _ABREAST  # the few rows after this are simply kept
        if end - start < k:
            return np.arange(start, stop)
        scores = np.multiply(
            _dots(self.codes[start:end], query.codes), self.steps[start:end], dtype=np.float32
        )
        # By Cauchy–Schwarz, no cosine is out by more than this.
        bound = self.error + query.error + self.error * query.error + 1e-6
        close = np.flatnonzero(scores >= floor_of_top_k(scores, k) - 2 * bound / query.steps[0])
        return np.concatenate([start + close, np.arange(end, stop)])


def _dots(codes: NDArray[np.int8], query: NDArray[np.int8]) -> NDArray[Any]:
    """codes @ query, by SIMD.

    Short rows waste the kernel, so four are laid end to end, with the query repeated down a
    diagonal.
    """
    dots: Any
    if codes.shape[1] >= _LONG_ROW:
        dots = numkong.cdist(query, codes, metric="dot", out_dtype="float32")
    else:
        diagonal = numkong.dots_pack(np.kron(np.eye(_ABREAST, dtype=np.int8), query), dtype="int8")
        dots = numkong.dots_packed(codes.reshape(-1, _ABREAST * query.size), diagonal)
    return np.asarray(dots).ravel()
