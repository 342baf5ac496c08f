"""Predicting: a small neural network learns word vectors, with every number on show."""

from dataclasses import asdict

import streamlit as st

from embeddings.core.caching import shared
from embeddings.figures import networks as figures
from embeddings.lessons import descent, texts
from embeddings.lessons.descent import Lesson
from embeddings.lessons.networks import NETWORKS
from embeddings.library import store
from embeddings.space.card import Card
from embeddings.space.space import Space
from embeddings.ui import address, frame, layout, lessons, markup, show, visitor
from embeddings.ui.markup import word as bold

frame.heading(
    "Predicting",
    "Train a network to guess words from their neighbours. The guesses are thrown away; its "
    "weights are the vectors.",
)


def step() -> None:
    layers, picture = layout.split(1.1)
    with layers:
        with st.container(horizontal=True):
            number = address.number("Example", "example", 1, (1, len(run.examples)), width=140)
            stride = lesson.steps // descent.SNAPSHOTS
            wanted = address.slider(
                "After this many steps", "step", 0, (0, lesson.steps), step=stride
            )
        steps, example = max(n for n in run.snapshots if n <= wanted), run.examples[number - 1]
        batch, result = run.one(number - 1, steps)
        sentence = corpus.sentences[example.sentence]
        lessons.window(sentence, example.target, example.inputs)
        x = sorted(zip(corpus.words, result.x[0].round(2), strict=True))
        inputs = ", ".join(f"{word} {value:g}" for word, value in x if value)
        markup.paragraph(bold("Input: "), f"{inputs}; every other word 0. ", bold("Hidden layer:"))
        st.html(markup.chips((f"{value:.2f}" for value in result.h[0]), "ws-small"))
        truth = (
            f"{result.expected[0, batch.targets[0]]:.1%} for the true word, "
            f"{sentence[example.target]}. "
        )
        markup.paragraph(bold("Output: "), truth, bold("Loss: "), f"{result.loss:.3f}")
        show.figure(
            "output",
            figures.predictions(corpus.words, batch, result, sampled=network == "negative"),
        )
    with picture:
        show.figure("gradient", figures.pushes(corpus.words, run.snapshots[steps], batch, result))
        markup.caption(
            "The gradient is observed minus expected: the true word is pulled in, and the rest "
            "are pushed away as far as they were expected. The arrows are enlarged."
        )
    with st.expander(
        f"All {len(run.examples):,} training examples", key="all", on_change=address.put
    ) as box:
        if box.open:
            inputs_, targets = run.everything.inputs, run.everything.targets
            rows = [
                [at + 1, " ".join(corpus.words[i] for i in inputs_[at]), corpus.words[target]]
                for at, target in enumerate(targets)
            ]
            show.table("examples", ["Example", "Input", "To predict"], rows, height="20rem")


def many() -> None:
    pairs = {"people": texts.PEOPLE, "places": texts.PLACES}
    present = [
        name for name in pairs if {word for pair in pairs[name] for word in pair} <= {*corpus.words}
    ]
    picture, side = layout.split(4.5)
    with side:
        titles = {name: name.capitalize() for name in present} | {"all": "Every word"}
        drawn = address.menu("Draw", "draw", titles)
        matrix = address.menu("Embeddings from", "matrix", descent.MATRICES)
        markup.caption(
            "Press Play, or drag the slider. The two strips are the weight matrices, with a "
            "column for each word."
        )
        if address.button("Keep as a model", help="To explore on the other pages."):
            source = f"The Predicting lesson: {asdict(lesson)}"
            made = Space(corpus.words, run.embeddings(matrix), Card(source=source))
            card = store.new_card(f"Lesson, {NETWORKS[network].title}", visitor.identity())
            address.follow(address.link("neighbours", model=store.save_space(made, card).name))
    with picture:
        show.figure(
            "playback", shared(figures.playback)(run, corpus.words, matrix, pairs.get(drawn, []))
        )


bar, view = layout.views({"step": ("One step", step), "many": ("Thousands of steps", many)})
with bar:
    titles = {name: each.title for name, each in NETWORKS.items()}
    network = address.choice(
        "Network", "network", titles, clears=["example"], label_visibility="collapsed"
    )
    with st.popover("Text", icon=":material/edit:"):
        stale = ["text", "example", "draw"]
        preset = address.choice("Start from", "preset", list(texts.PREDICTING), clears=stale)
        text = address.area("Text", "text", texts.PREDICTING[preset], height=260, width=420)
    with layout.settings():
        usual = Lesson()
        lesson = Lesson(
            network,
            address.slider("Window", "window", usual.window, (1, 4), disabled=network == "next"),
            address.slider("Dimensions", "dimensions", usual.dimensions, (2, 14)),
            address.number("Learning rate", "rate", usual.learning_rate, (0.01, 50.0), step=0.1),
            address.slider("Batch size", "batch", usual.batch_size, (1, 64)),
            address.slider("Steps", "steps", usual.steps, (100, 5000), step=100),
            address.slider("Seed", "seed", usual.seed, (0, 99)),
        )
markup.caption(NETWORKS[network].summary)
corpus = lessons.corpus(text)
run = shared(descent.train)(corpus, lesson)
if run.diverged_at is not None:
    markup.notice(
        f"Training diverged at step {run.diverged_at:,}: each step overshot by more than the "
        "last, so the loss grew instead of falling. This is what came before. Lower the learning "
        "rate."
    )
view()
