"""The visitor's own rules, and lists of tokens."""

import json
from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import embeddings
from embeddings import InputError, read_corpus, train
from embeddings.data import gensim_file
from embeddings.text.options import Reading, as_typed
from embeddings.text.reading import read_text, tokenise_each
from tests.files.saved import sentences

SPEECH = "The Queene was in New York City. (Applause.) A good man saw new ships. York laughed."


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (
            {"ignore": ["Applause", "good man"], "merge": {"queene": "Queen"}},
            "the queen was in new york city|a saw new ships|york laughed",
        ),
        (
            {"join": "new york, New York City, ships york"},
            "the queene was in new_york_city|applause|a good man saw new ships|york laughed",
        ),
        (
            {"lemmas": True, "ignore": "laugh, applause", "merge": "saw -> see"},
            "the queene be in new york city|a good man see new ship|york",
        ),
        (
            {"stop_words": False},
            "queene new york city|applause|good man saw new ships|york laughed",
        ),
        (
            {"stop_words": False, "stop_list": "new, york, applause"},
            "the queene was in city|a good man saw ships|laughed",
        ),
    ],
)
def test_each_rule(options, expected):
    corpus = read_text(SPEECH, **options)
    assert "|".join(sentences(corpus)) == expected
    assert len(corpus.originals) == len(corpus.sentences) == corpus.document_offsets[-1]


def test_a_rule_that_matches_nothing_is_named():
    assert "Not in the text: “aplause”" in read_text(SPEECH, ignore=["aplause"]).notes[0]


def test_splitting_at_spaces_only():
    assert sentences(read_text("A/b x-ray, #1 , ok", split="spaces")) == ["a/b x-ray, ok"]


def test_typed_words_are_read_as_the_text_was():
    reading = read_text(SPEECH, lemmas=True, ignore=["applause"], join=["new york"]).reading
    assert tokenise_each(["Ships", "applause", "New York", ""], reading) == [
        ["ship"],
        [],
        ["new_york"],
        [],
    ]
    assert tokenise_each(["!"], reading) == [[]]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"merge": "queene"}, "in the form"),
        ({"language": "Turkish"}, "language's code"),
        ({"language": "zu", "lemmas": True}, "no lemmas for Zulu"),
        ({"phrases": ["new york"]}, "join"),
        ({"ignore": SPEECH.split()}, "Nothing is left"),
    ],
)
def test_a_bad_rule_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        read_text(SPEECH, **options)


def test_a_reading_survives_a_card_and_an_address():
    reading = Reading(
        ignore=["a b"],
        merge={"c": "d"},
        stop_list=[],
        only={"by": ["Lee, Ann", "x=y"], "year": 1945},
    )
    assert Reading(**json.loads(json.dumps(asdict(reading)))) == reading
    assert Reading(**as_typed(reading)) == reading
    assert hash(reading) != hash(Reading())


TOKENS = st.sampled_from(
    ["The", "the", "new york", "U.S.", "3", ",", "don’t", "_x_", "图书馆", "😀"]
)


@settings(max_examples=30)
@given(st.lists(st.lists(TOKENS, min_size=1), min_size=1))
def test_lists_of_tokens_are_kept_as_they_are(lists):
    assert list(read_corpus(iter(lists)).sentences) == lists


def test_lists_of_tokens_train_and_take_options():
    lists = [["The", "ferry", "left"], ["the", "gulls", "left"]] * 30
    news = [
        line.split() for line in gensim_file("lee_background.cor").read_text("utf-8").split("\n")
    ]
    assert {"The", "the", "said."} <= set(train(news[:40], "svd", dimensions=5).words)
    assert read_corpus(lists, lower_case=True, ignore=["left"]).words == ["the", "ferry", "gulls"]
    for wrong in ([["a", 1]], [["a"], "b.txt"], [[None]], [3]):
        with pytest.raises(InputError, match="list of strings"):
            read_corpus(wrong)


GENESIS = "Und Gott gab ihm Söhne. Alle Tage sprach Gott mit dem Sohn. Ich sage es an dem Tag."


def test_german_nouns_are_known_by_their_capitals():
    corpus = read_text(GENESIS, language="de", lemmas=True, stop_words=False)
    counts = dict(zip(corpus.words, corpus.counts, strict=True))
    assert [counts[word] for word in ("gott", "sohn", "tag")] == [2, 2, 2]
    assert "und" not in counts
    assert tokenise_each(["Söhne", "Tage"], corpus.reading) == [["sohn"], ["tag"]]


def test_a_model_says_that_a_rule_may_be_why_it_lacks_a_word():
    text = "Dieu parla et l'Éternel répondit à son peuple dans le grand désert de la nuit. " * 60
    rules = {"language": "fr", "ignore": ["Dieu"], "join": ["l'Éternel"]}
    space = embeddings.train(read_text(text, **rules), "svd")
    assert space.find("l'Éternel") == "l'_éternel"
    with pytest.raises(InputError, match="rules that drop or change"):
        space.similar("Dieu")
