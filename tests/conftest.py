import gc
import random

import numpy as np
import pytest
from hypothesis import HealthCheck, settings

import embeddings
from embeddings import library
from embeddings.data import gensim_file
from embeddings.files.archives import Upload
from embeddings.jobs import new_models
from embeddings.library import catalogue, download, store
from embeddings.space.space import Space
from tests.support import FETCHED
from tests.support import glove as real_glove
from tests.support.server import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # or collections keep walking through GloVe's words

HOSTILE = [
    "<img src=x onerror=alert(1)>",
    "**x**",
    "=1+1",
    "</s>",
    ":smile:",
    "$x$",
    "a&amp;b",
    '"',
    "%{x}",
]


def pytest_make_parametrize_id(val, argname):
    """An archive holds the time, so its bytes would give each process other names for the tests."""
    return argname if isinstance(val, bytes) else None


def pytest_collection_modifyitems(items):
    """The slow files first, so that quick ones are left to even out the processes at the end."""
    slow = {item.path for item in items if is_slow(item)}
    items.sort(key=lambda item: item.path not in slow)


def is_slow(item):
    needs = set(getattr(item, "fixturenames", []))
    return bool(needs & {"browser", "server"}) or item.path.name == "test_install.py"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test ever touches a real library."""
    monkeypatch.setenv("WORDSCOPE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def starter():
    return embeddings.load("starter")


@pytest.fixture(scope="session")
def news():
    return embeddings.read_corpus([gensim_file("lee_background.cor")])


@pytest.fixture(scope="session")
def trained(news):
    """A model of the news by each method, trained when it is first asked for."""

    class Models(dict):
        def __missing__(self, method):
            return self.setdefault(method, embeddings.train(news, method))

    return Models()


@pytest.fixture(scope="session")
def oracle():
    """GloVe in gensim."""
    return real_glove.keyed_vectors(*real_glove.words_and_vectors())


@pytest.fixture(scope="session")
def transformer():
    """The real MiniLM, fetched by the real code."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WORDSCOPE_HOME", str(FETCHED))
        download.keep(catalogue.EXTRAS["minilm"])
        return catalogue.EXTRAS["minilm"][0].kept_path.parent


def basque_text():
    choose = random.Random(0).choice
    nouns = [
        "etxe",
        "mendi",
        "itsaso",
        "herri",
        "baso",
        "ibai",
        "zubi",
        "eliza",
        "kale",
        "plaza",
        "ortu",
        "baserri",
    ]
    adjectives = ["handi", "txiki", "zahar", "berri", "eder", "ilun"]
    verbs = ["dago", "dator", "zegoen"]
    lines = (
        f"{choose(nouns)} {choose(adjectives)}a {choose(nouns)}tik gertu {choose(verbs)}."
        for _ in range(2000)
    )
    return "\n".join(line.capitalize() for line in lines).encode()


def random_space(words, dimensions=12):
    return Space(words, np.random.default_rng(0).normal(size=(len(words), dimensions)))


@pytest.fixture(scope="session")
def stocked(tmp_path_factory):
    """A library with GloVe, and small models that are unlike it in every way."""
    home = tmp_path_factory.mktemp("stocked")
    choose = random.Random(0).randrange
    scripts = [(0x4E00, 0x9000), (0xAC00, 0xD700), (0x915, 0x939), (0x627, 0x63A), (0xE01, 0xE2E)]
    mixed = ("".join(chr(choose(*scripts[n % 5])) for _ in range(2 + n % 3)) for n in range(3000))
    small = {
        "scripts": random_space(list(dict.fromkeys(mixed))),
        "hostile": random_space([*HOSTILE, "plain", "words"]),
        "three": random_space(["bat", "bi", "hiru"], 2),
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WORDSCOPE_HOME", str(home))
        library.add(real_glove.text_file(), store.new_card("glove"))
        new_models.trained(
            [Upload("liburua.txt", basque_text())],
            store.new_card("basque"),
            method="fasttext",
            epochs=3,
        )
        for name, space in small.items():
            store.save_space(space, store.new_card(name))
    return home


@pytest.fixture(scope="session")
def glove(stocked):
    from embeddings.library.model_format import open_space

    return open_space(stocked / "models" / "glove")


@pytest.fixture(scope="session")
def server(stocked, transformer):
    with Server(stocked, WORDSCOPE_TRANSFORMER=str(transformer)) as running:
        yield running
    assert "Traceback" not in running.log.read_text()
