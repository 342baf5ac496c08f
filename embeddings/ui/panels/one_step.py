"""Predicting's One step: one example goes through the network, and the weights are updated.

The address holds where the weights start and which examples have been stepped on since, so the
present weights are worked out afresh each time, and Back undoes a step.
"""

from dataclasses import replace
from functools import partial

import streamlit as st

from embeddings.core import limits
from embeddings.core.errors import InputError, counted, quoted, some_of
from embeddings.figures import networks as figures
from embeddings.lessons import descent, drawings, sheet, typed_weights
from embeddings.lessons.descent import Lesson
from embeddings.lessons.networks import NETWORKS, Weights
from embeddings.lessons.sheet import Step
from embeddings.lessons.windows import Examples
from embeddings.text.corpus import Corpus
from embeddings.ui import address, layout, lessons, markup, show, waiting
from embeddings.ui.panels.sheet import worked_sheet

PROGRESS = ["example", "taken", "step"]  # in the address: what Reset forgets
TYPED = [*sheet.WEIGHTS, "negatives"]  # and what suits only one text


def one_step(corpus: Corpus, examples: Examples, lesson: Lesson) -> None:
    picture, side = layout.split(1.9)
    random = lesson.random_weights(examples)
    with side:
        with layout.toolbar():
            number = address.number(
                "Example", "example", 1, (1, len(examples.each)), clamp=True, width=130
            )
            _step_buttons(number, len(examples.each))
        example = examples.each[number - 1]
        with st.container(key="example"):  # where the word to predict is green, as on the sheet
            lessons.window(example.sentence, example.target, example.inputs)
        outcome = st.container()
        with layout.toolbar():
            typed = _weight_boxes(random, examples.words)
            negatives = _negatives_box(lesson)
        trained = address.slider(
            "Steps of training first", "step", 0, (0, lesson.steps), clamp=True
        )

    below = st.container()
    with picture, show.errors():
        start = random | {
            name: typed_weights.read(sheet.WEIGHTS[name], text, random[name].shape, examples.words)
            for name, text in typed.items()
        }
        if (weights := _after_training(corpus, replace(lesson, steps=trained), start)) is None:
            return
        order = [*_steps_taken(len(examples.each)), number - 1]
        step = sheet.step_after(examples, lesson, weights, order, _rows_of(negatives, examples))
        _diagram(step)
        with outcome:
            _outcome(step, list(typed), trained, len(order) - 1)
            if step.words[step.target] in negatives:
                markup.caption("The true word cannot be its own negative, so here it is left out.")
        with below:
            worked_sheet(step)
            _guess_and_pushes(step)
            _list_of(examples)


def _step_buttons(number: int, count: int) -> None:
    def take() -> None:
        taken = [*address.get("taken").split(), str(number)]
        address.put(taken=" ".join(taken), example=number % count + 1)

    is_full = len(address.get("taken").split()) >= limits.STEPS_BY_HAND
    advice = "The new weights replace the old, and the window slides on to the next example."
    if is_full:
        advice = f"{limits.STEPS_BY_HAND} steps are the most that can be taken by hand."
    st.button("Take this step", type="primary", on_click=take, disabled=is_full, help=advice)
    st.button(
        "Reset",
        on_click=partial(address.put, **dict.fromkeys(PROGRESS)),
        help="Back to the starting weights and the first example.",
    )


def _steps_taken(count: int) -> list[int]:
    taken, numbers = address.get("taken").split(), {str(at + 1): at for at in range(count)}
    if len(taken) > limits.STEPS_BY_HAND:
        raise InputError(f"At most {limits.STEPS_BY_HAND} steps can be taken. Press Reset.")
    if gone := [each for each in taken if each not in numbers]:
        raise InputError(
            f"A step was taken on example {quoted(gone[:1])}, but with this text and window there "
            f"are only {count:,}. Press Reset."
        )
    return [numbers[each] for each in taken]


