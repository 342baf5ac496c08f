from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import pdist

import embeddings
from embeddings import InputError, data
from embeddings.analysis import analogies, clusters, neighbours, projection, relations, selection
from embeddings.analysis.faithfulness import faithfulness
from embeddings.analysis.projection import Options, Projection

TOPICS = [word for topic in ("Drinks", "Animals", "Countries") for word in data.TOPICS[topic]]


def test_pca_is_scikit_learns(glove):
    from sklearn.decomposition import PCA

    pca = PCA(3).fit(glove.unit(TOPICS))
    table = embeddings.project(glove, [*TOPICS, "Tea"], "pca", components=(3, 1))
    assert list(table.columns) == ["word", "x", "y"]
    assert list(table.word) == TOPICS
    assert np.allclose(table[["x", "y"]], pca.transform(glove.unit(TOPICS))[:, [2, 0]], atol=1e-5)
    assert (
        f"{pca.explained_variance_ratio_[0]:.1%}"
        in projection.lay_out(glove, glove.rows(TOPICS), Options()).axes[0]
    )


@pytest.mark.parametrize("method", ["umap", "tsne"])
@pytest.mark.parametrize("dimensions", [2, 3])
def test_a_layout_keeps_topics_apart_and_a_seed_repeats(glove, method, dimensions):
    from sklearn.metrics import silhouette_score

    first, again, other = (
        embeddings.project(glove, TOPICS, method, dimensions=dimensions, seed=seed).iloc[:, 1:]
        for seed in (1, 1, 2)
    )
    assert silhouette_score(first, np.repeat([0, 1, 2], 12)) > 0.4
    assert first.shape == (36, dimensions)
    assert first.equals(again)
    assert not first.equals(other)


@pytest.mark.parametrize("method", ["pca", "umap", "tsne"])
@pytest.mark.parametrize("count", [1, 2, 3, 4, 5])
def test_very_few_words(glove, method, count):
    points = embeddings.project(glove, TOPICS[:count], method)[["x", "y"]].to_numpy()
    assert np.isfinite(points).all()
    if count <= 3:
        assert np.allclose(pdist(points), pdist(glove.unit(TOPICS[:count])), atol=1e-5)


def test_the_shipped_map_is_what_umap_would_draw(starter):
    chosen = selection.most_frequent(starter, projection.STARTER_MAP_WORDS)
    shipped = projection.ready_made(starter, chosen.rows, Options("umap"))
    fresh = projection.METHODS["umap"].run(starter, chosen.rows, Options("umap"))
    assert faithfulness(starter, chosen, shipped).kept == pytest.approx(
        faithfulness(starter, chosen, fresh).kept, abs=0.02
    )
    assert projection.ready_made(starter, chosen.rows, Options("umap", seed=1)) is None


def test_own_axes_are_cosines(glove, oracle):
    table = embeddings.project(glove, ["queen"], "axes", axes=["woman - man", "rich"])
    assert table.y[0] == pytest.approx(oracle.similarity("queen", "rich"), abs=1e-5)
    offset = oracle.get_vector("woman", norm=True) - oracle.get_vector("man", norm=True)
    assert table.x[0] == pytest.approx(
        oracle.cosine_similarities(offset, oracle[["queen"]])[0], abs=1e-5
    )


@pytest.mark.parametrize(
    ("words", "options", "cause"),
    [
        ([], {}, "no words"),
        (["kign"], {}, "kign"),
        ("king", {}, "as a list"),
        (None, {"method": "umap"}, "50,000"),
        (["a"], {"method": "mds"}, "pca"),
        (["a"], {"components": (1, 99)}, "component"),
    ],
)
def test_refusals(glove, words, options, cause):
    with pytest.raises(InputError, match=cause):
        embeddings.project(glove, words, **options)


