"""How the Train page's text is read: the controls, and what came of them."""

from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from embeddings.core.errors import InputError
from embeddings.figures import training as figures
from embeddings.files.archives import Source
from embeddings.files.encodings import DamagedTextError
from embeddings.text import languages, options
from embeddings.text.corpus import Choice, LeftOut
from embeddings.text.options import Reading
from embeddings.training.preview import Preview, attempt
from embeddings.ui import address, markup, show, waiting
from embeddings.ui.panels import documents

# The address parameters that are about one text, and must not carry over to the next.
OF_ONE_TEXT = (
    "encoding",
    "column",
    "separator",
    "header",
    "language",
    "split",
    "lines",
    "only",
    "by",
    "stop_list",
)

_ENCODINGS = (
    "utf-8 utf-16 cp1252 cp1250 cp1251 cp1253 cp1254 cp1255 cp1256 cp1257 cp874 iso8859-2 "
    "iso8859-15 koi8-r mac-roman cp437 cp850 cp866 gb18030 big5 shift_jis euc_jp cp949"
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
    "lemmas": "Dictionary forms",
}
_RULES = {
    "ignore": ("Words to ignore", "applause, laughter"),
    "merge": ("Spellings to merge", "queene = queen, shew = show"),
    "join": ("Your own phrases", "new york, social security"),
}
_HEADERS = {"": "Guess", "True": "Names the columns", "False": "Is data"}
_DESCRIBED = 4  # ways that files were read


def read(files: list[Source], settings: DeltaGenerator) -> Preview | None:
    """The controls, which go in `settings`, and the text as they read it once that is ready."""
    with (folded := settings.container(width=680)):
        markup.subheading("How the text is read")
        chosen = _controls()
    try:
        how = Reading(**chosen)
    except InputError as error:
        _refusal(error)
        return None
    text = waiting.result("Reading.", partial(attempt, files, how), "reading") if files else None
    if isinstance(text, InputError):
        _refusal(text)
        return None
    if text is not None:
        with folded:
            _stop_list(text)
        _table([choice for choice, _ in text.choices])
        documents.choose(text)
    return text


def _controls() -> dict[str, Any]:
    """The fields of `Reading`, as they were typed or chosen."""
    usual = Reading()
    encodings = {each: each for each in [*_ENCODINGS.split(), address.get("encoding")] if each}
    asked = address.get("language")
    names = {"": "Guess"} | languages.NAMES
    names.setdefault(asked, asked)
    with st.grid(3, min_column_width=170):
        chosen: dict[str, Any] = {
            "encoding": address.menu("Encoding", "encoding", {"": "Guess"} | encodings) or None,
            "language": address.menu("Language", "language", names) or None,
            "lines": address.menu("Line breaks", "lines", options.LINES),
            "split": address.menu("Split words", "split", options.SPLIT),
            "punctuation": address.menu("Punctuation", "punctuation", options.PUNCTUATION),
        }
    with st.grid(3, min_column_width=190):
        for name, label in _SWITCHES.items():
            chosen[name] = address.toggle(label, name, getattr(usual, name))
    for name, (label, example) in _RULES.items():
        chosen[name] = address.text(label, name, placeholder=f"Such as {example}")
    # The controls for these are drawn once the text is known.
    return chosen | {
        "column": address.get("column") or None,
        "separator": address.get("separator") or None,
        "header": {"True": True, "False": False}.get(address.get("header")),
        "stop_list": address.view().get("stop_list"),
        "only": address.get("only"),
    }


def _stop_list(text: Preview) -> None:
    if not text.used.stop_words:
        address.area("Stop words to drop", "stop_list", ", ".join(text.used.stop_list or ()))


