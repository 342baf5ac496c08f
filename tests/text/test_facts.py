"""A corpus's documents, what is known of them, and keeping only some."""

import json
from itertools import pairwise

import click
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from embeddings import InputError, read_corpus
from embeddings.cli.reading import reading_options
from embeddings.text import fact_types
from embeddings.text.options import Reading
from embeddings.text.reading import read_text
from tests.files.saved import EXPECTED, LINES, SAME, TEXT, epub, read, saved, sentences, zipped

SPEECHES = (
    "president,party,year,given,text\n"
    f'Truman,Democrat,1945,1945-04-16,"{LINES[0]}\n{LINES[1]}"\n'
    "Nobody,Whig,1950,,\n"
    f'Eisenhower,Republican,1953,1953-02-02,"{LINES[2]}"\n'
    f'Carter,Democrat,1980,1980-01-23,"{LINES[3]}"\n'
)


def by_document(corpus):
    return [sentences(corpus)[start:end] for start, end in pairwise(corpus.document_offsets)]


def test_each_row_is_a_document_with_its_other_columns():
    corpus = read("a.csv", SPEECHES)
    assert by_document(corpus) == [EXPECTED[:2], EXPECTED[2:3], EXPECTED[3:]]
    assert list(corpus.documents) == ["file", "president", "party", "year", "given"]
    assert corpus.documents["year"].tolist() == [1945, 1953, 1980]
    assert corpus.documents["given"][2] == pd.Timestamp("1980-01-23")
    assert corpus.reading.column == "text"
    assert corpus.notes == ["Files or rows with no words in them: 1."]


def test_one_long_speech_to_a_row():
    speech = "\n".join([LINES[1]] * 5000)
    corpus = read("a.csv", f'name,year,text\nTruman,1945,"{speech}"\nCarter,1980,"{speech}"\n')
    assert corpus.documents["name"].tolist() == ["Truman", "Carter"]
    assert corpus.document_offsets.tolist() == [0, 5000, 10000]


@pytest.mark.parametrize(
    ("only", "kept"),
    [
        ({"party": "democrat"}, ["Truman", "Carter"]),
        ({"Year": range(1945, 1954)}, ["Truman", "Eisenhower"]),
        ({"year": "1950..", "party": ["Democrat"]}, ["Carter"]),
        ("year = 1945\nyear = 1960-1990", ["Truman", "Carter"]),
        ({"given": "1953-02..1980"}, ["Eisenhower", "Carter"]),
        ({"given": "1953-02"}, ["Eisenhower"]),
    ],
)
def test_keeping_only_some(only, kept):
    whole, part = read("a.csv", SPEECHES), read("a.csv", SPEECHES, only=only)
    texts = dict(zip(whole.documents["president"], by_document(whole), strict=True))
    assert part.documents["president"].tolist() == kept
    assert by_document(part) == [texts[name] for name in kept]
    assert part.counts.sum() == len(" ".join(sentences(part)).split())


@pytest.mark.parametrize(
    ("only", "cause"),
    [
        ({"author": "x"}, "no “author”, only “file”, “president”"),
        ({"party": "Democrats"}, "commonest are “Democrat”"),
        ({"year": "1950..1900"}, "backwards"),
        ({"given": "1980..1953-02"}, "backwards"),
        ({"year": "1800..1900"}, "run from 1945 to 1980"),
        ({"year": "late"}, "not a number"),
        ({"party": "Republican", "year": 1945}, "all of those"),
    ],
)
def test_a_condition_that_cannot_be_met_says_why(only, cause):
    with pytest.raises(InputError, match=cause):
        read("a.csv", SPEECHES, only=only)


@settings(max_examples=25)
@given(st.lists(st.text("ab .\n?Mr“北", max_size=12), min_size=2, max_size=8))
def test_no_word_strays_into_another_document(texts):
    rows = [{"n": n, "text": f"{text} w{n} Mr."} for n, text in enumerate(texts)]
    corpus = read("a.json", json.dumps(rows), column="text", lines="separate")
    alone = [
        " ".join(sentences(read_text(row["text"], lines="separate", split=corpus.choices[0].split)))
        for row in rows
    ]
    assert [" ".join(each) for each in by_document(corpus)] == alone
    assert set(corpus.document_offsets) <= set(corpus.paragraph_offsets)


