"""Dividing a text's documents into parts by one of their columns: groups, or ranges of values."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import lgamma, log
from typing import Any

import numpy as np
import pandas as pd

from embeddings.analysis.usage.finding import Uses
from embeddings.analysis.usage.kept import Text
from embeddings.analysis.usage.sources import (
    citations,
    columns,
    is_ordered,
    known,
    span,
    written_values,
)
from embeddings.core import limits
from embeddings.core.arrays import Ints
from embeddings.core.errors import InputError, check_choice, check_range, quoted, some_of
from embeddings.core.names import spelt

USUAL_BINS = 4
UNDIVIDED = (
    "This text is in one piece, or nothing is known of its documents, so it has no parts to "
    "compare. Train on several files, or on a table with a column such as a year or an author."
)

_PASSAGE = 500  # tokens
_FEWEST_DEALS = 100  # of the documents into parts, since no p can be under 1 ÷ their number
_BY_PASSAGES = (
    "There are few documents, so chance is judged from passages of about "
    f"{_PASSAGE} words. What is found holds for these documents, and says nothing of others."
)


@dataclass(frozen=True)
class Parts:
    column: str
    labels: list[str]
    of_document: Ints  # each document's part, or -1 if it is in none
    is_ordered: bool  # they are ranges of numbers or dates
    # What is shuffled and resampled: documents or, if there are few of those, passages.
    unit: str
    unit_starts: Ints  # unit i is tokens[unit_starts[i]:unit_starts[i + 1]]
    of_unit: Ints
    left_out: list[str]  # sentences on the documents that are in no part

    @property
    def notes(self) -> list[str]:
        return [*self.left_out, _BY_PASSAGES] if self.unit == "passages" else self.left_out

    def unit_at(self, places: Ints) -> Ints:
        return np.searchsorted(self.unit_starts, places, side="right") - 1

    def part_at(self, places: Ints) -> Ints:
        return self.of_unit[self.unit_at(places)]

    def uses_in(self, label: str, uses: Uses) -> Uses:
        check_choice("part of this text", label, self.labels)
        return uses[np.flatnonzero(self.part_at(uses.starts) == self.labels.index(label))]

    @property
    def cache_key(self) -> tuple[object, ...]:
        return self.column, *self.labels, hash(self.of_document.tobytes())

    @property
    def documents(self) -> Ints:
        """How many each part has."""
        return np.bincount(self.of_document + 1, minlength=len(self.labels) + 1)[1:]


def divide(
    text: Text,
    by: str,
    *,
    bins: int | None = None,
    cuts: Sequence[object] = (),
    groups: Sequence[str] = (),
) -> Parts:
    """Parts by a column.

    Numbers and dates go into `bins` ranges with about as much text in each, or into ranges that
    begin at the `cuts`. Other values are a part each, unless `groups` says which to take; a group
    is a value, several joined as in "Truman + Kennedy", or named as in "Early = Truman + Kennedy".
    """
    if not (usable := columns(text)):
        raise InputError(UNDIVIDED)
    if by not in usable:
        raise InputError(f"{quoted([by])} does not divide this text. Choose from {quoted(usable)}.")
    if len([given for given in (bins is not None, cuts, groups) if given]) > 1:
        raise InputError("Give bins, cuts or groups, but only one of them.")
    if len(groups) > limits.PARTS or len(cuts) >= limits.PARTS:
        raise InputError(f"A text can be compared in at most {limits.PARTS} parts.")
    in_ranges = is_ordered(text, by) and not groups
    if in_ranges:
        labels, part = _ranges(text, by, USUAL_BINS if bins is None else bins, cuts)
    elif bins is not None or cuts:
        raise InputError(f"{quoted([by])} holds no numbers or dates, so it has no ranges.")
    else:
        labels, part = _groups(written_values(known(text, by)), groups or largest(text, by))
    if len(labels) < 2:
        raise InputError("That makes only one part, and it takes two to compare.")
    of_document = part.reindex(text.documents.index, fill_value=-1).to_numpy(np.int64)
    left_out, unit, starts = _left_out(text, by, of_document), "documents", text.starts
    if _log_of_deals(np.bincount(of_document[of_document >= 0]).tolist()) < log(_FEWEST_DEALS):
        marks = text.sentences[text.sentence_at(np.arange(0, len(text.tokens), _PASSAGE))]
        unit, starts = "passages", np.union1d(text.starts, marks)
    of_unit = of_document[text.document_at(starts[:-1])]
    return Parts(by, labels, of_document, in_ranges, unit, starts, of_unit, left_out)


def _log_of_deals(sizes: list[int]) -> float:
    """In how many ways documents can fall into parts of these sizes. Parts have no order here."""
    repeats = [*sizes, *Counter(sizes).values()]
    return lgamma(sum(sizes) + 1) - sum(lgamma(count + 1) for count in repeats)


def largest(text: Text, column: str) -> list[str]:
    """The values with most text, as many as can be compared, in the order that they appear."""
    values = written_values(known(text, column))
    sizes = _sizes(text)[values.index].groupby(values, sort=False).sum()
    return list(sizes.index[sizes.index.isin(sizes.nlargest(limits.PARTS).index)])


def _sizes(text: Text) -> "pd.Series[int]":
    return pd.Series(np.diff(text.starts)).astype(int)


def _front_matter(text: Text, column: str) -> list[int]:
    """The document, if any, that comes before a book's first heading: its title or preface."""
    if column != "chapter" or "heading" not in text.documents:
        return []
    (first,) = citations(text, np.array([0]))
    return [0] if first.get("chapter") == "0" and "heading" not in first else []