def _table(choices: list[Choice]) -> None:
    """Let the visitor change how a table is read."""
    table = next((choice for choice in choices if choice.column), None)
    if table is None:
        return
    with st.container(horizontal=True):
        address.bind(
            st.selectbox,
            "Text column",
            "column",
            table.column,
            lambda chosen: address.put(column=chosen, by=None),
            options=table.columns,
        )
        if table.kind == "table":
            separators = {"": "Guess"} | {name: name.title() for name in options.SEPARATORS}
            address.menu("Cells are divided by", "separator", separators, clears=["column", "by"])
        if table.table:
            address.menu("The first row", "header", _HEADERS, clears=["column", "by"])


def _refusal(error: InputError) -> None:
    """Why the text was not read, with a way past it: the control to blame may not be on show."""
    show.error(error)
    with st.container(horizontal=True):
        if isinstance(error, DamagedTextError):
            st.button(
                "Read it as UTF-8", type="primary", on_click=partial(address.put, encoding="utf-8")
            )
        if address.get("column") or address.get("separator") or address.get("header"):
            undo = partial(address.put, column=None, separator=None, header=None)
            st.button("Propose a column", on_click=undo)
        if address.get("stop_list"):
            st.button("Use the usual stop words", on_click=partial(address.put, stop_list=None))
    if address.get("only"):
        documents.mend()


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
    decided = [_decided(choice, files) for choice, files in text.choices[:_DESCRIBED]]
    if others := sum(files for _, files in text.choices[_DESCRIBED:]):
        decided.append(f"Files read in other ways: {others:,}.")
    markup.caption(" ".join([*decided, _language(text)]))
    if text.notes:
        markup.caption(" ".join(text.notes))
    if text.left_out:
        _left_out(text.left_out)
    markup.caption("Sentences from the start and the middle:")
    for sentence in text.shown:
        st.html(markup.chips(sentence, "ws-small"))
    show.figure("zipf", figures.zipf(text.words, text.counts, min_count))
    if dropped := text.words[kept : kept + 12]:
        markup.caption("The commonest words to be dropped: ", ", ".join(dropped), ".")


def _decided(choice: Choice, files: int) -> str:
    name = choice.name if files == 1 else f"{choice.name} and {files - 1:,} more"
    return f"{name}: {choice.in_words}"


def _language(text: Preview) -> str:
    if text.used.language is None:
        return "The language could not be guessed."
    verb = "is" if text.asked.language else "seems to be"
    return f"The language {verb} {_language_name(text.used.language)}."


def _language_name(code: str) -> str:
    return languages.NAMES.get(code, code)


def _left_out(sorts: list[LeftOut]) -> None:
    with st.expander("See what was left out"):
        rows = [[sort.what.capitalize(), example] for sort in sorts for example in sort.examples]
        markup.caption("The start of the first few of each sort.")
        show.table("left out", ["What", "Example"], rows, height="18rem")


def describe(reading: Reading) -> dict[str, str]:
    """Every choice in words, for a model's card. The values may hold the visitor's own text."""
    typed = options.as_typed(reading)
    described = {
        "Encoding": reading.encoding or "Detected",
        "Language": _language_name(reading.language) if reading.language else "Not known",
        "Text column": reading.column or "",
        "Cells are divided by": reading.separator or "",
        "The first row": "" if reading.header is None else _HEADERS[str(reading.header)],
        "Only documents with": typed["only"].replace("\n", "; "),
        "Line breaks": options.LINES[reading.lines],
        "Split words": options.SPLIT[reading.split],
        "Punctuation": options.PUNCTUATION[reading.punctuation],
    }
    described |= {label: "Yes" if typed[name] else "No" for name, label in _SWITCHES.items()}
    described |= {label: typed[name] for name, (label, _) in _RULES.items()}
    if not reading.stop_words:
        described["Stop words dropped"] = typed["stop_list"]
    return {label: words for label, words in described.items() if words}


def link_parameters(reading: Reading) -> dict[str, object]:
    """The address parameters that fill the controls with these choices."""
    usual = options.as_typed(Reading())
    return {
        name: value for name, value in options.as_typed(reading).items() if value != usual[name]
    }
