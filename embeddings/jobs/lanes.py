"""The kinds of work, each with workers of its own, and who goes next in each.

A map never waits behind a training run. Only the maps lane ever imports UMAP, which holds the GIL,
cannot fit twice at once, and takes 700 MB.
"""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import psutil

from embeddings.core import limits
from embeddings.jobs.job import Job

_WORKER_BYTES = 1500 * limits.MB  # the most that training on a large text takes
_CORES = min(os.cpu_count() or 2, psutil.virtual_memory().total // _WORKER_BYTES)


@dataclass(frozen=True)
class Lane:
    title: str
    workers: int
    express: int = 0  # more workers, which only short jobs may take
    imports: tuple[str, ...] = ()  # what each worker loads before it is asked


LANES = {
    "maps": Lane("A map", max(1, _CORES // 6)),
    "training": Lane("Training", max(2, _CORES), 1, ("embeddings.training.word2vec",)),
    "reading": Lane("Reading a file", max(1, _CORES // 4), 1, ("embeddings.text.reading",)),
    "analysis": Lane("Analysis", max(2, _CORES // 2), 1),
    "downloads": Lane("A download", 1),
}


def in_turn(
    waiting: Sequence[Job[Any]], running: Sequence[Job[Any]], served: Mapping[str, float]
) -> list[Job[Any]]:
    """Everyone's first job before anyone's second. Whose job has just ended goes to the back.

    `waiting` is in order of arrival, and `served` says when each visitor's last job ended.
    """
    ahead = Counter(visitor for job in running for visitor in job.visitors)
    turns = {}
    for job in waiting:
        turns[job] = min(
            (ahead[visitor], max(job.arrived, served.get(visitor, 0))) for visitor in job.visitors
        )
        ahead.update(job.visitors)
    return sorted(waiting, key=turns.__getitem__)


def startable(
    lane: Lane, queue: Sequence[Job[Any]], running: Sequence[Job[Any]]
) -> Iterator[Job[Any]]:
    """The jobs of the queue that could start now.

    A job cannot be interrupted, so a visitor gets a second worker only if that keeps nobody
    waiting, and leaves one for whoever comes next.
    """
    free = lane.workers + lane.express - len(running)
    free_for_long = min(free, lane.workers - sum(not job.is_short for job in running))
    busy = {visitor for job in running for visitor in job.visitors}
    others_wait = any(job.visitors - busy for job in queue)
    for job in queue:
        room = free if job.is_short else free_for_long
        if job.visitors - busy:
            if room >= 1:
                yield job
        elif room >= 2 and not others_wait:
            yield job
