"""What is known of each document, as a table; and which documents meet a condition."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from embeddings.core.errors import InputError, quoted
from embeddings.core.names import spelt
from embeddings.text import fact_types, file_names
from embeddings.text.gathering import Text

_RANGE = re.compile(r"([-\d.]{0,20}?) ?\.\. ?([-\d.]{0,20})|(\d{1,4}) ?[-–] ?(\d{1,4})")


def documents_of(texts: list[Text], notes: list[str]) -> pd.DataFrame:
    """A row for each document. Columns of numbers or dates become numbers or dates."""
    sizes = [len(text.documents) for text in texts]
    starts = np.cumsum([0, *sizes])
    own: dict[str, list[str]] = {}
    for text, start in zip(texts, starts.tolist(), strict=False):
        for name, cells in text.columns.items():
            if name not in own:
                own[name] = [""] * starts[-1]
            own[name][start : start + len(cells)] = cells
    taken = {name.casefold() for name in own}
    named = file_names.facts_of([text.path for text in texts])
    columns = {"file": _repeated([text.choice.name for text in texts], sizes)}
    if "file" in own:  # a table says which file each row came from
        given = pd.Series(own.pop("file"), dtype="str")
        columns["file"] = given.where(given != "", columns["file"])
    for name, cells in named.items():
        if name not in taken:
            columns[name] = fact_types.typed(_repeated(cells, sizes), name, notes)
    for name, cells in own.items():
        if any(cells):
            columns[name] = fact_types.typed(pd.Series(cells, dtype="str"), name, notes)
    return pd.DataFrame(columns)


def _repeated(cells: list[str], sizes: list[int]) -> pd.Series:
    return pd.Series(cells, dtype="str").repeat(sizes).reset_index(drop=True)


def meeting(
    documents: pd.DataFrame, conditions: Sequence[tuple[str, Sequence[str]]]
) -> NDArray[np.bool_]:
    """Which documents have, in every column named, one of the values or ranges given."""
    kept = np.ones(len(documents), bool)
    for name, values in conditions:
        column = documents[column_named(documents, name)]
        matches = np.zeros(len(documents), bool)
        for value in values:
            found = _matching(column, value.strip()).to_numpy(bool)
            if not found.any():
                raise InputError(
                    f"No document has {quoted([value])} as its {quoted([name])}. {_found(column)}"
                )
            matches |= found
        kept &= matches
    if not kept.any():
        raise InputError("No document meets all of those conditions at once.")
    return kept


def _found(column: pd.Series) -> str:
    """What a column does hold, in a sentence."""
    given = column.dropna()
    if column.dtype.kind not in "ifM" or given.empty:
        return f"The commonest are {quoted(given.astype(str).value_counts().index[:8])}."
    style = "%Y-%m-%d" if column.dtype.kind == "M" else ".15g"
    return f"They run from {given.min():{style}} to {given.max():{style}}."


def in_words(value: str) -> str:
    """A value or a range, as it ends the sentence "whose year is …".

    >>> in_words("1960.."), in_words("..1960"), in_words("1945..1980"), in_words("Democrat")
    ('from 1960 on', 'up to 1960', 'from 1945 to 1980', 'Democrat')
    """
    span = _RANGE.fullmatch(value)
    if span is None or not (span[1] or span[2]):
        return value
    if span[1] and span[2]:
        return f"from {span[1]} to {span[2]}"
    return f"from {span[1]} on" if span[1] else f"up to {span[2]}"


def column_named(documents: pd.DataFrame, name: str) -> str:
    name = spelt(name, documents.columns)
    if name not in documents.columns:
        raise InputError(
            f"The documents have no {quoted([name])}, only {quoted(documents.columns)}."
        )
    return name


def _matching(column: pd.Series, value: str) -> pd.Series:
    """A number or a date may be a range, such as 1945..1980, ..1980 or 2020-03..2021."""
    if column.dtype.kind not in "ifM":
        return column.str.casefold() == value.casefold()
    low = high = value
    is_month = column.dtype.kind == "M" and re.fullmatch(r"\d{4}-\d\d", value)
    if not is_month and (span := _RANGE.fullmatch(value)):
        low, high = span[1] or span[3] or "", span[2] or span[4] or ""
    backwards = InputError(f"The range {quoted([value])} is backwards: put its start first.")
    if column.dtype.kind == "M":
        if high and low[: len(high)] > high:
            raise backwards
        days = column.dt.strftime("%Y-%m-%d")
        return pd.Series(column.notna() & (days >= low) & (days.str[: len(high)] <= high))
    try:
        start, end = float(low or "-inf"), float(high or "inf")
    except ValueError as error:
        raise InputError(
            f"{quoted([value])} is not a number, or a range such as 1945..1980."
        ) from error
    if start > end:
        raise backwards
    return column.between(start, end)
