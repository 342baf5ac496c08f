"""Make .venv ready for Wordscope, or with --dev for its tests too.

This runs on any Python from 3.9, the one that a Mac comes with, and finds or fetches one that
Wordscope itself runs on.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

VERSION = "3.13"  # as requires-python says: gensim cannot be installed on a later one

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")

# Prints the interpreter behind any virtual environment, if it is one for which there are wheels.
_PROBE = f"""
import ensurepip, sys, sysconfig
if "%d.%d" % sys.version_info[:2] == "{VERSION}" and sys.implementation.name == "cpython":
    if sys.maxsize > 2**32 and not sysconfig.get_config_var("Py_GIL_DISABLED"):
        print(sys._base_executable)
"""


def prepare(extras: str) -> None:
    """`extras` is "app" or "dev". Once that is installed, this takes no time."""
    wanted = _fingerprint()
    stamp = VENV / f".{extras}"
    if stamp.exists() and stamp.read_text() == wanted and _suitable([BIN / "python"]):
        return
    if not _is_sound():
        _create(_find_python() or _fetch_python())
    if not _install(".[dev]" if extras == "dev" else "."):
        sys.exit("Wordscope could not be installed. The reason is above.")
    if not _install(".[context]"):
        print("The Context page's packages could not be installed. All the rest will work.")
    for name in {extras, "app"}:
        (VENV / f".{name}").write_text(wanted)


def _fingerprint() -> str:
    lists = (ROOT / name for name in ("pyproject.toml", "requirements.txt"))
    return hashlib.sha256(bytes(ROOT) + b"".join(path.read_bytes() for path in lists)).hexdigest()


def _output(command: Sequence[str | Path], more: dict[str, str] | None = None) -> str:
    """What a command prints, or nothing if it is missing or fails."""
    settings = {**os.environ, "PYTHONIOENCODING": "utf-8", **(more or {})}
    try:
        done = subprocess.run(command, capture_output=True, check=True, env=settings)
    except (OSError, subprocess.CalledProcessError):
        return ""
    return done.stdout.decode(errors="replace").strip()


def _suitable(python: Sequence[str | Path]) -> str:
    settings = {
        "PYENV_VERSION": VERSION,  # or pyenv hides each Python but the one that is chosen
        "UV_NATIVE_TLS": "1",  # a school that inspects TLS puts its certificate with the system's
    }
    return _output([*python, "-c", _PROBE], settings)


def _is_sound() -> bool:
    """The programs of a .venv that was moved or copied still point to where it was."""
    return bool(_suitable([BIN / "python"])) and str(VENV) in _output([BIN / "pip", "--version"])


def _find_python() -> str:
    candidates = [[sys.executable], [f"python{VERSION}"], ["py", f"-{VERSION}"]]
    return next(filter(None, map(_suitable, candidates)), "")


def _fetch_python() -> str:
    print(f"No suitable Python is here, so uv will fetch {VERSION}.", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        uv = shutil.which("uv")
        if uv is None:
            _output([sys.executable, "-m", "pip", "install", "--target", folder, "uv"])
            uv = shutil.which("uv", path=str(Path(folder, "bin"))) or "uv"
        run = [uv, "run", "--directory", folder, "--no-project", "--managed-python", "--python"]
        found = _suitable([*run, VERSION, "python"])
    if not found:
        sys.exit(f"uv could not fetch it. Install Python {VERSION} from python.org, and try again.")
    return found


def _create(python: str) -> None:
    if VENV.is_symlink():
        VENV.unlink()  # what it leads to is not ours to clear
    if (VENV / "pyvenv.cfg").exists():
        print("The .venv that is here cannot run Wordscope, so it is made again.", flush=True)
    elif VENV.is_file() or any(VENV.glob("*")):
        sys.exit(f"{VENV} is not a virtual environment. Move it away, and run this again.")
    print(f"Installing into .venv with {python}. That takes a few minutes, once.", flush=True)
    if subprocess.call([python, "-m", "venv", "--clear", VENV]):
        sys.exit(f"{VENV} could not be made. The reason is above.")


def _install(target: str) -> bool:
    """An older release with a wheel is taken before a newer one that would need a compiler."""
    pip = [str(BIN / "python"), "-m", "pip", "install", "--quiet", "--prefer-binary"]
    return subprocess.call([*pip, "-e", target], cwd=ROOT) == 0


if __name__ == "__main__":
    prepare("dev" if "--dev" in sys.argv else "app")
