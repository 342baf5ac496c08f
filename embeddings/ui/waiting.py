"""Work that takes a while: its progress on the page, its place in the queue, and cancelling it."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import streamlit as st

from embeddings.core.errors import InputError
from embeddings.files.archives import Stored, Upload
from embeddings.jobs.errands import Errand
from embeddings.jobs.job import Claim, Job
from embeddings.jobs.queue import key_of_work
from embeddings.server import teacher
from embeddings.server.lifespan import ERRANDS, JOBS
from embeddings.space.card import Card
from embeddings.ui import address, components, markup, navigation, show, shown, state, visitor
from embeddings.ui.markup import tag
from embeddings.ui.state import Key

T = TypeVar("T")
Detail = Callable[[int, Any], None]  # draws what a job, by its number, last reported

_PATIENCE = 0.4  # seconds to wait for a new job before showing that it is under way
_POLL = 0.7
_READ_A_SECOND = 1_000_000  # bytes, at worst: a file may be packed


@dataclass
class _Request:
    """A job that this tab's view needs."""

    job: Job[Any]
    is_cancelled: bool = False


def result(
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
        seconds = _expected_seconds(lane, work, seconds)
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
        _watch(job, claim, cancel)
    return None


def _requests() -> dict[str, _Request]:
    return state.kept(Key.ASKED, dict[str, _Request])


def _claim_of_tab() -> Claim:
    return Claim(visitor.identity(), state.kept(Key.TAB, secrets.token_hex))


def _has_lapsed(request: _Request, claim: Claim) -> bool:
    """Whether the tab was silent for so long, as a phone asleep is, that its job was given up."""
    is_ready = request.job.done.is_set() and request.job.error is None
    return not (is_ready or request.is_cancelled or JOBS.renew(request.job, claim))


def _expected_seconds(lane: str, work: partial[Any], given: float | None) -> float | None:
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


# Errands


def send(
    kind: str,
    title: str,
    work: partial[Any],
    lane: str,
    *,
    seconds: float | None = None,
    then: Callable[[], None] | None = None,
) -> None:
    """Start an errand: work that leaves something behind, and goes on if the visitor leaves."""
    seconds = _expected_seconds(lane, work, seconds)
    errand = ERRANDS.send(visitor.identity(), kind, lane, title, work, seconds, then)
    _watched()[errand] = _place()
    address.put()
    st.rerun()


def is_busy(kind: str) -> bool:
    return any(not _is_over(each) for each in ERRANDS.of(visitor.identity(), kind))


def failure(kind: str) -> InputError | None:
    errors = (each.job.error for each in ERRANDS.of(visitor.identity(), kind))
    return next(filter(None, errors), None)


def forget(kind: str) -> None:
    """Drop the visitor's errands of one kind that have failed."""
    for errand in ERRANDS.of(visitor.identity(), kind):
        if errand.job.error:
            ERRANDS.forget(visitor.identity(), errand)


def acknowledge(kind: str) -> None:
    """The page is dealing with these errands in its own way, so the tray need not show them."""
    shown.run().jobs |= {each.job.number for each in ERRANDS.of(visitor.identity(), kind)}


def errands(kind: str, detail: Detail | None = None) -> Any:
    """Show the visitor's errands of one kind here. A result is handed back once.

    That is only if this view saw the work end. Otherwise the visitor has come for something else,
    and the result waits for them in the tray.
    """
    for errand in ERRANDS.of(visitor.identity(), kind):
        if errand.job.error or not _is_over(errand):
            _watched()[errand] = _place()
            _show(errand, detail)
        elif _watched().pop(errand, None) == _place():
            ERRANDS.forget(visitor.identity(), errand)
            return errand.job.result
    return None


def adopt(kind: str, detail: Detail | None = None) -> None:
    """Show errands that make a model, and switch to each model as it is finished."""
    if card := errands(kind, detail):
        address.follow(address.link(model=card.name))


def _watched() -> dict[Errand, tuple[str, str]]:
    return state.kept(Key.WATCHED, dict[Errand, tuple[str, str]])


def _place() -> tuple[str, str]:
    return address.page(), address.get("model")


def _is_over(errand: Errand) -> bool:
    return errand.job.done.is_set() or errand.job.error is not None


def _show(errand: Errand, detail: Detail | None = None) -> None:
    """Its progress or its outcome."""
    job, forget_it = errand.job, partial(ERRANDS.forget, visitor.identity(), errand)
    shown.run().jobs.add(job.number)
    if not _is_over(errand):
        _watch(job, Claim(visitor.identity()), forget_it, detail)
    elif job.error:
        failed = f"{job.title.removesuffix('.')}: "
        _outcome(f"{job.number}", markup.notice_box(tag("strong", failed), job.error), forget_it)
    elif isinstance(job.result, Card) and job.result.name == address.get("model"):
        forget_it()  # the visitor has found it
    elif isinstance(job.result, Card):
        way = markup.link("Use it →", address.link(model=job.result.name))
        ready = tag("p", markup.word(job.result.title), " is ready. ", way, role="status")
        _outcome(f"{job.number}", ready, forget_it)
    else:
        _outcome(f"{job.number}", tag("p", job.title, " Done.", role="status"), forget_it)


def _outcome(key: str, news: markup.Html, dismiss: Callable[[], None]) -> None:
    def dismissed() -> None:
        dismiss()
        address.put()

    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        with st.container():
            components.themed(f"outcome {key}", news)
        st.button("Dismiss", key=f"dismiss {key}", on_click=dismissed)


def tray() -> None:
    """After the page: the visitor's errands that it has not shown, whichever page it is."""
    requests, on_the_page = _requests(), shown.run().jobs
    for title, request in list(requests.items()):
        if request.job.number not in on_the_page and not request.job.done.is_set():
            JOBS.withdraw(requests.pop(title).job, _claim_of_tab())
    for errand in ERRANDS.of(visitor.identity()):
        if errand.job.number not in on_the_page:
            _watched().pop(errand, None)
            _show(errand)
    for note in ERRANDS.interrupted(visitor.identity()):
        with suppress(OSError):  # another tab has dismissed it
            title = tag("strong", note.read_text("utf-8", "replace").removesuffix("."), ": ")
            news = markup.notice_box(
                title, "the server stopped before it was done. Start it again."
            )
            _outcome(note.name, news, partial(note.unlink, missing_ok=True))


def _watch(
    job: Job[Any], claim: Claim, cancel: Callable[[], None], detail: Detail | None = None
) -> None:
    @st.fragment(run_every=_POLL)
    def poll() -> None:
        if job.done.is_set() or job.error or not JOBS.renew(job, claim):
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
