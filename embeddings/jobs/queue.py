"""Long work, in worker processes: a fair queue, progress, cancelling, and shared results.

Work is sorted into lanes, so that a map never waits behind a training run. Only the maps lane
ever imports UMAP, which holds the GIL, cannot fit twice at once, and takes 700 MB.
"""

import itertools
import logging
import multiprocessing
import os
import pickle
import tempfile
import threading
from collections import Counter
from collections.abc import Hashable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

import cachetools
from pebble import ProcessExpired, ProcessPool

from embeddings.core import limits
from embeddings.core.caching import key_of
from embeddings.core.errors import OUR_FAULT, InputError
from embeddings.core.progress import Progress
from embeddings.jobs import worker

T = TypeVar("T")

LANES = {
    "maps": 1,
    "training": min(4, max(2, (os.cpu_count() or 2) // 2)),
    "reading": 1,
    "analysis": 1,
    "downloads": 1,
}
_GRACE = 1.0  # seconds that a cancelled job has to stop by itself
_RESULT_BYTES = 64 * limits.MB
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Claim:
    """One reason to do a job. A visitor with two tabs can have two."""

    visitor: str
    place: str = ""


SERVER = Claim("")  # its own chores, whose titles are no secret


@dataclass(eq=False)
class Job(Generic[T]):
    number: int
    key: Hashable
    lane: str
    title: str
    work: partial[T] | None  # dropped once it starts, since it may hold an upload
    channel: worker.Channel
    claims: set[Claim] = field(default_factory=set)
    done: threading.Event = field(default_factory=threading.Event)
    future: "Future[bytes] | None" = None
    result: T | None = None
    error: InputError | None = None
    size: int = 1_000


class Jobs:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._pools: dict[str, ProcessPool] = {}
        self._unfinished: list[Job[Any]] = []  # in order of arrival
        self._finished = cachetools.LRUCache[Hashable, Job[Any]](
            _RESULT_BYTES, lambda job: job.size
        )
        self._numbers = itertools.count()
        self._folder = tempfile.TemporaryDirectory(prefix="wordscope-", ignore_cleanup_errors=True)

    def submit(
        self, claim: Claim, lane: str, title: str, work: partial[T], *, reuse: bool = True
    ) -> Job[T]:
        """Queue work, unless the same is under way or (with `reuse`) already done."""
        key = key_of_work(work)
        with self._lock:
            if reuse and key in self._finished:
                return self._finished[key]
            job = next((job for job in self._unfinished if job.key == key and job.claims), None)
            if job is None:
                theirs = [
                    j for j in self._unfinished if claim.visitor in {c.visitor for c in j.claims}
                ]
                if len(theirs) >= limits.VISITOR_JOBS:
                    raise InputError(
                        f"You have {len(theirs)} jobs under way, which is the limit. Wait for one "
                        "to finish, or cancel it."
                    )
                number = next(self._numbers)
                channel = worker.Channel(Path(self._folder.name, str(number)))
                job = Job(number, key, lane, title, work, channel)
                self._unfinished.append(job)
            job.claims.add(claim)
            self._dispatch(lane)
            return job

    def withdraw(self, job: Job[Any], claim: Claim) -> None:
        """Give up a claim. The job is cancelled if it was the last."""
        with self._lock:
            job.claims.discard(claim)
            if job.claims or job.done.is_set():
                return
            if job.future is None:
                self._finish(job, InputError("Cancelled."))
                return
            job.channel.ask_to_stop()
            if job.lane != "maps":  # maps report often, and their worker is slow to replace
                timer = threading.Timer(_GRACE, job.future.cancel)
                timer.daemon = True
                timer.start()

    def progress(self, job: Job[Any]) -> Progress:
        """How far a job has got, or its place in the queue."""
        with self._lock:
            queue = self._queue(job.lane)
            chores = [other.title for other in self._running(job.lane) if SERVER in other.claims]
        if job in queue:
            reason = "".join(f" {title}" for title in chores)
            return Progress(0, f"Waiting: number {queue.index(job) + 1} in the queue.{reason}")
        return job.channel.read() or Progress(float(job.done.is_set()), "Starting")

    def close(self) -> None:
        with self._lock:
            self._unfinished, pools, self._pools = [], self._pools, {}
        for pool in pools.values():
            pool.stop()
            pool.join(timeout=5)

    def _running(self, lane: str) -> list[Job[Any]]:
        return [job for job in self._unfinished if job.lane == lane and job.future]

    def _queue(self, lane: str) -> list[Job[Any]]:
        """Everyone's first job, in order of arrival, before anyone's second."""
        ahead = Counter(claim.visitor for job in self._running(lane) for claim in job.claims)
        turns = {}
        for job in self._unfinished:
            if job.lane == lane and not job.future:
                turns[job] = min(ahead[claim.visitor] for claim in job.claims)
                ahead.update(claim.visitor for claim in job.claims)
        return sorted(turns, key=turns.__getitem__)

    def _dispatch(self, lane: str) -> None:
        while len(self._running(lane)) < LANES[lane] and (queue := self._queue(lane)):
            job = queue[0]
            if lane not in self._pools or not self._pools[lane].active:
                context: Any = multiprocessing.get_context("spawn")
                self._pools[lane] = ProcessPool(
                    LANES[lane], initializer=worker.start, context=context
                )
            call, job.work = pickle.dumps(job.work), None
            job.future = self._pools[lane].schedule(worker.run, args=(job.channel, call))
            job.future.add_done_callback(partial(self._collect, job))

    def _collect(self, job: Job[Any], future: "Future[bytes]") -> None:
        if job not in self._unfinished:  # the server is stopping
            return
        cause = worker.CancelledError() if future.cancelled() else future.exception()
        if cause is None:
            job.result = pickle.loads(future.result())  # noqa: S301 (from our own worker)
            job.size += len(future.result())
        self._finish(job, None if cause is None else _explain(cause))

    def _finish(self, job: Job[Any], error: InputError | None) -> None:
        with self._lock:
            job.error, job.work, job.future = error, None, None
            if job in self._unfinished:
                self._unfinished.remove(job)
            if error is None and job.size <= _RESULT_BYTES:
                self._finished[job.key] = job
            job.channel.close()
            job.done.set()
            self._dispatch(job.lane)


def key_of_work(work: partial[Any]) -> Hashable:
    return key_of(work.func, *work.args, **work.keywords)


def _explain(cause: BaseException) -> InputError:
    if isinstance(cause, InputError):
        return cause
    if isinstance(cause, worker.CancelledError):
        return InputError("Cancelled.")
    _log.error("A job failed. %s", getattr(cause, "traceback", ""), exc_info=cause)
    if isinstance(cause, ProcessExpired | MemoryError):
        return InputError(
            "The process doing this work stopped, perhaps for lack of memory. Nothing was saved. "
            "Try again, with less if it happens twice."
        )
    return InputError(OUR_FAULT)
