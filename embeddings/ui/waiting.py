"""Work that takes a while: its progress on the page, its place in the queue, and cancelling it."""

import threading
import uuid
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import cachetools
import streamlit as st

from embeddings.core.errors import InputError
from embeddings.jobs.queue import Claim, Job, key_of_work
from embeddings.server.lifespan import JOBS
from embeddings.ui import address, show, visitor
from embeddings.ui.markup import tag

T = TypeVar("T")
Detail = Callable[[int, Any], None]  # draws what a job, by its number, last reported

_PATIENCE = 0.4  # seconds to wait for a new job before showing that it is under way
_POLL = 0.7

# Each visitor's jobs that make something, kept by visitor so that closing the tab loses none.
_errands = cachetools.LRUCache[tuple[str, str], list[Job[Any]]](5_000)
_errands_lock = threading.Lock()


def result(title: str, work: partial[T], lane: str = "analysis") -> T | None:
    """What a view needs from a worker. Until it is ready, this shows progress and gives None.

    Asking for something else under the same title gives up the earlier request.
    """
    state = st.session_state
    claim = Claim(visitor.identity(), f"{state.setdefault('tab', uuid.uuid4().hex)} {title}")
    job: Job[T] | None = state.get(f"job {title}")
    if job is None or job.key != key_of_work(work):
        if job is not None:
            JOBS.withdraw(state.pop(f"job {title}"), claim)
        job = state[f"job {title}"] = JOBS.submit(claim, lane, title, work)
        if job.future:
            job.done.wait(_PATIENCE)
    if job.done.is_set() and job.error is None:
        return job.result
    if not job.done.is_set() and claim in job.claims:
        _watch(job, claim, None)
        return None
    show.error(job.error or InputError("Cancelled."))
    st.button("Try again", key=f"again {title}", on_click=lambda: state.pop(f"job {title}", None))
    return None


def send(kind: str, title: str, work: partial[Any], lane: str) -> None:
    """Start an errand: work that leaves something behind, and goes on if the visitor leaves."""
    job = JOBS.submit(Claim(visitor.identity()), lane, title, work, reuse=False)
    with _errands_lock:
        others = [each for each in _mine(kind) if each is not job and not each.error]
        _errands[visitor.identity(), kind] = [*others, job]
    st.rerun()


def _mine(kind: str) -> list[Job[Any]]:
    return _errands.get((visitor.identity(), kind), [])


def is_busy(kind: str) -> bool:
    with _errands_lock:
        return any(not job.done.is_set() for job in _mine(kind))


def failure(kind: str) -> InputError | None:
    with _errands_lock:
        return next((job.error for job in _mine(kind) if job.error), None)


def forget(kind: str, only: Job[Any] | None = None) -> None:
    """Drop one errand from the visitor's list, or all those that have failed."""
    with _errands_lock:
        rest = [job for job in _mine(kind) if (job is not only if only else not job.error)]
        _errands[visitor.identity(), kind] = rest


def errands(kind: str, detail: Detail | None = None) -> Any:
    """Show the visitor's errands of one kind. A finished one's result is handed back, once."""
    with _errands_lock:
        jobs = list(_mine(kind))
    claim = Claim(visitor.identity())
    for job in jobs:
        if claim not in job.claims:  # cancelled
            forget(kind, job)
        elif not job.done.is_set():
            _watch(job, claim, detail)
        elif job.error:
            with st.container(horizontal=True, vertical_alignment="center"):
                show.error(job.error)
                st.button("Dismiss", key=f"dismiss {job.number}", on_click=forget, args=(kind, job))
        else:
            forget(kind, job)
            return job.result
    return None


def adopt(kind: str, detail: Detail | None = None) -> None:
    """Show errands that make a model, and switch to each model as it is finished."""
    if card := errands(kind, detail):
        address.follow(address.link(model=card.name))


def _watch(job: Job[Any], claim: Claim, detail: Detail | None) -> None:
    @st.fragment(run_every=_POLL)
    def poll() -> None:
        if job.done.is_set() or claim not in job.claims:
            st.rerun()
        progress = JOBS.progress(job)
        with st.container(horizontal=True, vertical_alignment="center"):
            bar = tag("progress", value=f"{progress.fraction:.3f}", aria_label=job.title)
            st.html(
                tag("div", tag("strong", job.title), " ", progress.text, bar, css="ws-progress")
            )
            st.button(
                "Cancel", key=f"cancel {job.number}", on_click=JOBS.withdraw, args=(job, claim)
            )
        if detail and progress.detail:
            detail(job.number, progress.detail)

    with st.container():
        poll()
