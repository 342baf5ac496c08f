"""A small copy of a matrix, which finds a shortlist of nearest rows far sooner than the whole."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numkong
import numpy as np
from numpy.typing import NDArray

from embeddings.core.arrays import Floats, Ints
from embeddings.space.search import normalise, top_k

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
        """Rows among which are the k with the highest cosine to the query."""
        rounded = Sketch.of(query[None])
        whole = len(self.codes) - len(self.codes) % _ABREAST
        if whole < k:
            return np.arange(len(self.codes))
        scores = _scaled_dots(self.codes[:whole], self.steps[:whole], rounded.codes)
        # By Cauchy–Schwarz, no cosine is out by more than this.
        bound = self.error + rounded.error + self.error * rounded.error + 1e-6
        kth = scores[top_k(scores, k)[-1]]
        close = np.flatnonzero(scores >= kth - 2 * bound / rounded.steps[0])
        return np.concatenate([close, np.arange(whole, len(self.codes))])


def _scaled_dots(codes: NDArray[np.int8], steps: Floats, query: NDArray[np.int8]) -> Floats:
    """(codes @ query) × steps, by SIMD.

    Short rows waste the kernel, so four are laid end to end, with the query repeated down a
    diagonal. One core cannot read memory at its full speed, so a large matrix is shared by two.
    """
    scores = np.empty(len(codes), dtype=np.float32)

    def scan(part: slice) -> None:
        dots: Any
        if codes.shape[1] >= _LONG_ROW:
            dots = numkong.cdist(codes[part], query, metric="dot", out_dtype="float32")
        else:
            diagonal = numkong.dots_pack(
                np.kron(np.eye(_ABREAST, dtype=np.int8), query), dtype="int8"
            )
            dots = numkong.dots_packed(codes[part].reshape(-1, _ABREAST * query.size), diagonal)
        np.multiply(np.asarray(dots).ravel(), steps[part], out=scores[part], dtype=np.float32)

    if codes.size < _SHARED_BYTES:
        scan(slice(None))
    else:
        middle = len(codes) // (2 * _ABREAST) * _ABREAST
        second = _helper.submit(scan, slice(middle, None))
        scan(slice(middle))
        second.result()
    return scores
