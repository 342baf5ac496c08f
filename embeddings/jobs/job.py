"""One piece of work, from the queue to its result, and who wants it."""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial

from embeddings.core.errors import InputError
from embeddings.jobs.worker import Channel

SHORT_SECONDS = 10


@dataclass(frozen=True)
class Claim:
    """One reason to do a job. That of a tab lapses if the tab stops asking."""

    visitor: str
    tab: str = ""


SERVER = Claim("")  # its own chores, whose titles are no secret


@dataclass(eq=False)
class Job[T]:
    number: int
    key: Hashable
    lane: str
    title: str
    work: partial[T] | None  # dropped once it starts, since it may hold a whole text
    channel: Channel
    seconds: float | None  # a rough guess, if there is one
    arrived: float = field(default_factory=time.monotonic)
    claims: dict[Claim, float] = field(default_factory=dict)  # when each was last renewed
    served: set[str] = field(default_factory=set)  # the visitors for whom it was started
    when_done: list[Callable[[], None]] = field(default_factory=list)  # called before `done` is set
    done: threading.Event = field(default_factory=threading.Event)
    future: "Future[bytes] | None" = None
    result: T | None = None
    error: InputError | None = None
    size: int = 1_000

    @property
    def visitors(self) -> set[str]:
        return {claim.visitor for claim in self.claims}

    @property
    def is_short(self) -> bool:
        return self.seconds is not None and self.seconds <= SHORT_SECONDS
