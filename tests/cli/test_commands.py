import json
import socket
import subprocess
import sys
from contextlib import nullcontext

import pytest

from embeddings import InputError
from embeddings.data import gensim_file
from embeddings.server import hosting
from tests.support.server import WORDSCOPE


def run(*arguments):
    return subprocess.run(
        [WORDSCOPE, *map(str, arguments)], capture_output=True, encoding="utf-8", check=False
    )


def rows(*arguments):
    done = run(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_glove_is_the_default_and_gives_the_reference_answers(stocked, monkeypatch):
    monkeypatch.setenv("WORDSCOPE_HOME", str(stocked))
    assert rows("similar", "king - man + woman", "-n", 1) == [
        {"word": "queen", "similarity": pytest.approx(0.8524, abs=6e-5)}
    ]
    assert run("similar", "-banana", "-n", 1).stdout.split()[-2:] == ["silberbauer", "0.7262"]
    assert rows("similar", "-n1", "-nurse")[0]["word"] != "nurses"
    assert "never saw" in run("similar", "etxetxo", "--model", "basque").stderr
    scores = rows("evaluate", "--model", "basque")
    assert (scores[0]["test"], scores[0]["score"], scores[0]["covered"]) == ("analogies", None, 0)


def test_a_models_whole_life(tmp_path):
    from gensim.models import KeyedVectors

    news = gensim_file("lee_background.cor")
    assert (
        run(
            "train",
            news,
            "--name",
            "news",
            "--method",
            "cbow",
            "--seed",
            3,
            "--dimensions",
            16,
            "--numbers",
        ).returncode
        == 0
    )
    assert run("export", "news", tmp_path / "news.bin").returncode == 0
    theirs = KeyedVectors.load_word2vec_format(tmp_path / "news.bin", binary=True)
    assert "2001" in theirs
    assert [row["word"] for row in rows("similar", "police", "--model", "news")] == [
        word for word, _ in theirs.most_similar("police")
    ]
    assert (
        "first 100" in run("add", tmp_path / "news.bin", "--name", "again", "--limit", 100).stderr
    )
    assert run("remove", "news").returncode == 0
    listed = [(row["name"], row["words"], row["dimensions"]) for row in rows("models")]
    assert listed == [("starter", 21745, 300), ("again", 100, 16)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["similar", "kign"], "king"),
        (["similar", "king", "--model", "nowhere"], "nowhere"),
        (["similar", "king", "-n", "many"], "many"),
        (["similar", "a\nb\x1b[2J"], "\\x1b"),
        (["add", "missing.txt", "--name", "x"], "cannot be opened"),
        (["add", __file__, "--name", "../x"], "cannot be a model's name"),
        (["add", __file__, "--name", "Starter"], "already"),
        (["add", __file__], "--name"),
        (["remove", "starter"], "cannot be removed"),
        (["remove", ".."], "no model"),
        (["get", "glovee"], "catalogue"),
        (["get", "text8", "--limit", "1000"], "comes whole"),
        (["export", "starter", __file__, "--format", "csv"], "already exists"),
        (["export", "starter", "no/such/folder.txt"], "cannot be written"),
        (["train", __file__, "--name", "x", "--method", "bert"], "skipgram"),
        (["train", __file__, "--name", "x", "--epochs", "0"], "Epochs"),
        (["frobnicate"], "frobnicate"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause):
    done = run(*arguments)
    assert done.returncode != 0
    assert done.stdout == ""
    assert len(done.stderr.splitlines()) == 1
    assert cause in done.stderr


def test_nothing_heavy_is_imported_to_open_a_page_or_run_a_command():
    code = "import sys, app, embeddings.cli.commands; print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout
    assert not {"gensim", "sklearn", "umap", "numba", "nltk", "onnxruntime"} & set(modules.split())


def test_a_port_that_answers_is_in_use_though_the_system_would_share_it(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        monkeypatch.setattr(socket, "create_server", lambda _: nullcontext())
        with pytest.raises(InputError, match="in use"):
            hosting._free_port("127.0.0.1", other.getsockname()[1])
