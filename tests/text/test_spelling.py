"""One word gets one spelling."""

import pytest

from embeddings.text.reading import read_text
from tests.files.saved import sentences

PRINTED = """\
The ferry left the harbour before dawn, and the har{0}
bour master watched the government boat go past the
rocks. Every spring the clerks of the local govern{0}
ment counted the well-known vessels in the nar{0}
row channel, and wrote their names in a heavy, well-
known ledger. It was a dull, self-important and anti-
French book, which listed all the harbour's pre-
and post-war boats, and each one's rusty, salt-
stained anchor, as the clerks had been told to do.
"""


@pytest.mark.parametrize("hyphen", ["-", "\u00ad", "¬"])
def test_words_broken_at_the_end_of_a_line_are_rejoined_and_compounds_kept(hyphen):
    corpus = read_text(PRINTED.format(hyphen))
    counts = dict(zip(corpus.words, corpus.counts.tolist(), strict=True))
    assert [counts[word] for word in ("harbour", "government", "well-known")] == [2, 2, 2]
    assert {"narrow", "anti-french", "pre", "salt-stained"} <= counts.keys()
    assert not {"har", "bour", "ment", "row", "pre-and"} & counts.keys()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The ſhip was ſafe", "the ship was safe"),
        ("كتاب كتـــاب ﻛﺘﺎﺏ", "كتاب كتاب كتاب"),
        ("Irmak ırmak KAPI İnsan bir insan", "ırmak ırmak kapı insan bir insan"),
        ("I saw İzmir and the Iris", "i saw izmir and the iris"),
        ("L'eau et l’homme, aujourd'hui jusqu'à", "l' eau et l' homme aujourd'hui jusqu' à"),
        ("L'acqua dell'isola è fredda", "l' acqua dell' isola è fredda"),
        ("It was d'Urberville at one o'clock", "it was d'urberville at one o'clock"),
        ("C++, C# and C; F#. R&D, AT&T, Node.js", "c++ c# and c f# r&d at&t node.js"),
        ("salt&pepper a+b issue#4", "salt pepper a b issue"),
        ("我们 在 图书馆 学习 机器学习。", "我们 在 图书馆 学习 机器学习"),
        ("นักศึกษา อ่าน หนังสือพิมพ์ ที่ ห้องสมุด", "นักศึกษา อ่าน หนังสือพิมพ์ ที่ ห้องสมุด"),
        ("སློབ་གྲྭ དཔེ་ཆ་ སློབ་མ", "སློབ་གྲྭ དཔེ་ཆ སློབ་མ"),
    ],
)
def test_spellings(text, expected):
    assert " ".join(sentences(read_text(text))) == expected


def test_the_language_is_guessed_and_can_be_set():
    assert read_text("Der Hund ist nicht in dem Haus.").language == "de"
    assert read_text("KAPI", language="TR-tr").words == ["kapı"]
    assert read_text("l'eau", language="en").words == ["l'eau"]


def test_reviews_without_capitals_are_cut_at_full_stops():
    review = "i met mr. lee at 5 p.m. today. it was good... or not . we won't. the end"
    assert sentences(read_text(review)) == [
        "i met mr lee at p.m today",
        "it was good or not",
        "we won't",
        "the end",
    ]
    assert len(read_text("Es gab Brot usw. und Käse. Dann gingen wir.").sentences) == 2


def test_an_entity_for_a_carriage_return_is_a_space():
    assert sentences(read_text("The ferry &#13; left&#13;early.")) == ["the ferry left early"]
