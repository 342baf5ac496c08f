"""What the Learn pages share: the text being studied, and a window on it."""

from collections.abc import Collection, Sequence

from embeddings.core.caching import cached
from embeddings.lessons import texts
from embeddings.text.corpus import Corpus
from embeddings.ui import address, components, layout, markup
from embeddings.ui.markup import tag

HOW_READ = "One sentence a line. It is read in lower case, without its punctuation."
_WORDS_EACH_SIDE = 12

_read = cached(128)(texts.read)


def corpus(text: str, punctuation: str = "drop", *, numbers: bool = True) -> Corpus:
    """A lesson's text as tokens. One that is too long stops the page, with the way to Train."""
    try:
        return _read(text, punctuation, numbers=numbers)
    except texts.TooLongError as error:
        train = tag("a", "Train", href=address.link("train", text="paste"))
        components.linked(
            "too long", markup.notice_box(error, " For a longer text, use ", train, ".")
        )
        layout.stop()


def window(sentence: Sequence[str], centre: int, context: Collection[int]) -> None:
    """A sentence with one word and its context picked out. A long one is cut, with dots."""
    first, end = max(0, centre - _WORDS_EACH_SIDE), centre + _WORDS_EACH_SIDE + 1
    kinds = dict.fromkeys(context, "ws-context") | {centre: "ws-centre"}
    shown = enumerate(sentence[first:end], first)
    chips: list[str] = [tag("bdi", word, css=kinds.get(at, "")) for at, word in shown]
    if first > 0:
        chips.insert(0, "…")
    if end < len(sentence):
        chips.append("…")
    components.linked("window", markup.chips(chips, "ws-large"))
