"""The server's life: its workers, what it prepares as it starts, and its chores."""

import gc
import itertools
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from importlib import import_module

import streamlit as st
from threadpoolctl import threadpool_limits

from embeddings.analysis.maps import projection
from embeddings.jobs.errands import Errands
from embeddings.jobs.job import SERVER
from embeddings.jobs.queue import Jobs
from embeddings.library import staging
from embeddings.server import assets, teacher, uploads, views

JOBS = Jobs()
ERRANDS = Errands(JOBS)

_SWEEP_EVERY = 600  # seconds


def sweep_uploads(visitor: str) -> None:
    """A job in the queue may still need a file that has since been replaced."""
    if not JOBS.unfinished(visitor):
        uploads.sweep(visitor)


def _prepare(stopping: threading.Event) -> None:
    """Do in the background what the first visitors would otherwise wait for."""
    staging.sweep()
    assets.prepare()
    libraries = "pandas", "sklearn.cluster", "sklearn.decomposition", "sklearn.manifold"
    ours = "jobs.new_models", "training.preview", "analysis.usage.sentences"
    for module in (*libraries, *(f"embeddings.{name}" for name in ours)):
        import_module(module)
    threadpool_limits(1)  # visitors' threads already share the cores; BLAS's own would only spin
    gc.set_threshold(20_000)
    gc.freeze()  # so that no collection has to walk through all those modules again
    warming = "UMAP is starting up, which takes about a minute the first time on a machine."
    if not stopping.is_set():
        JOBS.submit(SERVER, "maps", warming, partial(projection.warm_up))


def _do_chores(stopping: threading.Event) -> None:
    for second in itertools.count():
        JOBS.drop_lapsed()
        if second % _SWEEP_EVERY == 0:
            views.sweep()
            for visitor in uploads.visitors():
                sweep_uploads(visitor)
        if stopping.wait(1):
            return


def _print_teachers_link() -> None:
    port, base = st.get_option("server.port"), st.get_option("server.baseUrlPath").strip("/")
    page = f"http://localhost:{port}/{base}".rstrip("/")
    link = f"{page}/?{teacher.PARAMETER}={teacher.secret()}"
    print(f"\nThe teacher's link, to keep from the class: {link}\n", flush=True)  # noqa: T201


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    stopping = threading.Event()
    threading.Thread(target=_prepare, args=[stopping], daemon=True).start()
    threading.Thread(target=_do_chores, args=[stopping], daemon=True).start()
    _print_teachers_link()
    yield
    stopping.set()
    JOBS.close()
