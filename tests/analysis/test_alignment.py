import random

import pytest

from embeddings import InputError, Space
from embeddings.analysis import alignment
from embeddings.files.archives import Upload
from embeddings.files.tables import Shape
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


def test_a_messy_reversed_dictionary_aligns_as_the_clean_one_does(starter):
    source = Space(starter.words[:1500], starter.vectors[:1500, :40])
    target = Space([f"x{n}" for n in range(1500)], source.vectors[:, ::-1])
    pairs = [(word, f"x{n}") for n, word in enumerate(source.words) if word.isalpha()][:300]
    clean = alignment.align(source, target, pairs)
    rows = ["Spanish;English;Notes", *(f"{b};{a};noun" for a, b in pairs), ";water;to look up"]
    messy = alignment.align_by(source, target, Upload("words.csv", "\n".join(rows).encode()))
    assert (messy.held_out, messy.at_1) == (clean.held_out, clean.at_1)
    assert "swapped" in " ".join(messy.notes)
    assert "302" in " ".join(messy.notes)  # the row with a blank cell
    told = alignment.align_by(source, target, "\n".join(rows), Shape(has_header=False))
    assert "With no header" in told.notes[0]
