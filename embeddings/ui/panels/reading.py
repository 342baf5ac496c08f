"""How the Train page's text is read: the controls, and what came of them."""

import streamlit as st

from embeddings.figures import training as figures
from embeddings.text import options
from embeddings.text.corpus import Choice
from embeddings.text.options import Reading
from embeddings.training.preview import Preview
from embeddings.ui import address, markup, show

_ENCODINGS = (
    "utf-8 utf-16 cp1252 cp1250 cp1251 cp1253 cp1254 cp1255 cp1256 cp1257 cp874 iso8859-2 "
    "iso8859-15 koi8-r mac-roman gb18030 big5 shift_jis euc_jp cp949"
)
_SWITCHES = {
    "lower_case": "Lower case",
    "normalise": "One spelling of accents",
    "one_apostrophe": "One apostrophe",
    "emoji": "Keep emoji",
    "hashtags": "Keep hashtags",
    "numbers": "Keep numbers",
    "addresses": "Keep web addresses",
    "stop_words": "Keep stop words",
    "phrases": "Join phrases",
}
_RULES = {
    "ignore": "Words to ignore",
    "merge": "Spellings to merge",
    "join": "Your own phrases",
    "stop_list": "Stop words",
    "only": "Only documents with",
}
_LINES = {True: "sentences run across lines", False: "each line stands alone", None: ""}


def controls() -> Reading:
    usual, encodings = Reading(), [*_ENCODINGS.split(), address.get("encoding")]
    with st.container(horizontal=True):
        encoding = address.menu(
            "Encoding", "encoding", {"": "Detect"} | {e: e for e in encodings if e}
        )
        lines = address.menu("Line breaks", "lines", options.LINES)
        marks = address.menu("Punctuation", "punctuation", options.PUNCTUATION)
    with st.grid(3, min_column_width=190):
        on = {
            name: address.toggle(label, name, getattr(usual, name))
            for name, label in _SWITCHES.items()
        }
    return Reading(encoding or None, address.get("column") or None, lines, punctuation=marks, **on)


def column(choices: list[Choice]) -> None:
    """Let the visitor change a table's text column, or drop one that is not there."""
    if table := next((choice for choice in choices if choice.column), None):
        address.bind(st.selectbox, "Text column", "column", table.column, options=table.columns)
    elif address.get("column") and not choices:
        st.button("Propose a column", on_click=lambda: address.put(column=None))


def _decided(choice: Choice) -> str:
    details = [choice.encoding, _LINES[choice.wrapped], choice.column and f"column {choice.column}"]
    return f"{choice.name}: {', '.join(filter(None, details)) or 'one paragraph at a time'}."


def what_was_read(text: Preview, min_count: int) -> None:
    kept, total = text.kept(min_count), text.counts.sum()
    lost = text.counts[kept:].sum() / total
    markup.facts(
        {
            f"words, in {text.sentences:,} sentences": f"{total:,}",
            "different words get vectors": f"{kept:,}",
            f"are too rare: {lost:.0%} of the text": f"{len(text.words) - kept:,}",
        }
    )
    decided = " ".join([*map(_decided, text.choices[:4]), *text.notes])
    markup.caption(decided, " Sentences from the start and the middle:")
    for sentence in text.shown:
        st.html(markup.chips(sentence, "ws-small"))
    show.figure("zipf", figures.zipf(text.words, text.counts, min_count))
    if dropped := text.words[kept : kept + 12]:
        markup.caption("The commonest words to be dropped: ", ", ".join(dropped), ".")


def describe(reading: Reading) -> dict[str, str]:
    """Every choice in words, for a model's card. The values may hold the visitor's own text."""
    typed = options.as_typed(reading)
    described = {
        "Encoding": reading.encoding or "Detected",
        "Text column": reading.column or "Proposed, if there is a table",
        "Language": reading.language or "Guessed",
        "Line breaks": options.LINES[reading.lines],
        "Split words": options.SPLIT[reading.split],
        "Punctuation": options.PUNCTUATION[reading.punctuation],
    }
    described |= {label: "Yes" if typed[name] else "No" for name, label in _SWITCHES.items()}
    return described | {label: typed[name] for name, label in _RULES.items() if typed[name]}


def link_parameters(reading: Reading) -> dict[str, object]:
    """The address parameters that fill the controls with these choices."""
    usual = options.as_typed(Reading())
    return {
        name: value for name, value in options.as_typed(reading).items() if value != usual[name]
    }
