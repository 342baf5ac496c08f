"""The marks that figures are made of, and the frames that hold them."""

from collections.abc import Sequence
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from embeddings.core.arrays import Floats
from embeddings.figures.look import BLUE, DIVERGING, FAINT, GREY, RISING, TEMPLATE

Figure = dict[str, Any]
Trace = dict[str, Any]

_BUTTONS_HEIGHT = 26  # of the strip that plot.css adds above a heat map
_MOST_NUMBERED_COLUMNS = 40
_MOST_NUMBERED_CELLS = 2400  # each number is an element of the page, and more would be slow


def text(words: str) -> str:
    """Plotly reads its strings as HTML, and a word such as </s> must stay a word."""
    return escape(words, quote=False)


def numbers(values: ArrayLike, digits: int = 4) -> Any:
    return np.asarray(values, dtype=float).round(digits).tolist()


def figure(
    alt: str, traces: list[Trace], *, meta: dict[str, Any] | None = None, **layout: Any
) -> Figure:
    """With no `height`, a figure fills what is left of the screen.

    Its CSV has a row for each point. `meta["headings"]` renames the columns "word", "group", "x"
    and "y". Where the points are not the finding, `meta["table"]` gives the rows instead.
    """
    shows_legend = any(trace.get("showlegend") for trace in traces)
    layout = {
        "template": TEMPLATE,
        "showlegend": shows_legend,
        "meta": {"alt": alt, **(meta or {})},
        **layout,
    }
    return {"data": traces, "layout": layout}


def axis(title: str | None = None, **more: Any) -> dict[str, Any]:
    return {"title": {"text": text(title)}, **more} if title else more


def plane(
    alt: str,
    traces: list[Trace],
    *,
    titles: Sequence[str] = (),
    around: ArrayLike | None = None,
    room: tuple[float, float] = (0.13, 0.07),
    to_scale: bool = True,
    meta: dict[str, Any] | None = None,
    **layout: Any,
) -> Figure:
    """Points that can be panned and zoomed. Axes are drawn only if they have `titles`."""
    if around is None:
        around = [
            xy
            for trace in traces
            for xy in zip(trace["x"], trace["y"], strict=True)
            if xy[0] is not None
        ]
    points = np.asarray(around, dtype=float).reshape(-1, 2)
    low, high = points.min(axis=0), points.max(axis=0)
    edge = np.where(high - low > 1e-6, (high - low) * room, 0.5)  # for the labels
    x, y = (
        axis(title, range=span, visible=bool(title), showgrid=False, zerolinecolor=FAINT)
        for title, span in zip(
            [*titles, "", ""], numbers(np.column_stack([low - edge, high + edge]), 6), strict=False
        )
    )
    y |= {"scaleanchor": "x"} if to_scale else {}
    return figure(alt, traces, meta={"plane": True, **(meta or {})}, xaxis=x, yaxis=y, **layout)


def _named(name: str | None) -> Trace:
    return {"name": text(name or ""), "showlegend": bool(name)}


def grouped(trace: Trace, name: str) -> Trace:
    """With a group's name for the CSV, and no entry in the legend."""
    return trace | {"name": text(name)}


def decoration(trace: Trace) -> Trace:
    """Drawn, but left out of the CSV."""
    return trace | {"meta": {**trace.get("meta", {}), "decoration": True}}


def _xy(points: ArrayLike) -> Trace:
    x, y = numbers(np.asarray(points, dtype=float).reshape(-1, 2).T)
    return {"type": "scatter", "x": x, "y": y, "hoverinfo": "skip"}


def words(
    points: ArrayLike,
    labels: Sequence[str],
    colour: str = BLUE,
    *,
    name: str | None = None,
    size: int = 16,
    strong: bool = False,
    side: str = "right",
    symbol: str = "circle",
    link: bool = True,
) -> Trace:
    """Labelled points. Earlier traces get the first choice of where their labels go."""
    marker = {"color": colour, "size": 13 if strong else 9, "symbol": symbol}
    meta = {"words": list(labels), "size": size, "strong": strong, "side": side, "link": link}
    return {**_xy(points), **_named(name), "mode": "markers", "marker": marker, "meta": meta}


def dots(points: ArrayLike, colour: str = BLUE, name: str | None = None, size: int = 5) -> Trace:
    return {
        **_xy(points),
        **_named(name),
        "mode": "markers",
        "marker": {"color": colour, "size": size, "opacity": 0.6},
    }


