"""Text with labels: a table of texts to classify, or a CoNLL file of words to tag."""

import random
import re
from collections import Counter
from dataclasses import dataclass

from embeddings import data
from embeddings.core import limits
from embeddings.core.errors import InputError, quoted
from embeddings.files import annotated, headers, remarks, tables
from embeddings.files.annotated import SENTENCE_NUMBER
from embeddings.files.archives import Source, name_of, only_file
from embeddings.files.documents import read_document, read_lines
from embeddings.files.tables import Rows, Shape, Table
from embeddings.text import typed

_TOKEN_NUMBER = re.compile(r"\d++([-.]\d++)?")  # in CoNLL-U, 3-4 and 3.1 are not words
_WORD = f"{headers.WORD}|form"

Tagged = list[list[tuple[str, str]]]  # sentences of (word, tag)


def read_labelled(source: Source, shape: Shape = tables.UNKNOWN) -> Table:
    """A table in any format that Train reads, or fastText's "__label__x text" lines."""
    with only_file(source) as file:
        content = read_document(file, shape).content
    if isinstance(content, str) and (fasttext := annotated.from_labelled(content)):
        content = fasttext.content
    if isinstance(content, str):
        content = tables.from_text(content, shape)
    if len(content.columns) < 2:
        raise InputError(
            f"{quoted([file.name])} needs two columns: one of texts and one of their labels."
        )
    return content


def label_column(table: Table) -> str:
    """The column, besides the text, with the fewest different values above one."""
    text = table.text_column()
    variety = {name: len(set(table.column(name))) for name in table.columns if name != text}
    return min(variety, key=lambda name: (variety[name] < 2, variety[name]))


def polarity_sample() -> Table:
    """200 sentences from film reviews, labelled by Pang and Lee (2005)."""
    return read_labelled(data.gensim_file("pang_lee_polarity.cor"))


@dataclass(frozen=True)
class Conll:
    sentences: list[Rows]  # each word's fields, the word first
    columns: dict[str, int]  # the fields that hold tags, by a description of each
    note: str = ""  # how the file was read

    def tagged(self, column: str) -> Tagged:
        at = self.columns[column]
        return [[(fields[0], fields[at]) for fields in sentence] for sentence in self.sentences]


def read_conll(source: Source) -> Conll:
    """One word a line with its tags, and a blank line after each sentence; or such a table."""
    written = read_lines(source)
    name, text = quoted([name_of(source)]), remarks.removed(written)
    first = typed.row_of(text.lstrip().partition("\n")[0])
    if tables.separator_of(text) in (",", ";") or _is_header(first):
        sentences, note = _from_table(tables.of_words(text, _is_header))
    else:
        sentences, note = _from_lines(text, name), ""
    rows = [fields for sentence in sentences for fields in sentence]
    if rows and len(rows[0]) > 2 and all(_TOKEN_NUMBER.fullmatch(fields[0]) for fields in rows):
        sentences = [[row[1:] for row in sentence if row[0].isdigit()] for sentence in sentences]
        note += " The first column numbers the words, so the second is taken for them."
    sentences = [sentence for sentence in sentences if sentence]
    if not (columns := _tag_columns([fields for sentence in sentences for fields in sentence])):
        raise InputError(
            f"{name} has no column of tags: one needs 2 to {limits.LABELS} different values."
        )
    return Conll(sentences, columns, " ".join([note, *remarks.found(written)]).strip())


def _is_header(row: list[str]) -> bool:
    return headers.naming(_WORD, r"[ux]?pos|(\w+[ _])?(tag|label)s?|ner|entity|chunk|iob|bio")(row)


def _from_lines(text: str, name: str) -> list[Rows]:
    sentences: list[Rows] = [[]]
    width = 0
    for number, line in enumerate(text.split("\n"), 1):
        fields = line.strip().split("\t") if "\t" in line.strip() else line.split()
        if not fields or fields[0] == "-DOCSTART-":
            sentences.append([])
        elif line.startswith("#") and (len(fields) != width or "=" in fields):
            continue
        elif len(fields) < 2 or len(fields) != (width := width or len(fields)):
            raise InputError(
                f"{name}, line {number:,} should have a word and its tags, as the other lines of "
                f"a CoNLL file do: {quoted([line])}."
            )
        else:
            sentences[-1].append(fields)
    return sentences


def _from_table(table: Table) -> tuple[list[Rows], str]:
    """A sentence ends at an empty row, or where a column of sentence numbers changes."""
    word_at, sentence_at = table.named(_WORD) or 0, table.named(SENTENCE_NUMBER)
    kept = [at for at in range(word_at, len(table.columns)) if at != sentence_at]
    sentences: list[Rows] = [[]]
    last_number, last_sentence = 0, ""
    for number, row in zip(table.row_numbers, table.rows, strict=True):
        sentence = last_sentence if sentence_at is None else row[sentence_at] or last_sentence
        if number > last_number + 1 or sentence != last_sentence:
            sentences.append([])
        sentences[-1].append([row[at] for at in kept])
        last_number, last_sentence = number, sentence
    return sentences, str(table.guess)


def _tag_columns(rows: Rows) -> dict[str, int]:
    """The columns with few values that are neither lemmas nor a treebank's numbered heads."""
    columns = {}
    for at in range(1, len(rows[0]) if rows else 0):
        tags = Counter(fields[at] for fields in rows)
        are_lemmas = 2 * sum(fields[at].lower() == fields[0].lower() for fields in rows) > len(rows)
        are_heads = len(rows[0]) > 6 and all(tag[:1].isdigit() or tag == "_" for tag in tags)
        if 2 <= len(tags) <= limits.LABELS and not (are_lemmas or are_heads):
            columns[f"{at}: {', '.join(tag for tag, _ in tags.most_common(4))}…"] = at
    return columns


def tagging_sample() -> Conll:
    """Synthetic sentences, put together from Wordscope's own word lists."""
    choose = random.Random(0).choice  # noqa: S311 (not for secrets)
    words = {
        "DET": ["the", "a", "this", "every", "that"],
        "ADP": ["in", "near", "from", "with", "behind"],
        "ADJ": [word for pair in data.RELATIONS["Comparative"]["All"] for word in pair]
        + data.TOPICS["Colours"],
        "NOUN": [
            word
            for topic in ("Animals", "Food", "Vehicles", "Music", "Body")
            for word in data.TOPICS[topic]
        ]
        + data.OCCUPATIONS,
        "VERB": [past for _, past in data.RELATIONS["Past tense"]["All"]],
        "PROPN": [word for pair in data.CAPITALS["The world"] for word in pair],
    }
    phrases = [
        "DET NOUN",
        "DET ADJ NOUN",
        "PROPN",
        "DET PROPN NOUN",
        "ADJ PROPN",
        "NOUN",
        "DET NOUN NOUN",
    ]
    shapes = (
        f"{choose(phrases)} VERB {choose(['', 'ADP'])} {choose(phrases)}".split()
        for _ in range(150)
    )
    return Conll(
        [[[choose(words[tag]), tag] for tag in shape] for shape in shapes], {"Part of speech": 1}
    )
