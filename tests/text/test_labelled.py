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
