"""What a visitor sees of a corpus before training: small enough to hand back from a worker."""

from dataclasses import dataclass, replace

import pandas as pd

from embeddings.core.arrays import Ints
from embeddings.core.errors import InputError
from embeddings.files.archives import Source
from embeddings.text.corpus import Choice, LeftOut
from embeddings.text.options import Reading
from embeddings.text.reading import read_all, refined

MOST_VALUES = 300  # of a column, to choose among
_FIRST_DOCUMENTS = 1_000


@dataclass(frozen=True)
class Column:
    """What there is to choose from, in one column of the documents."""

    values: dict[str, int]  # the commonest, with how many documents have each
    distinct: int
    span: tuple[str, str] | None  # the least and the greatest, of numbers or dates


@dataclass(frozen=True)
class Preview:
    name: str
    words: list[str]
    counts: Ints
    sentences: int
    shown: list[list[str]]  # the first sentences and, since those are often titles, two later ones
    choices: list[tuple[Choice, int]]  # each way that files were read, and how many were
    notes: list[str]
    asked: Reading  # to train with
    used: Reading  # the same, with what was guessed filled in
    left_out: list[LeftOut]
    documents: int  # before any were left out by `only`
    kept_documents: int
    columns: dict[str, Column]
    first_documents: list[list[str]]  # of those that are kept, under `columns`

    def kept(self, min_count: int) -> int:
        """How many of the words occur at least that often."""
        return int((self.counts >= min_count).sum())


def preview(sources: list[Source], reading: Reading) -> Preview:
    whole = read_all(sources, reading)
    corpus = refined(whole)
    middle = max(2, len(corpus.sentences) // 2)
    later = sorted(corpus.sentences[middle : middle + 6], key=len)[-2:]
    chosen = corpus.sentences[:2] + later
    first = corpus.documents.head(_FIRST_DOCUMENTS)
    return Preview(
        name=corpus.name,
        words=corpus.words,
        counts=corpus.counts,
        sentences=len(corpus.sentences),
        shown=[[*each[:20], "…"] if len(each) > 20 else each for each in chosen],
        choices=_with_counts(corpus.choices),
        notes=corpus.notes,
        asked=reading,
        used=corpus.reading,
        left_out=corpus.left_out,
        documents=len(whole.documents),
        kept_documents=len(corpus.documents),
        columns={str(name): _column(cells) for name, cells in whole.documents.items()},
        first_documents=[[_written(cell)[:100] for cell in row] for row in first.to_numpy(object)],
    )


def attempt(sources: list[Source], reading: Reading) -> Preview | InputError:
    """The preview or else the refusal, so that the page can offer a way past it."""
    try:
        return preview(sources, reading)
    except InputError as error:
        return error


def _with_counts(choices: list[Choice]) -> list[tuple[Choice, int]]:
    alike: dict[str, list[Choice]] = {}
    for choice in choices:
        alike.setdefault(repr(replace(choice, name="")), []).append(choice)
    return [(each[0], len(each)) for each in alike.values()]


def _column(cells: pd.Series) -> Column:
    counts = cells.value_counts()
    if cells.dtype.kind in "ifM":
        return Column({}, len(counts), (_written(cells.min()), _written(cells.max())))
    usual = counts.head(MOST_VALUES).items()
    values = {str(value): count for value, count in usual if 0 < len(str(value)) <= 200}
    return Column(values, len(counts), None)


def _written(cell: object) -> str:
    if cell is pd.NaT or cell != cell:  # only NaN differs from itself
        return ""
    if isinstance(cell, pd.Timestamp):
        return cell.date().isoformat()
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)
