"""The far side of a job: what runs in a worker process.

Progress and cancelling pass through two small files, which unlike a shared queue or lock cannot
be left broken by a process that is killed.
"""

import json
import multiprocessing
import os
import pickle
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass
from importlib import import_module
from multiprocessing.context import SpawnContext, SpawnProcess
from pathlib import Path
from typing import Any

import psutil

from embeddings.core.progress import Progress, listening

_REPORT_EVERY = 0.2  # seconds


class StoppedError(Exception):
    """Nobody wants this job's result any more."""


@dataclass(frozen=True)
class Channel:
    path: Path

    def post(self, progress: Progress) -> None:
        with suppress(OSError):  # a full disk, or a reader on Windows, costs only this report
            self.path.with_suffix(".new").write_text(json.dumps(asdict(progress)))
            self.path.with_suffix(".new").replace(self.path)

    def read(self) -> Progress | None:
        try:
            return Progress(**json.loads(self.path.read_text()))
        except OSError:
            return None

    def ask_to_stop(self) -> None:
        with suppress(OSError):
            self.path.with_suffix(".stop").touch()

    def must_stop(self) -> bool:
        return self.path.with_suffix(".stop").exists()

    def close(self) -> None:
        for suffix in ("", ".new", ".stop"):
            with suppress(OSError):
                self.path.with_suffix(suffix).unlink()


class _Worker(SpawnProcess):
    def start(self) -> None:
        """The server lowers its priority at once, for a worker's imports are costly too."""
        super().start()
        with suppress(psutil.NoSuchProcess):  # the pool will report that
            _give_way(psutil.Process(self.pid))


class Context(SpawnContext):
    """Starts processes that give way to the server."""

    Process = _Worker


def _give_way(process: psutil.Process) -> None:
    if sys.platform == "win32":
        process.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    elif sys.platform == "linux":
        # A nice process still makes the server wait out its turn, at every hand-over of the GIL.
        # An idle one does not. Priority is by thread here, and a new thread takes its maker's.
        for thread in process.threads():
            with suppress(OSError):
                os.sched_setscheduler(thread.id, os.SCHED_IDLE, os.sched_param(0))
    else:
        process.nice(max(15, process.nice()))


def start(imports: Iterable[str]) -> None:
    """Never outlive the server, and load what the first job will need."""

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()
    for module in imports:
        import_module(module)


def run(channel: Channel, call: bytes) -> bytes:
    """Do one job. It comes and goes pickled, so that a bad one fails alone, not the whole pool."""
    last = 0.0

    def listen(progress: Progress) -> None:
        nonlocal last
        if time.monotonic() - last >= _REPORT_EVERY:
            last = time.monotonic()
            if channel.must_stop():
                raise StoppedError
            channel.post(progress)

    work: Callable[[], Any] = pickle.loads(call)  # noqa: S301 (from our own server)
    with listening(listen):
        return pickle.dumps(work())
