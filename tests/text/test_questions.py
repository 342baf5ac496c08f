import pytest

from embeddings import InputError
from embeddings.analysis.evaluation.suites import own_suite, standard_suites
from embeddings.files.archives import Upload
from embeddings.text.questions import Item, read_questions


def read(text):
    return read_questions(Upload("mine", text.encode("utf-16")))


@pytest.mark.parametrize(
    "text",
    [
        "cat dog 7.5\ncar sun 1",
        "My test\n\nWord 1;Word 2;Score\ncat;dog;7,5\ncar;sun;1",
        '# note\n"cat","dog","7.5"\ncar,sun,1',
        "word1\tword2\tPOS\tSimLex999\tconc\ncat\tdog\tN\t7.5\t4\ncar\tsun\tN\t1\t3",
        "Word A, Word B, Rating\ncat, dog, 7.5\ncar, sun, 1",
        "cat\tdog\tN\t7.5\ncar\tsun\tV\t1",
        "cat dog N 7.5 SYNONYMS\ncar sun V 1 NONE",
        "cat n dog n 7.5\ncar n sun v 1",
        ",Wort,Partner,Urteil\n0,cat,dog,7.5\n1,car,sun,1",
        "rating,word b,word a\n7.5,dog,cat\n1,sun,car",
        "t\tcat\tdog\t7.5\nt\tcar\tsun\t1",
    ],
)
def test_a_similarity_file(text):
    assert read(text).items == [Item(("cat", "dog"), rating=7.5), Item(("car", "sun"), rating=1)]


@pytest.mark.parametrize(
    "text",
    [
        ": royal\nman king woman queen\nboy prince girl princess",
        "a,b,c,d\n: royal,,,\nman,king,woman,queen\nboy,prince,girl,princess",
        "Word A;Word B;Word C;Expected\n: royal\nman;king;woman;queen\nboy;prince;girl;princess",
        "Wort1 Wort2 Wort3 Wort4\n: royal\nman king woman queen\nboy prince girl princess",
        "My test\n,category,word1,word2,word3,target\n0,royal,man,king,woman,queen\n"
        "1,royal,boy,prince,girl,princess",
    ],
)
def test_an_analogy_file(text):
    assert read(text).items == [
        Item(("man", "king", "woman", "queen"), "royal"),
        Item(("boy", "prince", "girl", "princess"), "royal"),
    ]


def test_faulty_rows_are_named():
    with pytest.raises(InputError, match="line 2 should have four words"):
        read("man king woman queen\nman king woman\n")
    questions = read("cat,dog,7\n" * 8 + "cat,,3\ncat,dog,?")
    assert len(questions.items) == 8
    assert "left out: “9”, “10”" in questions.notes[-1]
    phrase = read("man king woman queen\n" * 8 + "usa new york france paris")
    assert len(phrase.items) == 8


def test_only_a_set_divided_as_googles_has_families():
    assert [len(each) for each in standard_suites()[0].families.values()] == [5, 9]
    mine = b": grammar\ngo went see saw\n: plurals\ncat cats dog dogs"
    assert own_suite(Upload("mine", mine)).families == {}
