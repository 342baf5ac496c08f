"""Input past each stated limit is refused by a process that has little memory and time to do it."""

import gzip
import subprocess
import sys
import zipfile

import pytest

from tests.support.server import WORDSCOPE

resource = pytest.importorskip("resource")


def gzip_bomb(path, line):
    member = gzip.compress(line * (10_000_000 // len(line)))
    path.write_bytes(member * 2000)  # 20 GB


def zip_bomb(path):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("a.txt", "w") as member,
    ):
        for _ in range(250):
            member.write(b"a " * 500_000)


def workbook_with_far_cells(path):
    import openpyxl

    book = openpyxl.Workbook()
    book.active["A1"] = "near"  # or the empty columns would be cropped
    for row in range(1, 1_000_000, 500):
        book.active[f"XFD{row}"] = "far"
    book.save(path)


CASES = {
    "a gzip of endless text": ("train", lambda path: gzip_bomb(path, b"word "), "the limit"),
    "a gzip of endless vectors": (
        "add",
        lambda path: gzip_bomb(path, b"a" + b" 0.5" * 300 + b"\n"),
        "unpacks to more than",
    ),
    "a zip that declares too much": ("train", zip_bomb, "unpacks to more than"),
    "a header that claims a huge matrix": (
        "add",
        lambda path: path.write_bytes(b"9000000 9000\na " + bytes(99)),
        "limits",
    ),
    "one endless line": (
        "add",
        lambda path: path.write_bytes(b"a 0.5\n" * 9 + b"b" * 30_000_000),
        "line of more than 1 MB",
    ),
    "a workbook of 16 billion cells": ("train", workbook_with_far_cells, "too large"),
}


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (1_500_000_000,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce the caps")
@pytest.mark.parametrize("case", CASES)
def test_a_quick_refusal(tmp_path, home, monkeypatch, case):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # each thread reserves memory
    command, make, cause = CASES[case]
    make(tmp_path / "file")
    done = subprocess.run(
        [WORDSCOPE, command, tmp_path / "file", "--name", "x"],
        preexec_fn=capped,
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.returncode, cause in done.stderr) == (1, True), done.stderr[-500:]
    assert not list(home.glob("models/*"))
