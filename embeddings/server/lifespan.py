"""The server's life: its workers, and what it prepares as it starts."""

import gc
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from importlib import import_module

import streamlit as st
from threadpoolctl import threadpool_limits

from embeddings.analysis.maps import projection
from embeddings.jobs.queue import SERVER, Jobs
from embeddings.library import staging
from embeddings.server.routes import plotly_script

JOBS = Jobs()


def _prepare() -> None:
    """Do in the background what the first visitors would otherwise wait for."""
    staging.sweep()
    plotly_script(packed=True)
    libraries = "pandas", "sklearn.cluster", "sklearn.decomposition", "scipy.spatial"
    for module in (*libraries, "embeddings.jobs.new_models", "embeddings.ui.panels.sources"):
        import_module(module)
    threadpool_limits(1)  # visitors' threads already share the cores; BLAS's own would only spin
    gc.set_threshold(20_000)
    gc.freeze()  # so that no collection has to walk through all those modules again
    warming = "UMAP is starting up, which takes about a minute the first time on a machine."
    JOBS.submit(SERVER, "maps", warming, partial(projection.warm_up))


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    threading.Thread(target=_prepare, daemon=True).start()
    yield
    JOBS.close()
