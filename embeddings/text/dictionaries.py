"""A dictionary between two languages: whichever two columns of a table the two models know."""

from dataclasses import dataclass
from itertools import permutations

from embeddings.core import limits
from embeddings.core.errors import InputError, quoted, some_of
from embeddings.data import Pair
from embeddings.files import headers, remarks, tables
from embeddings.files.cells import SPACE
from embeddings.files.spreadsheets import unguard
from embeddings.files.tables import Shape, Table
from embeddings.text import typed
from embeddings.text.typed import Known
from embeddings.text.word_pairs import FIRST, SECOND

_SAMPLE, _COLUMNS = 1_000, 12  # of the rows and columns by which the two are chosen
_HEADING = (
    f"{FIRST}|{SECOND}|{headers.WORD}|notes?|comments?|meaning|english|french|german|spanish"
    "|italian|portuguese|dutch|russian|chinese|japanese|arabic"
)


@dataclass(frozen=True)
class Dictionary:
    pairs: list[Pair]
    notes: list[str]  # what was guessed or left out, in sentences


def read_dictionary(
    text: str, in_first: Known, in_second: Known, shape: Shape = tables.UNKNOWN
) -> Dictionary:
    """Pairs of a word of the first model and its translation in the second, each once."""
    if text.count("\n") > 2 * limits.DICTIONARY_PAIRS:
        raise _too_long()
    table = table_of_pairs(text, shape)
    if len(table.rows) > limits.DICTIONARY_PAIRS:
        raise _too_long()
    first, second = _best_columns(table, in_first, in_second)
    pairs, notes = pairs_in(table, first, second)
    if first > second:
        notes.insert(1, "The columns are the other way round from the models, so they are swapped.")
    return Dictionary(pairs, notes + remarks.found(text))


def table_of_pairs(text: str, shape: Shape = tables.UNKNOWN) -> Table:
    """A table of two columns or more, whose lines may also be typed as "chat → cat"."""
    lines = typed.without_comments(text).split("\n")
    filled = [line for line in lines[:_SAMPLE] if line.strip()]
    loose = [line for line in filled if len(typed.split(line, typed.COMMAS + ";")) == 1]
    if 2 * sum(map(typed.has_arrow, loose)) > len(filled) and shape.separator is None:
        table = tables.from_rows(list(map(typed.row_of, lines)), shape, _is_header)
    else:
        table = tables.of_words("\n".join(lines), _is_header, shape)
    if len(table.columns) < 2:
        raise InputError("Each line needs two words, as in: chat, cat")
    return table


def pairs_in(table: Table, first: int, second: int) -> tuple[list[Pair], list[str]]:
    """The pairs that two columns hold, each once, and sentences on what is left out."""
    pairs: dict[Pair, None] = {}
    incomplete, phrases = [], []
    for number, row in zip(table.row_numbers, table.rows, strict=True):
        if not (row[first] and row[second]):
            incomplete.append(str(number))
        elif table.guess.separator == SPACE and not table.guess.has_header and any(row[2:]):
            phrases.append(str(number))
        else:
            pairs[unguard(row[first]), unguard(row[second])] = None
    if phrases and not pairs:  # every row has a third column, so it is no phrase
        pairs = dict.fromkeys((row[first], row[second]) for row in table.rows if row[second])
        phrases = []
    notes = [str(table.guess)]
    if len(table.columns) > 2 and not phrases:
        notes.append(
            f"The columns used are {quoted([table.columns[first], table.columns[second]])}."
        )
    if incomplete:
        notes.append(f"Rows with a blank cell are left out: {some_of(incomplete)}.")
    if phrases:
        notes.append(f"Rows that spaces cut into more than two are left out: {some_of(phrases)}.")
    return list(pairs), notes


def _is_header(row: list[str]) -> bool:
    names = [cell for cell in row if headers.naming(_HEADING)([cell])]
    return len({name.lower() for name in names}) >= 2


def _best_columns(table: Table, in_first: Known, in_second: Known) -> tuple[int, int]:
    """The two columns, in order, that give the most pairs that the models know."""
    rows = table.rows[:: 1 + len(table.rows) // _SAMPLE]
    columns = [[row[at] for row in rows] for at in range(min(len(table.columns), _COLUMNS))]

    def known_by(model: Known) -> list[set[str]]:
        words = ({cell for cell in column if not headers.is_figures(cell)} for column in columns)
        return [set(filter(model, filter(None, each))) for each in words]

    firsts, seconds = known_by(in_first), known_by(in_second)

    def usable(order: tuple[int, ...]) -> int:
        left, right = order
        pairs = zip(columns[left], columns[right], strict=True)
        known = [pair for pair in pairs if pair[0] in firsts[left] and pair[1] in seconds[right]]
        # Different words are counted, so that a column that says "noun" all the way down loses.
        return min(len({word for word, _ in known}), len({word for _, word in known}))

    first, second = max(permutations(range(len(columns)), 2), key=usable)
    return first, second


def _too_long() -> InputError:
    return InputError(f"A dictionary can have at most {limits.DICTIONARY_PAIRS:,} pairs.")
