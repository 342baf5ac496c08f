"""Lists of words, as people type them or paste them from a spreadsheet."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import pairwise

from embeddings.core import limits
from embeddings.core.errors import InputError, quoted, some_of
from embeddings.data import Pair
from embeddings.files import headers, remarks, tables
from embeddings.files.cells import SPACE, is_missing, is_number
from embeddings.files.spreadsheets import to_csv, unguard
from embeddings.files.tables import Table
from embeddings.text import typed
from embeddings.text.typed import Known

UNGROUPED = typed.UNGROUPED

_GROUP = "groups?|category|class|topic|label|colou?r"
_INDEX = r"column \d+|unnamed: 0|index|id|#|n[or]\.?"
_TOTAL = "(grand )?totals?:?|sum|summe|gesamt|totale|totaal"


@dataclass(frozen=True)
class WordList:
    groups: dict[str, str]  # each word's group; one in two groups is in "Fruit & Colours"
    numbers: dict[str, dict[str, float]] = field(default_factory=dict)  # by column, then word
    notes: list[str] = field(default_factory=list)  # what was guessed or left out, in sentences


def read_list(text: str, known: Known) -> WordList:
    """Lines such as "Drinks: tea, coffee", or a table with a column of words.

    >>> read_list("Drinks: tea and coffee; Plants: oak, tea", known=lambda phrase: False).groups
    {'tea': 'Drinks & Plants', 'coffee': 'Drinks', 'oak': 'Plants'}
    """
    if len(text) > 1000 * limits.LIST_WORDS:
        raise _too_long()
    lines = [line for _, line in typed.lines_of(text)]
    if len(lines) > 10 * limits.LIST_WORDS:
        raise _too_long()
    listed = _from_table(text, lines) if lines else None
    if listed is None:
        if len(text) > 100 * limits.LIST_WORDS:
            raise _too_long()
        joined: list[str] = []
        listed = _gathered(typed.members(lines, known, joined))
        if joined:
            listed.notes.append(f"Taken for phrases, unless commas divide them: {some_of(joined)}.")
    return replace(listed, notes=list(dict.fromkeys(remarks.found(text) + listed.notes)))


def read_groups(text: str, known: Known) -> dict[str, str]:
    """Each word of a list, and its group."""
    return read_list(text, known).groups


def _gathered(members: Iterable[Pair]) -> WordList:
    """A list from (word, group) pairs, in which a word may come more than once."""
    memberships: dict[str, dict[str, None]] = {}
    for word, group in members:
        memberships.setdefault(word, {})[group] = None
        if len(memberships) > limits.LIST_WORDS:
            raise _too_long()
    named = {word: [group for group in groups if group] for word, groups in memberships.items()}
    notes = []
    if shared := [word for word, groups in named.items() if len(groups) > 1]:
        notes.append(f"In more than one group, and so named after each: {some_of(shared)}.")
    return WordList({word: " & ".join(groups) for word, groups in named.items()}, notes=notes)


def _from_table(text: str, lines: list[str]) -> WordList | None:
    """The list, if the text is a table: by its header, its numbers or a column that repeats."""
    if 2 * sum(bool(typed.NAMED.match(line)) for line in lines) >= len(lines):
        return None
    table = tables.of_words(typed.without_comments(text), _is_list_header)
    table, total = _without_total(table)
    numeric = {at: found for at in range(len(table.columns)) if (found := table.numbers(at))}
    wordy = [at for at in range(len(table.columns)) if at not in numeric]
    word_at, group_at = table.named(headers.WORD), table.named(_GROUP)
    is_marked = table.guess.separator not in (None, SPACE)
    if word_at is None and is_marked and not numeric and _has_a_group_to_a_column(table, lines):
        return _from_columns(table)
    if word_at is None:
        if not (is_marked and wordy and (numeric or len(wordy) == 2)) or len(table.rows) < 2:
            return None
        word_at = next((at for at in wordy if at != group_at), wordy[0])
    others = [at for at in wordy if at != word_at]
    if group_at is None and len(others) == 1 and _repeats(table, others[0]):
        group_at = others[0]
    if not table.guess.has_header and others and group_at is None:
        return None

    words = [unguard(row[word_at]) for row in table.rows]
    groups = [UNGROUPED if group_at is None else unguard(row[group_at]) for row in table.rows]
    listed = _gathered((word, group) for word, group in zip(words, groups, strict=True) if word)
    numbers = {
        unguard(table.columns[at]): _by_word(words, values)
        for at, values in numeric.items()
        if at not in (word_at, group_at) and not _is_index(table, at, word_at)
    }
    # What `write_list` made of an upload says nothing of how the file itself was laid out.
    notes = [] if _is_rewritten(text) else [f"Read as a table. {table.guess}"]
    notes += listed.notes
    if total:
        notes.append(f"The last row, {quoted([total])}, is left out.")
    if unused := [table.columns[at] for at in others if at != group_at]:
        notes.append(f"Columns that are not used: {some_of(unused)}.")
    if blank := [str(n) for n, word in zip(table.row_numbers, words, strict=True) if not word]:
        notes.append(f"Rows with no word are left out: {some_of(blank)}.")
    for at, values in numeric.items():
        column = zip(table.rows, values, strict=True)
        if odd := [row[at] for row, value in column if value is None and not is_missing(row[at])]:
            notes.append(f"Not numbers, in {quoted([table.columns[at]])}: {some_of(odd)}.")
    if numbers and len(listed.groups) < len(words) - len(blank):
        notes.append("A word that is in several rows has the numbers of its first.")
    return WordList(listed.groups, numbers, notes)


def _is_rewritten(text: str) -> bool:
    return text.startswith("word,group,") and bool(remarks.found(text))


def _without_total(table: Table) -> tuple[Table, str]:
    """A table without a last row that sums the others, and what that row is called."""
    last = table.rows[-1] if len(table.rows) > 2 else []
    label = next((cell for cell in last if cell and not is_number(cell)), "")
    if not headers.naming(_TOTAL)([label]):
        return table, ""
    columns = (table.numbers(at) for at in range(len(last)))
    ends = [(each[-1], sum(filter(None, each[:-1]))) for each in columns if each and each[-1]]
    adds_up = any(math.isclose(end or 0, above, rel_tol=0.01) for end, above in ends)
    if not (adds_up or (ends and not label.islower())):  # "total" is a word too
        return table, ""
    return replace(table, rows=table.rows[:-1], row_numbers=table.row_numbers[:-1]), label


def _has_a_group_to_a_column(table: Table, lines: list[str]) -> bool:
    """Whether a spreadsheet has names with capitals above words without, or uneven columns."""
    if table.guess.has_header or len(table.rows) < 3 or any(", " in line for line in lines):
        return False
    names, *rows = table.rows
    columns = list(zip(*rows, strict=True))
    if not all(names) or len(names) < 2 or any(_repeats(table, at) for at in range(len(names))):
        return False
    stand_out = all(name[0].isupper() for name in names) and any(
        "".join(column).islower() for column in columns
    )
    is_uneven = any(not left and right for left, right in pairwise(rows[-1]))
    has_gaps = any(not above and below for each in columns for above, below in pairwise(each))
    return stand_out or (is_uneven and not has_gaps)


def _from_columns(table: Table) -> WordList:
    listed = _gathered(
        (unguard(word), unguard(name))
        for name, *words in zip(*table.rows, strict=True)
        for word in words
        if word
    )
    how = f"Read as a table with a group to a column. {replace(table.guess, has_header=True)}"
    return replace(listed, notes=[how, *listed.notes])


def _is_list_header(row: list[str]) -> bool:
    """A typed list may start with the word "word", so a header needs a second sign."""
    names = [cell for cell in row if cell]
    second = f"{_GROUP}|notes?|comments?|remarks?|count|freq.*|pos|meaning|definition|gloss"
    return headers.naming(headers.WORD, second)(names) or (
        len(names) == 1 and headers.naming(headers.WORD)(names)
    )


def _repeats(table: Table, at: int) -> bool:
    """Whether a column has so few values that they must be groups."""
    values = [row[at] for row in table.rows if row[at]]
    return len(values) > 3 and 2 * len(set(values)) <= len(values)


def _is_index(table: Table, at: int, word_at: int) -> bool:
    return at < word_at and headers.naming(_INDEX)([table.columns[at]])


def _by_word(words: list[str], values: list[float | None]) -> dict[str, float]:
    numbers: dict[str, float] = {}
    for word, value in zip(words, values, strict=True):
        if word and value is not None:
            numbers.setdefault(word, value)
    return numbers


def write_list(listed: WordList) -> str:
    """A list as `read_list` reads it back: a table if it has numbers, then its notes."""
    if not listed.numbers:
        return remarks.added(write_groups(listed.groups), listed.notes)
    columns = listed.numbers.values()
    rows = (
        [word, group, *(column.get(word, "") for column in columns)]
        for word, group in listed.groups.items()
    )
    written = to_csv(["word", "group", *listed.numbers], rows).decode("utf-8-sig")
    return remarks.added(tables.cleaned(written), listed.notes)


def write_groups(groups: dict[str, str]) -> str:
    """A line for each group."""
    members: dict[str, list[str]] = {}
    for word, group in groups.items():
        members.setdefault(group, []).append(typed.quote(word))
    lines = []
    for group, words in members.items():
        name = typed.quote(group, spaces_allowed=True)
        lines.append(f"{name}: {', '.join(words)}" if group else ", ".join(words))
    return "\n".join(lines)


def write_words(words: Iterable[str]) -> str:
    return write_groups(dict.fromkeys(words, UNGROUPED))


def _too_long() -> InputError:
    return InputError(f"A list can have at most {limits.LIST_WORDS:,} words.")
