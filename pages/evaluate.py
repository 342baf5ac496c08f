"""Evaluate: published tests of the vectors themselves, and real tasks that use them."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from streamlit.delta_generator import DeltaGenerator

from embeddings.analysis.evaluation import scoring, suites
from embeddings.analysis.evaluation.intervals import Score
from embeddings.analysis.evaluation.scoring import Result
from embeddings.core.caching import shared
from embeddings.figures import evaluation as figures
from embeddings.space import expressions
from embeddings.space.space import Space
from embeddings.ui import address, frame, layout, markup, show, uploads, waiting
from embeddings.ui.panels import tasks


def in_words(score: Score) -> str:
    if score.score is None:
        return "too few of its words are known"
    return f"{score.score:.3f} ({score.low:.2f} to {score.high:.2f})"


def score_table(key: str, names: list[str], tests: Mapping[Any, list[Score]]) -> None:
    rows = [
        [test, *map(in_words, each), f"{each[0].covered:,} of {each[0].total:,}"]
        for test, each in tests.items()
    ]
    show.table(key, ["Test", *names, "Covered"], rows)


def scores(space: Space, bar: DeltaGenerator) -> None:
    with bar:
        titles = frame.model_titles(*address.get("with").split(","))
        titles.pop(space.card.name, None)
        others = address.several("Compare with", "with", titles, max_selections=3, width=330)
        file = uploads.folded("Your own test", "Analogies or similarities")
    spaces = [space, *map(frame.model_named, others)]
    own = [shared(suites.own_suite)(file)] if file else None
    if not (results := waiting.result("Scoring.", partial(scoring.run, spaces, own))):
        return
    names = [each.card.title for each in spaces]
    by_suite = list(zip(*results, strict=True))
    tests = {each[0].suite.title: [result.score() for result in each] for each in by_suite}
    table, picture = layout.split(1.15)
    with table:
        score_table("scores", names, tests)
        markup.caption(
            "Analogies are the share answered rightly. WordSim and SimLex are rank correlations "
            "with people's ratings. Purity is the share of words that k-means puts with their own "
            "category. In brackets, 95% intervals."
        )
    with picture:
        if any(score.score is not None for each in tests.values() for score in each):
            show.figure("summary", figures.scores(names, tests))
        else:
            markup.notice(
                "There is nothing to score: the published tests are in English, and need common "
                "words. Upload a test of your own or, for a trained model, see how stable its "
                "Neighbours are."
            )
    if results[0][0].suite.kind == "analogies" and results[0][0].items:
        markup.subheading("Analogies by section")
        table, wrong = layout.split(1.15)
        with table:
            by_section(names, by_suite[0])
        with wrong:
            misses(space, results[0][0])


def by_section(names: list[str], results: tuple[Result, ...]) -> None:
    suite, tests = results[0].suite, dict[object, list[Score]]()
    for family in suite.families:
        tests[f"All {family}"] = [result.score(family=family) for result in results]
    for section in suite.sections[:50]:
        tests[show.here(section, "section")] = [result.score(section) for result in results]
    score_table("sections", names, tests)


def misses(space: Space, result: Result) -> None:
    asked = address.get("section")
    section = asked if asked in result.suite.sections else result.items[0].section
    rows = []
    for item, said in shared(scoring.misses)(space, result, section):
        a, b, c, expected = item.words
        target = address.link("analogies", q=expressions.analogy(a, b, c), expect=expected)
        rows.append([show.Link(f"{a} : {b} :: {c}", target), expected, show.onward(said)])
    markup.paragraph(
        "Misses in " if rows else "No misses in ",
        markup.word(section),
        ". Click another section to see its own.",
    )
    show.table("misses", ["Question", "Expected", "The model said"], rows, height="32rem")


model = frame.start(
    "Evaluate",
    "How good are these vectors? Test them against people's judgements, or put them to work and "
    "see if they beat one-hot words.",
)
toolbar, view = layout.views(
    {
        "scores": ("Benchmarks", scores),
        "classify": ("Classify texts", tasks.classify),
        "tag": ("Tag words", tasks.tag),
    }
)
view(model, toolbar)
