"""The Evaluate page's view of a list of pairs: how similar each model finds them."""

import math
from functools import partial

from streamlit.delta_generator import DeltaGenerator

from embeddings.analysis.evaluation import similarities
from embeddings.analysis.evaluation.similarities import Similarities
from embeddings.figures import evaluation as figures
from embeddings.space.space import Space
from embeddings.text import word_pairs
from embeddings.ui import address, asking, components, layout, markup, show, uploads, waiting
from embeddings.ui.panels.benchmarks import models, note_inheritance
from embeddings.ui.panels.table_shape import shape_of

_DRAWN = 30


def pairs(space: Space, bar: DeltaGenerator) -> None:
    with bar:
        spaces = models(space)
        file = uploads.folded("Pairs of words")
        shape = shape_of(file) if file else None
    note_inheritance(*spaces.values())
    picture, side = layout.split(1.3)
    with side:
        if file and shape:
            work = partial(similarities.of_file, [*spaces.values()], file, shape)
            found = waiting.result("Measuring.", work)
        else:
            found = _typed(space, [*spaces.values()])
        if found is None:
            return
        _table(list(spaces), found)
    with picture:
        show.figure("pairs", figures.pairs(list(spaces), found, _DRAWN))
        markup.caption(*_explanation(list(spaces), found))


def _typed(space: Space, spaces: list[Space]) -> Similarities | None:
    example = word_pairs.write_pairs(similarities.examples(space))
    text = address.area("Pairs", "pairs", example, height=130)
    if word_pairs.has_ratings(text):
        _point_to_benchmarks()
    typed = word_pairs.read_pairs(text)
    if not typed:
        markup.paragraph("Type some pairs of words, one to a line.")
        return None
    words = [word for pair in typed for word in pair]
    asking.known(space, (word for word in words if not any(each.find(word) for each in spaces)))
    for each in spaces:
        asking.note_spellings(each, words, each.card.title)
    return similarities.of_pairs(spaces, typed, word_pairs.pair_notes(text))


def _point_to_benchmarks() -> None:
    link = markup.link("Benchmarks", address.link(view="scores"))
    how = "This box takes no ratings. To score a model against yours, save the lines as a file, "
    components.linked(
        "rated", markup.notice_box(how, "and give it to ", link, ", under Your own file.")
    )


def _table(names: list[str], found: Similarities) -> None:
    if found.notes:
        markup.caption(" ".join(found.notes))
    rows = [
        [*map(show.onward, pair), *("" if math.isnan(cosine) else cosine for cosine in cosines)]
        for pair, cosines in zip(found.pairs, found.cosines.tolist(), strict=True)
    ]
    show.table("similarities", ["Word 1", "Word 2", *names], rows, digits=2, height="22rem")
    for at, name in enumerate(names):
        if lacking := sum(row[2 + at] == "" for row in rows):
            markup.caption(name, f" lacks a word in {lacking:,} of the {len(rows):,} pairs.")


def _explanation(names: list[str], found: Similarities) -> list[str]:
    levels = ", ".join(f"{level:z.2f}" for level in found.chance)
    sentences = [f"Chance, the mean for two common words, is dashed: {levels}."]
    if len(found.pairs) > _DRAWN:
        sentences.append(f" The first {_DRAWN} of {len(found.pairs):,} pairs are drawn.")
    if found.agreements:
        sentences.append(" Each model has its own scale, so compare the order of the pairs.")
    for name, agreement in zip(names[1:], found.agreements, strict=True):
        sentences.append(f" Rank correlation of {name} with {names[0]}: {agreement}.")
    return sentences
