import numpy as np
import pytest

import embeddings
from embeddings import InputError
from embeddings.analysis.usage import frequency, sources
from embeddings.analysis.usage.finding import find
from embeddings.analysis.usage.kept import kept_text
from embeddings.analysis.usage.parts import divide
from embeddings.figures import usage
from embeddings.files.archives import Upload
from tests.analysis.usage.texts import model_of


@pytest.fixture(scope="module")
def text():
    rows = [
        {
            "year": 1990 + n if n else None,
            "date": f"2020-{n + 1:02}-15",
            "who": ["Ann", "Bo", "C + D"][n % 3],
            "text": "we like tea here" if n < 5 else "we like milk here",
        }
        for n in range(9)
    ]
    return kept_text(model_of(rows))


@pytest.mark.parametrize(
    ("options", "labels", "of_document"),
    [
        (
            {"by": "year"},
            ["1991–1992", "1993–1994", "1995–1996", "1997–1998"],
            [-1, 0, 0, 1, 1, 2, 2, 3, 3],
        ),
        (
            {"by": "year", "cuts": [1998, "1993"]},
            ["1991–1992", "1993–1997", "1998"],
            [-1, 0, 0, 1, 1, 1, 1, 1, 2],
        ),
        (
            {"by": "year", "groups": ["1991", "1997 + 1998"]},
            ["1991", "1997 + 1998"],
            [-1, 0, -1, -1, -1, -1, -1, 1, 1],
        ),
        (
            {"by": "date", "cuts": ["2020-03"]},
            ["2020-01-15 to 2020-02-15", "2020-03-15 to 2020-09-15"],
            [0, 0, 1, 1, 1, 1, 1, 1, 1],
        ),
        ({"by": "who"}, ["Ann", "Bo", "C + D"], [0, 1, 2] * 3),
        ({"by": "who", "groups": ["C + D", "We = Ann + Bo"]}, ["C + D", "We"], [1, 1, 0] * 3),
    ],
)
def test_documents_go_into_ranges_or_groups(text, options, labels, of_document):
    parts = divide(text, **options)
    assert (parts.labels, parts.of_document.tolist()) == (labels, of_document)
    assert bool(parts.left_out) == (-1 in of_document)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"by": "file"}, "Choose from “year”, “date”, “who”"),
        ({"by": "year", "cuts": [1800]}, "runs from 1991 to 1998"),
        ({"by": "year", "cuts": ["soon"]}, "a number"),
        ({"by": "date", "cuts": ["15/3/2020"]}, "a date"),
        ({"by": "year", "bins": 1}, "from 2 to 12"),
        ({"by": "year", "bins": 2, "cuts": [1995]}, "only one of them"),
        ({"by": "who", "bins": 2}, "no numbers or dates"),
        ({"by": "who", "groups": ["Ann"]}, "takes two"),
        ({"by": "who", "groups": ["Ann", "Eve"]}, "No document has “Eve”"),
        ({"by": "who", "groups": ["Ann", "Ann + Bo"]}, "in two parts"),
    ],
)
def test_a_division_that_cannot_be_made_says_why(text, options, reason):
    with pytest.raises(InputError, match=reason):
        divide(text, **options)


def test_of_many_groups_the_largest_are_taken_and_the_rest_are_named():
    rows = [{"who": f"w{n}", "text": "a b c " * (n + 1)} for n in range(14)]
    parts = divide(kept_text(model_of(rows)), "who")
    assert parts.labels == [f"w{n}" for n in range(2, 14)]
    assert "2 of 14 documents are in no part: those of “w0”, “w1”." in parts.notes
    assert parts.unit == "passages"  # one document in each part leaves nothing to shuffle


@pytest.mark.parametrize(
    ("authors", "unit"),
    [("aab", "passages"), ("aaaabbbb", "passages"), ("aaaaabbbbb", "documents")],  # 3, 35, 126 ways
)
def test_documents_too_few_to_give_a_small_p_are_cut_into_passages(authors, unit):
    rows = [{"who": who, "text": "we like tea"} for who in authors]
    assert divide(kept_text(model_of(rows)), "who").unit == unit


def test_frequency_is_counted_in_each_part(text):
    found = frequency.frequency(divide(text, "year", bins=4), find(text, "tea"))
    assert (found.words.tolist(), found.uses.tolist()) == ([8] * 4, [2, 2, 0, 0])
    assert found.rate.tolist() == [2500, 2500, 0, 0]


def test_a_count_is_never_surer_than_poissons_table_says(text):
    found = frequency.frequency(divide(text, "year", bins=4), find(text, "tea"))
    in_uses = np.array([found.low, found.high]) * found.words / frequency.PER
    assert in_uses.T[1:3].round(2).tolist() == [[0.24, 7.22], [0, 3.69]]  # for 2 uses, and for none


def test_a_part_with_no_interval_is_drawn_with_no_whisker(text):
    parts = divide(text, "year", cuts=[1998, "1993"])  # the last has one document
    (bars,) = usage.frequency("tea", parts, frequency.frequency(parts, find(text, "tea")))["data"]
    assert [each is None for each in bars["error_y"]["array"]] == [False, False, True]


def test_headings_near_the_end_are_not_the_books_chapters():
    poems = (
        "The lamb went over the hill.\n\n" * 200 + "I\n\nThel.\n\nII\n\nA cloud.\n\nIII\n\nA worm."
    )
    documents = embeddings.read_corpus([Upload("poems.txt", poems.encode())]).documents
    assert list(documents.columns) == ["file", "passage"]


def test_the_interval_of_a_mean_is_as_wide_as_theory_says():
    rows = np.column_stack([np.ones(2000), np.random.default_rng(0).normal(size=2000)])
    drawn = frequency.resampled_sums(rows)
    low, high = frequency.interval(drawn[:, 1] / drawn[:, 0])
    assert high - low == pytest.approx(2 * 1.96 / np.sqrt(2000), rel=0.15)


def test_a_citation_is_written_as_people_write_it(text):
    first, second = sources.citations(text, np.array([0, 4]))
    assert first == {"file": "rows.jsonl", "date": "2020-01-15", "who": "Ann"}
    assert second["year"] == "1991"


def test_what_precedes_a_books_first_chapter_is_in_no_range_and_is_named():
    chapters = (f"Chapter {n}\n\nShe walked to the town and back again." for n in range(1, 5))
    book = Upload("book.txt", "\n\n".join(["Emma, by Jane Austen", *chapters]).encode())
    text = kept_text(embeddings.train([book], "svd", min_count=1, dimensions=2))
    parts = divide(text, "chapter", bins=2)
    assert parts.labels == ["1–2", "3–4"]
    assert parts.left_out == ["What comes before the first chapter is in no part."]
    assert divide(text, "chapter", groups=["0", "1"]).labels == ["0", "1"]
    table = model_of([{"text": "a b c", "chapter": n} for n in range(3)])
    assert divide(kept_text(table), "chapter").labels == ["0", "1", "2"]
