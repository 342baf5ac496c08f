"""fastText's word vectors: the mean of a word's own row and those of its character n-grams.

Bojanowski et al. (2017), "Enriching word vectors with subword information".
"""

from dataclasses import dataclass

import numpy as np

from embeddings.core.arrays import Floats


@dataclass(frozen=True)
class Subwords:
    buckets: Floats  # an n-gram's row is chosen by its hash
    shortest: int
    longest: int

    def of(self, word: str) -> Floats:
        """The rows of the word's n-grams."""
        from gensim.models.fasttext import ft_ngram_hashes

        if len(self.buckets) == 0:
            return self.buckets
        rows: list[int] = ft_ngram_hashes(word, self.shortest, self.longest, len(self.buckets))
        return self.buckets[rows]

    def compose(self, words: list[str], own: Floats) -> Floats:
        """The full vectors of words that also have rows of their own."""
        rows = zip(words, own, strict=True)
        return np.array([np.vstack([row, self.of(word)]).mean(axis=0) for word, row in rows])
