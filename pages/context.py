"""Context: one vector for a word, against one for each time that it is used."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from embeddings.analysis import examples
from embeddings.core.arrays import Floats
from embeddings.core.errors import quoted, some_of
from embeddings.figures import lessons as figures
from embeddings.lessons import context
from embeddings.lessons.context import Use
from embeddings.space.planes import flatten
from embeddings.ui import (
    address,
    asking,
    frame,
    getting,
    layout,
    lessons,
    markup,
    show,
    shown,
    visitor,
)


def has_transformer() -> bool:
    """Whether it can run. If it cannot, this says how to get it."""
    if not context.is_installed():
        markup.notice(
            "The transformer needs two more libraries. In Wordscope's folder, run pip install "
            '".[context]" and start it again.'
        )
        return False
    if context.own_folder() or getting.fetched("minilm"):
        return True
    if visitor.may_download():  # a student in a class can do nothing with this
        markup.caption(
            "This transformer comes from huggingface.co. With no network, set "
            "WORDSCOPE_TRANSFORMER to a folder that holds tokenizer.json and an .onnx model."
        )
    return False


def ask(bar: DeltaGenerator, suits: Callable[[str], bool]) -> tuple[str, list[Use]]:
    """The word and its uses. Where the example does not suit the model, the boxes start empty."""
    with lessons.input_row(bar):
        word_box, text_box, folded = st.container(width=130), st.container(), layout.settings()
    with folded:
        example = lessons.example_choice("example", context.EXAMPLES, "", ["word", "text"])
    has_example = bool(address.get("example")) or suits(example)
    with word_box:
        word = address.text("Word to follow", "word", example if has_example else "")
    with text_box:
        usual = context.EXAMPLES[example] if has_example else []
        text = lessons.text_box("Sentences", "\n".join(usual))
    if not word or not text.strip():
        markup.paragraph("Type a word, and two or more sentences that use it, one a line.")
        layout.stop()
    uses = context.uses_of(word, text)
    if unused := context.left_out(text, uses):
        markup.notice(f"Left out, for lack of the word {quoted([word])}: {some_of(unused)}")
    return word, uses


def similarities(uses: list[Use], vectors: Floats) -> None:
    show.similarities("similarities", vectors @ vectors.T, [use.name for use in uses])
    markup.caption("The similarity of the word's vectors in every two sentences.")


def transformer(bar: DeltaGenerator) -> None:
    _, uses = ask(bar, suits=lambda _: True)
    picture, side = layout.split(1.7)
    with picture:
        with st.spinner("Running the transformer"):
            meanings = context.in_context(uses)
        show.figure("uses", figures.uses(list(map(str, uses)), meanings))
        cut = ""
        if len(pieces := meanings.pieces) > 1:
            cut = f" It cuts the word into {' + '.join(pieces)}, whose vectors are averaged."
        markup.caption(
            "The transformer's vector for each use of the word, on a plane by PCA. The colours are "
            "two groups found by k-means, which was not told the meanings, and always finds two.",
            cut,
        )
    with side:
        similarities(uses, meanings.vectors)


def static(bar: DeltaGenerator) -> None:
    space = frame.model_chooser()
    word, uses = ask(bar, suits=partial(examples.has, space))
    vector = space.vector(word)
    vectors = context.static(vector, uses)
    near = [each for each, _ in asking.nearest(space, word, 8)]
    picture, side = layout.split(1.7)
    with picture:
        points = flatten(np.vstack([vectors[0], space.unit(near)]))
        show.figure("uses", figures.one_point(f"{word}, in all {len(uses)} uses", near, points))
        markup.paragraph(
            markup.word(space.card.title),
            " has one point for all its uses. Its neighbours blend the meanings, or show only the "
            "commonest. The plane is by PCA.",
        )
    with side:
        lessons.listing(uses)
        similarities(uses, vectors)


def main() -> None:
    with st.container(), shown.aside():
        can_transform = has_transformer()
    if can_transform:
        bar, view = layout.views(
            {"transformer": ("Transformer", transformer), "static": ("Static", static)}
        )
        view(bar)
    elif address.get("view") == "transformer":
        markup.paragraph("This view needs the transformer, which is not here yet.")
    else:
        static(layout.toolbar())


frame.heading(
    "Context",
    "A static model has one vector for a word. A transformer makes a new one in each sentence.",
    uses_model=False,
)
main()
