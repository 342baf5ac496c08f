import numpy as np
import pytest
from scipy import stats

import embeddings
from embeddings.analysis.usage import contexts, meaning
from embeddings.analysis.usage.differences import differences
from embeddings.analysis.usage.kept import kept_text
from embeddings.analysis.usage.parts import divide
from embeddings.data import gensim_file
from tests.analysis.usage.texts import model_of, table_of


@pytest.fixture(scope="module")
def stories():
    """Real news, a story to a document, dealt at random in five ways."""
    random = np.random.default_rng(0)
    lines = gensim_file("lee_background.cor").read_text().splitlines()
    return [
        {"text": line, **{f"deal {n}": "xy"[random.integers(2)] for n in range(5)}}
        for line in lines
    ]


@pytest.fixture(scope="module")
def dealt(stories):
    return embeddings.train([table_of(stories)], "svd")


def test_the_words_that_were_made_to_change_come_first(papers):
    by_year = differences(papers, by="year")
    assert list(by_year.columns) == ["word", "distance", "p", "q"]
    assert set(by_year.word[:3]) == {"mouse", "cloud", "virus"}
    assert by_year.distance.is_monotonic_decreasing
    assert (by_year.q[:3] <= 0.05).all()
    by_paper = differences(papers, by="paper")
    assert by_paper.word[0] == "bank"
    assert by_paper.set_index("word").q["mouse"] > 0.05


def test_with_nothing_planted_few_words_pass_though_stories_repeat_themselves(dealt):
    tables = [differences(dealt, by=f"deal {n}") for n in range(5)]
    assert 0.02 < np.mean([(each.p <= 0.05).mean() for each in tables]) <= 0.07
    assert sum((each.q <= 0.05).sum() for each in tables) <= 1


def test_a_word_that_takes_the_place_of_another_in_one_part_is_found(stories):
    changed = [
        {**row, "text": row["text"].replace(" Palestinian ", " Australia ")}
        if row["deal 0"] == "x"
        else row
        for row in stories
    ]
    found = differences(embeddings.train([table_of(changed)], "svd"), by="deal 0")
    assert found.word[0] == "australia"


def test_p_is_that_of_scipys_permutation_test(dealt):
    text, table = kept_text(dealt), differences(dealt, by="deal 0").set_index("word")
    parts, rows = divide(text, "deal 0"), dealt.rows(["police", "government", "people", "today"])
    for word in contexts.use_vectors(dealt, rows, contexts.places_of(text, rows)):
        uses = contexts.pooled(word.vectors, text.document_at(word.places))
        of_document = parts.part_at(word.places[uses.firsts])

        def spread(a, b, uses=uses):
            one, other = (np.average(uses.means[each], 0, uses.weights[each]) for each in (a, b))
            return np.sum((one - other) ** 2) / sum(1 / uses.weights[each].sum() for each in (a, b))

        groups = [np.flatnonzero(of_document == part) for part in (0, 1)]
        test = stats.permutation_test(groups, spread, alternative="greater", n_resamples=999, rng=0)
        assert table.p[dealt.words[word.row]] == pytest.approx(test.pvalue, abs=0.1)


def test_a_text_with_nothing_to_compare_says_so():
    small = model_of([{"who": who, "text": "a b c"} for who in "xy" * 5])
    with pytest.raises(embeddings.InputError, match="No word is used 10 times"):
        differences(small, by="who")
    with pytest.raises(embeddings.InputError, match="in one piece"):
        differences(model_of("a b c"), by="file")


def test_a_words_neighbours_likeness_and_sentences_follow_its_meaning(papers):
    text = kept_text(papers)
    found = meaning.meaning(papers, divide(text, "year"), "mouse", contexts.way_back(papers))
    first, *_, last = found.senses
    assert first.neighbours[0][0] in ("hen", "rat", "lamb", "goat")
    assert last.neighbours[0][0] in ("screen", "disk", "server", "file")
    assert (text.documents.year[text.document_at(last.typical)] >= 2000).all()
    alike = meaning.likeness(found.senses, papers.unit(["rat", "disk"]))
    assert (alike.low <= alike.cosine).all()
    assert alike.low[0, 0] > alike.high[-1, 0]
    assert alike.high[0, 1] < alike.low[-1, 1]


def test_a_part_with_too_few_uses_has_no_neighbours(papers):
    parts = divide(kept_text(papers), "year", cuts=[1961])
    found = meaning.meaning(papers, parts, "mouse", contexts.way_back(papers))
    assert 0 < found.uses[0] < 10
    assert [sense.part for sense in found.senses] == [1]


def test_stop_words_can_be_left_untested(dealt):
    every, rest = (differences(dealt, by="deal 0", stop_words=keep) for keep in (True, False))
    assert {"of", "the"} <= set(every.word) - set(rest.word)
    assert "government" in set(rest.word)
    assert list(rest.q) == pytest.approx(stats.false_discovery_control(rest.p))
