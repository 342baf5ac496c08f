from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from embeddings import InputError
from embeddings.text import word_lists, word_pairs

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
    assert word_pairs.read_pairs(text) == [("a", "b"), ("new york", "d")]


@pytest.mark.parametrize(
    "text", ["king, queen\nman, woman\nking, woman", "word,count\nking,2\nqueen,2\nman,2\nwoman,1"]
)
def test_two_columns_are_not_always_groups(text):
    assert word_lists.read_groups(text, GROUPS.get) == dict.fromkeys(
        ["king", "queen", "man", "woman"], ""
    )


@pytest.mark.parametrize("mark", ["1. ", "1.", "12) ", "(1) ", "a) ", "- ", "* ", "• ", "•"])
@pytest.mark.parametrize("start", ["", "from, to\n"])
def test_one_numbered_pair_among_many_reads_as_the_rest_do(mark, start):
    clean = start + "cat, kitten\ndog, puppy\ncow, calf\nhen, chick\n3.5, 4.5\n"
    assert word_pairs.read_pairs(f"{clean}{mark}duck, duckling")[-2:] == [
        ("3.5", "4.5"),
        ("duck", "duckling"),
    ]


def test_pairs_may_be_numbered_along_a_line_and_a_sign_may_be_a_word():
    assert word_pairs.read_pairs("1. a, b; 2. c, d") == [("a", "b"), ("c", "d")]
    assert word_pairs.read_pairs("a b\nc d\ne f\ng h\n+ plus")[-1] == ("+", "plus")


def test_refusals():
    with pytest.raises(InputError, match="Line 2 is not a pair"):
        word_pairs.read_pairs("\nc d e")
    with pytest.raises(InputError, match="2,000 words"):
        word_lists.read_groups(" ".join(map(str, range(2001))), GROUPS.get)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Kenya, Peru and Vietnam", "Kenya|Peru|Vietnam"),
        ("kenya, peru, and vietnam", "kenya|peru|vietnam"),
        ("Kenya and Peru", "Kenya|Peru"),
        ("Peru, Trinidad and Tobago", "Peru|Trinidad and Tobago"),
        ("Trinidad and Tobago and Peru", "Trinidad and Tobago|Peru"),
        ("the, and, of", "the|and|of"),
        ("the of and to", "the|of|and|to"),
        ("United States, Peru", "United States|Peru"),
        ("Kenya, Peru\nUnited States", "Kenya|Peru|United States"),
        ("Kenya\nUnited States\nPeru", "Kenya|United States|Peru"),
        ("peru new york kenya", "peru|new york|kenya"),
        ("red green blue", "red|green|blue"),
        ("tea; coffee; milk", "tea|coffee|milk"),
        ("茶，咖啡、水", "茶|咖啡|水"),
        ("word, sentence, page\nking, queen, man", "word|sentence|page|king|queen|man"),
        ("Word\nking\nnew york", "king|new york"),
        ("", ""),
    ],
)
def test_items_of_a_typed_list(text, words):
    model = {"Trinidad and Tobago": "t_a_t", "new york": "new_york", "red green": "red-green"}
    assert "|".join(word_lists.read_groups(text, model.get)) == words


def test_typed_groups_are_not_a_table():
    text = "School: teacher, pupil, class, term\nFarm: cow, pig, hen, barn\nSea: a, b, c, d"
    groups = word_lists.read_groups(text, GROUPS.get)
    assert list(groups.values()) == ["School"] * 4 + ["Farm"] * 4 + ["Sea"] * 4
    assert word_lists.read_groups(text.replace("\n", "; "), GROUPS.get) == groups
    unnamed = word_lists.read_groups("tea, milk; cat, dog", GROUPS.get)
    assert list(unnamed.values()) == ["Group 1", "Group 1", "Group 2", "Group 2"]


def test_a_word_in_two_groups_is_in_both():
    listed = word_lists.read_list("Fruit: orange, pear\nColours: orange, red", GROUPS.get)
    assert listed.groups == {"orange": "Fruit & Colours", "pear": "Fruit", "red": "Colours"}
    assert "“orange”" in listed.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        'word,group,price,notes\ntea,drink,"1,200.5",hot\nnew york,place,,\ncoffee,drink,3,',
        "Prices\n\n;Word;notes;Class;price\n0;tea;;drink;1200,5\n1;new york;big;place;NA\n"
        ";;;;\n2;coffee;;drink;3",
    ],
)
def test_a_table_keeps_its_numbers(text):
    listed = word_lists.read_list(text, GROUPS.get)
    assert (listed.groups, listed.numbers) == (GROUPS, {"price": {"tea": 1200.5, "coffee": 3}})
    assert "not used: “notes”" in listed.notes[1]
    again = word_lists.read_list(word_lists.write_list(listed), GROUPS.get)
    assert (again.groups, again.numbers) == (listed.groups, listed.numbers)


@given(st.dictionaries(*[st.text('ab,;:"& ', min_size=1).map(str.strip).filter(bool)] * 2))
def test_any_groups_survive_being_written(groups):
    assert word_lists.read_groups(word_lists.write_groups(groups), groups.get) == groups


@pytest.mark.parametrize("filler", [" ", "\t", '"', '" ', ";", "1", ": ", " and", '";'])
def test_long_runs_do_not_backtrack(filler):
    """At this length, a pattern that backtracks takes minutes."""
    text = "king" + filler * (150_000 // len(filler)) + "queen"
    for each in (text, f"{text}\nman, woman"):
        with suppress(InputError):
            assert len(word_pairs.read_pairs(each)) <= 2
        with suppress(InputError):
            assert len(word_lists.read_groups(each, GROUPS.get)) <= 6
    assert word_pairs.read_pairs("king" + " " * 30_000 + "queen") == [("king", "queen")]
