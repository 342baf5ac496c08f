"""Predicting: a small neural network learns word vectors, with every number on show."""

from dataclasses import asdict
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from embeddings.analysis.relations import parallelism_by_chance
from embeddings.core.caching import shared
from embeddings.core.errors import some_of
from embeddings.figures import networks as figures
from embeddings.lessons import descent, drawings, texts
from embeddings.lessons.descent import Lesson, Run
from embeddings.lessons.networks import NETWORKS
from embeddings.lessons.windows import Examples
from embeddings.library import store
from embeddings.space.card import Card
from embeddings.space.space import Space
from embeddings.text.corpus import Corpus
from embeddings.ui import address, frame, layout, lessons, markup, show, visitor, waiting
from embeddings.ui.panels.one_step import PROGRESS, TYPED, one_step


def text_and_lesson(row: DeltaGenerator, network: str, usual_preset: str) -> tuple[str, Lesson]:
    with row:
        box, folded = st.container(), layout.settings()
    with folded:
        own = ["text", "draw", *PROGRESS, *TYPED]
        preset = lessons.example_choice("preset", texts.PREDICTING, usual_preset, own)
        markup.caption(lessons.HOW_READ)
    with box:
        text = lessons.text_box("Text", texts.PREDICTING[preset], clears=["example", "taken"])
    with folded:
        return text, settings(network, texts.DIMENSIONS[preset])


def settings(network: str, dimensions: int) -> Lesson:
    usual = Lesson()
    return Lesson(
        network,
        address.slider("Window", "window", usual.window, (1, 4), disabled=network == "next"),
        address.slider("Dimensions", "dimensions", dimensions, (2, 14)),
        address.number(
            "Learning rate", "rate", usual.learning_rate, (0.001, 50.0), step=0.1, format="%g"
        ),
        address.slider("Batch size", "batch", usual.batch_size, (1, 64)),
        address.slider("Steps", "steps", usual.steps, (100, 5000), step=100),
        address.slider("Seed", "seed", usual.seed, (0, 99)),
    )


def many_steps(corpus: Corpus, examples: Examples, lesson: Lesson) -> None:
    relations = texts.relations_in(examples.words)
    if address.get("draw") in texts.RELATIONS.keys() - relations:  # edited out of the text
        address.write(draw=None)
    picture, side = layout.split(4)
    with side:
        titles = {name: name.capitalize() for name in relations} | {"all": "Every word"}
        pairs = relations.get(address.menu("Draw", "draw", titles), [])
        matrix = address.menu("Embeddings from", "matrix", descent.MATRICES)
    with picture:
        run = waiting.result("Training.", partial(descent.train, corpus, lesson), seconds=1)
        if run is None:
            return
        if run.trouble:
            markup.notice(run.trouble, " Try a lower learning rate.")
        paths = shared(drawings.paths)(run, matrix, pairs)
        show.figure("playback", shared(figures.playback)(run, paths))
        markup.caption(NETWORKS[lesson.network].summary)
    with side:
        if pairs:
            by_luck = shared(parallelism_by_chance)(len(pairs))
            markup.caption(
                f"At the end the arrows' mean similarity is {paths.parallel_as_drawn:.2f} as "
                f"drawn, and {paths.parallel:.2f} in all {lesson.dimensions} dimensions. So few "
                f"random arrows would be drawn at {by_luck:.2f} or more one time in twenty."
            )
        markup.caption(
            "Press Play, or drag the slider. The plane is by PCA. The two strips are the weight "
            "matrices, with a column for each word."
        )
        keep(corpus, lesson, run, matrix)


def keep(corpus: Corpus, lesson: Lesson, run: Run, matrix: str) -> None:
    advice = "To explore on the other pages."
    is_wanted = address.button("Keep as a model", help=advice, disabled=not run.has_learnt)
    if not run.has_learnt:
        markup.caption("This run learnt nothing, so there is no model to keep.")
    elif is_wanted:
        vectors = run.embeddings(matrix)[[run.words.index(word) for word in corpus.words]]
        source = f"The Predicting lesson: {asdict(lesson) | {'matrix': matrix}}"
        card = store.new_card(f"Lesson, {NETWORKS[lesson.network].title}", visitor.identity())
        saved = store.save_space(Space(corpus.words, vectors, Card(source=source)), card)
        address.follow(address.link("neighbours", model=saved.name))


frame.heading(
    "Predicting",
    "Train a network to guess words from their neighbours. The guesses are thrown away; its "
    "weights are the vectors.",
    uses_model=False,
)
bar, view = layout.views(
    {"step": ("One step", one_step), "many": ("Thousands of steps", many_steps)}
)
row = lessons.input_row(bar)
with bar:
    network = address.choice(
        "Network",
        "network",
        {name: each.title for name, each in NETWORKS.items()},
        clears=["example", "taken"],
        label_visibility="collapsed",
    )
text, lesson = text_and_lesson(
    row, network, "One sentence" if view is one_step else "Kings and capitals"
)
corpus = lessons.corpus(text)
examples = lesson.examples(corpus)
if short := examples.too_short:
    markup.notice(f"Too short to give this network an example, and left out: {some_of(short)}.")
view(corpus, examples, lesson)
