"""Bounded caches that many visitors share."""

import hashlib
import pickle
import uuid
from collections.abc import Callable, Hashable
from functools import cached_property, partial
from threading import Condition
from typing import Any, cast

import cachetools
import numpy as np

_LONG = 100
_SHARED_BYTES = 300_000_000


class Identified:
    """Something large that never changes, and so can stand in a key as a token of its own."""

    @cached_property
    def cache_key(self) -> Hashable:
        return uuid.uuid4().hex


def key_of(*args: Any, **kwargs: Any) -> Hashable:
    """A key for a call. Large things give a small `cache_key`, so that no key keeps them alive."""

    def frozen(value: Any) -> Any:
        if isinstance(value, list | tuple):
            items = tuple(value if set(map(type, value)) <= {str} else map(frozen, value))
            return items if len(items) <= _LONG else hashlib.sha256(repr(items).encode()).digest()
        if isinstance(value, dict):
            return frozen(sorted(value.items()))
        if isinstance(value, np.ndarray):
            return value.shape, hashlib.sha256(np.ascontiguousarray(value).data).digest()
        return getattr(value, "cache_key", value)

    return frozen(args), frozen(kwargs)


def cached[**P, R](
    bound: int, weigh: Callable[[Any], int] | None = None
) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Keep the latest results, up to `bound` in number or in total weight.

    Callers who ask for the same thing at once wait for one computation. Results are shared, so
    nobody may change them.
    """

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        cache = cachetools.LRUCache[Any, Any](bound, weigh)
        wrap = cachetools.cached(cache, key=key_of, condition=Condition())
        return cast("Callable[P, R]", wrap(function))

    return decorate


def _size(result: object) -> int:
    """Roughly the memory that a result holds. Arrays are counted without being copied."""
    arrays: list[pickle.PickleBuffer] = []
    rest = pickle.dumps(result, protocol=5, buffer_callback=arrays.append)
    return 2_000 + 3 * len(rest) + sum(memoryview(array).nbytes for array in arrays)


@cached(_SHARED_BYTES, _size)
def _call(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    return function(*args, **kwargs)


def shared[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    """A function whose results all visitors share, out of one pool of memory: for pages to use."""
    return partial(_call, function)
