"""What Neighbours adds for a trained model: the text behind a word, and how stable it is."""

from contextlib import nullcontext
from functools import partial
from math import isnan

import streamlit as st

from embeddings.analysis import stability
from embeddings.analysis.usage.sentences import examples, shared_contexts
from embeddings.core.caching import shared
from embeddings.space.expressions import quote
from embeddings.space.history import History, Inherited
from embeddings.space.space import Space
from embeddings.ui import address, components, markup, show, shown, state, visitor, waiting
from embeddings.ui.markup import tag
from embeddings.ui.state import Key

_RARE = 20
_RUNS = 5
_VERDICTS = [
    (0.6, "Most of this list holds, so it says something about the text."),
    (0.3, "Part of this list is luck. Rely on the words that return in most runs."),
    (0.0, "This list is mostly luck. Rely only on words that return in most runs, or add text."),
]
_CONTEXTS = 15
_PRIVATE = "The text is private to whoever trained this model, unless they choose to share it."


def columns(space: Space, words: list[str]) -> dict[str, list[object]]:
    """What a trained model adds to a table of words."""
    if space.history is None:
        return {}
    rows = space.rows(words)
    added: dict[str, list[object]] = {"Count": space.history.counts[rows].tolist()}
    if inherited := space.history.inherited:
        added["Moved"] = ["new" if isnan(far) else far for far in inherited.moved[rows].tolist()]
    return added


def panel(space: Space, history: History, word: str, nearest: list[str]) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        markup.subheading("Where it came from")
        _origin(space, history, word)
        if nearest:
            target = address.link(view="pair", q=quote(word), other=quote(nearest[0]))
            why = markup.link(f"Why is {nearest[0]} its nearest? →", target)
            components.themed("why", tag("p", why))
    with right:
        if history.inherited:
            markup.subheading("What is inherited?")
            _inheritance(history.inherited, word, space.index[word])
        with show.errors():
            _stability(space, word)


def contexts(space: Space, first: str, second: str) -> None:
    """The words that the text uses near both of two words, which is what makes them neighbours."""
    markup.subheading("Contexts that they share")
    if not space.card.shows_sentences_to(visitor.identity()):
        markup.caption(_PRIVATE)
        return
    found = shared(shared_contexts)(space, first, second, len(space))
    if found.empty:
        markup.paragraph("No word stands near both of them more often than by chance.")
        return

    def uses(word: str, context: str, times: int) -> show.Link:
        target = address.link("text", view="context", q=word, together=context)
        return show.Link(str(times), target)

    markup.caption(
        "Times that each word is within five of them, the most telling first. A number leads to "
        "the sentences that have both."
    )
    rows = [
        [context, uses(first, context, one), uses(second, context, other)]
        for context, one, other in found.itertuples(index=False)
    ]
    show.table("contexts", ["Context", f"Near {first}", f"Near {second}"], rows, most=_CONTEXTS)


def _origin(space: Space, history: History, word: str) -> None:
    seen = int(history.counts[space.index[word]])
    said = " occurs once in the text." if seen == 1 else f" occurs {seen:,} times in the text."
    if seen < _RARE:
        said += " That is too few for the text to say much about it."
    markup.paragraph(markup.word(word), said)
    if not space.card.shows_sentences_to(visitor.identity()):
        markup.caption(_PRIVATE)
        return
    found = examples(space, word)
    items = (tag("li", each.left, tag("mark", each.word), each.right, dir="auto") for each in found)
    components.linked("quotes", tag("ul", *items, css="ws-quotes", tabindex=0))
    target = address.link("text", view="context", q=word)
    every = markup.link("See every use, with its source →", target)
    components.linked("uses", tag("p", f"Shown here: {len(found)}. ", every))


def _inheritance(inherited: Inherited, word: str, row: int) -> None:
    first, moved = markup.word(inherited.title), float(inherited.moved[row])
    if isnan(moved):
        said = ", so it was learnt from this text. Its neighbours' places may be inherited."
        markup.paragraph(markup.word(word), " is not in ", first, said)
    else:
        said = f" has it, and this text moved it by {moved:.2f}."
        said += " The less it moved, the more its neighbours are that model's."
        markup.paragraph(markup.word(word), " began where ", first, said)
    markup.caption(
        "Moved is 1 − the similarity of where a word began and where it ended: 0 is not at all. "
        "To see the text's own senses, train from nothing."
    )


def _stability(space: Space, word: str) -> None:
    introduction, nearest = st.container(), None
    with show.errors():
        if _is_test_wanted(space):
            work = partial(stability.reruns, space, _RUNS)
            seconds = _RUNS * stability.seconds(space)
            nearest = waiting.result("Testing stability.", work, "training", seconds=seconds)
    with introduction, shown.aside() if nearest is None else nullcontext():
        markup.subheading("How stable is this?")
        markup.caption(
            f"A slightly different text would give different neighbours. This retrains {_RUNS} "
            "times on resampled sentences, and counts how often each one returns."
        )
    if nearest is None:
        return
    found = stability.stability(space, word, nearest)
    markup.facts({"of the ten nearest come back in a typical run": f"{found.share:.0%}"})
    markup.paragraph(next(verdict for least, verdict in _VERDICTS if found.share >= least))
    rows = [
        [show.onward(each), f"{times} of {found.runs}", "yes" if each in found.original else "no"]
        for each, times in found.returns.items()
    ]
    show.table("stability", ["Word", "Runs with it", "Among the ten now"], rows, height="17rem")


def _is_test_wanted(space: Space) -> bool:
    """Once it has been asked for, it is shown for each word of that model."""
    if state.get(Key.RETRAINED) != space.cache_key and address.button("Retrain and count"):
        state.put(Key.RETRAINED, space.cache_key)
    return bool(state.get(Key.RETRAINED) == space.cache_key)
