"""Context: one vector for a word, against one for each time that it is used."""

import streamlit as st

from embeddings.core.errors import InputError, quoted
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
    if space.find(word) is None and not address.get("word"):
        raise InputError(
            f"This model does not know {quoted([word])}. Choose another model, or type a word that "
            "it knows and some sentences with it."
        )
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


def example() -> str:
    """Each example is a link, so that it can be had again after the visitor's own sentences."""
    links = (
        markup.link(word, address.link(example=word, word=None, text=None))
        for word in context.EXAMPLES
    )
    components.themed("examples", markup.html("Examples: ", markup.chips(links, "ws-inline")))
    chosen = address.get("example", next(iter(context.EXAMPLES)))
    if chosen not in context.EXAMPLES:
        raise address.BadValueError("The example", "example", "one of the choices here")
    return chosen


def main() -> None:
    top, picture, side = st.container(), *layout.split(1.7)
    with side:
        can_transform = has_transformer()
    view = static
    if can_transform:
        with top:
            _, view = layout.views(
                {"transformer": ("Transformer", transformer), "static": ("Static", static)}
            )
    elif address.get("view") == "transformer":
        with picture:
            markup.paragraph("This view needs the transformer, which is not here yet.")
        return
    with side:
        usual = example()
        word = address.text("Word to follow", "word", usual)
        text = address.area("Sentences", "text", "\n".join(context.EXAMPLES[usual]), height=170)
    with picture, show.errors():
        uses, meanings = view(word, text)
        with side:
            names = [use.name for use in uses]
            show.similarities("similarities", meanings.vectors @ meanings.vectors.T, names)
            markup.caption("The similarity of the word's vectors in every two sentences.")


frame.heading(
    "Context",
    "A static model has one vector for a word. A transformer makes a new one in each sentence.",
    uses_model=False,
)
main()
