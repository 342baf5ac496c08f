import numpy as np
import pytest
from scipy.spatial.distance import pdist

import embeddings
from embeddings import InputError, data
from embeddings.analysis.maps import manifolds, projection, selection
from embeddings.analysis.maps.faithfulness import faithfulness
from embeddings.analysis.maps.linear import Column, Pairs, Projection
from embeddings.analysis.maps.projection import Options
from embeddings.analysis.maps.settings import Number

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
    fresh = manifolds.umap(starter, chosen.rows, 2, **Options("umap").settings)
    assert faithfulness(starter, chosen, shipped).kept == pytest.approx(
        faithfulness(starter, chosen, fresh).kept, abs=0.02
    )
    assert projection.ready_made(starter, chosen.rows, Options("umap", given={"seed": 1})) is None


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


def test_a_new_projection_is_a_row_and_a_function(glove, monkeypatch):
    def raw(space, rows, dimensions, first):
        return Projection(space.vectors[rows, first : first + dimensions])

    first = Number("first", "first", "First dimension", 0, (0, 10))
    monkeypatch.setitem(projection.METHODS, "raw", projection.Method("Raw", raw, (first,)))
    table = embeddings.project(glove, ["tea"], "raw", first=3)
    assert np.allclose(table[["x", "y"]], glove.vector("tea")[3:5])
    with pytest.raises(InputError, match="First dimension must be"):
        embeddings.project(glove, ["tea"], "raw", first=11)


def test_only_a_huge_pca_is_sent_to_a_worker(glove, starter):
    assert not projection.is_large(glove, len(glove))
    assert not projection.is_large(starter, len(starter))
    assert projection.is_large(starter, 400_000)


def test_an_axis_of_one_pair_is_its_expression(glove):
    pairs = [Pairs([("man", "woman")]), Column("size", {"tea": 2.5})]
    by_pairs = embeddings.project(glove, ["tea"], "axes", axes=pairs)
    by_text = embeddings.project(glove, ["tea"], "axes", axes=["woman - man", "rich"])
    assert (by_pairs.x[0], by_pairs.y[0]) == pytest.approx((by_text.x[0], 2.5), abs=1e-6)