def arrows(
    tails: ArrayLike,
    heads: ArrayLike,
    colour: str = GREY,
    *,
    name: str | None = None,
    dash: str = "solid",
    width: float = 1.6,
    tip: int = 12,
) -> Trace:
    """Arrows, or plain lines if `tip` is 0, all in one trace."""
    start, end = _xy(tails), _xy(heads)
    gapped = {
        k: [v for a, b in zip(start[k], end[k], strict=True) for v in (a, b, None)] for k in "xy"
    }
    marker = {
        "symbol": "arrow",
        "angleref": "previous",
        "standoff": 5,
        "color": colour,
        "opacity": 1,
    }
    marker |= {"size": [0, tip, 0] * len(start["x"]), "line": {"width": 0}}
    line = {"color": colour, "width": width, "dash": dash}
    return {
        **start,
        **gapped,
        **_named(name),
        "mode": "lines+markers",
        "line": line,
        "marker": marker,
        "zorder": -1,
        "meta": {"arrows": True},  # for labels to keep off
    }


def line(
    x: ArrayLike, y: ArrayLike, colour: str = BLUE, name: str | None = None, **more: Any
) -> Trace:
    trace = {
        "type": "scatter",
        "mode": "lines",
        "x": numbers(x),
        "y": numbers(y),
        "hoverinfo": "x+y",
    }
    return {**trace, **_named(name), "line": {"color": colour, "width": 2.5}, **more}


def reach(middle: Floats, low: Floats, high: Floats) -> dict[str, Any]:
    """Intervals, as Plotly's error bars take them."""
    return {"array": numbers(high - middle), "arrayminus": numbers(middle - low)}


def numbered(count: int) -> list[str]:
    return [str(n + 1) for n in range(count)]


def shortened(label: str, most: int = 40) -> str:
    """A label that fits beside a figure. It keeps both ends, as either may tell it from others."""
    half = most // 2
    return label if len(label) <= most else f"{label[: half - 1]}…{label[-half:]}"


def categories(labels: Sequence[str]) -> list[str]:
    """Labels for an axis, kept distinct by zero-width spaces, since Plotly merges equal ones."""
    return [text(label) + "\u200b" * labels[:at].count(label) for at, label in enumerate(labels)]


def bars(
    labels: Sequence[str],
    values: ArrayLike,
    colours: str | Sequence[str] = BLUE,
    name: str | None = None,
) -> Trace:
    """Horizontal bars, each a way to its word's neighbours."""
    trace = {
        "type": "bar",
        "orientation": "h",
        "y": categories(labels),
        "x": numbers(values),
        "hoverinfo": "x+y",
    }
    return {**trace, **_named(name), "marker": {"color": colours}, "customdata": list(labels)}


def bar_chart(alt: str, traces: list[Trace], title: str = "", **layout: Any) -> Figure:
    rows = len({label for trace in traces for label in trace["y"]})
    y = {"type": "category", "autorange": "reversed", "dtick": 1}
    return figure(
        alt,
        traces,
        **{
            "xaxis": axis(title),
            "yaxis": y,
            "height": 110 + 22 * rows,
            "barmode": "overlay",
            **layout,
        },
    )


def cells(
    values: ArrayLike, rows: Sequence[str], columns: Sequence[str], most: float | None = None
) -> Trace:
    """A heat map: blue above zero and orange below, with the numbers written in if they fit."""
    matrix = np.asarray(values, dtype=float)
    most = most or float(np.abs(matrix).max(initial=0)) or 1
    trace = {
        "type": "heatmap",
        "z": numbers(matrix),
        "x": categories(columns),
        "y": categories(rows),
        "zmax": most,
        "showscale": False,
        "xgap": 1 if matrix.shape[1] <= 60 else 0,
        "ygap": 2,
        "hovertemplate": "%{y}, %{x}: %{z}<extra></extra>",
    }
    if matrix.min(initial=0) < 0:
        trace |= {"colorscale": DIVERGING, "zmin": -most}
    else:
        trace |= {"colorscale": RISING, "zmin": 0}
    if matrix.shape[1] <= _MOST_NUMBERED_COLUMNS and matrix.size <= _MOST_NUMBERED_CELLS:
        # Only the browser knows how wide a cell is, so it is told how long the numbers are.
        longest = max((len(f"{value:g}") for value in np.unique(matrix.round(2))), default=1)
        trace |= {"texttemplate": "%{z:.2~f}", "meta": {"characters": longest}}
    return trace


def heat_map(
    alt: str,
    values: ArrayLike,
    rows: Sequence[str],
    columns: Sequence[str],
    *,
    most: float | None = None,
    height: int | None = None,
    **layout: Any,
) -> Figure:
    x = {"type": "category", "side": "top", "showgrid": False}
    y = {"type": "category", "autorange": "reversed", "showgrid": False}
    height = height or 110 + len(rows) * (30 if len(rows) <= 14 else 19)
    layout = {
        "xaxis": x,
        "yaxis": y,
        "height": height - _BUTTONS_HEIGHT,
        "margin": {"t": 8},
        **layout,
    }
    return figure(alt, [cells(values, rows, columns, most)], **layout)
