"""How long work says where it has got to, without knowing who is listening.

A worker process listens in order to tell the page, and the command to draw a bar. A listener
may raise, which is how work is cancelled. With no listener, a report does nothing.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Progress:
    fraction: float
    text: str
    detail: Any = None  # anything that JSON can hold, such as the losses so far


Listener = Callable[[Progress], None]
_listener: ContextVar[Listener] = ContextVar("listener", default=lambda _: None)


def report(fraction: float, text: str, detail: Any = None) -> None:
    _listener.get()(Progress(min(max(fraction, 0.0), 1.0), text, detail))


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def part(index: int, count: int, text: str) -> Iterator[None]:
    """Fit the reports made inside into one of `count` equal parts of the whole."""
    outer = _listener.get()
    with listening(lambda inner: outer(Progress((index + inner.fraction) / count, text))):
        report(0, text)
        yield