def test_faithfulness_runs_from_all_to_chance(glove):
    chosen = selection.most_frequent(glove, 500)
    exact, noise = glove.unit(chosen.words(glove)), np.random.default_rng(0).normal(size=(500, 2))
    assert faithfulness(glove, chosen, Projection(exact)).kept > 0.999
    assert faithfulness(glove, chosen, Projection(noise)).kept == pytest.approx(10 / 499, abs=0.01)


def test_classes_and_the_tree_recover_the_topics(glove):
    found = clusters.word_classes(glove, glove.rows(TOPICS), 3)
    assert [len(set(part)) for part in np.split(found.labels, 3)] == [1, 1, 1]
    assert set(found.names[found.labels[0]].split(", ")) <= set(data.TOPICS["Drinks"])
    order = [TOPICS.index(word) // 12 for word in clusters.tree(glove, TOPICS).words]
    assert np.count_nonzero(np.diff(order)) == 2


def test_two_words_and_the_odd_one_agree_with_gensim(glove, oracle):
    found = neighbours.compare(glove, glove.query("good"), glove.query("bad"))
    assert found.cosine == pytest.approx(oracle.similarity("good", "bad"), abs=1e-5)
    assert found.ranks == (oracle.rank("good", "bad"), oracle.rank("bad", "good"))
    for words in (["breakfast", "cereal", "dinner", "lunch"], TOPICS[:13]):
        assert neighbours.odd_one_out(glove, words)[0][0] == oracle.doesnt_match(words)


@pytest.mark.parametrize(
    ("model", "word", "one", "other"),
    [
        ("glove", "mouse", "rat", "user"),
        ("glove", "apple", "iphone", "juice"),
        ("starter", "mouse", "rat", "click"),
        ("starter", "bank", "money", "shore"),
    ],
)
def test_a_word_falls_apart_into_its_senses(request, model, word, one, other):
    space = request.getfixturevalue(model)
    groups = [
        space.unit(group).mean(axis=0) for group in neighbours.senses(space, space.query(word), 2)
    ]
    assert {int(np.argmax(groups @ space.vector(each))) for each in (one, other)} == {0, 1}


def test_what_stands_beside_an_answer(glove, oracle):
    king, doctor = (
        analogies.solve(glove, glove.query(f"{word} - man + woman")) for word in ("king", "doctor")
    )
    assert king.first_of_all == ("king", pytest.approx(0.8854, abs=6e-5))
    assert doctor.first_of_all == ("doctor", pytest.approx(0.9047, abs=6e-5))
    assert king.plain_neighbour == oracle.most_similar("woman")[0][0]
    assert [
        analogies.rank_of(glove, king.query, word, "3CosAdd")
        for word in ("queen", "Throne", "king")
    ] == [1, 2, 1]
    drawing = analogies.draw(glove, king)
    a, b, c = (drawing.places[word] for word in ("man", "king", "woman"))
    assert np.allclose(drawing.computed, b - a + c, atol=1e-5)
    assert np.allclose(pdist([a, b, c]), pdist(glove.unit(["man", "king", "woman"])), atol=1e-5)
    assert drawing.miss < king.miss


def test_3cosmul_is_gensims(glove, oracle):
    ours = analogies.solve(glove, glove.query("king - man + woman"), "3CosMul", n=10).answers
    theirs = oracle.most_similar_cosmul(["king", "woman"], ["man"])
    assert dict(ours) == pytest.approx(dict(theirs), abs=1e-5)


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
    drawn = relations.arrows(glove, pairs)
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


def test_the_worst_placed_name_a_lost_neighbour_and_a_false_one(starter):
    chosen = selection.most_frequent(starter, 300)
    found = faithfulness(starter, chosen, projection.lay_out(starter, chosen.rows, Options("pca")))
    assert len(found.worst) == 12
    for word, lost, false in found.worst:
        nearest = starter.nearest(starter.vector(word), 10, exclude=[word], within=300)
        assert lost in dict(nearest)
        assert false not in dict(nearest)
