"""Rebuild embeddings/data/starter.npz from BERT's input table (a 440 MB download).

Whole words are kept, centred and reduced by PCA. The first three components are left out: they
mostly encode frequency, and make "the" a neighbour of everything (Mu and Viswanath 2018).
"""

from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open

from embeddings.analysis.maps.projection import STARTER_MAP_WORDS, Options, lay_out
from embeddings.library import starter
from embeddings.space.planes import principal_axes
from embeddings.space.space import Space

REPOSITORY = "google-bert/bert-base-uncased"
SKIPPED = 3


def main() -> None:
    pieces = Path(hf_hub_download(REPOSITORY, "vocab.txt")).read_text("utf-8").split("\n")
    with safe_open(hf_hub_download(REPOSITORY, "model.safetensors"), "np") as tensors:
        table = tensors.get_tensor("bert.embeddings.word_embeddings.weight")

    # BERT lists single letters first and then words by frequency, so most letters move to the end.
    rows = [row for row, piece in enumerate(pieces) if piece.isascii() and piece.isalpha()]
    rows.sort(key=lambda row: len(pieces[row]) == 1 and pieces[row] not in "ai")
    words, vectors = [pieces[row] for row in rows], table[rows]
    axes = principal_axes(vectors, SKIPPED + starter.CARD.dimensions)[SKIPPED:]
    vectors = (vectors - vectors.mean(axis=0)) @ axes.T

    steps = np.abs(vectors).max(axis=1) / np.float32(127)
    codes = np.rint(vectors / steps[:, None]).astype(np.int8)
    space = Space(words, codes * steps[:, None])
    points = lay_out(space, np.arange(STARTER_MAP_WORDS), Options("umap")).points
    text = np.frombuffer("\n".join(words).encode(), np.uint8)
    np.savez(starter.PATH, words=text, codes=codes, steps=steps, map=points)


if __name__ == "__main__":
    main()
