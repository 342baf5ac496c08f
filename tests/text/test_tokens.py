import pytest
from hypothesis import given
from hypothesis import strategies as st
from icu4py.breakers import WordBreaker

from embeddings import read_corpus
from embeddings.data import gensim_file
from embeddings.text.options import Reading
from embeddings.text.reading import read_text, tokenise_each
from tests.files.saved import read, sentences


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("北京是中国的首都。东京是日本的首都。", "北京 是 中国 的 首都"),
        ("東京は日本の首都です。", "東京 は 日本 の 首都 です"),
        ("서울은 한국의 수도이다. 그렇다.", "서울은 한국의 수도이다"),
        ("दिल्ली भारत की राजधानी है। यह बड़ा शहर है।", "दिल्ली भारत की राजधानी है"),
        ("ฉันรักภาษาไทย", "ฉัน รัก ภาษา ไทย"),
        ("Iruñea Nafarroako hiriburua da. Hiri zaharra da.", "iruñea nafarroako hiriburua da"),
        (
            "we ♥ #nlp 😀😀 https://example.org/a\nno full stops in posts\neach line is one post",
            "we ♥ #nlp 😀 😀",
        ),
        (
            "Mr. Smith's e-mail--me@a.org--cost 3.50 for ﬁsh &amp; chips.",
            "mr smith's e-mail cost for fish chips",
        ),
    ],
)
def test_first_sentences(text, expected):
    assert sentences(read("a.txt", text))[0] == expected


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "don't #go to 😀 ok"),
        ({"lower_case": False, "one_apostrophe": False}, "Don’t #go to 😀 ok"),
        ({"emoji": False, "hashtags": False, "numbers": True}, "don't go to 42 ok"),
        ({"addresses": True}, "don't #go to https://a.org/b 😀 ok"),
        ({"punctuation": "keep"}, "don't #go to , ( 😀 ) ok ! !"),
        ({"punctuation": "stop"}, "don't #go to . 😀 ok ."),
    ],
)
def test_each_control(options, expected):
    assert (
        " ".join(sentences(read_text("Don’t #go to https://a.org/b, 42 (😀) ok!!", **options)))
        == expected
    )


def test_stop_words_and_phrases():
    corpus = read_corpus([gensim_file("lee_background.cor")], stop_words=False, phrases=True)
    assert {"new_york", "bin_laden", "police"} <= set(corpus.words)
    assert not {"the", "of", "of_the"} & set(corpus.words)


@given(st.lists(st.text("abcé'.,!? 北京中国दल", max_size=30), min_size=1))
def test_the_shortcut_gives_what_icu_alone_would(texts):
    icu = [
        [piece for piece in WordBreaker(text, "en") if any(map(str.isalpha, piece))]
        for text in texts
    ]
    assert tokenise_each(texts, Reading(normalise=False)) == icu
