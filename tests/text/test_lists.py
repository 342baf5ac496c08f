import pytest
from hypothesis import given
from hypothesis import strategies as st

from embeddings import InputError
from embeddings.files import Upload
from embeddings.text import labelled, lists

GROUPS = {"tea": "drink", "new york": "place", "coffee": "drink"}


@pytest.mark.parametrize(
    "text",
    [
        "drink: tea, coffee\nplace: new york",
        "drink:\ntea coffee\n\nplace:\nnew york\n",
        "tea,drink\nnew york,place\ncoffee,drink",
        "My words;\r\n;\r\nGroup;Word\r\ndrink;tea\r\nplace;new york\r\ndrink;coffee\r\ndrink;tea",
        'word\tgroup\n"tea"\tdrink\nnew york\tplace\ncoffee\tdrink',
    ],
)
def test_ways_to_list_words(text):
    assert lists.read_groups(text, GROUPS.get) == GROUPS


@given(
    st.lists(
        st.text("ab,;:|\"'=#- ", min_size=1, max_size=5).map(str.strip).filter(bool),
        min_size=1,
        unique=True,
    )
)
def test_any_words_survive_being_written_as_a_list(words):
    assert list(lists.read_groups(lists.write_words(words), words.__contains__)) == words


@pytest.mark.parametrize(
    "text",
    [
        "a, b\nnew york, d",
        "a -> b\n\nnew york → d\n",
        "From;To\na;b\nnew york;d\na;b",
        "My own pairs\na\tb\nnew york\td",
        "a: b\nnew york - d",
    ],
)
def test_ways_to_list_pairs(text):
    assert lists.read_pairs(text) == [("a", "b"), ("new york", "d")]


def test_refusals():
    with pytest.raises(InputError, match="Line 2 is not a pair"):
        lists.read_pairs("a b\nc d e")
    with pytest.raises(InputError, match="2,000 words"):
        lists.read_groups(" ".join(map(str, range(2001))), GROUPS.get)


def test_conll_and_conll_u():
    plain = "-DOCSTART- -X- O\n\nAnn NNP B-PER\nran VBD O\n\n# # O\n"
    conll = labelled.read_conll(Upload("a", plain.encode()))
    assert conll.tagged(list(conll.columns)[1]) == [[("Ann", "B-PER"), ("ran", "O")], [("#", "O")]]
    rows = ["1-2 Al _ _ _", "1 A a ADP _", "2 el el DET _"]
    text = "# text = Al\n" + "".join("\t".join([*row.split(), *"_____"]) + "\n" for row in rows)
    conll = labelled.read_conll(Upload("a", text.encode()))
    assert conll.tagged(*conll.columns) == [[("A", "ADP"), ("el", "DET")]]
