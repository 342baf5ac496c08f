import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from embeddings.files import cells, tables
from embeddings.files.tables import Shape


def saved(rows, separator=","):
    csv.writer(text := io.StringIO(), delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()


@given(
    st.lists(st.lists(st.text('a,;|" \n', max_size=5), min_size=2, max_size=4), max_size=5),
    st.sampled_from(",;|\t"),
)
def test_cells_are_what_the_csv_module_wrote(rows, separator):
    assert list(cells.rows(saved(rows, separator), separator)) == rows


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("ending", [" ", "\n"])
def test_one_long_speech_to_a_row_keeps_its_columns(separator, ending):
    speech = (f'We meet, friends; and "hope," they say, is ours.{ending}' * 6000).strip()
    rows = [["name", "year", "text"], ["Truman", "1945", speech], ["Ford", "1975", speech + "!"]]
    table = tables.from_text(saved(rows, separator))
    assert [table.columns, *table.rows] == rows


@pytest.mark.parametrize("separator", ",\t")
def test_a_stray_quotation_mark_swallows_no_rows(separator):
    texts = [f"a film of {n} stars" for n in range(300)]
    texts[5], texts[200] = '"Worst film ever', 'on a screen of 15"' if separator == "\t" else "dull"
    data = f"label{separator}text\n" + "".join(f"pos{separator}{text}\n" for text in texts)
    assert tables.from_text(data).column("text") == texts


def test_the_guess_is_told_and_can_be_overruled():
    text = "Harbour reviews\r\n\r\nstars;review\r\n5;Good soup, warm bread\r\n2;Cold"
    table = tables.from_text(text)
    assert str(table.guess) == (
        "Cells are divided by semicolons. Row 3 names the columns, and what is above it is skipped."
    )
    assert table.row_numbers == [4, 5]
    assert tables.from_text(text, Shape(has_header=False)).rows[0] == ["stars", "review"]
    assert tables.from_text("a;b,c\nd;e,f", Shape(",", False)).rows[1] == ["d;e", "f"]


@pytest.mark.parametrize(
    ("column", "numbers"),
    [
        (["1,200", "35", "n/a"], [1200, 35, None]),
        (["1,200", "0,5", ""], [1.2, 0.5, None]),
        (["12%", "−3", "1e2"], [12, -3, 100]),
        (["1 200,5", "１２", "1.200,5"], [1200.5, 12, 1200.5]),
        (["one", "two", "3"], None),
    ],
)
def test_a_column_as_numbers(column, numbers):
    assert tables.Table(["n"], [[cell] for cell in column]).numbers(0) == numbers


@pytest.mark.parametrize("odd", ["n/a", "#DIV/0!", "about 3"])
def test_a_row_with_an_odd_number_is_not_taken_for_a_header(odd):
    table = tables.from_text(f"```csv\nitem,price\ntea,{odd}\nmilk,2\nrice,3\n```\n")
    assert table.column("item") == ["tea", "milk", "rice"]
