import numpy as np

from embeddings.analysis import examples
from embeddings.space.space import Space

STEMS = ["etxe", "mendi", "itsaso", "herri", "baso", "ibai", "zubi", "eliza"]


def test_an_ending_is_an_example_only_if_the_model_has_learnt_it():
    words = [*STEMS, *(f"{stem}tik" for stem in STEMS)]
    stems, others = np.random.default_rng(0).normal(size=(2, len(STEMS), 50))
    learnt = Space(words, np.vstack([stems, stems + others[0]]))
    assert ("etxe", "etxetik") in examples.pairs(learnt)
    assert examples.analogy(learnt) == ("etxe", "etxetik", "mendi")
    noise = Space(words, np.vstack([stems, others]))
    assert examples.pairs(noise) == []
    assert examples.analogy(noise) is None
