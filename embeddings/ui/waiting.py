"""Work that takes a while: its progress on the page, its place in the queue, and cancelling it."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from embeddings.core.errors import InputError
from embeddings.files.archives import Stored, Upload
from embeddings.jobs.job import Claim, Job
from embeddings.jobs.queue import key_of_work
from embeddings.server import teacher
from embeddings.server.lifespan import JOBS
from embeddings.ui import address, navigation, show, shown, state, visitor
from embeddings.ui.markup import tag
from embeddings.ui.state import Key

Detail = Callable[[int, Any], None]  # draws what a job, by its number, last reported

_PATIENCE = 0.4  # seconds to wait for a new job before showing that it is under way
_POLL, _POLL_IN_QUEUE = 0.7, 2.0  # a class that waits must not take a core to say so
_READ_A_SECOND = 1_000_000  # bytes, at worst: a file may be packed


@dataclass
class _Request:
    """A job that this tab's view needs."""

    job: Job[Any]
    is_cancelled: bool = False


def result[T](
    title: str, work: partial[T], lane: str = "analysis", *, seconds: float | None = None
) -> T | None:
    """What a view needs from a worker. Until it is ready, this shows progress and gives None.

    The job is given up when the view no longer asks for it, or its tab is closed.
    """
    requests, claim = _requests(), _claim_of_tab()
    request = requests.get(title)
    if request is not None and request.job.key != key_of_work(work):
        JOBS.withdraw(requests.pop(title).job, claim)
        request = None
    if request is None or _has_lapsed(request, claim):
        seconds = expected_seconds(lane, work, seconds)
        request = requests[title] = _Request(JOBS.submit(claim, lane, title, work, seconds=seconds))
        if request.job.future:
            request.job.done.wait(_PATIENCE)
    job: Job[T] = request.job
    shown.run().jobs.add(job.number)
    if job.done.is_set() and job.error is None:
        return job.result

    def cancel() -> None:
        request.is_cancelled = True
        JOBS.withdraw(job, claim)

    def again() -> None:
        requests.pop(title, None)
        address.put()

    if job.error or request.is_cancelled:
        show.error(job.error or InputError("Cancelled."))
        st.button("Try again", key=f"again {title}", on_click=again)
    else:
        shown.run().is_waiting = True
        watch(job, claim, cancel)
    return None


def give_up_the_rest() -> None:
    """After the page: withdraw from the jobs that this run did not ask for."""
    requests = _requests()
    for title, request in list(requests.items()):
        if request.job.number not in shown.run().jobs and not request.job.done.is_set():
            JOBS.withdraw(requests.pop(title).job, _claim_of_tab())


def _requests() -> dict[str, _Request]:
    return state.kept(Key.ASKED, dict[str, _Request])


def _claim_of_tab() -> Claim:
    return Claim(visitor.identity(), state.kept(Key.TAB, secrets.token_hex))


def _has_lapsed(request: _Request, claim: Claim) -> bool:
    """Whether the tab was silent for so long, as a phone asleep is, that its job was given up."""
    is_ready = request.job.done.is_set() and request.job.error is None
    return not (is_ready or request.is_cancelled or JOBS.renew(request.job, claim))


def expected_seconds(lane: str, work: partial[Any], given: float | None) -> float | None:
    """By which short jobs get past long ones, and a class's longest runs are refused."""
    if lane == "training" and given is not None:
        check_training_time(given)
    if lane == "reading" and given is None:
        return sum(_sizes(work.args)) / _READ_A_SECOND
    return given


def check_training_time(seconds: float) -> None:
    if visitor.shares_the_server():
        teacher.check_training_time(seconds)


def _sizes(given: object) -> Iterator[int]:
    """Of the files among some arguments."""
    if isinstance(given, list | tuple):
        for each in given:
            yield from _sizes(each)
    elif isinstance(given, Upload):
        yield len(given.data)
    elif isinstance(given, Stored | Path):
        with suppress(OSError):  # the job will say that it has gone
            yield (given.path if isinstance(given, Stored) else given).stat().st_size


def watch(
    job: Job[Any], claim: Claim, cancel: Callable[[], None], detail: Detail | None = None
) -> None:
    is_queued = job.future is None

    @st.fragment(run_every=_POLL_IN_QUEUE if is_queued else _POLL)
    def poll() -> None:
        has_started = is_queued and job.future is not None
        if has_started or job.done.is_set() or job.error or not JOBS.renew(job, claim):
            if not navigation.is_up_to_date():  # the poll came with an old address
                address.put()
            st.rerun()
        progress = JOBS.progress(job)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            bar = tag("progress", value=f"{progress.fraction:.3f}", aria_label=job.title)
            st.html(
                tag("div", tag("strong", job.title), " ", progress.text, bar, css="ws-progress")
            )
            st.button("Cancel", key=f"cancel {job.number}", on_click=cancel)
        if detail and progress.detail:
            detail(job.number, progress.detail)

    with st.container():
        poll()
