"""The Evaluate page's tests of the vectors themselves: published ones, or a visitor's own."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from streamlit.delta_generator import DeltaGenerator

from embeddings.analysis.evaluation import scoring, suites
from embeddings.analysis.evaluation.intervals import Score
from embeddings.analysis.evaluation.scoring import Result
from embeddings.core import limits
from embeddings.core.caching import shared
from embeddings.figures import evaluation as figures
from embeddings.space import expressions
from embeddings.space.space import Space
from embeddings.ui import address, components, frame, layout, markup, show, uploads, waiting
from embeddings.ui.panels.table_shape import shape_of


def models(space: Space) -> dict[str, Space]:
    """The page's model and those that it is compared with, by titles that tell them apart."""
    titles = frame.model_titles(space.card.name, *address.get("with").split(","))
    own_title = titles.pop(space.card.name, space.card.title)
    if not titles and not address.get("with"):
        return {own_title: space}
    others = address.several(
        "Compare with", "with", titles, max_selections=limits.OTHER_MODELS, width=260
    )
    return {own_title: space} | {titles[name]: frame.model_named(name) for name in others}


def note_inheritance(*spaces: Space) -> None:
    for space in spaces:
        if note := scoring.inheritance_note(space):
            markup.notice(note)


def scores(space: Space, bar: DeltaGenerator) -> None:
    own = None
    with bar:
        spaces = models(space)
        file = uploads.folded("Analogies or similarities")
        shape = shape_of(file) if file else None
    if file and shape:
        own = [shared(suites.own_suite)(file, shape)]
        markup.caption(" ".join(own[0].notes))
    note_inheritance(*spaces.values())
    if not (results := waiting.result("Scoring.", partial(scoring.run, [*spaces.values()], own))):
        return
    by_suite = list(zip(*results, strict=True))
    _summary(list(spaces), by_suite)
    if results[0][0].suite.kind == "analogies" and results[0][0].items:
        markup.subheading("Analogies by section")
        table, wrong = layout.split(1.15)
        with table:
            _by_section(list(spaces), by_suite[0])
        with wrong:
            _misses(space, results[0][0])


def _summary(names: list[str], by_suite: list[tuple[Result, ...]]) -> None:
    tests = {each[0].suite.title: [result.score() for result in each] for each in by_suite}
    chance = ""
    for result, *_ in by_suite:
        if result.suite.kind == "categories" and len(result.outcomes):
            chance = f", where chance is {scoring.purity_by_chance(result.items):.2f}"
    picture, table = layout.split(0.9)
    with table:
        _score_table("scores", names, tests)
        markup.caption(
            "Analogies are the share answered rightly. Rated pairs, such as WordSim and SimLex, "
            "get a rank correlation with people's ratings, where chance is 0. Purity is the share "
            f"of words that k-means puts with their own category{chance}. In brackets, 95% "
            "intervals."
        )
    with picture:
        if any(score.score is not None for each in tests.values() for score in each):
            show.figure("summary", figures.scores(names, tests))
        elif len(tests) > 1:
            markup.notice(
                "There is nothing to score: the published tests are in English, and need common "
                "words. Upload a test of your own or, for a trained model, see how stable its "
                "Neighbours are."
            )


def _score_table(key: str, names: list[str], tests: Mapping[Any, list[Score]]) -> None:
    rows = [
        [
            test,
            *map(_with_interval, each),
            show.Noted(f"{each[0].covered:,}", f"of {each[0].total:,}"),
        ]
        for test, each in tests.items()
    ]
    show.table(key, ["Test", *names, "Covered"], rows)


def _with_interval(score: Score) -> show.Noted | str:
    if score.score is None:
        return score.reason
    return show.Noted(*str(score).split(" ", 1))


def _by_section(names: list[str], results: tuple[Result, ...]) -> None:
    suite, tests = results[0].suite, dict[object, list[Score]]()
    for family in suite.families:
        tests[f"All {family}"] = [result.score(family=family) for result in results]
    for section in suite.sections:
        tests[show.here(section, "section")] = [result.score(section) for result in results]
    _score_table("sections", names, tests)


def _misses(space: Space, result: Result) -> None:
    asked = address.get("section")
    section = asked if asked in result.suite.sections else result.items[0].section
    if asked and asked != section:
        markup.caption("This test has no section called ", markup.word(asked), ".")
    missed, covered = result.missed(section), result.score(section).covered
    markup.paragraph(
        f"{len(missed):,} of the {covered:,} covered in ",
        markup.word(section),
        " were missed. Click another section to see its own.",
    )
    work = partial(scoring.answers, space, missed)
    if missed and (answers := waiting.result("Finding what it said.", work)):
        rows = []
        for item, said in zip(missed, answers, strict=True):
            a, b, c, expected = item.words
            target = address.link("analogies", q=expressions.analogy(a, b, c), expect=expected)
            rows.append([show.Link(f"{a} : {b} :: {c}", target), expected, show.onward(said)])
        show.table("misses", ["Question", "Expected", "The model said"], rows, height="28rem")
    components.reveal("misses", asked)
