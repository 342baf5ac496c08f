"""Text that linguists or programs have annotated, as its plain words and sentences.

Each reader gives None for text that is not of its kind.
"""

import re
from statistics import median, multimode

from embeddings.files.extraction import Extract
from embeddings.files.tables import Table

_SAMPLE = 30_000  # characters
_STOPS = frozenset(".!?。！？।؟")
_MARKUP = re.compile(r"</?[A-Za-z][^<>]*>|# \S.*|#[a-z].* .*|-DOCSTART-.*|EOS|={5,}")
_TAG = re.compile(r"[A-Z][A-Z\d$+|:_-]*(-\w+)?|[^\w\s]+")
_LABEL = "__label__"
_LEAF = re.compile(r"\(([^\s()]+) ([^\s()]+)\)")


def _sample(text: str) -> list[str]:
    """The first whole lines, with a blank one for each comment or line of markup."""
    lines = _lines(text[:_SAMPLE])
    return lines[:-1] if len(text) > _SAMPLE and len(lines) > 1 else lines


def _lines(text: str) -> list[str]:
    stripped = (line.strip(" \t") for line in text.split("\n"))
    return ["" if _MARKUP.fullmatch(line) else line for line in stripped]


def _extract(sentences: list[list[str]], kind: str) -> Extract:
    return Extract("\n".join(" ".join(each) for each in sentences if each), kind, "tokens")


def _sentences(words: list[str]) -> list[list[str]]:
    """Cut at blanks or, if there are few of those, at full stops too."""
    is_cut_at_stops = 3 * words.count("") < sum(word in _STOPS for word in words)
    sentences: list[list[str]] = [[]]
    for word in words:
        if word:
            sentences[-1].append(word)
        if not word or (is_cut_at_stops and word in _STOPS):
            sentences.append([])
    return sentences


