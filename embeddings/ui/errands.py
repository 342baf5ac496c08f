"""Errands: starting one, and showing its progress and outcome wherever its visitor is."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from embeddings.core.errors import InputError
from embeddings.jobs.errands import Errand
from embeddings.jobs.job import Claim
from embeddings.library.catalogue import DownloadError
from embeddings.server.lifespan import ERRANDS
from embeddings.space.card import Card
from embeddings.ui import address, components, markup, shown, state, visitor, waiting
from embeddings.ui.markup import tag
from embeddings.ui.state import Key
from embeddings.ui.waiting import Detail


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
    seconds = waiting.expected_seconds(lane, work, seconds)
    errand = ERRANDS.send(visitor.identity(), kind, lane, title, work, seconds, then)
    _watched()[errand] = _place()
    address.redraw()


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


def collect(kind: str, detail: Detail | None = None) -> Any:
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
    if card := collect(kind, detail):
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
        cancel = partial(_cancel, visitor.identity(), errand)
        waiting.watch(job, Claim(visitor.identity()), cancel, detail)
    elif job.error:
        _outcome(f"{job.number}", failure_notice(job.title, job.error), forget_it)
    elif isinstance(job.result, Card) and job.result.name == address.get("model"):
        forget_it()  # the visitor has found it
    elif isinstance(job.result, Card):
        way = markup.link("Use it →", address.link(model=job.result.name))
        ready = tag("p", markup.word(job.result.title), " is ready. ", way, role="status")
        _outcome(f"{job.number}", ready, forget_it)
    else:
        _outcome(f"{job.number}", tag("p", job.title, " Done.", role="status"), forget_it)


def _cancel(me: str, errand: Errand) -> None:
    state.put(Key.CANCELLED, ERRANDS.cancel(me, errand))


def failure_notice(title: str, error: InputError) -> markup.Html:
    """A download's error names its file already. Only the catalogue's own address is a link."""
    if not isinstance(error, DownloadError):
        return markup.notice_box(tag("strong", title.removesuffix("."), ": "), error)
    before, url, after = str(error).rpartition(error.url)
    link = tag("a", url, href=url, target="_blank", rel="noreferrer")
    return markup.notice_box(before, link, after)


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
    if state.take(Key.CANCELLED):
        st.toast("Cancelled.")
    on_the_page = shown.run().jobs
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
