"""scripts/environment.py, with all but pip's installing done for real."""

import subprocess
import sys
import tomllib

import pytest
from packaging.specifiers import SpecifierSet

from scripts import environment
from tests.support import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses links and a shell script")


@pytest.fixture
def venv(tmp_path, monkeypatch):
    monkeypatch.setattr(environment, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(environment, "BIN", tmp_path / ".venv" / "bin")
    return tmp_path / ".venv"


def test_it_looks_for_the_python_that_the_package_allows():
    allowed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"]
    minors = (f"3.{minor}" for minor in range(30))
    assert set(SpecifierSet(allowed).filter(minors)) == {environment.VERSION}


def test_a_wrong_venv_is_made_again_and_the_context_page_is_optional(venv, monkeypatch, capsys):
    (venv / "bin").mkdir(parents=True)
    (venv / "pyvenv.cfg").write_text("version = 3.9.6\n")
    (venv / "bin" / "python").symlink_to("a-python-that-has-gone")
    installed = []
    monkeypatch.setattr(environment, "_install", lambda each: installed.append(each) or each == ".")
    environment.prepare("app")
    environment.prepare("app")
    assert installed == [".", ".[context]"]
    assert "All the rest will work" in capsys.readouterr().out
    subprocess.run([venv / "bin" / "python", "-c", "import pip"], check=True)


def test_a_folder_that_is_not_a_venv_is_left_alone(venv):
    venv.mkdir()
    (venv / "notes.txt").write_text("mine")
    with pytest.raises(SystemExit, match="Move it away"):
        environment.prepare("app")
    assert (venv / "notes.txt").read_text() == "mine"


def test_a_python_that_pyenv_has_but_hides_is_found(tmp_path, monkeypatch):
    shim = tmp_path / "python3.13"
    shim.write_text(f'#!/bin/sh\n[ "$PYENV_VERSION" = 3.13 ] && exec "{sys.executable}" "$@"\n')
    shim.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    assert environment._find_python() == sys._base_executable


def test_with_no_python_to_be_had_it_says_which_to_install(venv, tmp_path, monkeypatch):
    (tmp_path / "uv").write_text("#!/bin/sh\nexit 1\n")
    (tmp_path / "uv").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    with pytest.raises(SystemExit, match=r"Install Python 3\.13"):
        environment.prepare("app")
    assert not venv.exists()
