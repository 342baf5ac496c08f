"""Context: one vector for a word, against one for each time that it is used."""

import streamlit as st

from embeddings.analysis.maps import clusters
from embeddings.core.arrays import Floats
from embeddings.figures import lessons as figures
from embeddings.figures import marks
from embeddings.lessons import context
from embeddings.ui import address, components, frame, layout, markup, show, uploads

space = frame.start(
    "Context",
    "A static model has one vector for a word, whatever it means. A transformer such as BERT "
    "makes a new one in each sentence.",
)


def has_transformer() -> bool:
    """Whether it can run. If it cannot, this says how to get it."""
    if not context.is_installed():
        markup.notice(
            "The transformer needs two more libraries. In Wordscope's folder, run pip install "
            '".[context]" and start it again.'
        )
        return False
    if context.own_folder() or uploads.fetched("minilm"):
        return True
    markup.caption(
        "It comes from huggingface.co. With no network, set WORDSCOPE_TRANSFORMER to a folder "
        "that holds tokenizer.json and an .onnx model."
    )
    return False


def transformer() -> Floats:
    with st.spinner("Running the transformer"):
        uses = context.in_context(word, sentences)
    show.figure(
        "uses", figures.uses(sentences, uses.vectors, clusters.kmeans(uses.vectors, 2)[0].tolist())
    )
    pieces = uses.pieces[0]
    cut = f" It cuts the word into {' + '.join(pieces)}, whose vectors are averaged."
    markup.caption(
        "The transformer's vector for the word in each sentence, coloured by k-means, which was "
        "not told the meanings.",
        cut * (len(pieces) > 1),
    )
    return uses.vectors


def static() -> Floats:
    vectors = space.unit([word] * len(sentences))
    show.figure("uses", figures.uses(sentences, vectors, [0] * len(sentences)))
    near = [each for each, _ in space.nearest(vectors[0], 8, exclude=space.resolve([word])[0])]
    blend = (
        " has one point for every use. Its neighbours blend the meanings, or show only the "
        "commonest:"
    )
    components.linked(
        "static", markup.tag("p", markup.word(space.card.title), blend), show.words(near)
    )
    return vectors


top = st.container()
is_ready = has_transformer()
with top:
    bar, view = layout.views(
        ({"transformer": ("Transformer", transformer)} if is_ready else {})
        | {"static": ("Static", static)}
    )
with bar:
    example = address.choice("Example", "example", list(context.EXAMPLES), clears=["word", "text"])
    word = address.text("Word to follow", "word", example, width=200)
picture, side = layout.split(1.7)
with side:
    text = address.area("Sentences", "text", "\n".join(context.EXAMPLES[example]), height=170)
with picture:
    sentences = context.sentences_of(text)
    unit = view()
with side:
    show.similarities("similarities", unit @ unit.T, marks.numbered(len(sentences)))
