import numpy as np
import pytest

from embeddings.analysis.usage import parts, sources
from embeddings.analysis.usage.kept import kept_text
from tests.analysis.usage.texts import model_of


def text_with(**columns):
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    return kept_text(model_of([row | {"text": "Some words are here."} for row in rows]))


@pytest.mark.parametrize(
    ("columns", "label"),
    [
        ({"era": "aabb", "name": "KJNF", "year": [1962, 1964, 1970, 1975]}, "1962 · K"),
        ({"side": "aaab", "code": "wxyz", "who": "KKNF", "year": [1962, 1, 2, 3]}, "1962 · K"),
        ({"chapter": [1, 2], "heading": ["Chapter I", "Chapter II"]}, "Chapter I"),
        ({"passage": [1, 2]}, "passage 1"),
    ],
)
def test_a_source_says_when_and_whose_and_nothing_twice(columns, label):
    text = text_with(**columns)
    assert sources.in_brief(text, sources.citations(text, np.array([0]))[0]) == label


def test_a_group_may_be_typed_in_any_case_unless_case_tells_two_apart():
    text = text_with(name=["Obama", "Bush", "bush", "Polk"])
    divided = parts.divide(text, "name", groups=["obama", "Both = bush + POLK"])
    assert (divided.labels, list(divided.of_document)) == (["Obama", "Both"], [0, -1, 1, 1])
