import numpy as np
import pytest

import embeddings
from embeddings import Space, data
from embeddings.analysis.evaluation import intervals, scoring, suites
from embeddings.files.archives import Upload
from tests.conftest import random_space
from tests.support.glove import keyed_vectors


@pytest.fixture(scope="module")
def results(glove):
    return scoring.run([glove])[0]


def test_glove_gets_its_known_scores(results):
    analogies, wordsim, simlex, _ = results
    assert (analogies.outcomes.sum(), len(analogies.outcomes)) == (9033, 19544)
    assert analogies.score("capital-common-countries").score == pytest.approx(401 / 506)
    assert [analogies.score(family=each).total for each in ("semantic", "syntactic")] == [
        8869,
        10675,
    ]
    assert [wordsim.score().score, simlex.score().score] == pytest.approx(
        [0.5033, 0.2646], abs=6e-5
    )
    assert all(each.score().low < each.score().score < each.score().high for each in results)


def test_a_cased_model_is_scored_as_gensim_scores_it(glove):
    words = [word.title() if at % 3 else word for at, word in enumerate(glove.words[:6000])]
    words += [word.upper() for word in glove.words[:6000] if word.isalpha() and len(word) > 1]
    near = glove.vectors[[glove.index[word.lower()] for word in words]]
    vectors = (near + np.random.default_rng(0).normal(0, 0.1, near.shape)).astype(np.float32)
    words = [word if word[0].isalpha() else f"{word}_" for word in words]
    theirs = keyed_vectors(words, vectors)
    table = embeddings.evaluate(Space(words, vectors)).set_index("test")
    score, sections = theirs.evaluate_word_analogies(data.gensim_file("questions-words.txt"))
    assert table.covered["analogies"] == len(sections[-1]["correct"]) + len(
        sections[-1]["incorrect"]
    )
    # gensim looks at five words only.
    assert table.score["analogies"] == pytest.approx(score, abs=0.004)


def test_the_table_and_no_coverage():
    table = embeddings.evaluate(random_space(["etxe", "mendi"]))
    assert list(table.columns) == ["test", "score", "covered", "total"]
    assert list(table.test[:3]) == ["analogies", "wordsim353", "simlex999"]
    assert table.score.isna().all()
    assert list(table.total[:3]) == [19544, 353, 999]


def test_models_are_compared_on_what_all_cover(glove, starter):
    ours, theirs = scoring.run([glove, starter], suites.standard_suites()[1:2])
    assert ours[0].items == theirs[0].items
    assert len(ours[0].items) < 353


def test_misses_are_what_gensim_would_say(glove, oracle, results):
    missed = results[0].missed("capital-common-countries")
    assert len(missed) == 506 - 401
    for item, said in list(zip(missed, scoring.answers(glove, missed), strict=True))[::21]:
        a, b, c, expected = map(str.lower, item.words)
        assert said == oracle.most_similar([b, c], [a])[0][0] != expected


def test_the_interval_is_wilsons():
    from scipy.stats import binomtest

    ours = intervals.with_proportion(intervals.Score("", 40, 40), 0.75, 40)
    assert (ours.low, ours.high) == pytest.approx(
        binomtest(30, 40).proportion_ci(method="wilson"), abs=1e-4
    )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (b"cat dog 7\ncar sun 1\ntea coffee 8", "too few pairs"),
        (b"cat dog 7\ncar sun 1\ntea coffee 8\nzzqq cat 2", "too few of its words"),
        (b"cat dog 7\ncar sun 7\ntea coffee 7\nking cat 7", "the same value"),
    ],
)
def test_a_missing_score_gives_its_true_reason(starter, text, reason):
    [[result]] = scoring.run([starter], [suites.own_suite(Upload("mine", text))])
    assert reason in str(result.score())


def test_inherited_scores_are_called_so(news, starter):
    space = embeddings.train(news.sentences[:300], start_from="starter", epochs=1)
    with pytest.warns(UserWarning, match="started from “Starter.*mostly"):
        embeddings.evaluate(space)
    assert scoring.inheritance_note(starter) is None


def test_purity_by_chance_is_what_random_vectors_score():
    (suite,) = (each for each in suites.standard_suites() if each.kind == "categories")
    words = [item.words[0] for item in suite.items]
    noise = np.random.default_rng(0).normal(size=(8, len(words), 20))
    results = scoring.run([Space(words, each) for each in noise], [suite])
    scored = np.mean([result.score().score for (result,) in results])
    assert scoring.purity_by_chance(suite.items) == pytest.approx(scored, abs=0.03)

    ((few,),) = scoring.run([random_space(words[::10])], [suite])
    assert (few.score().score, few.score().covered) == (None, len(words[::10]))
