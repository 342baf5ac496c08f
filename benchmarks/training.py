"""Training, against gensim on one thread: quality with the defaults, and speed."""

from statistics import median

import numpy as np
from gensim.models import Word2Vec
from gensim.utils import simple_preprocess
from scoring.measure import Row, faster, peak_memory, python, race, timed

import embeddings
from benchmarks import inputs
from embeddings.analysis import comparison
from embeddings.analysis.evaluation import scoring, suites
from embeddings.space.search import normalise
from embeddings.space.space import Space
from embeddings.training import defaults, settings


def tokenised_by_gensim(path):
    with path.open(encoding="utf-8") as file:
        return [simple_preprocess(line) for line in file]


def trained_by_gensim(path, **options):
    keyed = Word2Vec(tokenised_by_gensim(path), workers=1, **options).wv
    return Space(keyed.index_to_key, keyed.vectors)


def wordsim(*spaces):
    """On the pairs that all of them cover."""
    return [each[0].score().score for each in scoring.run(spaces, suites.standard_suites()[1:2])]


def agreement_with_glove(*spaces):
    """The share of ten nearest neighbours that are GloVe's too, among 3,000 words that all have."""
    words = [w for w in spaces[0].words if all(w in each for each in (*spaces, inputs.glove()))]
    return [comparison.overlap(each, inputs.glove(), words[:3000], 10).mean for each in spaces]


def quality(words):
    path, size = inputs.text(words), f"{words:,} words"
    seconds, ours = timed(lambda: embeddings.train([path]))
    peer = trained_by_gensim(path)
    thorough, _ = timed(lambda: trained_by_gensim(path, sg=1, epochs=20))
    yield Row(f"WordSim-353, {size} (gensim's defaults)", "", *wordsim(ours, peer), "≥ 2")
    yield Row(
        f"Agreement with GloVe, {size} (the same)", "", *agreement_with_glove(ours, peer), "≥ 2"
    )
    alike = float(np.linalg.norm(normalise(ours.vectors).mean(axis=0)) ** 2)
    yield Row(f"Mean cosine between all words, {size}", "", alike, target="≤ 0.1")
    yield Row(f"Default training, {size} (skip-gram, 20 epochs)", "s", seconds, thorough, "≤ 1")
    counts = embeddings.read_corpus([path]).counts
    yield Row(
        "The same (the page's estimate)",
        "s",
        seconds,
        defaults.seconds(counts, defaults.suggest(counts)),
    )
    if words >= 1_000_000:
        glove = embeddings.train([path], "glove")
        yield Row(
            f"Our GloVe's WordSim-353, {size} (gensim's defaults)",
            "",
            *wordsim(glove, peer),
            "≥ 1.5",
        )


def speed(words):
    path, size = inputs.text(words), f"{words:,} words"
    times = race(lambda: embeddings.read_corpus([path]), lambda: tokenised_by_gensim(path), 5)
    yield faster(f"Tokenise {size} (`simple_preprocess`)", *times, 2)
    same = {"window": 5, "min_count": 5, "epochs": 5, "negative": 5, "sample": 0.001}
    times = race(
        lambda: embeddings.train([path], "cbow", dimensions=100, learning_rate=0.025, **same),
        lambda: trained_by_gensim(path, **same),
        3,
    )
    yield Row(f"File to model with equal settings, {size} (gensim)", "s", *times, "≤ 1.15")


def growth(train):
    """The time on ten million words, and on a tenth of them."""
    large = inputs.text(10_000_000)
    small = [timed(lambda: train(inputs.tenth_of(large), 1))[0] for _ in range(3)]
    return timed(lambda: train(large, 10))[0], median(small)


def scaling(method):
    same = {"dimensions": 100, "window": 5} | ({} if method == "svd" else {"epochs": 1})
    peaks = []

    def as_a_process(path, _):
        code = f"import embeddings; embeddings.train([{str(path)!r}], {method!r}, **{same})"
        peaks.append(peak_memory(python(code))[1])

    def with_one_vocabulary(path, millions):
        embeddings.train([path], method, min_count=5 * millions, **same)

    title = f"`{method}` on 10 million words"
    yield Row(f"{title}, as a process (a tenth)", "s", *growth(as_a_process), "≤ 12")
    yield Row(f"{title}: memory", "MB", max(peaks), target="≤ 1500")
    yield Row(f"{title}, vocabulary held (a tenth)", "s", *growth(with_one_vocabulary), "≤ 12")


def growth_beside_gensim():
    """With neither start-up to flatter it nor the vocabulary held, a larger text is harder."""
    same = {"window": 5, "epochs": 1, "sample": 0.0001}
    ours = growth(lambda path, _: embeddings.train([path], dimensions=100, **same))
    peer = growth(lambda path, _: trained_by_gensim(path, sg=1, **same))
    title = "Skip-gram's growth for ten times the text, vocabulary free (gensim's)"
    yield Row(title, "times", *(large / small for large, small in (ours, peer)))


def rows():
    for words in (200_000, 1_000_000):
        yield from quality(words)
        yield from speed(words)
    for method in settings.METHODS:
        yield from scaling(method)
    yield from growth_beside_gensim()