def _weight_boxes(random: Weights, words: list[str]) -> dict[str, str]:
    """A box for each matrix, which starts with the random numbers. Gives those that were edited."""
    typed = {}
    with st.popover("Starting weights", icon=":material/grid_on:"):
        markup.caption(
            "Edit these, or paste a textbook's. Rows and columns may be swapped. Without their "
            "words, the rows are taken in the order shown; a square matrix is read as it is shown."
        )
        for name, numbers in random.items():
            stage = sheet.WEIGHTS[name]
            usual = typed_weights.write(stage, numbers, words)
            height = 68 if name == "b1" else 150
            text = address.area(f"{stage.title}, {stage.symbol}", name, usual, height=height)
            if text != usual:
                typed[name] = text
        forget = partial(address.put, **dict.fromkeys(sheet.WEIGHTS))
        st.button("Go back to random weights", on_click=forget, disabled=not typed)
    return typed


def _negatives_box(lesson: Lesson) -> list[str]:
    if lesson.network != "negative":
        return []
    typed = address.text("Random words", "negatives", placeholder="Drawn for you", width=170)
    return list(dict.fromkeys(typed.lower().replace(",", " ").split()))


def _rows_of(negatives: list[str], examples: Examples) -> list[int]:
    if lacking := [word for word in negatives if word not in examples.words]:
        raise InputError(f"The random words must be in the text, which lacks {some_of(lacking)}.")
    return [examples.words.index(word) for word in negatives]


def _after_training(corpus: Corpus, lesson: Lesson, start: Weights) -> Weights | None:
    """None, while they are being worked out."""
    if lesson.steps == 0:
        return start
    run = waiting.result("Training.", partial(descent.train, corpus, lesson, start), seconds=1)
    if run is None:
        return None
    if run.last_step < lesson.steps:
        raise InputError(f"{run.trouble} Choose an earlier step, or lower the learning rate.")
    if run.diverged or run.is_dead:
        markup.notice(run.trouble)
    return run.snapshots[run.last_step]


def _diagram(step: Step) -> None:
    drawn = drawings.diagram(step)
    show.figure("network", figures.diagram(drawn, step.words[step.target]))
    count, cut = len(drawn.layers[-1].names), ""
    if count < len(step.words):
        cut = f" It shows {count} of {len(step.words)} words; the sheet below has them all."
    key = " A line is a weight: blue above 0, orange below. The true word is green."
    if drawn_at_random := [step.words[at] for at in step.negatives]:
        key += f" The random words are {quoted(drawn_at_random)}."
    markup.caption(NETWORKS[step.lesson.network].summary, key, cut)


def _outcome(step: Step, typed: list[str], trained: int, taken: int) -> None:
    true_word, probability = step.words[step.target], step.probabilities[step.target]
    markup.facts(
        {
            f"for the true word, {true_word}": f"{probability:.1%}",
            "loss, before and after this step": f"{step.result.loss:.3f} → {step.new_loss:.3f}",
        }
    )
    start = "random weights"
    if typed:
        start = "your own " + ", ".join(sheet.WEIGHTS[name].symbol for name in typed)
    since = ""
    if trained:
        since += f", trained up to step {trained:,}"
    if taken:
        since += f", and then {counted(taken, 'step')} by hand"
    markup.caption(f"From {start}{since}.")


def _guess_and_pushes(step: Step) -> None:
    bars, arrows = layout.split(0.8)
    with bars:
        shown = drawings.words_of_note(step, 6)
        show.figure("output", figures.predictions(step, shown))
        if "k" in step.result.values:
            markup.caption("The true word and the random words: only these count in the loss.")
        else:
            markup.caption(f"The true word and the likeliest: {len(shown)} of {len(step.words)}.")
    with arrows:
        show.figure("gradient", figures.pushes(step, drawings.pushes(step)))
        markup.caption(
            "The true word is pulled in, and the rest are pushed away as far as they were "
            "expected. The plane is by PCA, and the arrows are enlarged."
        )


def _list_of(examples: Examples) -> None:
    title = f"All {len(examples.each):,} training examples"
    with st.expander(title, key="all", on_change=address.put) as box:
        if not box.open:
            return
        rows = [
            [n, " ".join(each.sentence[at] for at in each.inputs), each.sentence[each.target]]
            for n, each in enumerate(examples.each, 1)
        ]
        show.table("examples", ["Example", "Input", "To predict"], rows, height="20rem")
