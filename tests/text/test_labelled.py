import pytest

from embeddings import InputError
from embeddings.files.archives import Upload
from embeddings.files.tables import Shape
from embeddings.text import labelled
from tests.files.saved import zipped


def test_conll_and_conll_u():
    plain = "-DOCSTART- -X- O\n\nAnn NNP B-PER\nran VBD O\n\n# # O\n"
    conll = labelled.read_conll(Upload("a", plain.encode()))
    assert conll.tagged(list(conll.columns)[1]) == [[("Ann", "B-PER"), ("ran", "O")], [("#", "O")]]
    rows = ["1-2 Al _ _ _", "1 A a ADP _", "2 el el DET _"]
    text = "# text = Al\n" + "".join("\t".join([*row.split(), *"_____"]) + "\n" for row in rows)
    conll = labelled.read_conll(Upload("a", text.encode()))
    assert conll.tagged(*conll.columns) == [[("A", "ADP"), ("el", "DET")]]


@pytest.mark.parametrize(
    "text",
    [
        "1 Ann NNP\n2 ran VBD\n\n1 , PUNCT\n",
        "1\tAnn\tann\tNNP\n2\tran\tran\tVBD\n\n1\t,\t,\tPUNCT\n",
        "word tag\nAnn NNP\nran VBD\n\n, PUNCT\n",
        'Sentence #,Word,POS\nSentence: 1,Ann,NNP\n,ran,VBD\nSentence: 2,",",PUNCT\n',
        "Ann;NNP\nran;VBD\n;\n,;PUNCT\n",
    ],
)
def test_numbers_and_headers_are_not_words(text):
    conll = labelled.read_conll(Upload("a", text.encode()))
    assert conll.tagged(*conll.columns) == [[("Ann", "NNP"), ("ran", "VBD")], [(",", "PUNCT")]]


def test_a_column_of_sentiments_is_not_one_of_sentence_numbers():
    text = "word,pos,sentiment\ngood,ADJ,up\nsoup,NOUN,flat\n,,\nbad,ADJ,down\ntea,NOUN,flat\n"
    conll = labelled.read_conll(Upload("a.csv", text.encode()))
    assert conll.tagged(list(conll.columns)[1]) == [
        [("good", "up"), ("soup", "flat")],
        [("bad", "down"), ("tea", "flat")],
    ]


def test_the_visitor_can_say_that_a_table_has_no_header():
    file = Upload("a.csv", b"good,Fine soup\nbad,Cold bread\nodd,Blue tea")
    assert len(labelled.read_labelled(file, Shape(has_header=False)).rows) == 3


def test_a_zip_of_several_files_is_not_taken_for_its_first():
    table = "label,text\ngood,Fine soup\nbad,Cold bread\n"
    assert len(labelled.read_labelled(Upload("a.zip", zipped({"a.csv": table}))).rows) == 2
    with pytest.raises(InputError, match=r"several files, such as “test\.csv”, “train\.csv”"):
        labelled.read_labelled(Upload("a.zip", zipped({"train.csv": table, "test.csv": table})))
