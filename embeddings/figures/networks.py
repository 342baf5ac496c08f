"""Figures of a small network as it learns."""

from functools import partial

import numpy as np

from embeddings.core.arrays import Floats
from embeddings.figures import marks
from embeddings.figures.look import BLUE, FAINT, GREEN, GREY, ORANGE
from embeddings.figures.marks import Figure, Trace
from embeddings.lessons.descent import Run
from embeddings.lessons.drawings import Diagram, Layer, Paths, Pushes
from embeddings.lessons.sheet import Step

_PALE_BLUE, _PALE_ORANGE = "rgba(42, 127, 201, 0.45)", "rgba(224, 106, 16, 0.35)"
_PALE_GREEN = "rgba(15, 157, 118, 0.3)"
_LABELLED = 14
_NUMBERED_UNITS = 6  # in a hidden layer; with more, a number could belong to either neighbour
# Beside the words in the playback: each panel's axis number, title, and share of the height.
_PANELS = (2, "Loss", [0.62, 1]), (3, "W₁", [0.25, 0.48]), (4, "W₂", [0, 0.23])

_words = partial(marks.words, link=False)  # a lesson's words are in no model of the library


def diagram(drawn: Diagram, true_word: str) -> Figure:
    """A column of units for each layer, and a line for each weight."""
    layers = drawn.layers
    places = [_column(at, len(layer.values)) for at, layer in enumerate(layers)]
    traces = _units(layers[-1], places[-1], "right", true_word)
    traces += _units(layers[0], places[0], "left")
    for layer, points in zip(layers[1:-1], places[1:-1], strict=True):
        traces += _units(layer, points, "top")
    headings = [(float(at), layer.title) for at, layer in enumerate(layers)]
    names = []
    for at, (name, weights) in enumerate(drawn.links):
        traces += _links(places[at], places[at + 1], weights, layers[at].values)
        names.append((at + 0.5, f"<b>{name}</b>"))

    last = len(layers) - 1
    text = {"yref": "paper", "showarrow": False}
    return marks.figure(
        f"The network's layers as it predicts {true_word}",
        traces,
        xaxis={"visible": False, "range": [-0.16 * last, 1.18 * last]},
        yaxis={"visible": False, "range": [-0.06, 1.04]},
        annotations=[
            *({**text, "x": x, "y": 1.06, "text": title} for x, title in headings),
            *({**text, "x": x, "y": 0, "text": name} for x, name in names),
        ],
        height=max(330, 70 + 17 * max(map(len, places))),
        margin={"t": 26, "b": 26},
        meta={
            "narrow": {"xaxis": {"range": [-0.42 * last, 1.46 * last]}},
            "table": _units_table(layers),
        },
    )


def _units_table(layers: list[Layer]) -> list[list[object]]:
    rows: list[list[object]] = [["layer", "unit", "value"]]
    for layer in layers:
        for at, value in enumerate(layer.values.tolist()):
            rows.append([layer.title, layer.names[at] or at + 1, value])
    return rows


def _column(x: int, count: int) -> Floats:
    heights = 1 - (np.arange(count) + 0.5) / count
    return np.column_stack([np.full(count, x), heights])


def _units(layer: Layer, points: Floats, side: str, true_word: str | None = None) -> list[Trace]:
    """The true word is green, a unit at 0 is grey, and the others are blue or, below 0, orange.

    Plotly's time grows with the number of traces, so there is one for each colour.
    """
    by_colour: dict[str, list[int]] = {}
    labels = []
    for at, (name, value) in enumerate(zip(layer.names, layer.values, strict=True)):
        colour = GREEN if name == true_word else {1: BLUE, 0: GREY, -1: ORANGE}[np.sign(value)]
        by_colour.setdefault(colour, []).append(at)
        number = f"{value:z.2f}".replace("-", "−")
        labels.append(f"{name} {number}".strip())
    traces = []
    for colour, rows in by_colour.items():
        own = [labels[at] for at in rows]
        units = _words(points[rows], own, colour, size=15, side=side, strong=colour == GREEN)
        if not any(layer.names) and len(points) > _NUMBERED_UNITS:
            units = marks.dots(points[rows])
        traces.append(units | {"marker": {"color": colour, "size": 14}, "name": layer.title})
    return traces


