import pytest

from embeddings.text.dictionaries import read_dictionary

PAIRS = [("chat", "cat"), ("chien", "dog"), ("table", "table"), ("pain", "bread")]
FRENCH = {"chat", "chien", "table", "pain", "noun"}
ENGLISH = {"cat", "dog", "table", "bread", "chat", "pain", "noun"}


def read(form, top="", bottom=""):
    text = top + "".join(form.format(*pair) + "\n" for pair in PAIRS) + bottom
    return read_dictionary(text, FRENCH.__contains__, ENGLISH.__contains__)


@pytest.mark.parametrize(
    ("form", "top", "bottom", "note"),
    [
        ("{} {}", "", "", "divided by spaces"),
        ("{} {}", "", "pomme de terre potato", "more than two are left out: “5”"),
        ("{} {} 0.9", "", "", "columns used"),
        ("{} → {}", "", "", "no header"),
        ("{1}\t{0}", "", "", "swapped"),
        ("{1},{0}", "English,French\n", "", "swapped"),
        ("{};{}", "My words;\n;\n", "oiseau;\n", "blank cell are left out: “7”"),
        ("{},{},", "source,target,notes\n", ",,check this", "used are “source”, “target”"),
        ("1,{},noun,{}", "", "", "used are “column 2”, “column 4”"),
    ],
)
def test_ways_to_save_a_dictionary(form, top, bottom, note):
    dictionary = read(form, top, bottom)
    assert dictionary.pairs == PAIRS
    assert note in " ".join(dictionary.notes)
