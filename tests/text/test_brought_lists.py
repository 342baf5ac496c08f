"""Lists and tests as people type them, or save them from a spreadsheet."""

import pytest

from embeddings.files.archives import Upload
from embeddings.files.documents import read_lines
from embeddings.text.dictionaries import read_dictionary
from embeddings.text.labelled import read_labelled
from embeddings.text.questions import read_questions
from embeddings.text.word_lists import read_list, write_list
from embeddings.text.word_pairs import pair_notes, read_pairs
from tests.files.saved import saved

known = {"cat", "dog", "cow", "etc."}.__contains__


@pytest.mark.parametrize(
    "text",
    [
        "1. cat\n2. dog\n3. cow",
        "1)\tcat\n2)\tdog\n3)\tcow",
        "- cat\n- dog\n- cow.",
        "Pets:\n• cat\n• dog\n• cow",
        "cat, dog and cow.",
        "cat dog cow.",
        "word,count\ncat,5\ndog,3\ncow,1\nTotal,9",
        "count,word\n5,cat\n3,dog\n1,cow\n9,Total",
        "word;count\ncat;5\ndog;3\ncow;1\ntotal;9",
    ],
)
def test_bullets_stops_and_totals_are_no_words(text):
    assert list(read_list(text, known).groups) == ["cat", "dog", "cow"]


def test_words_that_look_like_them_are_kept():
    assert "etc." in read_list("cat, dog, etc.", known).groups
    assert "total" in read_list("word,count\ncat,5\ndog,3\ntotal,1", known).groups


def test_a_table_may_have_a_group_to_a_column():
    listed = read_list("Pets,Hues\ncat,red\ndog,blue\ncow,", known)
    assert listed.groups == {
        "cat": "Pets",
        "dog": "Pets",
        "cow": "Pets",
        "red": "Hues",
        "blue": "Hues",
    }
    assert len(read_list("cat,dog,cow\nred,blue,green\nrome,oslo,bern", known).groups) == 9


def test_an_uploaded_list_keeps_the_notes_on_its_file():
    text = (
        "My list;;;\n;;;\nNr;Wort;Gruppe;Alter\n1;cat;pet;3\n2;dog;pet;4\n3;red;hue;5\n4;tan;hue;1"
    )
    uploaded = read_list(text, known)
    assert list(uploaded.numbers) == ["Alter"]
    assert "semicolons. Row 3 names" in uploaded.notes[0]
    assert read_list(write_list(uploaded), known) == uploaded


def test_a_title_above_pairs_and_a_repeat_are_named():
    text = "Capitals of the world\nfrance, paris\nperu, lima"
    assert len(read_pairs(text)) == 2
    assert "Capitals of the world" in pair_notes(text)[0]
    assert pair_notes("france, paris\nperu, lima") == []
    assert "“peru → lima”" in pair_notes("peru, lima\nperu lima")[0]


@pytest.mark.parametrize(
    ("first", "count"),
    [
        ("first,second,third,answer", 2),
        ("Word,Related word,Query,Expected", 2),
        ("one,first,two,second", 3),
        ("word,words,question,questions", 3),
    ],
)
def test_a_header_is_no_analogy(first, count):
    text = f"{first}\nman,king,woman,queen\ngo,went,see,saw"
    assert len(read_questions(Upload("a.csv", text.encode())).items) == count


@pytest.mark.parametrize("names", ["SD;Mittel", "Std. dev.;Betyg", "similarity_sd;similarity"])
def test_a_spread_is_no_rating(names):
    text = f"Nr;Wort 1;Wort 2;{names}\n0;cat;dog;0,1;7,5\n1;car;bus;0,2;6,1"
    items = read_questions(Upload("a.csv", text.encode())).items
    assert [item.rating for item in items] == [7.5, 6.1]


def test_the_sheet_that_was_read_is_named():
    import openpyxl

    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Pairs")
    for row in [["word 1", "word 2", "score"], ["cat", "dog", 7], ["cow", "cat", 5]]:
        sheet.append(row)
    file = Upload("a.xlsx", saved(book.save))
    note = "Only “Pairs” is read, the fullest of 2 sheets."
    assert note in read_questions(file).notes
    assert note in read_list(read_lines(file), known).notes
    assert note in read_dictionary(read_lines(file), known, known).notes
    assert note in str(read_labelled(file).guess)


def test_only_true_phrases_are_joined_and_that_is_said():
    spellings = {"0 1": "0_1", "red green": "red-green", "new york": "new_york"}
    listed = read_list("0 1 red green new york", spellings.get)
    assert list(listed.groups) == ["0", "1", "red", "green", "new york"]
    assert "“new york”" in listed.notes[0]
