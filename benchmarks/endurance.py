"""A class whose visitors come and go for twenty minutes, or for CLASS_MINUTES."""

import asyncio
import os
import random
import time
from itertools import count

import numpy as np

from benchmarks.classroom import PAUSE, VISITORS, Tally, on_our_pages, remove_visitors_work, visit
from benchmarks.measure import Row, watching_memory
from benchmarks.pages import our_server, warm


async def coming_and_going(url, minutes):
    tally, seeds, end = Tally(), count(1000), time.monotonic() + 60 * minutes

    async def seat():
        while (left := end - time.monotonic()) > PAUSE:
            await visit(url, on_our_pages, tally, next(seeds), min(left, random.uniform(10, 50)))

    await asyncio.gather(*(seat() for _ in range(VISITORS)))
    return tally


def rows():
    minutes = float(os.environ.get("CLASS_MINUTES", "20"))
    with our_server() as ours:
        warm(ours)
        with watching_memory(ours.process.pid, "Pss", 5) as memory:
            errors = asyncio.run(coming_and_going(ours.url, minutes)).errors
    _, early, _, late = (float(np.mean(part)) for part in np.array_split(memory, 4))
    work = f"Memory in the last quarter of {minutes:g} minutes (the second)"
    yield Row(work, "MB", late, early, "≤ 1.05")
    yield Row("Errors while visitors come and go", "", errors, target="≤ 0")
    remove_visitors_work()
