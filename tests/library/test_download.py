import gzip
import hashlib
import io
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
import stamina

import embeddings
from embeddings import InputError
from embeddings.core.progress import listening
from embeddings.library import catalogue, download, export, store
from tests.conftest import random_space
from tests.support import glove, web
from tests.support.server import free_port

SPACE = random_space([f"w{n}" for n in range(3000)], 50)
TEXT = b"".join(export.chunks(SPACE, "word2vec"))
DATA = gzip.compress(TEXT)
ENTRY = replace(
    catalogue.find("glove-wiki-gigaword-50"), bytes=len(DATA), md5=hashlib.md5(DATA).hexdigest()
)


@pytest.fixture
def site(monkeypatch):
    with (
        web.site({ENTRY.file_name: DATA}) as running,
        stamina.set_testing(True, attempts=9, cap=True),
    ):
        monkeypatch.setenv("WORDSCOPE_MIRROR", running.url)
        yield running


def is_whole():
    return np.array_equal(embeddings.load(ENTRY.name).vectors, SPACE.vectors)


def test_a_download_shows_progress_and_becomes_the_default(site):
    reports = []
    with listening(reports.append):
        card = download.get(ENTRY)
    assert is_whole()
    assert (store.default_name(), card.licence) == (ENTRY.name, "PDDL")
    assert 0 < reports[0].fraction < reports[-1].fraction == 1


@pytest.mark.parametrize("honours_range", [True, False])
def test_it_carries_on_after_failures(site, honours_range):
    site.faults, site.honours_range = ["cut", 503, "cut"], honours_range
    download.get(ENTRY)
    assert is_whole()
    assert site.requests[:2] == [None, f"bytes={len(DATA) // 2}-"]


@pytest.mark.parametrize(
    ("fault", "cause", "requests"),
    [
        ("404", "404 Not Found", 1),
        ("cut", "connection was cut", 4),
        ("other", "checksum", 1),
        ("page", "checksum", 1),
        ("offline", "offline", 0),
        ("disk", "free", 0),
    ],
)
def test_a_failure_is_explained_and_leaves_nothing(site, home, monkeypatch, fault, cause, requests):
    if fault == "offline":
        monkeypatch.setenv("WORDSCOPE_MIRROR", f"http://127.0.0.1:{free_port()}")
    if fault == "disk":
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    site.faults = ["cut"] * 9 * (fault == "cut")
    site.files[ENTRY.file_name] = {
        "404": None,
        "other": gzip.compress(TEXT, 1),
        "page": b"<html>Log in</html>",
    }.get(fault, DATA)
    with pytest.raises(InputError, match=cause) as caught:
        download.get(ENTRY)
    assert fault == "disk" or "wordscope add" in str(caught.value)
    assert len(site.requests) == requests
    assert not [path for path in home.rglob("*") if path.is_file() and path.stat().st_size]


def test_two_at_once_cause_one_download(site):
    with ThreadPoolExecutor() as pool:
        cards = list(pool.map(download.get, [ENTRY, ENTRY]))
    assert cards[0] == cards[1]
    assert len(site.requests) == 1


def test_the_first_words_of_a_language_stop_the_download_early(site):
    basque = catalogue.find("fasttext-basque")
    assert (
        basque.address == "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.eu.300.vec.gz"
    )
    site.files[basque.file_name], site.faults = glove.packed(), ["cut"]
    card = download.get(basque, limit=1000)
    assert embeddings.load(card.name).words == glove.words_and_vectors()[0][:1000]
    assert len(site.requests) == 1  # it never reached the cut


def test_a_zip(site):
    entry, packed = catalogue.find("glove-2024-50"), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("wiki_giga_2024_50.txt", TEXT)
    site.files[entry.file_name] = packed.getvalue()
    assert download.get(entry).words == len(SPACE)
