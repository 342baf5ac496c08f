"""What Neighbours adds for a trained model: the text behind a word, and how stable it is."""

from functools import partial

import streamlit as st

from embeddings.analysis import stability
from embeddings.analysis.usage.sentences import sentences_with
from embeddings.space.history import History
from embeddings.space.space import Space
from embeddings.text.sentences import whole_word
from embeddings.ui import address, markup, show, state, visitor, waiting
from embeddings.ui.markup import Html, tag
from embeddings.ui.state import Key

_RARE = 20
_RUNS = 5
_VERDICTS = [
    (0.6, "Most of this list holds, so it says something about the text."),
    (0.3, "Part of this list is luck. Rely on the words that return in most runs."),
    (0.0, "This list is mostly luck. Rely only on words that return in most runs, or add text."),
]
_AROUND = 140  # characters of a long sentence that are shown on each side of the word


def panel(space: Space, history: History, word: str) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        markup.subheading("Where it came from")
        seen = int(history.counts[space.index[word]])
        warning = " That is too few to trust its neighbours." * (seen < _RARE)
        markup.paragraph(
            markup.word(word), f" occurs {seen:,} time{'s' * (seen != 1)} in the text.{warning}"
        )
        if space.card.shows_sentences_to(visitor.identity()):
            found = sentences_with(space, word)
            items = (tag("li", _marked(each, word), dir="auto") for each in found)
            st.html(tag("ul", *items, css="ws-quotes", tabindex=0))
        else:
            markup.caption(
                "The sentences are private to whoever trained this model, unless they choose to "
                "share them."
            )
    with right:
        markup.subheading("How stable is this?")
        _stability(space, word)


def _marked(sentence: str, word: str) -> Html:
    found = whole_word(word).search(sentence)
    if not found:
        return markup.html(sentence[: 2 * _AROUND], "…" * (len(sentence) > 2 * _AROUND))
    before, after = sentence[: found.start()], sentence[found.end() :]
    return markup.html(
        "…" * (len(before) > _AROUND),
        before[-_AROUND:],
        tag("mark", found[0]),
        after[:_AROUND],
        "…" * (len(after) > _AROUND),
    )


def _stability(space: Space, word: str) -> None:
    markup.caption(
        f"A slightly different text would give different neighbours. This retrains {_RUNS} times "
        "on resampled sentences, and counts how often each one returns."
    )
    if state.get(Key.RETRAINED) != space.cache_key:
        if not address.button("Retrain and count"):
            return
        state.put(Key.RETRAINED, space.cache_key)
    nearest = waiting.result(
        "Testing stability.", partial(stability.reruns, space, _RUNS), "training"
    )
    if nearest is None:
        return
    found = stability.stability(space, word, nearest)
    markup.facts({"of the ten nearest come back in a typical run": f"{found.share:.0%}"})
    markup.paragraph(next(verdict for least, verdict in _VERDICTS if found.share >= least))
    rows = [
        [show.onward(each), f"{times} of {found.runs}", "yes" if each in found.original else "no"]
        for each, times in found.returns.items()
        if times > 1 or each in found.original
    ]
    show.table("stability", ["Word", "Runs with it", "Among the ten now"], rows, height="17rem")
