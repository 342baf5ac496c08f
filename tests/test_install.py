"""The ways to install and start that the README promises."""

import subprocess
import sys
import zipfile

from embeddings.server import hosting
from tests.support import ROOT
from tests.support.client import view
from tests.support.server import Server


def opens(server):
    screen = view(server.url, "neighbours")
    return "bananas" in screen.html and not screen.failed


def test_the_wheel_runs_from_any_folder(tmp_path, home):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    with zipfile.ZipFile(next(tmp_path.glob("wordscope-*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    code = "import embeddings.cli.commands as cli; print(cli.__file__, flush=True); cli.main()"
    command = [sys.executable, "-c", code, "--no-browser", "--port", "{port}"]
    with Server(home, command=command, cwd=home, PYTHONPATH=str(tmp_path / "installed")) as server:
        assert opens(server)
        listening = server.family()[0].net_connections()
    assert str(tmp_path / "installed") in server.log.read_text()
    assert {each.laddr.ip for each in listening} <= {"127.0.0.1", "::1"}
    assert "usage statistics" not in server.log.read_text()


def test_naming_a_host_does_not_shut_out_this_machine(monkeypatch):
    monkeypatch.setenv("STREAMLIT_SERVER_ALLOWED_HOSTS", "words.example.org")
    arguments = hosting.streamlit_arguments(None, browser=False, classroom=False)
    hosts = {each.partition("=")[2] for each in arguments if "allowedHosts" in each}
    assert hosts == {"localhost", "127.0.0.1", "::1", "words.example.org"}


def test_streamlit_run(home):
    command = [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        "app.py",
        "--server.headless=true",
        "--server.port={port}",
    ]
    with Server(home, command=command) as server:
        assert opens(server)
        assert "59,147" in view(server.url, "train").html  # which takes a worker
