"""Text that linguists or programs have annotated, as its plain words and sentences.

Each reader gives None for text that is not of its kind.
"""

import re
from itertools import pairwise
from statistics import median, multimode

from embeddings.files import headers
from embeddings.files.extraction import Extract
from embeddings.files.tables import Table

_SAMPLE = 30_000  # characters
_STOPS = frozenset(".!?。！？।؟")
_TAGGED_HASHTAG = r"#\S{1,200}[/_|][A-Z]++\b|#\S++( [A-Z]\S*+)++$"  # which is no comment
_COMMENT = rf"# \S.*|(?!{_TAGGED_HASHTAG})#[a-z][^ ]*+ .*"
_MARKUP = re.compile(rf"</?[A-Za-z][^<>]*>|{_COMMENT}|-DOCSTART-.*|EOS|={{5,}}")
_TAG = re.compile(r"[A-Z][A-Z\d$+|:_-]*(-\w+)?|[^\w\s]+")
_LABEL = "__label__"
_LEAF = re.compile(r"\(([^\s()]++) ([^\s()]++)(?: [^\s()]++)?\)")  # a tag, a word, perhaps a lemma
_UNSPOKEN = re.compile(r"-[A-Za-z]{3}-|\*\S*\*")  # a tree's names for brackets, and its traces
_NOT_A_WORD = re.compile(r"\d++[-.]\d++")  # in CoNLL-U, the numbers 1-2 and 1.1
SENTENCE_NUMBER = r"sent(ence)?[ _]?(#|id|idx|no|nr|num|number)?"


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
    if 2 * sum(row[0].isdigit() for row in rows) > len(rows):  # so # is no word, but a comment
        rows = [row for row in rows if row[0] != "#"]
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
    at = _word_column(columns)
    is_numbered = at > 0 and _counts_words(columns[at - 1])
    words = columns[at]
    others = [each for each in columns[:at] if _TAG.fullmatch(each[0])] + columns[at + 1 :]
    if any(sum(" " in cell for cell in column) > 0.2 * len(column) for column in columns):
        return None
    is_treebank = is_numbered and width >= 8 and any("_" in column for column in others)
    has_tags = any(_are_tags(column, separator) for column in others)
    is_bare = not others and (width == 1 or is_numbered) and _are_single_words(words)
    if not is_treebank and not ((has_tags or is_bare) and _has_sentences(lines, words)):
        return None

    found = []
    for line in _lines(text):
        row = line.split(separator)
        if len(row) <= at:
            found.append("")
        elif not is_numbered or row[at - 1].isdigit():
            found.append(row[at].strip() or "_")
    return _extract(_sentences(found), "CoNLL" if others else "a word to a line")


def _word_column(columns: list[tuple[str, ...]]) -> int:
    """The first that holds neither numbers, nor a document's name, nor tags."""
    variety = [len(set(column)) for column in columns]
    for at, column in enumerate(columns[:-1]):
        are_numbers = sum(map(headers.is_figures, column)) > 0.9 * len(column)
        are_tags = all(map(_TAG.fullmatch, column)) and variety[at] < max(variety[at:])
        is_name = sum(a == b for a, b in pairwise(column)) > 0.7 * len(column)
        if not (are_numbers or are_tags or is_name or 4 * variety[at] < variety[at + 1]):
            return at
    return len(columns) - 1


def from_cells(cells: list[str], table: Table) -> Extract | None:
    """A table's column that has a word in each row, as data for tagging often does."""
    first = cells[:2000]
    if sum(" " in cell for cell in first) > 0.01 * len(first):
        return None
    if (at := table.named(SENTENCE_NUMBER)) is not None:
        divided = _divided(cells, [row[at] for row in table.rows])
        if 0 < 3 * divided.count("") < len(divided):
            return _extract(_sentences(divided), "a word to a row")
    if not 0 < len(first) <= 100 * sum(cell in _STOPS for cell in first):
        return None
    return _extract(_sentences(list(filter(None, cells))), "a word to a row")


def _divided(words: list[str], numbers: list[str]) -> list[str]:
    """With a blank before each sentence. Its number may be in every row, or only in its first."""
    divided, last = [], ""
    for word, number in zip(words, numbers, strict=True):
        if number and number != last:
            divided.append("")
            last = number
        if word:
            divided.append(word)
    return divided


def _counts_words(column: tuple[str, ...]) -> bool:
    """Whether a column counts up from 1, and perhaps starts again."""
    column = tuple(cell for cell in column if not _NOT_A_WORD.fullmatch(cell))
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
    """Words with their tags, as in ferry/NN, ferry_NOUN or ferry|NN|O."""
    tokens = [token for line in _sample(text) for token in _unbracketed(line)][:2000]
    mark = next((mark for mark in "/_|" if _is_tagged(tokens, mark)), None)
    if mark is None:
        return None
    tags = _tags_each(tokens, mark)
    lines = [
        [token.rsplit(mark, tags)[0] or token for token in _unbracketed(line)]
        for line in _lines(text)
    ]
    if median(len(line) for line in lines if line) <= 3 and len(tokens) > 30:
        lines = _sentences([word for line in lines for word in line or [""]])  # a phrase to a line
    return _extract(lines, f"word{mark}TAG")


def _unbracketed(line: str) -> list[str]:
    return [token for token in line.split() if token not in ("[", "]")]


def _tags_each(tokens: list[str], mark: str) -> int:
    return max(1, min(multimode(token.count(mark) for token in tokens), default=1))


def _is_tagged(tokens: list[str], mark: str) -> bool:
    if not any(mark in token for token in tokens[:50]):
        return False
    count = _tags_each(tokens, mark)
    split = (token.rsplit(mark, count) for token in tokens)
    whole = [parts for parts in split if len(parts) > count and all(parts)]
    return any(
        _are_word_tags([parts[at] for parts in whole], tokens) for at in range(1, min(count, 4) + 1)
    )


def _are_word_tags(endings: list[str], tokens: list[str]) -> bool:
    tags = [tag for tag in endings if len(tag) <= 20 and ">" not in tag]
    if len(tags) < max(3, 0.9 * len(tokens)):
        return False
    return len(set(tags)) <= 0.7 * len(tags) or all(map(_TAG.fullmatch, tags))


def from_trees(text: str) -> Extract | None:
    """The Penn Treebank's brackets, as in (S (NP (DT The) (NN ferry)) …)."""
    start = text[:_SAMPLE].lstrip()
    if not re.match(r"\([^\s()]{0,20}+\s*+\(", start) or 8 * len(_LEAF.findall(start)) < max(
        24, len(start.split())
    ):
        return None
    trees = (_LEAF.findall(tree) for tree in text.split("\n("))
    sentences = [
        [word for tag, word in leaves if tag != "-NONE-" and not _UNSPOKEN.fullmatch(word)]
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
