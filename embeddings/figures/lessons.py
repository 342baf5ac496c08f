"""Figures for the Learn pages."""

import numpy as np

from embeddings.analysis.planes import flatten, ladder, principal_axes
from embeddings.data import Pair
from embeddings.figures import marks
from embeddings.figures.marks import BLUE, GREEN, GREY, ORANGE, Figure
from embeddings.lessons.counting import GloveFit
from embeddings.lessons.networks import Batch, Pass, Weights
from embeddings.lessons.one_hot import HAND_AXES
from embeddings.lessons.predicting import Run
from embeddings.search import Floats, top_k


def by_hand(places: dict[str, tuple[float, float]], chosen: str) -> Figure:
    others = [word for word in places if word != chosen]
    points = list(places.values())
    traces = [
        marks.words(places[chosen], [chosen], ORANGE, size=20, strong=True, link=False),
        marks.words([places[word] for word in others], others, size=18, link=False),
        marks.arrows(np.zeros((len(points), 2)), points, width=1),
    ]
    return marks.plane(
        "Words placed by hand",
        traces,
        titles=HAND_AXES,
        around=[[-1, -1], [1, 1]],
        meta={"takesPoints": True},
        height=430,
    )


def filling(counts: Floats, before: Floats, words: list[str], most: float) -> Figure:
    """The co-occurrence matrix, with the cells that have just changed ringed."""
    figure = marks.heat_map(
        "How often each word is near each other", counts, words, words, most=most
    )
    figure["layout"]["shapes"] = [
        {
            "type": "rect",
            "x0": x - 0.5,
            "x1": x + 0.5,
            "y0": y - 0.5,
            "y1": y + 0.5,
            "line": {"color": ORANGE, "width": 3},
        }
        for y, x in np.argwhere(counts != before).tolist()
    ]
    return figure


def product(words: list[str], row: Floats, matrix: Floats, result: Floats) -> Figure:
    """Each row of the matrix with the 0 or 1 that multiplies it, and their sum beneath."""
    labels = [*(f"{bit:.0f} × {word}" for bit, word in zip(row, words, strict=True)), "sum"]
    columns = marks.numbered(len(result))
    return marks.heat_map("A one-hot row times the matrix", [*matrix, result], labels, columns)


def word_plane(words: list[str], vectors: Floats) -> Figure:
    return marks.plane(
        "The words by their vectors",
        [marks.words(flatten(vectors), words, size=18, link=False)],
        to_scale=False,
    )


def glove(fit: GloveFit) -> Figure:
    ends = [float(fit.log_counts.min()) - 0.2, float(fit.log_counts.max()) + 0.2]
    hover = {"text": [marks.text(" + ".join(pair)) for pair in fit.pairs], "hoverinfo": "text"}
    frames: list[Figure] = [
        {
            "name": f"Epoch {epoch}",
            "data": [
                marks.dots(
                    np.column_stack([fit.log_counts, predicted]), name="A pair of words", size=11
                )
                | hover
            ],
        }
        for epoch, predicted in fit.predictions.items()
    ]
    perfect = marks.line(ends, ends, GREY, "A perfect fit", hoverinfo="skip")
    y = marks.axis("Dot product, plus biases", range=[min(ends[0], -0.3), max(ends[1], 0.3)])
    traces = [*frames[-1]["data"], perfect]
    figure = marks.figure(
        "Dot products against log counts",
        traces,
        xaxis=marks.axis("Log of the count", range=ends),
        yaxis=y,
        height=380,
        meta={"frameSeconds": 0.4},
    )
    return figure | {"frames": frames}


def predictions(words: list[str], batch: Batch, result: Pass, *, sampled: bool) -> Figure:
    """Expected against observed, for the likeliest words or for those that were sampled."""
    target = int(batch.targets[0])
    others = batch.negatives[0] if sampled else top_k(result.expected[0], 5)
    shown = list(dict.fromkeys([target, *others.tolist()]))
    labels = [words[at] for at in shown]
    observed = marks.bars(
        labels, [at == target for at in shown], "rgba(224, 106, 16, 0.35)", "Observed: the truth"
    )
    expected = marks.bars(
        labels, result.expected[0, shown], BLUE, "Expected: the network's guess"
    ) | {"width": 0.45}
    traces = [trace | {"customdata": None} for trace in (observed, expected)]
    return marks.bar_chart("Expected against observed", traces, "Probability", height=250)


