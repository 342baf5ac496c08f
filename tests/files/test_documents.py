from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from embeddings import InputError
from embeddings.core import limits
from embeddings.files import printed
from embeddings.files.archives import Upload
from embeddings.files.documents import read_lines
from embeddings.text.reading import read_text
from tests.files.saved import (
    EXPECTED,
    LINES,
    PICTURE,
    SAME,
    TEXT,
    pdf,
    read,
    sentences,
    table,
    zipped,
)


@pytest.mark.parametrize("name", SAME)
def test_every_way_of_saving_gives_the_same_sentences(name):
    assert sentences(read(name, SAME[name])) == EXPECTED


def test_the_visitor_can_overrule_each_choice():
    assert len(read("a.txt", SAME["wrapped.txt"], lines="separate").sentences) == 8
    assert len(read_text("one post\nand another", lines="wrapped").sentences) == 1
    assert read("a.txt", "café".encode("mac-roman"), encoding="mac-roman").words == ["café"]
    assert sentences(read("a.csv", table(";"), column="Stars", numbers=True)) == list("5432")


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("picture.txt", PICTURE, "not text"),
        ("blank.txt", " \r\n\r\n", "no words"),
        ("empty.csv", "", "no words"),
        ("numbers.txt", "1 2 3", "no words"),
        ("scan.pdf", pdf([]), "scanned PDF.*OCR"),
        ("cut.docx", SAME["essay.docx"][:-99], "damaged"),
        ("bad.jsonl", '{"text": "a"}\n{"text": oops}', "line 2"),
        ("cut.xml", "<?xml version='1.0'?>\n<a><b>text</a>", "not well-formed XML.*line 2"),
        ("bare.xml", '<a><t word="ferry"/></a>', "no text between its tags"),
        ("paper.tex", "\\documentclass{article}\nThe ferry left.", "LaTeX"),
        ("glove.txt", "the 0.1 -0.2 0.3 0.4\nof 0.5 0.6 -0.7 0.8\n", "word vectors"),
        ("pictures.zip", zipped({"a.png": PICTURE}), "not text"),
        ("deep.json", "[" * 100_000, "nested"),
    ],
)
def test_a_refusal_names_its_cause(name, data, cause):
    with pytest.raises(InputError, match=cause):
        read(name, data)


def test_too_much_text_in_all_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "TEXT_BYTES", 1000)
    with pytest.raises(InputError, match="the limit"):
        read("many.zip", zipped({f"{n}.txt": TEXT for n in range(5)}))


@settings(max_examples=300)
@given(
    st.sampled_from(sorted(SAME)),
    st.integers(0, 10**6),
    st.binary(max_size=4),
    st.sampled_from([0, 1, 10**6]),
)
def test_damage_always_ends_in_a_corpus_or_an_input_error(name, place, junk, lost):
    whole = SAME[name] if isinstance(SAME[name], bytes) else SAME[name].encode()
    at = place % len(whole)
    with suppress(InputError):
        corpus = read(name, whole[:at] + junk + whole[at + lost :])
        assert corpus.counts.sum() == sum(map(len, corpus.sentences))


def test_what_is_left_out_is_counted_and_can_be_seen_but_not_in_the_notes():
    corpus = read("a.pdf", SAME["running-heads.pdf"])
    (heads,) = corpus.left_out
    assert heads.count == 14
    assert "HARBOUR QUARTERLY" in heads.examples
    assert corpus.notes == ["Left out were running heads and page numbers: 14."]


def test_a_refrain_and_the_heading_of_a_chapter_are_not_running_heads():
    pages = [[f"Chapter {n}", *LINES[::-1], *LINES, LINES[0]] for n in (1, 2, 3)]
    assert not read("a.pdf", pdf(*pages)).left_out


def test_a_caption_that_is_said_twice_is_kept_twice():
    cues = ["No.", "No.", *LINES]
    film = "".join(f"1\n00:00:01,000 --> 00:00:02,000\n{cue}\n\n" for cue in cues)
    assert sentences(read("a.srt", film)) == ["no", "no", *EXPECTED]


@pytest.mark.parametrize(
    "text",
    [
        "We drink hot tea.\nWe drink hot coffee.\n\nDogs chase small mice.\nCats chase small mice.",
        "and/or he/she said yes\nhis/her turn came late",
        "春眠不觉晓\n处处闻啼鸟\n夜来风雨声\n花落知多少\n\n床前明月光\n疑是地上霜\n举头望明月\n低头思故乡",
        "(He laughed) (She left) and (they slept) well",
        "10:30 was the hour: we met\nand then we left",
    ],
)
def test_prose_is_not_taken_for_annotation(text):
    assert read("a.txt", text).choices[0].kind == "text"


def test_a_damaged_file_in_a_zip_is_named_and_the_rest_are_read():
    members = {
        "a.txt": TEXT,
        "b.docx": SAME["essay.docx"][:-99],
        "c.json": "{oops",
        "d.txt": "x" * 99,
    }
    packed = bytearray(zipped(members))
    packed[packed.index(b"d.txt") + 6] ^= 0xFF
    corpus = read("all.zip", bytes(packed))
    assert sentences(corpus) == EXPECTED
    assert "“b.docx”, “c.json”, “d.txt”" in corpus.notes[0]


def test_xml_loads_nothing_from_outside_and_cannot_swell(tmp_path):
    (tmp_path / "other.txt").write_text("private")
    outside = f'<!DOCTYPE a [<!ENTITY x SYSTEM "{(tmp_path / "other.txt").as_uri()}">]><a>b &x;</a>'
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    for text in (outside, f'<!DOCTYPE a [<!ENTITY e0 "word ">{levels}]><a>&e9;</a>'):
        with pytest.raises(InputError, match="XML"):
            read("a.xml", text)


def test_pdfium_is_entered_by_one_thread_at_a_time(monkeypatch):
    import pypdfium2

    held, real = [], pypdfium2.PdfPage.get_textpage

    def watched(page):
        held.append(printed._PDFIUM.locked())
        return real(page)

    monkeypatch.setattr(pypdfium2.PdfPage, "get_textpage", watched)
    with ThreadPoolExecutor(4) as pool:
        texts = set(pool.map(read_lines, [Upload("a.pdf", SAME["essay.pdf"])] * 8))
    assert len(texts) == 1
    assert held == [True] * 8
