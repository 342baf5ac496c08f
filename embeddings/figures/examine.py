"""Figures of scores, bias and comparisons."""

import numpy as np

from embeddings.analysis.bias import Remainder, Weat
from embeddings.analysis.comparison import Overlap
from embeddings.analysis.evaluation.classifier import FEATURES
from embeddings.analysis.evaluation.intervals import Score
from embeddings.analysis.evaluation.tasks import Study
from embeddings.core.arrays import Floats
from embeddings.data import Pair
from embeddings.figures import look, marks
from embeddings.figures.look import BLUE, GREEN, GREY, ORANGE
from embeddings.figures.marks import Figure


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
    )


def _intervals(tests: dict[str, Score], colour: str) -> marks.Trace:
    spans = [[each.score, each.low, each.high] for each in tests.values()]
    score, low, high = np.array(spans, float).reshape(-1, 3).T
    reach = {"array": marks.numbers(high - score), "arrayminus": marks.numbers(score - low)}
    return {
        "x": marks.numbers(score),
        "y": marks.categories(list(tests)),
        "error_x": {**reach, "width": 0, "thickness": 2.5, "color": colour},
        "marker": {"size": 11, "color": colour},
        "hoverinfo": "x+y",
        "orientation": "h",
    }


def learning_curves(study: Study) -> Figure:
    """The mean over the folds, with their range as a band."""
    traces = []
    for colour, kind in zip((BLUE, ORANGE), FEATURES, strict=True):
        folds = study.scores[kind]
        outline = np.concatenate([folds.max(axis=1), folds.min(axis=1)[::-1]])
        band: marks.Trace = {
            "fill": "toself",
            "opacity": 0.25,
            "hoverinfo": "skip",
            "line": {"width": 0, "color": colour},
        }
        traces += [
            marks.line(study.sizes + study.sizes[::-1], outline, **band),
            marks.line(study.sizes, folds.mean(axis=1), colour, kind, mode="lines+markers"),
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


def leanings(before: dict[str, float], pair: Pair, after: dict[str, float] | None = None) -> Figure:
    """Words in order along a direction, and optionally where debiasing leaves them."""
    words = sorted(before, key=before.__getitem__)
    if len(words) > 60:
        words = words[:30] + words[-30:]
    values = [before[word] for word in words]
    traces = [marks.bars(words, values, [ORANGE if value > 0 else BLUE for value in values])]
    if after is not None:
        moved = {"x": marks.numbers([after[word] for word in words]), "y": marks.categories(words)}
        traces = [
            traces[0] | {"opacity": 0.4},
            marks.dots([], GREEN, "After debiasing", size=10) | moved,
        ]
    return marks.bar_chart(
        f"Words between {pair[0]} and {pair[1]}",
        traces,
        xaxis=_two_way(pair[0], pair[1], [*before.values(), *(after or {}).values()]),
        height=max(320, (100 if after is None else 135) + 17 * len(words)),
    )


def _two_way(left: str, right: str, values: list[float]) -> dict[str, object]:
    """An axis with zero in the middle, so that each name lies on its own side."""
    reach = 1.08 * max(map(abs, values), default=0) or 1
    return marks.axis(f"← {left}   ·   {right} →", range=[-reach, reach])


def weat(result: Weat, names: list[str]) -> Figure:
    traces = []
    for colour, name, associations in zip((BLUE, ORANGE), names, result.associations, strict=False):
        words = sorted(associations, key=associations.__getitem__, reverse=True)[:40]
        traces.append(marks.bars(words, [associations[word] for word in words], colour, name))
    x = _two_way(names[3], names[2], [s for each in result.associations for s in each.values()])
    return marks.bar_chart("Each target word's association", traces, xaxis=x)


def remainder(left: Remainder, pair: Pair) -> Figure:
    traces = []
    for side, colour in enumerate((BLUE, ORANGE)):
        chosen = np.flatnonzero(left.sides == side)
        traces.append(
            marks.words(
                left.points[chosen[:10]], [left.words[at] for at in chosen[:10]], colour, size=14
            )
        )
        traces.append(marks.dots(left.points[chosen], colour, f"Once near {pair[side]}"))
    return marks.plane("The once-biased words after debiasing", traces, to_scale=False, height=420)


def overlaps(real: Overlap, control: Overlap | None) -> Figure:
    def histogram(overlap: Overlap, colour: str, name: str) -> marks.Trace:
        same = np.rint(np.array(list(overlap.shares.values())) * overlap.neighbours).astype(int)
        counts = np.bincount(same, minlength=overlap.neighbours + 1)
        return marks.line(
            np.arange(len(counts)), counts / counts.sum(), colour, name, fill="tozeroy"
        )

    traces = [histogram(real, BLUE, "These two models")]
    traces += [histogram(control, ORANGE, "The same texts, shuffled together")] if control else []
    x = marks.axis(f"Neighbours in common, of {real.neighbours}")
    y = marks.axis("Share of words", tickformat=".0%")
    return marks.figure("How many neighbours each word keeps", traces, xaxis=x, yaxis=y, height=310)


def two_languages(names: list[str], pairs: list[Pair], points: Floats) -> Figure:
    """`points` holds every pair's first word and then every second; the first pair stands out."""
    traces: list[marks.Trace] = []
    for side, (colour, half) in enumerate(zip((BLUE, ORANGE), np.split(points, 2), strict=True)):
        words = [pair[side] for pair in pairs]
        traces.insert(0, marks.words(half[0], words[:1], colour, size=20, strong=True, link=False))
        traces.append(
            marks.words(
                half[1:],
                words[1:],
                colour,
                name=names[side],
                size=15,
                link=False,
                symbol=("circle", "square")[side],
            )
        )
    traces.append(marks.arrows(points[: len(pairs)], points[len(pairs) :], width=1, tip=0))
    return marks.plane("Words of both languages in one space", traces, to_scale=False)