def pushes(words: list[str], weights: Weights, batch: Batch, result: Pass) -> Figure:
    """Where one example pushes its input words' vectors, and every word's output vector."""
    inputs, target = list(dict.fromkeys(batch.inputs[0].tolist())), int(batch.targets[0])
    plane = principal_axes(np.vstack([weights["first"], weights["second"]])).T
    first, second = weights["first"][inputs] @ plane, weights["second"] @ plane
    first_move, second_move = (
        result.updates["first"][inputs] @ plane,
        result.updates["second"] @ plane,
    )
    longest = np.linalg.norm(np.vstack([first_move, second_move]), axis=1).max()
    stretch = 0.3 * np.ptp(second, axis=0).max() / (longest or 1)
    size = np.linalg.norm(second_move, axis=1)
    others = [int(at) for at in np.argsort(-size) if at != target]
    pushed = [at for at in others if size[at] > 0.06 * longest]
    traces = [
        marks.words(
            first,
            [words[at] for at in inputs],
            BLUE,
            name="Input vectors",
            size=19,
            strong=True,
            link=False,
        ),
        marks.words(
            second[target],
            [words[target]],
            ORANGE,
            name="The true word's output vector",
            size=19,
            strong=True,
            link=False,
        ),
        marks.words(
            second[others[:14]],
            [words[at] for at in others[:14]],
            GREY,
            name="Other output vectors",
            size=14,
            link=False,
        ),
        marks.dots(second[others[14:]], GREY),
        marks.arrows(first, first + stretch * first_move, BLUE, width=3),
        marks.arrows(
            second[target], second[target] + stretch * second_move[target], ORANGE, width=3
        ),
        marks.arrows(second[pushed], (second + stretch * second_move)[pushed], tip=8),
    ]
    return marks.plane("The gradient, as arrows on the words", traces, to_scale=False)


def playback(run: Run, words: list[str], matrix: str, pairs: list[Pair]) -> Figure:
    """The words, the loss and both matrices, step by step. Given `pairs`, it draws only those."""
    rows = [words.index(word) for pair in pairs for word in pair] or list(range(len(words)))
    final = run.embeddings(matrix)[rows]
    plane = (ladder(final[::2], final[1::2]) if pairs else principal_axes(final)).T
    paths = np.array([run.embeddings(matrix, step)[rows] @ plane for step in run.snapshots])
    steps, columns = list(run.snapshots), marks.numbered(run.lesson.dimensions)
    most = float(np.quantile(np.abs([run.embeddings("input"), run.embeddings("output")]), 0.99))

    def traces(at: int) -> list[marks.Trace]:
        labels, points = [words[row] for row in rows], paths[at]
        drawn = [marks.words(points, labels, size=15, link=False)]
        if pairs:
            drawn = [
                marks.words(points[::2], labels[::2], BLUE, size=19, link=False, side="left"),
                marks.words(points[1::2], labels[1::2], ORANGE, size=19, link=False),
                marks.arrows(points[::2], points[1::2]),
            ]
        drawn.append(
            marks.dots([steps[at], run.losses[at]], GREEN, size=13) | {"xaxis": "x2", "yaxis": "y2"}
        )
        for n, name in ((3, "first"), (4, "second")):
            cells = marks.cells(run.snapshots[steps[at]][name].T, columns, words, most)
            drawn.append(
                cells
                | {"xaxis": f"x{n}", "yaxis": f"y{n}", "texttemplate": "", "xgap": 0, "ygap": 0}
            )
        return drawn

    changing = ("x", "y"), ("z",)
    frames = [
        {
            "name": f"Step {step:,}",
            "data": [{key: trace[key] for key in changing["z" in trace]} for trace in traces(at)],
        }
        for at, step in enumerate(steps)
    ]
    curve = marks.line(steps, run.losses, GREEN, xaxis="x2", yaxis="y2")
    figure = marks.plane(
        "The words, the loss and the weights as training goes on",
        [*traces(-1), curve],
        around=paths,
        to_scale=False,
        height=440,
    )
    figure["layout"]["xaxis"]["domain"] = [0, 0.58]
    narrow = {"xaxis": {"domain": [0, 1]}, "yaxis": {"domain": [0.52, 1]}}
    for n, title, low, high in (
        (2, "Loss", 0.6, 1),
        (3, "First", 0.26, 0.5),
        (4, "Second", 0, 0.24),
    ):
        ticks = {
            "showticklabels": n == 2,
            "showgrid": False,
            "zeroline": False,
            "type": "linear" if n == 2 else "category",
        }
        figure["layout"][f"xaxis{n}"] = {"domain": [0.66, 1], "anchor": f"y{n}", **ticks}
        figure["layout"][f"yaxis{n}"] = marks.axis(
            title, domain=[low, high], anchor=f"x{n}", **ticks
        )
        narrow |= {f"xaxis{n}": {"domain": [0.1, 1]}, f"yaxis{n}": {"domain": [low / 2, high / 2]}}
    figure["layout"]["meta"] |= {"frameSeconds": 0.1, "narrow": narrow}
    return figure | {"frames": frames}


def uses(sentences: list[str], vectors: Floats, labels: list[int]) -> Figure:
    """One point for each sentence, coloured by the group that it falls into."""
    points, traces = flatten(vectors), []
    for group in sorted(set(labels)):
        members = [at for at, label in enumerate(labels) if label == group]
        texts = [f"{at + 1}. {sentences[at]}" for at in members]
        traces.append(marks.words(points[members], texts, marks.colour(group), size=17, link=False))
    return marks.plane("The word's vector in each sentence", traces, height=400)
