import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from embeddings.analysis.maps import columns


@given(st.lists(st.integers(-5, 50) | st.none(), min_size=1, max_size=40))
def test_bands_keep_the_numbers_in_order_and_blanks_apart(numbers):
    values = {str(at): number for at, number in enumerate(numbers) if number is not None}
    found = columns.bands([str(at) for at in range(len(numbers))], values)
    assert len(found.names) <= columns.BANDS
    assert list(found.labels == len(found.names)) == [number is None for number in numbers]
    in_order = [found.labels[int(word)] for word in sorted(values, key=values.get)]
    assert in_order == sorted(in_order)


def test_correlation_of_anscombes_first_set():
    x = np.array([10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5.0])
    y = np.array([8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68])
    found = columns.correlation(x, y)
    assert found.pearson == pytest.approx(0.816, abs=1e-3)
    assert found.chance == pytest.approx(0.602, abs=1e-3)  # the tables' value for 9 degrees
    assert found.low < found.pearson < found.high
    assert columns.correlation(x, np.ones(11)) is None
