import subprocess
import sys

import numpy as np
import pytest

from embeddings.space.history import History


def test_a_history_survives_being_taken_apart(trained):
    space = trained["skipgram"]
    arrays = space.history.to_arrays()
    again = History.from_arrays(space.history.training, arrays)
    again.check(len(space))
    assert again.documents.table == space.history.documents.table
    assert all(np.array_equal(array, arrays[name]) for name, array in again.to_arrays().items())


@pytest.mark.parametrize(
    "name",
    [
        "counts",
        "tokens",
        "offsets",
        "text",
        "text_offsets",
        "rare",
        "rare_offsets",
        "paragraph_offsets",
        "document_offsets",
        "documents",
        "replay_rows",
    ],
)
def test_arrays_that_do_not_fit_together_are_refused(trained, name):
    space = trained["skipgram"]
    arrays = space.history.to_arrays()
    arrays[name] = np.full_like(arrays[name], 200 if arrays[name].itemsize == 1 else 10**8)
    with pytest.raises(ValueError):
        History.from_arrays(space.history.training, arrays).check(len(space))


def test_importing_it_is_cheap():
    code = "import sys, embeddings.space.history; print({'pandas', 'pyarrow'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
