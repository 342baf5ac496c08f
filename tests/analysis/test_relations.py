from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA

from embeddings import data
from embeddings.analysis import examples, relations, truths


def test_relations_are_measured_in_the_full_space(glove, oracle):
    pairs = data.CAPITALS["Twelve countries"]
    offsets = [oracle.get_vector(b, norm=True) - oracle.get_vector(a, norm=True) for a, b in pairs]
    cosines = [u @ v / np.linalg.norm(u) / np.linalg.norm(v) for u, v in combinations(offsets, 2)]
    measures = relations.measure(glove, pairs)
    assert measures.parallel == pytest.approx(np.mean(cosines), abs=1e-5)
    assert measures.shuffled == pytest.approx(0.21, abs=0.04)
    left_out = oracle.get_vector("france", norm=True) + np.mean(offsets[1:], axis=0)
    assert measures.answers[0] == next(
        w for w, _ in oracle.similar_by_vector(left_out) if w != "france"
    )
    assert relations.predict(glove, pairs, "Kenya").answers[0][0] == "nairobi"
    drawn = relations.arrows(glove, pairs, "offset")
    assert np.allclose(
        (drawn.heads - drawn.tails).mean(axis=0),
        [np.linalg.norm(np.mean(offsets, axis=0)), 0],
        atol=1e-5,
    )


def test_the_presets_are_in_glove(glove):
    assert len(data.CAPITALS["The world"]) >= 40
    for groups in data.RELATIONS.values():
        assert not [
            lacking
            for pairs in groups.values()
            if (lacking := relations.known_pairs(glove, pairs)[1])
        ]


def on_screen(space, pairs, view):
    """The arrows' mean cosine, once the figure is stretched over a projector's frame."""
    drawn = relations.arrows(space, pairs, view)
    span = np.ptp(np.vstack([drawn.tails, drawn.heads]), axis=0)
    return relations.parallelism((drawn.heads - drawn.tails) / span * [630, 370])


@pytest.mark.parametrize("model", ["starter", "glove"])
def test_the_default_picture_could_have_come_out_badly(request, model):
    space = request.getfixturevalue(model)
    pairs = examples.pairs(space)
    default = next(iter(relations.VIEWS))
    nonsense = [relations.random_pairs(space, len(pairs), seed) for seed in range(1, 31)]
    assert pairs == data.CAPITALS["Ten countries"]
    assert on_screen(space, pairs, default) > 0.9
    assert on_screen(space, nonsense[0], default) < 0.3
    assert np.mean([on_screen(space, each, default) for each in nonsense]) < 0.15
    assert np.mean([on_screen(space, each, "offset") for each in nonsense]) > 0.7


def test_the_default_plane_is_pca_whoever_is_paired_with_whom(glove):
    pairs = data.CAPITALS["Ten countries"]
    points = PCA(2).fit_transform(np.vstack(relations.ends(glove, pairs)))
    drawn = relations.arrows(glove, pairs)
    assert np.allclose(pdist(np.vstack([drawn.tails, drawn.heads])), pdist(points), atol=1e-5)
    across, up = (drawn.heads - drawn.tails).mean(axis=0)
    assert across > 0
    assert up == pytest.approx(0, abs=1e-5)
    shuffled = relations.arrows(glove, relations.shuffled_partners(pairs, 1))
    assert np.allclose(np.abs(shuffled.tails), np.abs(drawn.tails), atol=1e-5)


@given(st.integers(2, 30), st.integers(0, 9999))
def test_a_shuffle_leaves_nobody_their_own_partner(count, seed):
    pairs = [(f"a{n}", f"b{n}") for n in range(count)]
    shuffled = relations.shuffled_partners(pairs, seed)
    assert not set(shuffled) & set(pairs)
    assert sorted(b for _, b in shuffled) == sorted(b for _, b in pairs)


def test_the_truth_is_ranked_as_gensim_would(glove, oracle):
    pairs = data.CAPITALS["Ten countries"]
    arrow = np.mean([oracle.get_vector(b, True) - oracle.get_vector(a, True) for a, b in pairs], 0)
    near = oracle.similar_by_vector(oracle.get_vector("brazil", True) + arrow, 500)
    order = [word for word, _ in near if word != "brazil"]
    found = relations.predict(glove, pairs, "Brazil", truths=truths.partners(pairs, "Brazil"))
    assert (found.truth, found.rank) == ("brasilia", order.index("brasilia") + 1)


def test_the_capitals_agree_with_googles_analogies():
    text = data.gensim_file("questions-words.txt").read_text()
    lines = text.partition(": capital-world\n")[2].partition(":")[0].splitlines()
    pairs = data.CAPITALS["Ten countries"]
    differing = {
        country
        for city, country, *_ in map(str.split, lines)
        if city not in truths.partners(pairs, country)
    }
    assert differing == {"Greenland"}
    assert len(data.COUNTRIES) > 193
    assert truths.partners(data.RELATIONS["Plural"]["All"], "peru") == []
    assert truths.partners(data.RELATIONS["Plural"]["All"], "Child") == ["children"]


def test_the_usual_capital_is_ranked_and_added_words_change_no_figure(glove):
    pairs = data.CAPITALS["Ten countries"]
    right = truths.partners(pairs, "South Africa")
    assert relations.predict(glove, pairs, "South Africa", truths=right).truth == "pretoria"
    alone, joined = (relations.arrows(glove, pairs, also=also) for also in ([], [("peru", "lima")]))
    assert (joined.variance, joined.parallel) == pytest.approx((alone.variance, alone.parallel))


def test_two_random_arrows_are_within_nine_degrees_one_time_in_twenty():
    assert relations.parallelism_by_chance(2) == pytest.approx(np.cos(np.radians(9)), abs=0.02)


def test_the_first_component_turns_the_plane_and_guides_the_guess(glove):
    pairs = [("he", "she"), ("paris", "banana"), ("rome", "apple"), ("king", "queen")]
    tails, heads = relations.ends(glove, pairs)
    component = np.linalg.svd(heads - tails)[2][0]
    drawn = relations.arrows(glove, pairs, "offset", method="component")
    assert np.abs(drawn.heads[:, 0]) == pytest.approx(np.abs(heads @ component), abs=1e-5)
    point = glove.unit(["uncle"])[0] + component * (component @ (heads - tails).mean(axis=0))
    guessed = relations.predict(glove, pairs, "uncle", method="component").answers
    assert dict(guessed) == pytest.approx(
        dict(glove.nearest(point, 5, exclude=["uncle"])), abs=1e-5
    )