def from_columns(text: str) -> Extract | None:
    """A word to a line, alone or with columns of tags: CoNLL, CoNLL-U and vertical files."""
    lines = _sample(text)
    filled = [line for line in lines if line]
    separator = "\t" if 2 * sum("\t" in line for line in filled) > len(filled) else None
    rows = [line.split(separator) or [""] for line in filled]
    if len(rows) < 3:
        return None
    width = max(multimode(map(len, rows)))
    if separator:  # some taggers give verbs more columns than nouns
        width = min(width, sorted(map(len, rows))[len(rows) // 10])
        rows = [row[:width] for row in rows]
    regular = [row for row in rows if len(row) == width]
    if len(regular) < 0.9 * len(rows):
        return None
    columns = list(zip(*regular, strict=True))
    is_numbered = width > 2 and _counts_words(columns[0])
    at = 1 if is_numbered else 0
    words, others = columns[at], columns[at + 1 :]
    if any(sum(" " in cell for cell in column) > 0.2 * len(column) for column in columns):
        return None
    is_treebank = is_numbered and width >= 8 and any("_" in column for column in others)
    has_tags = any(_are_tags(column, separator) for column in others)
    is_bare = width == 1 and _are_single_words(words)
    if not is_treebank and not ((has_tags or is_bare) and _has_sentences(lines, words)):
        return None

    found = []
    for line in _lines(text):
        row = line.split(separator)
        if len(row) <= at:
            found.append("")
        elif not is_numbered or row[0].isdigit():  # 1-2 and 1.1 are not words of their own
            found.append(row[at].strip() or "_")
    return _extract(_sentences(found), "CoNLL" if others else "a word to a line")


def from_cells(cells: list[str]) -> Extract | None:
    """A table's column that has a word in each row, as data for tagging often does."""
    first = cells[:2000]
    stops = sum(cell in _STOPS for cell in first)
    if not 0 < len(first) <= 100 * stops or sum(" " in cell for cell in first) > 0.01 * len(first):
        return None
    return _extract(_sentences(list(filter(None, cells))), "a word to a row")


def _counts_words(column: tuple[str, ...]) -> bool:
    """Whether a column counts up from 1, and perhaps starts again."""
    numbers = [int(cell) for cell in column if cell.isdecimal() and len(cell) < 6]
    steps = zip([0, *numbers], numbers, strict=False)
    return sum(number in (0, 1, before + 1) for before, number in steps) > 0.7 * len(column)


def _are_tags(column: tuple[str, ...], separator: str | None) -> bool:
    if all(_TAG.fullmatch(cell) for cell in column):
        return any(cell[0].isalpha() for cell in column)
    if separator is None and any(cell[0].islower() for cell in column):
        return False  # short lines of prose
    return len(set(column)) < 0.3 * len(column) and not any(" " in cell for cell in column)


def _are_single_words(lines: tuple[str, ...]) -> bool:
    """Lines of Chinese have no spaces either, but they are longer and hold their punctuation."""
    longest = 3 if any("\u2e80" <= line[0] <= "\u9fff" for line in lines) else 9
    return len(lines) >= 6 and median(map(len, lines)) <= longest


def _has_sentences(lines: list[str], words: tuple[str, ...]) -> bool:
    """Whether it is running text, and not a list or a table."""
    groups = sum(
        bool(line) and not before for before, line in zip(["", *lines], lines, strict=False)
    )
    stops = sum(word in _STOPS for word in words)
    return 100 * stops >= len(words) or (groups > 1 and 2.5 <= len(words) / groups <= 100)


def from_tagged(text: str) -> Extract | None:
    """Words with a tag each, as in ferry/NN or ferry_NOUN."""
    tokens = [token for line in _sample(text) for token in _unbracketed(line)][:2000]
    mark = next((mark for mark in "/_|" if _is_tagged(tokens, mark)), None)
    if mark is None:
        return None
    lines = [
        [token.rpartition(mark)[0] or token for token in _unbracketed(line)]
        for line in _lines(text)
    ]
    if median(len(line) for line in lines if line) <= 3 and len(tokens) > 30:
        lines = _sentences([word for line in lines for word in line or [""]])  # a phrase to a line
    return _extract(lines, f"word{mark}TAG")


def _unbracketed(line: str) -> list[str]:
    return [token for token in line.split() if token not in ("[", "]")]


def _is_tagged(tokens: list[str], mark: str) -> bool:
    parts = [token.rpartition(mark) for token in tokens]
    tags = [tag for word, _, tag in parts if word and 0 < len(tag) <= 20 and ">" not in tag]
    if len(tags) < max(3, 0.9 * len(tokens)):
        return False
    return len(set(tags)) <= 0.7 * len(tags) or all(map(_TAG.fullmatch, tags))


def from_trees(text: str) -> Extract | None:
    """The Penn Treebank's brackets, as in (S (NP (DT The) (NN ferry)) …)."""
    start = text[:_SAMPLE].lstrip()
    if not re.match(r"\([^\s()]{0,20}+\s*+\(", start) or 4 * len(_LEAF.findall(start)) < max(
        12, len(start.split())
    ):
        return None
    trees = (_LEAF.findall(tree) for tree in text.split("\n("))
    sentences = [
        [word for tag, word in leaves if tag not in ("-NONE-", "-LRB-", "-RRB-")]
        for leaves in trees
    ]
    return _extract(sentences, "parse trees")


def from_labelled(text: str) -> Extract | None:
    """fastText's lines, whose labels become a column."""
    lines = [line for line in _sample(text) if line]
    if 2 * sum(_LABEL in line for line in lines) <= len(lines):
        return None
    rows = []
    for line in filter(str.strip, text.split("\n")):
        words = line.split()
        labels = [word.removeprefix(_LABEL) for word in words if word.startswith(_LABEL)]
        rest = [word for word in words if not word.startswith(_LABEL)]
        rows.append([" ".join(labels).rstrip(","), " ".join(rest)])
    return Extract(Table(["label", "text"], rows), "fastText's labelled lines", text_column="text")
