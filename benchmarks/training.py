"""Training, against gensim: quality and time with the defaults, and speed with equal settings.

The peer for quality is what someone who knows gensim would run on a small text: skip-gram for
20 epochs, with the vectors centred. Each function gives its rows when run alone.
"""

import os
from functools import partial
from statistics import median

import numpy as np
from gensim.models import Word2Vec
from gensim.utils import simple_preprocess

import embeddings
from benchmarks import inputs
from benchmarks.measure import Row, faster, peak_memory, python, race, timed
from embeddings.analysis import comparison
from embeddings.analysis.evaluation import scoring, suites
from embeddings.space.space import Space
from embeddings.training import settings

PEER = "skip-gram, 20 epochs, centred"
SEEDS = 1, 2, 3  # a novel knows few rated pairs, so one seed can move its score by 0.1
# Each novel, and names in it. Those that the starter lacks can be learnt only from the novel.
NOVELS = {
    "Emma": (
        "austen-emma.txt",
        "hartfield randalls donwell highbury enscombe knightley woodhouse hawkins",
    ),
    "Moby Dick": (
        "melville-moby_dick.txt",
        "ahab stubb starbuck queequeg tashtego daggoo bildad peleg fedallah",
    ),
}


def tokenised_by_gensim(path):
    with path.open(encoding="utf-8") as file:
        return [simple_preprocess(line) for line in file]


def trained_by_gensim(path, workers=1, **options):
    keyed = Word2Vec(tokenised_by_gensim(path), workers=workers, **options).wv
    return Space(keyed.index_to_key, keyed.vectors - keyed.vectors.mean(axis=0))


def side_by_side(path, seeds, **options):
    """Our models and the peer's, one for each seed, and the median time of each side."""
    ours, peers = [], []
    for seed in seeds:
        ours.append(timed(partial(embeddings.train, [path], seed=seed, **options)))
        peers.append(timed(partial(trained_by_gensim, path, sg=1, epochs=20, seed=seed)))
    times, models = zip(*ours, *peers, strict=True)
    return models, medians(times)


def medians(figures):
    """Of our half of the figures, and of the peer's."""
    half = len(figures) // 2
    return median(figures[:half]), median(figures[half:])


def unwrapped(name):
    """A novel with a paragraph to a line, so that the peer's windows do not stop at line ends."""

    def make(path):
        text = (inputs.corpora() / "gutenberg" / name).read_text("latin-1")
        path.write_text("\n".join(" ".join(each.split()) for each in text.split("\n\n")), "utf-8")

    return inputs.made(f"unwrapped-{name}", make)


def rated(models, test):
    """Both sides' scores on WordSim-353 or SimLex-999, and how many pairs all the models cover."""
    suite = suites.standard_suites()[{"WordSim-353": 1, "SimLex-999": 2}[test]]
    scores = [each[0].score() for each in scoring.run(models, [suite])]
    return medians([each.score for each in scores]), scores[0].covered


def agreement_with_glove(*spaces):
    """The share of ten nearest neighbours that are GloVe's too, among 3,000 words that all have."""
    words = [w for w in spaces[0].words if all(w in each for each in (*spaces, inputs.glove()))]
    return [comparison.overlap(each, inputs.glove(), words[:3000], 10).mean for each in spaces]


def quality(title, path, seeds):
    """Both run the same algorithm, so the targets ask for about as good and about as quick."""
    models, times = side_by_side(path, seeds)
    scores, pairs = rated(models, "WordSim-353")
    target = "≥ 0.9" if pairs >= 100 else ""  # on fewer, the 95% interval is ±0.2 or more
    yield Row(f"WordSim-353's {pairs} known pairs, {title} ({PEER})", "", *scores, target)
    agreement = medians(agreement_with_glove(*models))
    yield Row(f"Agreement with GloVe, {title} (the same)", "", *agreement, "≥ 0.9")
    yield Row(f"Default training, {title} ({PEER})", "s", *times, "≤ 1.25")
    if len(embeddings.read_corpus([path]).tokens) >= 900_000:
        seconds, glove = timed(lambda: embeddings.train([path], "glove"))
        scores, _ = rated([glove, models[-1]], "WordSim-353")
        yield Row(f"Our GloVe's WordSim-353, {title} ({PEER})", "", *scores)
        yield Row(f"Our GloVe's training, {title} (the same)", "s", seconds, times[1])


def on_a_novel(title="Emma"):
    yield from quality(f"*{title}*", unwrapped(NOVELS[title][0]), SEEDS)


def on_news(words=1_000_000):
    yield from quality(f"{words:,} words", inputs.text(words), SEEDS[:1])


def names_learnt(space, names):
    """The share of a novel's names that have another of them among their five nearest."""
    return np.mean([bool({*space.similar(name, 5).word} & {*names}) for name in names])


def from_the_starter(title="Emma"):
    file, listed = NOVELS[title]
    models, times = side_by_side(unwrapped(file), SEEDS, start_from="starter")
    work = f"*{title}* from the starter"
    for test in ("WordSim-353", "SimLex-999"):
        scores, pairs = rated(models, test)
        yield Row(f"{work}: {test}'s {pairs} known pairs ({PEER})", "", *scores, "≥ 2")
    yield Row(f"{work}: training (the same)", "s", *times, "≤ 1")
    names = [name for name in listed.split() if embeddings.load("starter").find(name) is None]
    learnt = medians([names_learnt(model, names) for model in models])
    yield Row(f"{work}: {len(names)} new names found together (the same)", "", *learnt, "≥ 1")


def on_every_core(words=2_500_000):
    """With a sentence to a line. Wrapped lines would cut the peer's windows short, and its work."""

    def make(path):
        sentences = embeddings.read_corpus([inputs.text(words)]).sentences
        path.write_text("\n".join(" ".join(each) + "." for each in sentences), "utf-8")

    path = inputs.made(f"sentences-{words}.txt", make)
    same = {"window": 5, "min_count": 5, "epochs": 3, "negative": 5, "sample": 0.0001}
    times = race(
        lambda: embeddings.train(
            [path], lines="separate", dimensions=100, learning_rate=0.025, **same
        ),
        lambda: trained_by_gensim(path, os.cpu_count(), sg=1, **same),
        3,
    )
    yield Row(f"File to model, {words:,} words (gensim on all cores)", "s", *times, "≤ 1")


def speed(words=1_000_000):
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
    same = {"dimensions": 100, "window": 5, "seed": 0}  # a seed keeps both sizes on one core
    if "epochs" in settings.METHODS[method].controls:
        same["epochs"] = 1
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
    ours = growth(lambda path, _: embeddings.train([path], dimensions=100, seed=0, **same))
    peer = growth(lambda path, _: trained_by_gensim(path, sg=1, **same))
    title = "Skip-gram's growth for ten times the text, vocabulary free (gensim's)"
    yield Row(title, "times", *(large / small for large, small in (ours, peer)))


def rows():
    for title in NOVELS:
        yield from on_a_novel(title)
        yield from from_the_starter(title)
    yield from on_news()
    yield from on_every_core()
    for words in (200_000, 1_000_000):
        yield from speed(words)
    for method in settings.METHODS:
        yield from scaling(method)
    yield from growth_beside_gensim()
