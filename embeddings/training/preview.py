"""What a visitor sees of a corpus before training: small enough to hand back from a worker."""

from dataclasses import asdict, dataclass

from embeddings.core.arrays import Ints
from embeddings.files.archives import Source
from embeddings.text.corpus import Choice
from embeddings.text.options import Reading
from embeddings.text.reading import read_corpus


@dataclass(frozen=True)
class Preview:
    name: str
    words: list[str]
    counts: Ints
    sentences: int
    shown: list[list[str]]  # the first sentences and, since those are often titles, two later ones
    choices: list[Choice]
    notes: list[str]

    def kept(self, min_count: int) -> int:
        """How many of the words occur at least that often."""
        return int((self.counts >= min_count).sum())


def preview(sources: list[Source], reading: Reading) -> Preview:
    corpus = read_corpus(sources, **asdict(reading))
    middle = max(2, len(corpus.sentences) // 2)
    later = sorted(corpus.sentences[middle : middle + 6], key=len)[-2:]
    chosen = corpus.sentences[:2] + later
    shown = [[*each[:20], "…"] if len(each) > 20 else each for each in chosen]
    return Preview(
        corpus.name,
        corpus.words,
        corpus.counts,
        len(corpus.sentences),
        shown,
        corpus.choices[:20],
        corpus.notes,
    )
