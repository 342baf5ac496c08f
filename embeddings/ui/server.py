"""What the server does besides pages: the cookie, the plot's files, exports, and starting up."""

import gc
import gzip
import hashlib
import re
import secrets
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from importlib import import_module, resources
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

import cachetools
import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from threadpoolctl import threadpool_limits

from embeddings import limits
from embeddings.analysis import projection
from embeddings.caching import cached
from embeddings.errors import InputError
from embeddings.jobs import SERVER, Jobs
from embeddings.library import export, store

STATIC = Path(__file__).parent / "static"
COOKIE = "wordscope"
TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
JOBS = Jobs()

_SCRIPTS = {path.name: path.read_bytes() for path in sorted(STATIC.glob("*.js"))}
_VERSION = hashlib.sha256(b"".join(_SCRIPTS.values()) + version("plotly").encode()).hexdigest()[:12]
SCRIPTS_PATH = f"wordscope/scripts/{_VERSION}"
_FOREVER = "max-age=31536000, immutable"  # each address names its content
_COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow; every visit renews it

_clouds = cachetools.LRUCache[str, bytes](
    150 * limits.MB, lambda data: min(len(data), 100 * limits.MB)
)
_clouds_lock = threading.Lock()


def publish(digest: str, data: bytes) -> None:
    """Offer a map's points to the browser. Only someone who was shown the map knows the digest."""
    with _clouds_lock:
        _clouds[digest] = data


def _cloud(request: Request) -> Response:
    with _clouds_lock:
        data = _clouds.get(request.path_params["digest"])
    if data is None:
        return Response(status_code=404)
    headers = {
        "Cache-Control": f"private, {_FOREVER}",
        "Content-Encoding": "identity",
    }  # floats hardly compress
    return Response(data, media_type="application/octet-stream", headers=headers)


@cached(2)
def _plotly(*, packed: bool) -> bytes:
    script = (resources.files("plotly") / "package_data" / "plotly.min.js").read_bytes()
    return gzip.compress(script, 4) if packed else script


def _script(request: Request) -> Response:
    name, headers = (
        request.path_params["name"],
        {"Cache-Control": _FOREVER, "Vary": "Accept-Encoding"},
    )
    if name == "plotly.js":
        packed = "gzip" in request.headers.get("Accept-Encoding", "")
        headers |= {"Content-Encoding": "gzip"} if packed else {}
        return Response(_plotly(packed=packed), media_type="text/javascript", headers=headers)
    if name not in _SCRIPTS:
        return Response(status_code=404)
    return Response(_SCRIPTS[name], media_type="text/javascript", headers=headers)


def _export(request: Request) -> Response:
    """A model as a file, streamed, so that a class that all click at once costs little memory."""
    name, format_ = request.path_params["name"], request.path_params["format"]
    try:
        content = export.chunks(store.open_model(name), format_)
    except InputError as error:
        return PlainTextResponse(str(error), 404, {"X-Content-Type-Options": "nosniff"})
    file_name = re.sub(r"\W+", "-", store.listing().cards[name].title).strip("-") or "vectors"
    disposition = (
        f"attachment; filename*=UTF-8''{quote(file_name)}{export.FORMATS[format_].suffixes[0]}"
    )
    headers = {"Content-Disposition": disposition, "Content-Encoding": "identity"}
    return StreamingResponse(content, media_type="application/octet-stream", headers=headers)


# The prefix is whatever sub-path a proxy serves the app under.
ROUTES = [
    Route("/{prefix:path}wordscope/scripts/{version}/{name}", _script),
    Route("/{prefix:path}wordscope/clouds/{digest}", _cloud),
    Route("/{prefix:path}wordscope/export/{name}/{format}", _export),
]


class VisitorCookie:
    """Gives each browser a random token with the page, by which its own models are known."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers, request = MutableHeaders(scope=message), HTTPConnection(scope)
                token = request.cookies.get(COOKIE, "")
                # A link from another site arrives with a Lax cookie, but a frame on one does not,
                # and a new token there would replace the visitor's own.
                is_embedded = request.headers.get("Sec-Fetch-Dest", "document") != "document"
                if "text/html" in request.headers.get("Accept", "") and not is_embedded:
                    token = token if TOKEN.fullmatch(token) else secrets.token_urlsafe(32)
                    secure = "; Secure" * (request.url.scheme == "https")
                    cookie = (
                        f"{COOKIE}={token}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; "
                        "SameSite=Lax"
                    )
                    headers.append("Set-Cookie", cookie + secure)
            await send(message)

        await self.app(scope, receive, send_with_cookie)


MIDDLEWARE = [Middleware(VisitorCookie)]


def _prepare() -> None:
    """Do in the background what the first visitors would otherwise wait for."""
    store.sweep()
    _plotly(packed=True)
    for module in ("pandas", "sklearn.cluster", "sklearn.decomposition", "scipy.spatial"):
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
