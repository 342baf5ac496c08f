"""Context: one vector for a word, against one for each time that it is used."""

import streamlit as st

from embeddings.figures import lessons as figures
from embeddings.lessons import context
from embeddings.lessons.context import Meanings, Use
from embeddings.ui import address, components, frame, getting, layout, markup, show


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
    markup.caption(
        "It comes from huggingface.co. With no network, set WORDSCOPE_TRANSFORMER to a folder "
        "that holds tokenizer.json and an .onnx model."
    )
    return False


def transformer(word: str, text: str) -> tuple[list[Use], Meanings]:
    uses = context.uses_of(word, text)
    with st.spinner("Running the transformer"):
        meanings = context.in_context(uses)
    show.figure("uses", figures.uses(list(map(str, uses)), meanings))
    cut = ""
    if len(meanings.pieces) > 1:
        cut = f" It cuts the word into {' + '.join(meanings.pieces)}, whose vectors are averaged."
    markup.caption(
        "The transformer's vector for each use of the word, on a plane by PCA. The colours are "
        "two groups found by k-means, which was not told the meanings, and always finds two.",
        cut,
    )
    return uses, meanings


def static(word: str, text: str) -> tuple[list[Use], Meanings]:
    space = frame.model_chooser()
    uses = context.uses_of(word, text)
    vector = space.vector(word)
    meanings = context.static(vector, uses)
    show.figure("uses", figures.uses(list(map(str, uses)), meanings))
    near = [each for each, _ in space.nearest(vector, 8, exclude=space.resolve([word])[0])]
    blend = (
        " has one point for every use. Its neighbours blend the meanings, or show only the "
        "commonest:"
    )
    components.linked(
        "static", markup.tag("p", markup.word(space.card.title), blend), show.words(near)
    )
    return uses, meanings


frame.heading(
    "Context",
    "A static model has one vector for a word, whatever it means. A transformer such as BERT "
    "makes a new one in each sentence.",
    uses_model=False,
)
top, picture, side = st.container(), *layout.split(1.7)
views = {"transformer": ("Transformer", transformer), "static": ("Static", static)}
if not has_transformer():
    del views["transformer"]
    if address.get("view") == "transformer":
        layout.stop()
with top:
    bar, view = layout.views(views)
with bar:
    example = address.choice(
        "Example",
        "example",
        list(context.EXAMPLES),
        clears=["word", "text"],
        label_visibility="collapsed",
    )
with side:
    word = address.text("Word to follow", "word", example)
    text = address.area("Sentences", "text", "\n".join(context.EXAMPLES[example]), height=170)
with picture, show.errors():
    uses, meanings = view(word, text)
    with side:
        names = [use.name for use in uses]
        show.similarities("similarities", meanings.vectors @ meanings.vectors.T, names)
