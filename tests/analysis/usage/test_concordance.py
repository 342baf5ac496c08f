import re
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import embeddings
from embeddings import InputError, Space
from embeddings.analysis.usage import frequency, kept, quoting
from embeddings.analysis.usage.concordance import concordance, to_csv
from embeddings.analysis.usage.finding import find
from embeddings.data import gensim_file
from embeddings.files.archives import Upload
from embeddings.library.model_format import open_space
from tests.analysis.usage.texts import model_of
from tests.support import ROOT


def passages(table):
    return [f"{left}[{word}]{right}" for left, word, right, *_ in table.itertuples(index=False)]


def test_counts_equal_a_plain_count_of_the_tokens_for_rare_words_too(news, lee):
    space, counts = lee, Counter(word for each in news.sentences for word in each)
    words = list(counts)[::150]
    assert any(word not in space for word in words)
    for word in words:
        found = concordance(space, word)
        assert list(found.word.str.lower()) == [word] * counts[word]
    listed = frequency.word_list(kept.kept_text(space))
    assert dict(zip(listed.word, listed.uses, strict=True)) == counts


def test_each_line_is_a_passage_of_the_file(lee):
    written = " ".join(gensim_file("lee_background.cor").read_text().split())
    found = concordance(lee, "New South Wales")
    assert len(found) == len(re.findall(r"(?i)\bnew south wales(?![\w'-])", written)) > 20
    assert all(line.strip("…") in written for line in found.left + found.word + found.right)


@settings(max_examples=25)
@given(
    st.lists(st.lists(st.sampled_from("ab"), min_size=1, max_size=6), max_size=6),
    st.lists(st.sampled_from("ab"), min_size=1, max_size=3),
)
def test_a_phrase_is_found_wherever_it_is_and_never_across_sentences(sentences, phrase):
    sentences = [list("abcd"), *sentences]
    space = model_of([{"text": " ".join(each)} for each in sentences])
    there = sum(each[at : at + len(phrase)] == phrase for each in sentences for at in range(6))
    assert list(concordance(space, " ".join(phrase)).word) == [" ".join(phrase)] * there


@pytest.mark.parametrize(
    ("text", "options", "sought", "expected"),
    [
        (
            "Well-being is well, (WELL)!",
            {},
            "well",
            ["Well-being is [well], (WELL)!", "Well-being is well, ([WELL])!"],
        ),
        ("So it’s he--he said.", {}, "he said", ["So it’s he--[he said]."]),
        ("So it’s he who said it.", {}, "it's", ["So [it’s] he who said it."]),
        (
            "The mice were running home.",
            {"lemmas": True, "language": "en"},
            "mouse",
            ["The [mice] were running home."],
        ),
        (
            "The mice were running, home.",
            {"lemmas": True, "language": "en"},
            "runs",
            ["The mice were [running], home."],
        ),
        (
            "Voici l’amie des chats.",
            {"lemmas": True, "language": "fr"},
            "amie",
            ["Voici l’[amie] des chats."],
        ),
        ("In 1945--then the U.S. won.", {}, "then the u.s", ["In 1945--[then the U.S]. won."]),
        ("Our Queene is come.", {"merge": {"queene": "queen"}}, "queen", ["Our [Queene] is come."]),
        (
            "(Applause) We go on now.",
            {"ignore": ["applause"]},
            "we",
            ["(Applause) [We] go on now."],
        ),
        ("In New York we met.", {"join": ["new york"]}, "new york we", ["In [New York we] met."]),
        ("我们喜欢北京的天气。", {}, "北京", ["我们喜欢[北京]的天气。"]),
        ("IŞIK ve İzmir çok güzel.", {"language": "tr"}, "izmir", ["IŞIK ve [İzmir] çok güzel."]),
        (
            "Secure the 100% security.",
            {},
            "SECUR*",
            ["[Secure] the 100% security.", "Secure the 100% [security]."],
        ),
    ],
)
def test_the_word_is_marked_as_it_was_written(text, options, sought, expected):
    assert passages(concordance(model_of(text, **options), sought)) == expected


@pytest.fixture(scope="module")
def letters():
    return model_of(
        [
            {"who": "=Ann", "word": 1, "text": "Tea with zest. Then tea and tea.\nNo cake."},
            {"who": "Bo", "word": 2, "text": "Écru tea is cake. Cake! Bad tea"},
        ]
    )


def test_each_use_has_its_own_paragraph_and_document(letters):
    found = concordance(letters, "cake")
    assert passages(found)[:2] == ["No [cake].", "Écru tea is [cake]. Cake! Bad tea"]
    assert list(found.who) == ["=Ann", "Bo", "Bo"]
    assert list(found["word (document)"]) == [1, 2, 2]
    assert list(concordance(letters, "coffee").columns) == list(found.columns)
    uses = find(kept.kept_text(letters), "cake")
    assert "'=Ann" in to_csv(letters, uses.starts, uses.ends).decode()


def test_two_words_are_together_only_in_one_sentence(letters):
    assert list(concordance(letters, "tea", together="cake").left) == ["Écru "]
    assert len(concordance(letters, "tea", together="tea")) == 2


def test_lines_sort_by_the_words_on_either_side(letters):
    before = concordance(letters, "tea", order="left").left.str.split().str[-1]
    assert list(before[:4]) == ["and", "Bad", "Écru", "Then"]
    after = concordance(letters, "tea", order="right").right.str.split().str[0]
    assert list(after[:3]) == ["and", "is", "with"]


@pytest.mark.parametrize(
    ("sought", "reason"),
    [(" ", "Give a word"), ("tea 1945", "left out"), ("a " * 11, "10 words"), ("*a" * 101, "200")],
)
def test_what_cannot_be_looked_for_is_refused(letters, sought, reason):
    with pytest.raises(InputError, match=reason):
        concordance(letters, sought)


def test_a_model_with_no_text_says_so(starter):
    with pytest.raises(InputError, match="trained here"):
        concordance(starter, "king")


def test_storage_format_1_is_one_undivided_text():
    old = open_space(ROOT / "tests" / "library" / "format-1")
    found = concordance(old, old.words[0])
    assert len(found) == old.history.counts[0]
    assert set(found.file) == {"kings.txt"}


def test_the_rare_words_of_storage_format_1_are_found_or_said_to_be_missing(lee):
    new = lee
    tokens, offsets = new.history.trained_on()
    bare = replace(new.history, tokens=tokens, offsets=offsets, rare=None, documents=None)
    old = Space(new.words, new.vectors, new.card, bare)
    assert "goulburn" not in new
    assert passages(concordance(old, "Goulburn")) == passages(concordance(new, "Goulburn")) != []

    reading = replace(bare.training.reading, lower_case=False)  # which gives other tokens
    unlike = replace(bare, training=replace(bare.training, reading=reading))
    with pytest.warns(UserWarning, match="too rare"):
        assert concordance(Space(new.words, new.vectors, new.card, unlike), "goulburn").empty


def test_a_line_of_verse_opens_among_its_own_poems_lines():
    poems = [Upload("a.txt", b"one two\nthree four\nfive six"), Upload("b.txt", b"seven eight")]
    corpus = [*poems, Upload("c.txt", b"nine ten eleven\n" * 20)]
    text = kept.kept_text(
        embeddings.train(corpus, "svd", lines="separate", min_count=1, dimensions=2)
    )
    around = [quoting.beyond_paragraph(text, place) for place in (2, 4, 6)]
    assert around == [(["one two"], ["five six"]), (["one two", "three four"], []), ([], [])]
