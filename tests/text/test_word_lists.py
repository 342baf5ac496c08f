import pytest
from hypothesis import given
from hypothesis import strategies as st

from embeddings import InputError
from embeddings.files.archives import Upload
from embeddings.text import labelled, word_lists

GROUPS = {"tea": "drink", "new york": "place", "coffee": "drink"}


@pytest.mark.parametrize(
    "text",
    [
        "drink: tea, coffee\nplace: new york",
        "drink:\ntea coffee\n\nplace:\nnew york\n",
        "tea,drink\nnew york,place\ncoffee,drink\nnew york,place",
        ",word,group\n0,tea,drink\n1,new york,place\n2,coffee,drink",
        "My words;\r\n;\r\nGroup;Word\r\ndrink;tea\r\nplace;new york\r\ndrink;coffee\r\ndrink;tea",
        'word\tgroup\n"tea"\tdrink\nnew york\tplace\ncoffee\tdrink',
    ],
)
def test_ways_to_list_words(text):
    assert word_lists.read_groups(text, GROUPS.get) == GROUPS


@given(
    st.lists(
        st.text("ab,;:|\"'=#- ", min_size=1, max_size=5).map(str.strip).filter(bool),
        min_size=1,
        unique=True,
    )
)
def test_any_words_survive_being_written_as_a_list(words):
    assert list(word_lists.read_groups(word_lists.write_words(words), words.__contains__)) == words


@pytest.mark.parametrize(
    "text",
    [
        "a, b\nnew york, d",
        "a -> b\n\nnew york → d\n",
        "My list\nTo;Note;From\nb;;a\nd;x;new york\nb;;a",
        "My own pairs\na\tb\nnew york\td",
        "a: b\nnew york - d",
    ],
)
def test_ways_to_list_pairs(text):
    assert word_lists.read_pairs(text) == [("a", "b"), ("new york", "d")]


@pytest.mark.parametrize(
    "text", ["king, queen\nman, woman\nking, woman", "word,count\nking,2\nqueen,2\nman,2\nwoman,1"]
)
def test_two_columns_are_not_always_groups(text):
    assert word_lists.read_groups(text, GROUPS.get) == dict.fromkeys(
        ["king", "queen", "man", "woman"], ""
    )


@pytest.mark.parametrize("separator", ",\t")
def test_a_stray_quotation_mark_swallows_no_rows(separator):
    texts = [f"a film of {n} stars" for n in range(300)]
    texts[5], texts[200] = '"Worst film ever', 'on a screen of 15"' if separator == "\t" else "dull"
    data = f"label{separator}text\n" + "".join(f"pos{separator}{text}\n" for text in texts)
    assert labelled.read_labelled(Upload("a.csv", data.encode())).column("text") == texts


def test_refusals():
    with pytest.raises(InputError, match="Line 2 is not a pair"):
        word_lists.read_pairs("a b\nc d e")
    with pytest.raises(InputError, match="2,000 words"):
        word_lists.read_groups(" ".join(map(str, range(2001))), GROUPS.get)


def test_conll_and_conll_u():
    plain = "-DOCSTART- -X- O\n\nAnn NNP B-PER\nran VBD O\n\n# # O\n"
    conll = labelled.read_conll(Upload("a", plain.encode()))
    assert conll.tagged(list(conll.columns)[1]) == [[("Ann", "B-PER"), ("ran", "O")], [("#", "O")]]
    rows = ["1-2 Al _ _ _", "1 A a ADP _", "2 el el DET _"]
    text = "# text = Al\n" + "".join("\t".join([*row.split(), *"_____"]) + "\n" for row in rows)
    conll = labelled.read_conll(Upload("a", text.encode()))
    assert conll.tagged(*conll.columns) == [[("A", "ADP"), ("el", "DET")]]
