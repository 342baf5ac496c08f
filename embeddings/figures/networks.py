"""Figures of a small network as it learns."""

from functools import partial

import numpy as np

from embeddings.core.arrays import Floats
from embeddings.data import Pair
from embeddings.figures import marks
from embeddings.figures.look import BLUE, GREEN, GREY, ORANGE
from embeddings.figures.marks import Figure, Trace
from embeddings.lessons.descent import Run
from embeddings.lessons.networks import Batch, Pass, Weights
from embeddings.space.planes import ladder, principal_axes
from embeddings.space.search import top_k

_PALE_ORANGE = "rgba(224, 106, 16, 0.35)"
_LABELLED = 14
# Beside the words in the playback: each panel's axis number, title, and share of the height.
_PANELS = (2, "Loss", [0.6, 1]), (3, "First", [0.26, 0.5]), (4, "Second", [0, 0.24])

_words = partial(marks.words, link=False)  # a lesson's words are in no model of the library


def predictions(words: list[str], batch: Batch, result: Pass, *, sampled: bool) -> Figure:
    """Expected against observed, for the likeliest words or for those that were sampled."""
    target = int(batch.targets[0])
    others = batch.negatives[0] if sampled else top_k(result.expected[0], 5)
    shown = list(dict.fromkeys([target, *others.tolist()]))
    labels, truth = [words[at] for at in shown], [at == target for at in shown]
    observed = marks.bars(labels, truth, _PALE_ORANGE, "Observed: the truth")
    expected = marks.bars(labels, result.expected[0, shown], BLUE, "Expected: the network's guess")
    traces = [observed | {"customdata": None}, expected | {"customdata": None, "width": 0.45}]
    return marks.bar_chart("Expected against observed", traces, "Probability", height=250)


def pushes(words: list[str], weights: Weights, batch: Batch, result: Pass) -> Figure:
    """Where one example pushes its input words' vectors, v, and every word's output vector, u."""
    plane = principal_axes(np.vstack([weights["first"], weights["second"]])).T
    v, u = weights["first"] @ plane, weights["second"] @ plane
    dv, du = result.updates["first"] @ plane, result.updates["second"] @ plane
    longest = np.linalg.norm(np.vstack([dv, du]), axis=1).max()
    stretch = 0.3 * np.ptp(u, axis=0).max() / (longest or 1)

    inputs, target = list(dict.fromkeys(batch.inputs[0].tolist())), [int(batch.targets[0])]
    size = np.linalg.norm(du, axis=1)
    others = [int(at) for at in np.argsort(-size) if at not in target]
    pushed = [at for at in others if size[at] > 0.06 * longest]

    def labelled(points: Floats, rows: list[int], colour: str, name: str) -> Trace:
        strong, labels = colour != GREY, [words[at] for at in rows]
        return _words(
            points[rows], labels, colour, name=name, strong=strong, size=19 if strong else 14
        )

    traces = [
        labelled(v, inputs, BLUE, "Input vectors"),
        labelled(u, target, ORANGE, "The true word's output vector"),
        labelled(u, others[:_LABELLED], GREY, "Other output vectors"),
        marks.dots(u[others[_LABELLED:]], GREY),
        marks.arrows(v[inputs], (v + stretch * dv)[inputs], BLUE, width=3),
        marks.arrows(u[target], (u + stretch * du)[target], ORANGE, width=3),
        marks.arrows(u[pushed], (u + stretch * du)[pushed], tip=8),
    ]
    return marks.plane("The gradient, as arrows on the words", traces, to_scale=False)


def playback(run: Run, words: list[str], matrix: str, pairs: list[Pair]) -> Figure:
    """The words, the loss and both matrices, step by step. Given `pairs`, it draws only those."""
    labels = [word for pair in pairs for word in pair] or words
    rows, steps = [words.index(word) for word in labels], list(run.snapshots)
    final = run.embeddings(matrix)[rows]
    plane = (ladder(final[::2], final[1::2]) if pairs else principal_axes(final)).T
    paths = np.array([run.embeddings(matrix, step)[rows] @ plane for step in steps])
    most = float(np.quantile(np.abs([run.embeddings("input"), run.embeddings("output")]), 0.99))

    def traces(at: int) -> list[Trace]:
        now = marks.dots([steps[at], run.losses[at]], GREEN, size=13)
        weights = run.snapshots[steps[at]]
        first, second = (_strip(weights[name], words, most) for name in ("first", "second"))
        drawn = _pairs(paths[at], labels) if pairs else [_words(paths[at], labels, size=15)]
        return [*drawn, _on(2, now), _on(3, first), _on(4, second)]

    alt = "The words, the loss and the weights as training goes on"
    curve = _on(2, marks.line(steps, run.losses, GREEN))
    figure = marks.plane(alt, [*traces(-1), curve], around=paths, to_scale=False, height=440)
    _add_panels(figure["layout"])
    frames = [
        {"name": f"Step {step:,}", "data": list(map(_moving, traces(at)))}
        for at, step in enumerate(steps)
    ]
    return figure | {"frames": frames}


def _pairs(points: Floats, labels: list[str]) -> list[Trace]:
    return [
        _words(points[::2], labels[::2], BLUE, size=19, side="left"),
        _words(points[1::2], labels[1::2], ORANGE, size=19),
        marks.arrows(points[::2], points[1::2]),
    ]


def _strip(weights: Floats, words: list[str], most: float) -> Trace:
    cells = marks.cells(weights.T, marks.numbered(weights.shape[1]), words, most)
    return cells | {"texttemplate": "", "xgap": 0, "ygap": 0}


def _on(panel: int, trace: Trace) -> Trace:
    return trace | {"xaxis": f"x{panel}", "yaxis": f"y{panel}"}


def _moving(trace: Trace) -> Trace:
    """What a frame needs of a trace."""
    return {key: trace[key] for key in ("z" if "z" in trace else "xy")}


def _add_panels(layout: Figure) -> None:
    """Beside the words or, on a narrow screen, beneath them."""
    layout["xaxis"]["domain"] = [0, 0.58]
    narrow = {"xaxis": {"domain": [0, 1]}, "yaxis": {"domain": [0.52, 1]}}
    for n, title, span in _PANELS:
        plain: Figure = {"showgrid": False, "zeroline": False}
        ticks = plain if title == "Loss" else plain | {"showticklabels": False, "type": "category"}
        layout[f"xaxis{n}"] = {"domain": [0.66, 1], "anchor": f"y{n}", **ticks}
        layout[f"yaxis{n}"] = marks.axis(title, domain=span, anchor=f"x{n}", **ticks)
        narrow[f"xaxis{n}"] = {"domain": [0.1, 1]}
        narrow[f"yaxis{n}"] = {"domain": [y / 2 for y in span]}
    layout["meta"] |= {"frameSeconds": 0.1, "narrow": narrow}