FILES = {
    "all/dem/1945-Truman.txt": LINES[0],
    "all/dem/1980-Carter.txt": LINES[1],
    "all/rep/1953-Eisenhower.txt": LINES[2],
}


def test_folders_years_and_names_come_from_the_files_names(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    for corpus in (read("a.zip", zipped(FILES)), read_corpus([tmp_path / name for name in FILES])):
        assert corpus.documents.drop(columns="file").to_dict("list") == {
            "folder": ["dem", "dem", "rep"],
            "year": [1945, 1980, 1953],
            "name": ["Truman", "Carter", "Eisenhower"],
        }


def test_a_table_that_names_the_files_describes_them():
    about = (
        "File;Home\n1980-carter;Plains in Georgia\n1945-Truman.txt;Lamar in Missouri\nx.txt;Far\n"
    )
    corpus = read("a.zip", zipped(FILES | {"about.csv": about}))
    assert sentences(corpus) == EXPECTED[:3]
    assert corpus.documents["Home"].tolist() == ["Lamar in Missouri", "Plains in Georgia", ""]
    assert "no row for: “all/rep/1953-Eisenhower.txt”" in corpus.notes[1]


def test_a_table_of_text_beside_a_file_is_still_text():
    rows = "".join(f'{n},notes,"{line}"\n' for n, line in enumerate(LINES * 2))
    files = {"1.txt": TEXT, "notes.txt": TEXT, "z.csv": "id,source,text\n" + rows}
    assert sentences(read("a.zip", zipped(files))) == EXPECTED * 4


@pytest.mark.parametrize(
    ("name", "senders", "last_day"),
    [
        ("android-chat.txt", {"Ann Lee"}, "2024-03-14"),
        ("iphone-chat.txt", {"Ann", "+44 7700 900123"}, "2024-03-15"),
        ("telegram.json", {"Ann"}, "2024-03-14"),
        ("letters.mbox", {"Ann <ann@a.org>"}, "2024-03-14"),
    ],
)
def test_a_chat_keeps_its_senders_and_dates(name, senders, last_day):
    documents = read(name, SAME[name]).documents
    assert set(documents["sender"]) == senders
    assert str(documents["date"].max().date()) == last_day


def with_column(cells, **options):
    rows = "".join(f'{cell};"{line}"\n' for cell, line in zip(cells, LINES, strict=True))
    return read("a.csv", f"when;text\n{rows}", **options)


@pytest.mark.parametrize(
    "cells",
    [
        ["1861", "n.d.", "1650", "1865"],
        ["4 March 1861", "c. 1850", "1 Jan 1650", "March 4th, 1865"],
        ["1861-03-04", "unknown", "1 Jan. 1650", "14/3/1865"],
    ],
)
def test_one_odd_cell_does_not_make_text_of_years_or_dates(cells):
    assert f"count as blank: 1, such as “{cells[1]}”" in with_column(cells).notes[0]
    assert sentences(with_column(cells, only={"when": "1860..1869"})) == EXPECTED[::3]
    assert sentences(with_column(cells, only={"when": "1650"})) == EXPECTED[2:3]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,200", "1500", "35"], [1200, 1500, 35]),
        (["1,200.5", "2.25", "#DIV/0!"], [1200.5, 2.25]),
        (["1.200", "35,5", "1\u00a0500"], [1200, 35.5, 1500]),
        (["1.2E+03", "３５", "8"], [1200, 35, 8]),
        (["1,200", "1,5", "35"], [1.2, 1.5, 35]),
    ],
)
def test_a_comma_marks_thousands_if_it_can_wherever_it_stands(cells, numbers):
    assert fact_types.typed(pd.Series(cells), "price", []).dropna().tolist() == numbers


def test_identifiers_stay_text():
    codes = ["10001", "02134", "94110", "60614"]
    assert with_column(codes).documents["when"].tolist() == codes


