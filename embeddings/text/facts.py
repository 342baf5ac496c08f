"""What is known of each document, as a table; and which documents meet a condition."""

import re
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from embeddings.core.errors import InputError, quoted
from embeddings.text import file_names
from embeddings.text.gathering import Text

_MISSING = ["", "na", "n/a", "nan", "null", "none", "-", "?", "#n/a"]
_WHOLE = r"-?(?:0|[1-9]\d{0,14})"  # a longer number, or one with a leading 0, is an identifier
_DATE_FORMATS = ("%a %b %d %H:%M:%S %z %Y", "%B %d, %Y", "%b %d, %Y", "%d %B %Y", "%d %b %Y")
_NUMERIC_DATE = r"^(\d{1,4})[./-] ?(\d{1,2})[./-] ?(\d{1,4})\.?(?:,? +\d\d?:[\d: APMapm.]+)?$"
_ORDERS = {"day/month/year": "%d/%m/", "month/day/year": "%m/%d/"}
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
            columns[name] = _typed(_repeated(cells, sizes), name, notes)
    for name, cells in own.items():
        if any(cells):
            columns[name] = _typed(pd.Series(cells, dtype="str"), name, notes)
    return pd.DataFrame(columns)


def _repeated(cells: list[str], sizes: list[int]) -> pd.Series:
    return pd.Series(cells, dtype="str").repeat(sizes).reset_index(drop=True)


def _typed(cells: pd.Series, name: str, notes: list[str]) -> pd.Series:
    given = cells[~cells.str.lower().isin(_MISSING)]
    if given.empty or not given.str.contains(r"\d").all() or given.str.len().max() > 40:
        return cells
    if given.str.fullmatch(r"-?[1-9]\d{0,2}(?:,\d{3})*").all():
        given = given.str.replace(",", "")
    if given.str.fullmatch(rf"{_WHOLE}(?:[.,]\d+)?").all() and given.str.isascii().all():
        return pd.Series(pd.to_numeric(given.str.replace(",", "."))).reindex(cells.index)
    dates = _dates(given, name, notes)
    return cells if dates is None else dates.reindex(cells.index)


def _dates(cells: pd.Series, name: str, notes: list[str]) -> pd.Series | None:
    is_iso = cells.str.match(r"\d{4}-\d\d-\d\d").all()
    for format_ in ("ISO8601",) if is_iso else _DATE_FORMATS:
        with suppress(ValueError):
            return pd.to_datetime(cells, format=format_, utc=True).dt.tz_localize(None)
    if not cells.str.match(_NUMERIC_DATE).all():
        return None
    plain = cells.str.replace(_NUMERIC_DATE, r"\1/\2/\3", regex=True)
    year = "%Y" if plain.str.contains(r"\d{4}$").all() else "%y"
    formats = {order: start + year for order, start in _ORDERS.items()} | {
        "year/month/day": "%Y/%m/%d"
    }
    fitting = {}
    for order, format_ in formats.items():
        with suppress(ValueError):
            fitting[order] = pd.to_datetime(plain, format=format_)
    if not fitting:
        return None
    # Read the wrong way round, dates that were close together are months apart.
    order = min(fitting, key=lambda each: fitting[each].diff().abs().sum())
    if len(fitting) > 1:
        notes.append(f"The dates in {quoted([name])} were taken to be {order}.")
    return fitting[order]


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
                usual = column.dropna().astype(str).value_counts().index[:8]
                raise InputError(
                    f"No document has {quoted([value])} as its {quoted([name])}. The commonest "
                    f"are {quoted(usual)}."
                )
            matches |= found
        kept &= matches
    if not kept.any():
        raise InputError("No document meets all of those conditions at once.")
    return kept


def column_named(documents: pd.DataFrame, name: str) -> str:
    alike = [each for each in documents.columns if each.casefold() == name.casefold()]
    if not alike:
        raise InputError(
            f"The documents have no {quoted([name])}, only {quoted(documents.columns)}."
        )
    return name if name in alike else alike[0]


def _matching(column: pd.Series, value: str) -> pd.Series:
    """A number or a date may be a range, such as 1945..1980, ..1980 or 2020-03..2021."""
    if column.dtype.kind not in "ifM":
        return column.str.casefold() == value.casefold()
    low = high = value
    is_month = column.dtype.kind == "M" and re.fullmatch(r"\d{4}-\d\d", value)
    if not is_month and (span := _RANGE.fullmatch(value)):
        low, high = span[1] or span[3] or "", span[2] or span[4] or ""
    if column.dtype.kind == "M":
        days = column.dt.strftime("%Y-%m-%d")
        return pd.Series(column.notna() & (days >= low) & (days.str[: len(high)] <= high))
    try:
        return column.between(float(low or "-inf"), float(high or "inf"))
    except ValueError as error:
        raise InputError(
            f"{quoted([value])} is not a number, or a range such as 1945..1980."
        ) from error
