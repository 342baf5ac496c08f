"""Errands: jobs that leave something behind, such as a model, and go on if the visitor leaves.

Each stays on its visitor's list until they have seen how it ended. While it runs, a note of it is
on disk, so that even a restart of the server does not make it vanish without a word.
"""

import secrets
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import cachetools

from embeddings.core.caching import key_of
from embeddings.core.errors import InputError
from embeddings.jobs.job import Claim, Job
from embeddings.jobs.queue import Jobs
from embeddings.library import staging, store
from embeddings.space.card import Card

_DOUBLE_TAP = 3.0  # seconds within which the same request is the same tap, even if it is done


@dataclass(frozen=True, eq=False)
class Errand:
    kind: str  # which page shows it
    request: Hashable
    job: Job[Any]


class Errands:
    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._lists = cachetools.LRUCache[str, list[Errand]](5_000)
        self._latest = cachetools.LRUCache[str, Errand](5_000)
        self._era = secrets.token_hex(4)  # tells this server's notes from an earlier one's

    def send(
        self,
        visitor: str,
        kind: str,
        lane: str,
        title: str,
        work: partial[Any],
        seconds: float | None = None,
        then: Callable[[], None] | None = None,
    ) -> Errand:
        """Start an errand, unless the same is under way. `then` is called if it succeeds."""
        request = _request(work)
        with self._jobs.lock:
            if twin := self._twin(visitor, request):
                return twin
            job = self._jobs.submit(Claim(visitor), lane, title, work, seconds=seconds, reuse=False)
            for earlier in self.interrupted(visitor):
                with suppress(OSError):
                    if earlier.read_text("utf-8", "replace") == title:  # this is its second try
                        earlier.unlink()
            note = _notes(visitor) / f"{self._era}-{job.number}"
            with suppress(InputError):  # the work itself will say that the disk is full
                staging.write_whole(note, title.encode(errors="replace"))
            job.when_done.append(partial(_clear_up, job, note, _new_model(work), then))
            errand = self._latest[visitor] = Errand(kind, request, job)
            others = [e for e in self.of(visitor) if not (e.kind == kind and e.job.error)]
            self._lists[visitor] = [*others, errand]
            return errand

    def of(self, visitor: str, kind: str | None = None) -> list[Errand]:
        with self._jobs.lock:
            return [each for each in self._lists.get(visitor, []) if kind in (None, each.kind)]

    def forget(self, visitor: str, errand: Errand) -> None:
        """Take an errand off the list, and cancel it if it is not done."""
        with self._jobs.lock:
            self._lists[visitor] = [each for each in self.of(visitor) if each is not errand]
            self._jobs.withdraw(errand.job, Claim(visitor))

    def cancel(self, visitor: str, errand: Errand) -> bool:
        """Whether it was in time. One that has just finished stays, as what it made is there."""
        with self._jobs.lock:
            if errand.job.done.is_set():
                return False
            self.forget(visitor, errand)
            return True

    def interrupted(self, visitor: str) -> list[Path]:
        """The notes of errands that were under way when an earlier server stopped."""
        notes = _notes(visitor).glob("[!.]*")
        return [note for note in notes if not note.name.startswith(self._era)]

    def _twin(self, visitor: str, request: Hashable) -> Errand | None:
        candidates = [each for each in self.of(visitor) if not each.job.done.is_set()]
        latest = self._latest.get(visitor)
        if latest and time.monotonic() - latest.job.arrived < _DOUBLE_TAP:
            candidates.append(latest)
        return next((e for e in candidates if e.request == request and not e.job.error), None)


def _notes(visitor: str) -> Path:
    return store.visitor_folder(visitor) / "errands"


def _request(work: partial[Any]) -> Hashable:
    """What was asked for, but for the random name that a visitor's new model gets each time."""
    arguments = [each.title if isinstance(each, Card) else each for each in work.args]
    return key_of(work.func, *arguments, **work.keywords)


def _new_model(work: partial[Any]) -> Card | None:
    cards = (each for each in work.args if isinstance(each, Card))
    return next((card for card in cards if card.owner and not card.created), None)


def _clear_up(
    job: Job[Any], note: Path, made: Card | None, then: Callable[[], None] | None
) -> None:
    note.unlink(missing_ok=True)
    if job.error is None and then is not None:
        then()
    elif job.error and made and made.name in store.listing().cards:
        store.remove(made.name)  # it was cancelled too late to stop it being saved