def _ranges(
    text: Text, column: str, bins: int, cuts: Sequence[object]
) -> tuple[list[str], "pd.Series[int]"]:
    check_range("The number of parts", bins, 2, limits.PARTS)
    values = known(text, column).drop(_front_matter(text, column))
    sizes = _sizes(text)[values.index].groupby(values).sum()
    if cuts:
        starts = _read_cuts(cuts, values)
    elif len(sizes) <= bins:
        starts = sizes.index[1:]
    else:  # each value goes to the bin in which the middle of its text falls
        shares = (sizes.cumsum() - sizes / 2) / sizes.sum()
        starts = sizes.index[(shares * bins).astype(int).diff() > 0]
    part = pd.Series(starts.searchsorted(values, side="right"), values.index)
    if cuts and part.nunique() <= len(starts):
        low, high = span(text, column)
        raise InputError(
            f"Those cuts leave a part with no documents. {quoted([column])} runs from {low} to "
            f"{high}, and each cut is where a new part begins."
        )
    lows, highs = values.groupby(part).min(), values.groupby(part).max()
    if values.dtype.kind == "M" and lows.dt.normalize().is_unique:
        lows, highs = lows.dt.normalize(), highs.dt.normalize()
    between = " to " if values.dtype.kind == "M" or values.min() < 0 else "–"
    ends = zip(written_values(lows), written_values(highs), strict=True)
    return [low if low == high else f"{low}{between}{high}" for low, high in ends], part


def _read_cuts(cuts: Sequence[object], values: "pd.Series[Any]") -> "pd.Index[Any]":
    typed, is_date = pd.Index([str(cut).strip() for cut in cuts]), values.dtype.kind == "M"
    if is_date:
        read = pd.to_datetime(typed, format="ISO8601", errors="coerce", utc=True)
        starts = pd.Index(read.tz_convert(values.dt.tz))
    else:
        starts = pd.Index(pd.to_numeric(typed.to_series(), errors="coerce"))
    if starts.hasnans:
        wanted = "a date, such as 2001-09-11" if is_date else "a number"
        raise InputError(f"Each cut must be {wanted}, and {quoted(typed[starts.isna()])} is not.")
    return starts.unique().sort_values()


def _groups(values: "pd.Series[str]", groups: Sequence[str]) -> tuple[list[str], "pd.Series[int]"]:
    present = dict.fromkeys(values.unique())
    labels: list[str] = []
    part_of: dict[str, int] = {}
    for group in map(str, groups):
        if (whole := spelt(group, present)) in present:
            name, members = "", [whole]
        else:
            name, _, listed = group.rpartition("=")
            members = [spelt(member.strip(), present) for member in listed.split("+")]
        for member in members:
            if member not in present:
                raise InputError(
                    f"No document has {quoted([member])} as its {values.name}. "
                    f"There are {len(present):,} values, such as {quoted(list(present)[:8])}."
                )
            if part_of.setdefault(member, len(labels)) != len(labels):
                raise InputError(f"{quoted([member])} is in two parts. Keep it in one.")
        labels.append(name.strip() or " + ".join(members))
    if len(set(labels)) < len(labels):
        raise InputError("Two parts have the same name. Give each its own.")
    return labels, values.map(part_of).dropna().astype(int)


def _left_out(text: Text, column: str, of_document: Ints) -> list[str]:
    values, notes = known(text, column), []
    if blank := len(of_document) - len(values):
        notes.append(
            f"Documents with nothing under {quoted([column])} are in no part: "
            f"{blank:,} of {len(of_document):,}."
        )
    others = written_values(values[of_document[values.index] < 0])
    if len(others) and list(others.index) == _front_matter(text, column):
        return [*notes, "What comes before the first chapter is in no part."]
    if names := list(others.unique()):
        notes.append(
            f"{len(others):,} of {len(of_document):,} documents are in no part: those of "
            f"{some_of(names)}."
        )
    return notes
