"""What a visitor sees of a corpus before training: small enough to hand back from a worker."""

from dataclasses import asdict, dataclass

from embeddings.files import Source
from embeddings.search import Ints
from embeddings.text.corpus import Choice, read_corpus
from embeddings.text.options import Reading


@dataclass(frozen=True)
class Preview:
    name: str
    words: list[str]
    counts: Ints
    sentences: int
    first_sentences: list[list[str]]
    choices: list[Choice]
    notes: list[str]


def preview(sources: list[Source], reading: Reading) -> Preview:
    corpus = read_corpus(sources, **asdict(reading))
    first = [sentence[:60] for sentence in corpus.sentences[:5]]
    return Preview(
        corpus.name,
        corpus.words,
        corpus.counts,
        len(corpus.sentences),
        first,
        corpus.choices[:20],
        corpus.notes,
    )
