"""Making a figure from someone else's file safe to draw.

Plotly reads most strings as HTML, with links and styles, and some of its parts fetch an address.
Wordscope's own figures use none of that, so they pass through here unchanged.
"""

import hashlib
import re
from typing import Any

from embeddings.core import limits
from embeddings.core.errors import InputError, quoted
from embeddings.notebooks.pins import Figure

_TRACES = {"scatter", "bar", "heatmap"}
_AXES_AND_SHAPES = {"linear", "log", "category", "date", "data", "line", "rect", "circle", "path"}
_FETCHING = {"images", "imagedefaults", "source", "geo", "geojson", "map", "mapbox"}
_ACTING = {"updatemenus", "sliders", "constructor", "prototype"}
_KEY = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
# What is under these keys is for our own scripts, which show it as text, so a word such as <s> is
# left as it is. The exception is meta.narrow, which they hand to Plotly.
_IS_HTML_UNDER = {"meta": False, "customdata": False, "narrow": True}
_TAG = re.compile(r"<(?!/?(?:br|b|i|sub|sup|extra)>)")
# Any other template could bring one of those plain strings into the HTML.
_TEMPLATE = re.compile(r"%\{(?!(?:x|y|z|text)[:}])")


def make_safe(block: Figure) -> None:
    """Turn any link or style in a figure into text. Refuse what Wordscope would never draw."""
    figure = _safe(block.figure, 0, is_html=True)
    layout = figure.get("layout")
    meta = layout.get("meta") if isinstance(layout, dict) else None
    if not isinstance(figure.get("data"), list) or not isinstance(meta, dict):
        raise InputError("one of its figures has no data or no layout")
    if "cloud" in meta or block.cloud:
        _check_cloud(meta.get("cloud"), block.cloud)
    block.figure = figure


def _safe(value: Any, depth: int, *, is_html: bool) -> Any:
    if depth > limits.FIGURE_DEPTH:
        raise InputError("one of its figures is nested too deeply")
    if isinstance(value, str) and is_html:
        return _TEMPLATE.sub("%&#123;", _TAG.sub("&lt;", value))
    if isinstance(value, list):
        return [_safe(item, depth + 1, is_html=is_html) for item in value]
    if isinstance(value, dict):
        for key, item in value.items():
            _check_entry(key, item)
        return {
            key: _safe(item, depth + 1, is_html=_IS_HTML_UNDER.get(key, is_html))
            for key, item in value.items()
        }
    return value


def _check_entry(key: str, value: Any) -> None:
    if not _KEY.fullmatch(key) or key in _FETCHING or key in _ACTING:
        raise InputError(f"one of its figures has {quoted([key])}, which Wordscope never draws")
    if key == "type" and not (isinstance(value, str) and value in _TRACES | _AXES_AND_SHAPES):
        raise InputError("one of its figures is of a kind that Wordscope never draws")


def _check_cloud(about: Any, data: bytes) -> None:
    """Points are published by their digest, so a false one could replace another visitor's map."""
    match about:
        case {"digest": digest, "count": int(count), "dimensions": 2 | 3 as dimensions}:
            is_whole = 0 < count * (4 * dimensions + 1) <= len(data)
            if is_whole and digest == hashlib.sha256(data).hexdigest():
                return
    raise InputError("the points of one of its maps are not those that were saved")