@pytest.mark.parametrize(
    ("stamp", "time"),
    [
        ("3/14/24, 9:10\u202fPM", "21:10"),
        ("3/14/24, 12:10 a. m.", "00:10"),
        ("14.3.2024 klo 9.10", "09:10"),
        ("2024-03-14, 21 h 10", "21:10"),
        ("2024. 3. 14. 오후 9:10", "21:10"),
    ],
)
def test_a_chat_keeps_its_time_of_day(stamp, time):
    corpus = read("a.txt", f"{stamp} - Ann: hello there\n" * 2)
    assert corpus.documents["date"][0] == pd.Timestamp(f"2024-03-14 {time}")


def test_dates_that_could_be_either_way_round_are_read_as_close_together():
    chat = "".join(f"3/{day}/24, 9:10 - Ann: hello there\n" for day in (1, 2, 3))
    corpus = read("a.txt", chat)
    assert corpus.documents["date"].dt.month.tolist() == [3, 3, 3]
    assert "month/day/year" in corpus.notes[0]


def test_every_sheet_with_the_text_column_is_read_and_the_others_named():
    book = openpyxl.Workbook()
    book.active.title = "About"
    book.active.append(["Made in March"])
    for title, lines in (("Spring", LINES[:2]), ("Autumn", LINES[2:])):
        sheet = book.create_sheet(title)
        for row in [["stars", "review"], *enumerate(lines)]:
            sheet.append(row)
    corpus = read("a.xlsx", saved(book.save))
    assert sentences(corpus) == EXPECTED
    assert corpus.documents["sheet"].tolist() == ["Spring", "Spring", "Autumn", "Autumn"]
    assert "“About”" in corpus.notes[0]


def test_a_book_is_cut_into_chapters_but_not_at_its_contents():
    headings = ["CHAPTER I. Soup", "CHAPTER II. Bread", "CHAPTER III. Home"]
    chapters = (f"{heading}\n\n{line}" for heading, line in zip(headings, LINES, strict=False))
    corpus = read_text("\n\n".join(["Contents", *headings, *chapters]))
    assert corpus.documents["chapter"].tolist() == [0, 1, 2, 3]
    assert corpus.documents["heading"].tolist() == ["", *headings]
    assert [each[-1] for each in by_document(corpus)[1:]] == EXPECTED[:3]

    book = epub(f"<h2>Soup</h2><p>{LINES[0]}</p>", f"<h2>Bread</h2><p>{LINES[1]}</p>")
    assert read("a.epub", book).documents["heading"].tolist() == ["Soup", "Bread"]


@pytest.mark.parametrize("between", ["\n", " "])
def test_a_book_without_chapters_is_cut_into_passages(between):
    corpus = read_text(between.join([" ".join(LINES)] * 100))
    sizes = pd.Series(corpus.offsets[corpus.document_offsets]).diff().dropna()
    assert corpus.documents["passage"].tolist() == list(range(1, 10))
    assert sizes.between(450, 600).all()
    assert sizes.sum() == 4700


def test_an_archives_read_me_is_not_one_of_its_texts():
    corpus = read("a.zip", zipped(FILES | {"all/README": "These are speeches."}))
    assert sentences(corpus) == EXPECTED[:3]
    assert "“all/README”" in corpus.notes[0]
    assert sentences(read("a.zip", zipped({"README.md": TEXT}))) == EXPECTED


def test_a_column_that_is_asked_for_does_not_unsettle_a_chat_beside_the_table():
    files = {"a.txt": SAME["android-chat.txt"], "b.csv": SAME["reviews.csv"]}
    assert sentences(read("a.zip", zipped(files), column="review")) == EXPECTED * 2


def test_the_commands_options_give_the_same_reading_as_python():
    readings = []

    @click.command()
    @reading_options
    def command(**chosen):
        readings.append(
            Reading(**{name: each for name, each in chosen.items() if each is not None})
        )

    line = (
        "--only party=Democrat --only year=1945..1980 --merge queene=queen --ignore a,b --no-header"
    )
    for arguments in ([], line.split()):
        command(arguments, standalone_mode=False)
    only = {"party": "Democrat", "year": range(1945, 1981)}
    typed = Reading(only=only, merge={"queene": "queen"}, ignore=["a", "b"], header=False)
    assert readings == [Reading(), typed]
