import pytest

import embeddings
from embeddings.analysis.usage import example


@pytest.fixture(scope="session")
def papers():
    """Generated, so that it is known which words change: see `samples._newspapers`."""
    return example.model()


@pytest.fixture(scope="session")
def lee(news):
    return embeddings.train(news, "svd")
