"""What the server offers besides pages: scripts, a map's points, and exported models."""

import threading

import cachetools
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from embeddings.core import limits
from embeddings.core.errors import InputError
from embeddings.library import export, store, whole
from embeddings.library.whole import writing
from embeddings.notebooks.web_page import file_stem
from embeddings.server import assets, cookie
from embeddings.server.attachments import attachment

_clouds = cachetools.LRUCache[str, bytes](
    150 * limits.MB, lambda data: min(len(data), 100 * limits.MB)
)
_clouds_lock = threading.Lock()


def publish(digest: str, data: bytes) -> None:
    """Offer a map's points to the browser. Only someone who was shown the map knows the digest."""
    with _clouds_lock:
        _clouds[digest] = data


def published(digest: str) -> bytes | None:
    with _clouds_lock:
        return _clouds.get(digest)


def _cloud(request: Request) -> Response:
    data = published(request.path_params["digest"])
    if data is None:
        return Response(status_code=404)
    # Floats hardly compress, so the server is told not to try.
    headers = {"Cache-Control": f"private, {assets.FOREVER}", "Content-Encoding": "identity"}
    return Response(data, media_type="application/octet-stream", headers=headers)


def _export(request: Request) -> Response:
    """A model as a file."""
    format_ = request.path_params["format"]
    try:
        space = store.open_model(request.path_params["name"])
        if format_ == "wordscope":
            may_read = space.card.shows_sentences_to(cookie.identity_of(request.cookies) or "")
            with_text = may_read and request.query_params.get("text") != "no"
            content, suffix = writing.chunks(space, with_text=with_text), whole.SUFFIX
        else:
            content, suffix = export.chunks(space, format_), export.FORMATS[format_].suffixes[0]
    except InputError as error:
        return PlainTextResponse(str(error), 404, {"X-Content-Type-Options": "nosniff"})
    return attachment(file_stem(space.card.title, "vectors") + suffix, content)


# The prefix is whatever sub-path a proxy serves the app under.
ROUTES = [
    *assets.ROUTES,
    Route("/{prefix:path}wordscope/clouds/{digest}", _cloud),
    Route("/{prefix:path}wordscope/export/{name}/{format}", _export),
]
