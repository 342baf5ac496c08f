import pytest

from embeddings.files.archives import Upload
from embeddings.text import labelled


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
