import pytest

from embeddings import InputError
from embeddings.analysis.evaluation import suites
from embeddings.files.archives import Upload


@pytest.mark.parametrize(
    "text",
    [
        "cat dog 7.5\ncar sun 1",
        "My test\n\nWord 1;Word 2;Score\ncat;dog;7,5\ncar;sun;1",
        '# note\n"cat","dog","7.5"\ncar,sun,1',
        "word1\tword2\tPOS\tSimLex999\ncat\tdog\tN\t7.5\ncar\tsun\tN\t1",
    ],
)
def test_a_similarity_file(text):
    suite = suites.read_suite(Upload("mine", text.encode("utf-16")))
    assert [(*item.words, item.rating) for item in suite.items] == [
        ("cat", "dog", 7.5),
        ("car", "sun", 1),
    ]


def test_an_analogy_file():
    suite = suites.read_suite(Upload("mine", b"a,b,c,d\n: royal\nman,king,woman,queen\n"))
    assert suite.items == [suites.Item(("man", "king", "woman", "queen"), "royal")]
    with pytest.raises(InputError, match="line 2 should have four words"):
        suites.read_suite(Upload("mine", b"man king woman queen\nman king woman\n"))
