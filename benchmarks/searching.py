"""Nearest words, in Python and as a whole process, against gensim."""

import random

from gensim.models import KeyedVectors

from benchmarks import inputs
from benchmarks.measure import Row, faster, python, race, run
from tests.support.server import WORDSCOPE


def in_python(title, space, times):
    keyed = KeyedVectors.load(str(inputs.saved_by_gensim(space)))
    words = random.Random(0).sample([word for word in space.words if word.isalpha()], 100)

    def ours():
        return [list(space.similar(word).word) for word in words]

    def peer():
        return [[each for each, _ in keyed.most_similar(word)] for word in words]

    differing = sum(a != b for a, b in zip(ours(), peer(), strict=True))
    mine, theirs = (seconds / len(words) for seconds in race(ours, peer, 5))
    yield Row(f"Nearest words, {title} (gensim)", "s", mine, theirs, times and f"≥ {times}", True)
    yield Row(f"Top tens that differ from gensim's, of 100, {title}", "", differing, target="≤ 0")


def as_a_process(title, space):
    ours = [WORDSCOPE, "similar", "banana", "--model", space.card.name]
    peer = python(
        "from gensim.models import KeyedVectors\n"
        f"print(KeyedVectors.load({str(inputs.saved_by_gensim(space))!r}, "
        "mmap='r').most_similar('banana'))"
    )
    yield faster(
        f"`wordscope similar`, {title} (gensim script with mmap)",
        *race(lambda: run(ours), lambda: run(peer), 7),
        2,
    )


def rows():
    yield from in_python("400,000 × 300", inputs.wide(), 2)
    yield from in_python("GloVe 50d", inputs.glove(), "")
    yield from as_a_process("400,000 × 300", inputs.wide())
    yield from as_a_process("GloVe 50d", inputs.glove())
