"""Timing, memory, and a row of the results."""

import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import psutil

from tests.support import BUILD

HOME = BUILD / "bench"


@dataclass(frozen=True)
class Row:
    """A `target` such as "≥ 2" or "≤ 1.5" is for `ratio`, or for our figure if there is no peer."""

    HEADER = "| Work | Ours | Peer | Ratio | Target | Holds |\n|---|--:|--:|--:|--:|---|"

    work: str
    unit: str
    ours: float
    peer: float | None = None
    target: str = ""
    is_speed_up: bool = False  # the ratio is peer ÷ ours, not ours ÷ peer

    @property
    def ratio(self):
        if self.peer is None:
            return self.ours
        return self.peer / self.ours if self.is_speed_up else self.ours / self.peer

    @property
    def holds(self):
        sign, _, bound = self.target.partition(" ")
        return not sign or (
            self.ratio >= float(bound) if sign == "≥" else self.ratio <= float(bound)
        )

    def __str__(self):
        def figure(value):
            if self.unit == "s" and value < 0.9995:
                return f"{1000 * value:.3g} ms"
            return (
                f"{value:,.0f} {self.unit}" if value >= 100 else f"{value:.3g} {self.unit}".strip()
            )

        ratio = f"{self.ratio:.2f}× faster" if self.is_speed_up else f"{self.ratio:.2f}×"
        against = ["", ""] if self.peer is None else [figure(self.peer), ratio]
        verdict = "" if not self.target else "yes" if self.holds else "**no**"
        target = self.target and f"{self.target}{' ' + self.unit if self.peer is None else '×'}"
        target = target.strip()
        return f"| {' | '.join([self.work, figure(self.ours), *against, target, verdict])} |"


def faster(work, ours, peer, times):
    return Row(work, "s", ours, peer, f"≥ {times}", is_speed_up=True)


def timed(function):
    start = time.perf_counter()
    result = function()
    return time.perf_counter() - start, result


def race(ours, peer, rounds):
    """Each one's median time, taking turns so that both meet the same machine."""
    turns = [(timed(ours)[0], timed(peer)[0]) for _ in range(rounds)]
    return tuple(map(median, zip(*turns, strict=True)))


def python(code):
    return [sys.executable, "-c", code]


def run(command):
    return subprocess.run(
        list(map(str, command)), check=True, capture_output=True, text=True
    ).stdout


def megabytes(pid, field):
    """A line of Linux's own account of a process: Pss shares pages out among those who map them."""
    with suppress(OSError):
        for line in Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines():
            if line.startswith(f"{field}:"):
                return int(line.split()[1]) * 1024 / 1e6
    return 0


@contextmanager
def watching_memory(pid, field, every):
    """Samples of the memory of a process and its children, while the block runs."""
    samples, stop = [], threading.Event()

    def watch():
        with suppress(psutil.NoSuchProcess):
            while not stop.wait(every):
                family = [root := psutil.Process(pid), *root.children(recursive=True)]
                samples.append(sum(megabytes(each.pid, field) for each in family))

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield samples
    finally:
        stop.set()


def peak_memory(command, field="Rss"):
    """A whole process's time, and its most megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    with watching_memory(process.pid, field, 0.03) as samples:
        assert process.wait() == 0, command
    return time.perf_counter() - start, max(samples)
