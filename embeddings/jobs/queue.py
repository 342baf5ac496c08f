"""Long work, in worker processes: queueing it, its progress, cancelling, and shared results."""

import itertools
import logging
import pickle
import tempfile
import threading
import time
from collections.abc import Hashable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any

import cachetools
from pebble import ProcessExpired, ProcessPool

from embeddings.core import limits
from embeddings.core.caching import key_of
from embeddings.core.errors import OUR_FAULT, InputError
from embeddings.core.progress import Progress
from embeddings.jobs import lanes, worker
from embeddings.jobs.job import SERVER, Claim, Job
from embeddings.jobs.lanes import LANES

LAPSE = 15.0  # seconds after which a tab that has stopped asking is taken to be closed
_HASTY_LAPSE = 3.0  # the same, where its job would keep its own visitor out
_GRACE = 1.0  # seconds that a cancelled job has to stop by itself
_RESULT_BYTES = 64 * limits.MB
_log = logging.getLogger(__name__)


class CancelledError(InputError):
    """Nobody wants the job any more, or the teacher has stopped it."""


class Jobs:
    def __init__(self) -> None:
        self.lock = threading.RLock()
        self._pools: dict[str, ProcessPool] = {}
        self._unfinished: list[Job[Any]] = []  # in order of arrival
        self._finished = cachetools.LRUCache[Hashable, Job[Any]](
            _RESULT_BYTES, lambda job: job.size
        )
        self._served = {lane: cachetools.LRUCache[str, float](5_000) for lane in LANES}
        self._numbers = itertools.count()
        self._folder = tempfile.TemporaryDirectory(prefix="wordscope-", ignore_cleanup_errors=True)

    def submit[T](
        self,
        claim: Claim,
        lane: str,
        title: str,
        work: partial[T],
        *,
        seconds: float | None = None,
        reuse: bool = True,
    ) -> Job[T]:
        """Queue work, unless the same is under way or (with `reuse`) already done."""
        key = key_of_work(work)
        with self.lock:
            if reuse and key in self._finished:
                return self._finished[key]
            job = next((job for job in self._unfinished if job.key == key and _is_live(job)), None)
            if job is None:
                self._check_room(claim.visitor)
                number = next(self._numbers)
                channel = worker.Channel(Path(self._folder.name, str(number)))
                job = Job(number, key, lane, title, work, channel, seconds)
                self._unfinished.append(job)
            job.claims[claim] = time.monotonic()
            self._dispatch(lane)
            return job

    def renew(self, job: Job[Any], claim: Claim) -> bool:
        """Say that the job is still wanted. False if the claim has lapsed or been withdrawn."""
        with self.lock:
            if claim in job.claims:
                job.claims[claim] = time.monotonic()
            return claim in job.claims

    def withdraw(self, job: Job[Any], claim: Claim) -> None:
        """Give up a claim. The job is cancelled if it was the last."""
        with self.lock:
            job.claims.pop(claim, None)
            if not job.claims:
                self._stop(job, CancelledError("Cancelled."))

    def cancel(self, job: Job[Any]) -> None:
        """Stop a job, whoever wants it."""
        with self.lock:
            self._stop(job, CancelledError("The teacher cancelled this."))

    def drop_lapsed(self, silence: float = LAPSE, visitor: str | None = None) -> None:
        """Withdraw the claims of tabs that have stopped asking: anyone's, or one visitor's."""
        with self.lock:
            for job in list(self._unfinished):
                for claim, renewed in list(job.claims.items()):
                    is_silent = time.monotonic() - renewed > silence
                    if claim.tab and is_silent and visitor in (None, claim.visitor):
                        self.withdraw(job, claim)

    def unfinished(self, visitor: str | None = None) -> list[Job[Any]]:
        """The jobs that visitors are waiting for, or that one is."""
        with self.lock:
            live = [job for job in self._unfinished if _is_live(job) and SERVER not in job.claims]
            return [job for job in live if visitor is None or visitor in job.visitors]

    def progress(self, job: Job[Any]) -> Progress:
        """How far a job has got, or its place in the queue."""
        with self.lock:
            queue = self._queue(job.lane)
            chores = [other.title for other in self._running(job.lane) if SERVER in other.claims]
        if job in queue:
            place = f"Waiting: number {queue.index(job) + 1} in the queue."
            return Progress(0, " ".join([place, *chores]))
        return job.channel.read() or Progress(1 if job.done.is_set() else 0, "Starting")

    def close(self) -> None:
        with self.lock:
            self._unfinished, pools, self._pools = [], self._pools, {}
        for pool in pools.values():
            pool.stop()
            pool.join(timeout=5)
        self._folder.cleanup()  # a server that is stopped by a signal runs no exit handlers

    def _check_room(self, visitor: str) -> None:
        if len(self.unfinished(visitor)) >= limits.VISITOR_JOBS:
            self.drop_lapsed(_HASTY_LAPSE, visitor)
        if len(self.unfinished(visitor)) >= limits.VISITOR_JOBS:
            raise InputError(
                f"You have {limits.VISITOR_JOBS} jobs under way, which is the limit. Wait for one "
                "to finish, or cancel it."
            )

    def _stop(self, job: Job[Any], reason: CancelledError) -> None:
        if job.done.is_set() or job.error:
            return
        job.error = reason
        if job.future is None:
            self._finish(job)
            return
        job.channel.ask_to_stop()
        if job.lane != "maps":  # maps report often, and their worker is slow to replace
            timer = threading.Timer(_GRACE, job.future.cancel)
            timer.daemon = True
            timer.start()

    def _running(self, lane: str) -> list[Job[Any]]:
        return [job for job in self._unfinished if job.lane == lane and job.future]

    def _queue(self, lane: str) -> list[Job[Any]]:
        waiting = [job for job in self._unfinished if job.lane == lane and not job.future]
        return lanes.in_turn(waiting, self._running(lane), self._served[lane])

    def _dispatch(self, name: str) -> None:
        lane = LANES[name]
        while job := next(lanes.startable(lane, self._queue(name), self._running(name)), None):
            if name not in self._pools or not self._pools[name].active:
                context: Any = worker.Context()
                self._pools[name] = ProcessPool(
                    lane.workers + lane.express,
                    initializer=worker.start,
                    initargs=[lane.imports],
                    context=context,
                )
            call, job.work, job.served = pickle.dumps(job.work), None, job.visitors
            job.future = self._pools[name].schedule(worker.run, args=(job.channel, call))
            job.future.add_done_callback(partial(self._collect, job))

    def _collect(self, job: Job[Any], future: "Future[bytes]") -> None:
        if job not in self._unfinished:  # the server is stopping
            return
        failure = None
        if job.error is None and (cause := future.exception()):
            failure = _explain(cause)
        elif job.error is None:
            job.result = pickle.loads(future.result())  # noqa: S301 (from our own worker)
            job.size += len(future.result())
        with self.lock:
            job.error = job.error or failure
            self._finish(job)

    def _finish(self, job: Job[Any]) -> None:
        job.work, job.future = None, None
        if job in self._unfinished:
            self._unfinished.remove(job)
        if job.error is None and job.size <= _RESULT_BYTES:
            self._finished[job.key] = job
        self._served[job.lane].update(dict.fromkeys(job.served, time.monotonic()))
        job.channel.close()
        while job.when_done:
            try:
                job.when_done.pop()()
            except (InputError, OSError):
                _log.exception("Clearing up after a job failed.")
        job.done.set()
        self._dispatch(job.lane)


def key_of_work(work: partial[Any]) -> Hashable:
    return key_of(work.func, *work.args, **work.keywords)


def _is_live(job: Job[Any]) -> bool:
    """A job that has been cancelled takes a moment to stop."""
    return job.error is None


def _explain(cause: BaseException) -> InputError:
    if isinstance(cause, InputError):
        return cause
    _log.error("A job failed. %s", getattr(cause, "traceback", ""), exc_info=cause)
    if isinstance(cause, ProcessExpired | MemoryError):
        return InputError(
            "The process doing this work stopped, perhaps for lack of memory. Nothing was saved. "
            "Try again, with less if it happens twice."
        )
    return InputError(OUR_FAULT)