def _links(left: Floats, right: Floats, weights: Floats, values: Floats) -> list[Trace]:
    """A line is coloured by its weight's sign, or faint if the unit that it leaves is at 0."""
    is_active = np.broadcast_to((values != 0)[:, None], weights.shape)
    kinds = {
        FAINT: ~is_active,
        _PALE_BLUE: is_active & (weights > 0),
        _PALE_ORANGE: is_active & (weights < 0),
    }
    traces = []
    for colour, chosen in kinds.items():
        starts, ends = np.nonzero(chosen)
        lines = marks.arrows(left[starts], right[ends], colour, width=1.4, tip=0)
        traces.append(lines | {"mode": "lines"})
    return traces


def predictions(step: Step, shown: list[int]) -> Figure:
    """What the network gave some words, against the truth."""
    labels, truth = [step.words[at] for at in shown], [at == step.target for at in shown]
    observed = marks.bars(labels, truth, _PALE_GREEN, "The truth, y")
    expected = marks.bars(labels, step.probabilities[shown], BLUE, "The network's guess, ŷ")
    traces = [observed | {"customdata": None}, expected | {"customdata": None, "width": 0.45}]
    return marks.bar_chart("The guess against the truth", traces, "Probability", height=380)


def pushes(step: Step, drawn: Pushes) -> Figure:
    """Where one example pushes its input words' vectors, and every word's output vector."""
    inputs, target, pushed = step.inputs, [step.target], drawn.pushed
    still = [at for at in range(len(step.words)) if at not in pushed + target]
    others = pushed + still

    def labelled(points: Floats, rows: list[int], colour: str, name: str) -> Trace:
        strong, labels = colour != GREY, [step.words[at] for at in rows]
        size = 19 if strong else 14
        return _words(points[rows], labels, colour, name=name, strong=strong, size=size)

    traces = [
        labelled(drawn.inputs, inputs, BLUE, "Input vectors"),
        labelled(drawn.outputs, target, GREEN, "The true word's output vector"),
        labelled(drawn.outputs, others[:_LABELLED], GREY, "Other output vectors"),
        marks.dots(drawn.outputs[others[_LABELLED:]], GREY),
        marks.arrows(drawn.inputs[inputs], drawn.moved_inputs[inputs], BLUE, width=3),
        marks.arrows(drawn.outputs[target], drawn.moved_outputs[target], GREEN, width=3),
        marks.arrows(drawn.outputs[pushed], drawn.moved_outputs[pushed], tip=8),
    ]
    return marks.plane("The step, as arrows on the words", traces, to_scale=False, height=380)


def playback(run: Run, paths: Paths) -> Figure:
    """The words, the loss and both matrices, step by step."""
    steps = list(run.snapshots)
    most = float(np.quantile(np.abs([run.embeddings("input"), run.embeddings("output")]), 0.99))

    def traces(at: int) -> list[Trace]:
        now = marks.dots([steps[at], run.losses[at]], GREEN, size=13)
        weights = run.snapshots[steps[at]]
        first, second = (_strip(weights[name], run.words, most) for name in ("W1", "W2"))
        return [*_places(paths, at), _on(2, now), _on(3, first), _on(4, second)]

    alt = "The words, the loss and the weights as training goes on"
    curve = _on(2, marks.line(steps, run.losses, GREEN))
    figure = marks.plane(alt, [*traces(-1), curve], around=paths.points, height=415)
    _add_panels(figure["layout"])
    if run.diverged:
        figure["layout"]["yaxis2"] |= {"type": "log", "dtick": 1, "exponentformat": "none"}
    frames = [
        {"name": f"Step {step:,}", "data": list(map(_moving, traces(at)))}
        for at, step in enumerate(steps)
    ]
    return figure | {"frames": frames}


def _places(paths: Paths, at: int) -> list[Trace]:
    points, words = paths.points[at], paths.words
    if paths.parallel is None:
        return [_words(points, words, size=15)]
    return [
        _words(points[::2], words[::2], BLUE, size=19, side="left"),
        _words(points[1::2], words[1::2], ORANGE, size=19),
        marks.arrows(points[::2], points[1::2]),
    ]


def _strip(weights: Floats, words: list[str], most: float) -> Trace:
    cells = marks.cells(weights.T.round(2), marks.numbered(weights.shape[1]), words, most)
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
