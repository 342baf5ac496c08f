"""How many threads a run gets. Several are quicker, but update in an order that never repeats."""

import psutil

from embeddings.training.settings import METHODS

MANY_WORDS = 2_000_000  # below this, a run takes too little time to be worth giving up a repeat

_GLANCE = 0.2  # seconds for which the machine's load is watched
_MOST = 16  # beyond this, gensim's threads only wait for Python's lock


def may_share(words: int, method: str) -> bool:
    """Whether a run on so many words takes several cores, if no seed is asked for."""
    return words >= MANY_WORDS and METHODS[method].uses_cores


def idle() -> int:
    """The cores that this process may use, less those that others are keeping busy."""
    from joblib import cpu_count  # type: ignore[import-untyped]

    loads = psutil.cpu_percent(_GLANCE, percpu=True)
    taken = int(sum(loads) / 100 + 0.25)  # a core counts as taken from three quarters busy
    return max(1, min(int(cpu_count()), len(loads) - taken, _MOST))
