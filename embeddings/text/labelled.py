"""Text with labels: a table of texts to classify, or a CoNLL file of words to tag."""

import random
import re
from collections import Counter
from dataclasses import dataclass

from embeddings import data
from embeddings.core.errors import InputError, quoted
from embeddings.files import tables
from embeddings.files.archives import Source, first_file, name_of
from embeddings.files.documents import read_document, read_lines
from embeddings.files.tables import Table

MOST_LABELS = 100
_FASTTEXT_LINE = re.compile(r"(?m)^__label__(\S+)[ \t]+(.*)$")

Tagged = list[list[tuple[str, str]]]  # sentences of (word, tag)


def read_labelled(source: Source) -> Table:
    """A table in any format that Train reads, or fastText's "__label__x text" lines."""
    with first_file(source) as file:
        content = read_document(file).content
    if isinstance(content, str):
        lines = _FASTTEXT_LINE.findall(content)
        content = (
            Table(["label", "text"], list(map(list, lines))) if lines else tables.from_text(content)
        )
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
    sentences: list[list[list[str]]]  # each word's fields, the word first
    columns: dict[str, int]  # the fields that hold tags, by a description of each

    def tagged(self, column: str) -> Tagged:
        at = self.columns[column]
        return [[(fields[0], fields[at]) for fields in sentence] for sentence in self.sentences]


def read_conll(source: Source) -> Conll:
    """One word a line with its tags, and a blank line after each sentence; or CoNLL-U."""
    name, width = name_of(source), 0
    sentences: list[list[list[str]]] = [[]]
    for number, line in enumerate(read_lines(source).split("\n"), 1):
        fields = line.strip().split("\t") if "\t" in line.strip() else line.split()
        if not fields or fields[0] == "-DOCSTART-":
            sentences.append([])
        elif len(fields) == 10 and fields[0][0].isdigit():  # CoNLL-U; 3-4 and 3.1 are not words
            sentences[-1] += [[fields[1], fields[3], fields[4]]] * fields[0].isdigit()
            width = 3
        elif line.startswith("#") and (len(fields) != width or "=" in fields):
            continue
        elif len(fields) < 2 or len(fields) != (width := width or len(fields)):
            raise InputError(
                f"{quoted([name])}, line {number:,} should have a word and its tags, as the other "
                f"lines of a CoNLL file do: {quoted([line])}."
            )
        else:
            sentences[-1].append(fields)
    sentences = [sentence for sentence in sentences if sentence]
    columns = {}
    for at in range(1, width):
        tags = Counter(fields[at] for sentence in sentences for fields in sentence)
        if 2 <= len(tags) <= MOST_LABELS:
            columns[f"{at}: {', '.join(tag for tag, _ in tags.most_common(4))}…"] = at
    if not columns:
        raise InputError(
            f"{quoted([name])} has no column of tags: one needs 2 to {MOST_LABELS} different "
            "values."
        )
    return Conll(sentences, columns)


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
