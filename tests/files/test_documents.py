from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from embeddings import InputError
from embeddings.core import limits
from embeddings.text.reading import read_text
from tests.files.saved import EXPECTED, PICTURE, SAME, TEXT, pdf, read, sentences, table, zipped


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


@settings(max_examples=400)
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
