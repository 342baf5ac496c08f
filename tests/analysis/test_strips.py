import numpy as np

from embeddings.analysis import strips


def test_an_expression_is_worked_out_row_by_row(glove, oracle):
    king, man, woman, queen = (
        oracle.get_vector(w, True) for w in ("king", "man", "woman", "queen")
    )
    found = strips.of_query(glove, glove.query("king - man + 2*woman"), ["queen"])
    assert found.labels == [
        *("king", "man", "= king − man", "woman", "= king − man + 2*woman", "queen")
    ]
    expected = [king, man, king - man, woman, king - man + 2 * woman, queen]
    assert np.allclose(found.numbers, expected, atol=1e-5)
    alone = strips.of_query(glove, glove.query("king"), ["queen"])
    assert np.allclose(alone.numbers, oracle[["king", "queen"]])
