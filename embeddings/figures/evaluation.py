"""Figures of scores on tests and on real tasks."""

import numpy as np

from embeddings.analysis.evaluation.classifier import FEATURES
from embeddings.analysis.evaluation.intervals import Score
from embeddings.analysis.evaluation.similarities import Similarities
from embeddings.analysis.evaluation.tasks import Study
from embeddings.figures import look, marks
from embeddings.figures.look import BLUE, GREY, ORANGE
from embeddings.figures.marks import Figure

_SYMBOLS = "circle", "square", "diamond", "triangle-up"


def scores(names: list[str], tests: dict[str, list[Score]]) -> Figure:
    """A dot and its interval for each model on each test that it covers."""
    traces = []
    for at, name in enumerate(names):
        covered = {test: each[at] for test, each in tests.items() if each[at].score is not None}
        dots = marks.dots([], look.colour(at), name if len(names) > 1 else None)
        traces.append(dots | _intervals(covered, look.colour(at)) | {"offsetgroup": str(at)})
    return marks.bar_chart(
        "Scores, with 95% intervals",
        traces,
        xaxis=marks.axis("Score", rangemode="tozero"),
        scattermode="group",
        scattergap=0.4,
        height=250 + 20 * len(names),
        meta={"headings": {"word": "test", "group": "model"}},
    )


def _intervals(tests: dict[str, Score], colour: str) -> marks.Trace:
    spans = [[each.score, each.low, each.high] for each in tests.values()]
    score, low, high = np.array(spans, float).reshape(-1, 3).T
    reach = marks.reach(score, low, high)
    return {
        "x": marks.numbers(score),
        "y": marks.categories(list(tests)),
        "error_x": {**reach, "width": 0, "thickness": 2.5, "color": colour},
        "marker": {"size": 11, "color": colour},
        "hoverinfo": "x+y",
        "orientation": "h",
    }


def pairs(names: list[str], found: Similarities, most: int) -> Figure:
    """A dot for each of the first pairs in each model, and a line where chance would put it."""
    labels = marks.categories([" – ".join(pair) for pair in found.pairs[:most]])
    traces, lines = [], []
    for at, name in enumerate(names):
        colour = look.colour(at)
        dots = marks.dots([], colour, name if len(names) > 1 else None)
        marker = {"size": 12, "color": colour, "symbol": _SYMBOLS[at]}
        cosines = [None if np.isnan(x) else x for x in marks.numbers(found.cosines[:most, at])]
        places = {"x": cosines, "y": labels, "orientation": "h"}
        traces.append(dots | places | {"marker": marker, "hoverinfo": "x+y"})
        level = {"x0": found.chance[at], "x1": found.chance[at], "yref": "paper", "y0": 0, "y1": 1}
        lines.append(
            {"type": "line", "line": {"color": colour, "dash": "dash", "width": 1}} | level
        )
    return marks.bar_chart(
        "The similarity of each pair",
        traces,
        xaxis=marks.axis("Cosine similarity", rangemode="tozero"),
        shapes=lines,
        height=max(380, 130 + 24 * len(labels)),
        meta={"headings": {"word": "pair", "group": "model"}},
    )


def learning_curves(study: Study) -> Figure:
    """The mean over the folds, with their range as a band."""
    traces = []
    for colour, kind in zip((BLUE, ORANGE), FEATURES, strict=True):
        folds = study.scores[kind]
        low, mean, high = folds.min(axis=1), folds.mean(axis=1), folds.max(axis=1)
        outline = np.concatenate([high, low[::-1]])
        unseen = marks.reach(mean, low, high) | {"visible": False}  # the band, for the CSV
        band: marks.Trace = {
            "fill": "toself",
            "opacity": 0.25,
            "hoverinfo": "skip",
            "line": {"width": 0, "color": colour},
        }
        traces += [
            marks.decoration(marks.line(study.sizes + study.sizes[::-1], outline, **band)),
            marks.line(study.sizes, mean, colour, kind, mode="lines+markers", error_y=unseen),
        ]
    if study.baseline is not None:
        level = [study.baseline] * len(study.sizes)
        floor = marks.line(study.sizes, level, GREY, "Always the commonest label")
        traces.append(floor | {"line": {"color": GREY, "dash": "dash", "width": 1.5}})
    x = marks.axis(f"Labelled {study.unit} trained on", type="log", tickvals=study.sizes)
    return marks.figure(
        "Scores against the amount of training data",
        traces,
        xaxis=x,
        yaxis=marks.axis(study.measure, tickformat=".0%"),
        height=400,
    )
