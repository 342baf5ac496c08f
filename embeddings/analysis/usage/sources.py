"""What is known of a text's documents: which columns tell them apart, and how to cite one."""

from typing import Any

import pandas as pd

from embeddings.analysis.usage.kept import Text
from embeddings.core.arrays import Ints
from embeddings.core.caching import cached

_FEW = 12  # values that make a column one of groups
_IN_BRIEF = 2  # columns
_NAMING = "name", "author", "speaker", "sender", "title", "heading"


@cached(8)
def columns(text: Text) -> list[str]:
    """The columns that divide the text, the most promising first: time, then a few groups."""
    sizes = {name: known(text, name).nunique() for name in text.documents.columns}

    def promise(name: str) -> tuple[bool, ...]:
        is_few = sizes[name] <= min(_FEW, len(text.documents) / 2)
        return _is_time(text, name), is_few, name != "file", is_ordered(text, name)

    return sorted((name for name in sizes if sizes[name] > 1), key=promise, reverse=True)


def _is_time(text: Text, column: str) -> bool:
    return column.lower() in ("year", "date") and is_ordered(text, column)


def is_ordered(text: Text, column: str) -> bool:
    return text.documents[column].dtype.kind in "iufM"


def known(text: Text, column: str) -> "pd.Series[Any]":
    """A column without the documents that have nothing in it."""
    values = text.documents[column].dropna()
    return values if is_ordered(text, column) else values[written_values(values) != ""]


@cached(32)
def span(text: Text, column: str) -> list[str]:
    """The least and the greatest of a column of numbers or dates, as written."""
    return list(written_values(text.documents[column].agg(["min", "max"])))


def written_values(column: "pd.Series[Any]") -> "pd.Series[str]":
    """A column as people write it: 1945 and not 1945.0, a date with no time, and "" if missing."""
    if pd.api.types.is_datetime64_any_dtype(column):
        spelt = column.astype("str").str.removesuffix(" 00:00:00")
    elif pd.api.types.is_float_dtype(column):
        spelt = column.astype("str").str.removesuffix(".0")
    else:
        spelt = column.astype("str")
    return spelt.fillna("")


def citations(text: Text, places: Ints) -> list[dict[str, str]]:
    """All that is known of the document in which each place lies."""
    documents = text.documents.iloc[text.document_at(places)]
    spelt = {str(name): written_values(values).tolist() for name, values in documents.items()}
    return [
        {name: values[at] for name, values in spelt.items() if values[at]}
        for at in range(len(places))
    ]


@cached(8)
def _citing(text: Text) -> dict[str, str]:
    """The columns that best cite a document, when and then whose, each with its values' prefix."""

    def merit(name: str) -> tuple[int, ...]:
        is_own = not is_ordered(text, name) and name not in ("file", "folder")
        size = known(text, name).nunique()
        # Of other columns, one that differs in every document is likely to be a code.
        detail = size if is_own and size < len(text.documents) else 0
        return is_own and name.lower() in _NAMING, is_own, detail

    def prefix(name: str) -> str:
        is_number = text.documents[name].dtype.kind in "iuf" and name.lower() != "year"
        return f"{name} " if is_number else ""

    when = [name for name in columns(text) if _is_time(text, name)][:1]
    return {name: prefix(name) for name in [*when, *sorted(columns(text), key=merit, reverse=True)]}


def in_brief(text: Text, citation: dict[str, str]) -> str:
    """Enough of a citation to tell where it is from, such as "1946 · Truman" or "chapter 12"."""
    prefixes = _citing(text)
    telling = [name for name in prefixes if name in citation][:_IN_BRIEF]
    for name, repeat in ("year", "file"), ("heading", "chapter"):
        if name in telling and repeat in telling:
            telling.remove(repeat)
    return " · ".join(prefixes[name] + citation[name] for name in telling)
