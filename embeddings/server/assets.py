"""The scripts and styles of a first visit, Streamlit's and ours, each compressed only once.

Streamlit sends its own as they are, which on a classroom's Wi-Fi is most of the wait. gzip is
used because browsers accept Brotli only over HTTPS, which a teacher's laptop does not have.
"""

import gzip
import hashlib
from pathlib import Path

import streamlit
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from embeddings.core.caching import cached
from embeddings.data import plotly

FOREVER = "max-age=31536000, immutable"  # each address names its content
STATIC = Path(__file__).parents[1] / "ui" / "static"
# Where Streamlit keeps its files is private to it. Were they to move, it would serve them itself.
_STREAMLIT = Path(streamlit.__file__).parent / "static" / "static"
_TYPES = {".js": "text/javascript", ".css": "text/css"}

_THEIRS = {
    path.name: path for kind in ("js", "css") for path in _STREAMLIT.glob(f"{kind}/*.{kind}")
}
_OURS = {path.name: path for path in sorted(STATIC.glob("*.js"))} | {"plotly.js": plotly.PACKED}
_VERSION = hashlib.sha256(b"".join(path.read_bytes() for path in _OURS.values())).hexdigest()[:12]
SCRIPTS_PATH = f"wordscope/scripts/{_VERSION}"


@cached(len(_THEIRS) + len(_OURS))
def packed(path: Path) -> bytes:
    return path.read_bytes() if path.suffix == ".gz" else gzip.compress(path.read_bytes())


def _serve(request: Request, files: dict[str, Path]) -> Response:
    name = request.path_params["name"]
    if name not in files:
        return Response(status_code=404)
    headers = {"Cache-Control": f"public, {FOREVER}", "Vary": "Accept-Encoding"}
    content = packed(files[name])
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        headers["Content-Encoding"] = "gzip"
    else:
        content = gzip.decompress(content)
    return Response(content, media_type=_TYPES[Path(name).suffix], headers=headers)


def _ours(request: Request) -> Response:
    return _serve(request, _OURS)


def _theirs(request: Request) -> Response:
    return _serve(request, _THEIRS)


def prepare() -> None:
    """Compress Streamlit's main files before the first visitor asks for them."""
    for name, path in _THEIRS.items():
        if name.startswith("index."):
            packed(path)


ROUTES = [Route("/{prefix:path}wordscope/scripts/{version}/{name}", _ours)]
if _THEIRS:
    ROUTES += [Route(f"/{{prefix:path}}static/{kind}/{{name}}", _theirs) for kind in ("js", "css")]
