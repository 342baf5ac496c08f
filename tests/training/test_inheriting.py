from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

import embeddings
from embeddings import InputError
from embeddings.analysis import stability
from embeddings.analysis.evaluation import scoring, suites
from embeddings.cli.training import train
from embeddings.data import gensim_file
from embeddings.jobs import new_models
from embeddings.library import store
from embeddings.space.space import Space
from tests.conftest import random_space


@pytest.fixture(scope="module")
def heir(news):
    return embeddings.train(news, start_from="starter", dimensions=50)


def test_it_keeps_general_meanings_and_learns_the_texts_own_names(heir, trained, starter):
    results = scoring.run([heir, trained["skipgram"]], suites.standard_suites()[1:2])
    inheriting, alone = (each[0].score().score for each in results)
    assert inheriting > alone + 0.2
    assert "arafat" not in starter
    assert {"yasser", "palestinian", "sharon"} & set(heir.similar("arafat", n=5).word)


def test_it_says_what_is_inherited_and_how_far_each_word_moved(heir, starter):
    inherited = heir.history.inherited
    is_new = [starter.find(word) is None for word in heir.words]
    assert inherited.title == starter.card.title
    assert np.isnan(inherited.moved).tolist() == is_new
    assert 0 < np.nanmedian(inherited.moved) < 0.2
    assert f"{is_new.count(False):,} of its {len(heir):,} words began" in heir.card.notes[-1]


def test_with_tiny_steps_the_words_stay_where_the_first_model_had_them(news, starter):
    still = embeddings.train(news, "cbow", start_from=starter, learning_rate=0.0001, epochs=1)
    assert still.dimensions == starter.dimensions
    assert np.nanmax(still.history.inherited.moved) < 1e-4
    assert still.unit(["police"])[0] @ starter.unit(["police"])[0] > 0.9


def test_retraining_starts_from_the_same_model_or_says_that_it_has_gone(news, starter):
    first = store.save_space(random_space(starter.words[:3000]), store.new_card("first"))
    model = embeddings.train(news, "cbow", start_from=first.name, epochs=1)
    again = stability.retrain(model, stability.corpus_of(model), seed=0)
    assert np.array_equal(again.vectors, model.vectors)
    store.remove(first.name)
    with pytest.raises(InputError, match="not in the library"):
        stability.reruns(model)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"start_from": "nowhere"}, "no model called"),
        ({"start_from": "pyproject.toml"}, "no model called"),
        ({"start_from": "starter", "method": "svd"}, "cannot start from a model"),
        ({"start_from": "starter", "dimensions": 301}, "has 300 dimensions"),
        ({"start_from": random_space(["bat", "bi", "the"])}, "knows only 2 of"),
    ],
)
def test_refusals(news, options, cause):
    with pytest.raises(InputError, match=cause):
        new_models.trained(news, store.new_card("heir"), **options)


def test_the_command_trains_what_python_does(news):
    arguments = ["--name", "heir", "--start-from", "starter", "--method", "cbow", "--epochs", "2"]
    done = CliRunner().invoke(train, [str(gensim_file("lee_background.cor")), *arguments])
    assert done.exit_code == 0, done.output
    expected = embeddings.train(news, "cbow", start_from="starter", epochs=2)
    stored = embeddings.load("heir")
    assert np.array_equal(stored.vectors, expected.vectors)
    assert stored.history.inherited.title == "Starter (from BERT)"
    assert stored.card.licence == "Apache-2.0"


def test_a_private_first_models_title_stays_out_of_what_others_are_shown(news, starter):
    card = replace(starter.card, title="diary", owner="ann")
    first = Space(starter.words, starter.vectors, card)
    space = embeddings.train(news, start_from=first, epochs=1)
    assert "diary" in space.card.source
    assert "diary" not in f"{space.history.inherited} {space.card.without_text().notes}"
    assert space.card.notes[0] == "Read as text, ascii, each line stands alone."
