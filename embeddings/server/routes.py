"""What the server offers besides pages: the plot's scripts, a map's points, and exported models."""

import gzip
import hashlib
import re
import threading
from importlib import resources
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

import cachetools
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from embeddings.core import limits
from embeddings.core.caching import cached
from embeddings.core.errors import InputError
from embeddings.library import export, store

STATIC = Path(__file__).parents[1] / "ui" / "static"
_SCRIPTS = {path.name: path.read_bytes() for path in sorted(STATIC.glob("*.js"))}
_VERSION = hashlib.sha256(b"".join(_SCRIPTS.values()) + version("plotly").encode()).hexdigest()[:12]
SCRIPTS_PATH = f"wordscope/scripts/{_VERSION}"
_FOREVER = "max-age=31536000, immutable"  # each address names its content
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
    # Floats hardly compress, so the server is told not to try.
    headers = {"Cache-Control": f"private, {_FOREVER}", "Content-Encoding": "identity"}
    return Response(data, media_type="application/octet-stream", headers=headers)


@cached(2)
def plotly_script(*, packed: bool) -> bytes:
    script = (resources.files("plotly") / "package_data" / "plotly.min.js").read_bytes()
    return gzip.compress(script, 4) if packed else script


def _script(request: Request) -> Response:
    name = request.path_params["name"]
    headers = {"Cache-Control": _FOREVER, "Vary": "Accept-Encoding"}
    if name == "plotly.js":
        packed = "gzip" in request.headers.get("Accept-Encoding", "")
        headers |= {"Content-Encoding": "gzip"} if packed else {}
        return Response(plotly_script(packed=packed), media_type="text/javascript", headers=headers)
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
