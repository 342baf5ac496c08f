import random

import pytest

from embeddings import InputError, Space
from embeddings.analysis import alignment
from tests.conftest import random_space


def test_a_rotated_renamed_wider_copy_of_glove_is_recovered(glove):
    from scipy.stats import ortho_group

    copy = Space(
        [f"x{n}" for n in range(len(glove))],
        glove.vectors @ ortho_group.rvs(64, random_state=0)[:50],
    )
    rows = random.Random(0).sample(range(50_000), 1500)
    found = alignment.align(
        glove, copy, [(glove.words[row], f"x{row}") for row in rows] + [("zzzzq", "x1")]
    )
    assert found.at_1 >= 0.99
    assert (len(found.held_out), found.taught, found.lacking) == (300, 1200, 1)
    assert (
        alignment.translate(glove, copy, found.turn, ["banana"])[0][0][0]
        == f"x{glove.index['banana']}"
    )


def test_unrelated_models_do_not_align_and_too_few_pairs_are_refused(starter):
    noise = random_space(starter.words[:2000], 300)
    assert alignment.align(noise, starter).at_5 < 0.03
    with pytest.raises(InputError, match="at least 25"):
        alignment.align(noise, starter, [("the", "the")])
