import gzip
import hashlib
import io
import os
import shutil
import ssl
import subprocess
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from email.utils import formatdate
from types import SimpleNamespace

import numpy as np
import pytest

import embeddings
from embeddings import InputError
from embeddings.core.progress import listening
from embeddings.library import catalogue, download, export, store, transfer
from tests.conftest import random_space
from tests.support import glove, web
from tests.support.server import free_port

SPACE = random_space([f"w{n}" for n in range(3000)], 50)
TEXT = b"".join(export.chunks(SPACE, "word2vec"))
DATA = gzip.compress(TEXT)
ENTRY = replace(
    catalogue.find("glove-wiki-gigaword-50"),
    bytes=len(DATA),
    checksum=hashlib.md5(DATA).hexdigest(),
)


@pytest.fixture(autouse=True)
def slept(monkeypatch):
    """The seconds that a download has waited, which here take no time."""
    seconds = []
    monkeypatch.setattr(transfer, "time", SimpleNamespace(sleep=seconds.append, time=time.time))
    return seconds


@pytest.fixture
def site(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    with web.site({ENTRY.file_name: DATA}) as running:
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
    site.faults, site.honours_range = ["cut", 503, "close"], honours_range
    download.get(ENTRY)
    assert is_whole()
    assert site.requests[:2] == [None, f"bytes={len(DATA) // 2}-"]


@pytest.mark.parametrize(
    ("fault", "cause", "requests"),
    [
        ("404", "404 Not Found", 1),
        ("other", "checksum", 1),
        ("page", "a web page came instead", 1),
        ("offline", "offline", 0),
        ("disk", "free", 0),
    ],
)
def test_a_failure_is_explained_and_leaves_nothing(site, home, monkeypatch, fault, cause, requests):
    if fault == "offline":
        monkeypatch.setenv("WORDSCOPE_MIRROR", f"http://127.0.0.1:{free_port()}")
    if fault == "disk":
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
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


def test_it_outlasts_any_number_of_outages_while_more_keeps_arriving(site, slept):
    site.faults = ["cut", 503, 503, 503, 503] * 5
    download.get(ENTRY)
    assert is_whole()
    assert site.sent == len(DATA)
    assert sum(slept) == 5 * (1 + 2 + 4 + 8 + 15)


@pytest.mark.parametrize("faults", [[503] * 6, ["page"]])
def test_trying_again_carries_on_where_the_last_run_stopped(site, home, faults):
    site.faults = ["cut", *faults]
    with pytest.raises(InputError, match=r"arrived are kept|web page"):
        download.get(ENTRY)
    download.get(ENTRY)
    assert is_whole()
    assert site.requests[-1] == f"bytes={len(DATA) // 2}-"
    assert not list(home.glob("downloads/*/*"))


@pytest.mark.parametrize(("age", "last_request"), [(0, f"bytes={len(DATA)}-"), (8, None)])
def test_a_whole_part_is_used_unless_it_is_old(site, age, last_request):
    (part := transfer.part_of(ENTRY)).parent.mkdir(parents=True)
    part.write_bytes(DATA)
    then = time.time() - age * 24 * 3600
    os.utime(part, (then, then))
    download.get(ENTRY)
    assert is_whole()
    assert site.requests == [last_request]


def test_retry_after_is_honoured(site, slept):
    site.faults, site.retry_after = [429], "3600"
    with pytest.raises(InputError, match="429"):
        download.get(ENTRY)
    site.faults, site.retry_after = [429], "40"
    download.get(ENTRY, limit=10)
    assert sum(slept) == 40
    site.faults, site.retry_after = [503], formatdate(time.time() + 200, usegmt=True)
    download.get(ENTRY)
    assert 100 < sum(slept) - 40 <= 200


def test_a_file_fetched_elsewhere_is_used_from_where_the_message_says(site):
    site.files.clear()
    with pytest.raises(InputError) as caught:
        download.get(ENTRY)
    assert f"{ENTRY.url} on another network, put it in {ENTRY.kept_path.parent}" in str(
        caught.value
    )
    ENTRY.kept_path.write_bytes(gzip.compress(TEXT, 1))
    with pytest.raises(InputError, match="is not GloVe 50d: its checksum is wrong"):
        download.get(ENTRY)
    ENTRY.kept_path.write_bytes(DATA)
    download.get(ENTRY)
    assert is_whole()
    assert len(site.requests) == 1


@pytest.mark.parametrize("name", catalogue.EXTRAS)
@pytest.mark.parametrize("body", [b"<html>Blocked</html>", b"Access denied"])
def test_a_filters_answer_is_never_kept(site, name, body):
    for entry in catalogue.EXTRAS[name]:
        site.files[entry.file_name] = body
        with pytest.raises(InputError, match=r"web page|checksum"):
            download.keep([entry])
        assert not entry.kept_path.exists()


def test_a_page_that_was_once_kept_is_replaced(site):
    entry = replace(ENTRY, checksum=hashlib.sha256(DATA).hexdigest(), dimensions=0)
    entry.kept_path.parent.mkdir(parents=True)
    entry.kept_path.write_bytes(b"<html>Blocked</html>")
    assert not entry.is_kept
    download.keep([entry, entry])
    assert entry.is_kept
    assert entry.kept_path.read_bytes() == DATA
    assert len(site.requests) == 1


@pytest.mark.skipif(not shutil.which("openssl"), reason="makes a certificate")
def test_an_unknown_certificate_is_named_and_works_once_it_is_trusted(site, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "school.pem"
    making = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
    naming = "-subj /CN=school -addext subjectAltName=IP:127.0.0.1"
    command = [*making.split(), *naming.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with web.site(site.files, tls) as inspected:
        monkeypatch.setenv("WORDSCOPE_MIRROR", inspected.url)
        with pytest.raises(InputError, match="does not trust the server's certificate"):
            download.get(ENTRY)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        download.get(ENTRY)
    assert is_whole()


def test_through_a_socks_proxy(site, monkeypatch):
    with web.socks_proxy(site) as proxy:
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{proxy.server_address[1]}")
        download.get(ENTRY)
    assert proxy.used
    assert is_whole()


@pytest.mark.parametrize(
    ("proxy", "cause"),
    [
        ("http://ann:secret@127.0.0.1:{closed}", "proxy that this machine is set to use"),
        ("socks5://127.0.0.1:{closed}", "proxy that this machine is set to use"),
        ("socks://ann:secret@127.0.0.1:{closed}", "proxy setting is not"),
        ("http://127.0.0.1:{open}", r"proxy refused \(501"),
    ],
)
def test_a_proxys_failure_is_named(site, monkeypatch, proxy, cause):
    monkeypatch.setenv("WORDSCOPE_MIRROR", site.url.replace("http", "https"))
    monkeypatch.setenv("ALL_PROXY", proxy.format(closed=free_port(), open=site.server_port))
    with pytest.raises(InputError, match=cause) as caught:
        download.get(ENTRY)
    assert "secret" not in str(caught.value)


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
