"""Meaning across the parts of a text, against the usual notebook: gensim with Procrustes.

The method was tuned on the State of the Union addresses, with other seeds than these. It was not
tuned on the other corpora.
"""

from dataclasses import replace
from statistics import mean, median

import numpy as np
from gensim.models import Word2Vec
from scipy.linalg import orthogonal_procrustes

import embeddings
from benchmarks import inputs
from benchmarks.measure import Row, faster, peak_memory, python, timed
from benchmarks.pages import WORDS, bare_server, our_server, typing
from embeddings.analysis.usage import differences
from embeddings.text.corpus import ranked
from embeddings.text.vocabulary import stop_list
from tests.support.browser import Visitor, chromium

UNION = "State of the Union"
CORPORA = {
    UNION: "state_union/*.txt",
    "Inaugural addresses": "inaugural/*.txt",
    "Moby-Dick": "gutenberg/melville-moby_dick.txt",
    "400 film reviews": "movie_reviews/*/cv[01]*.txt",
}
SEEDS = (1, 2, 3)
PLANTED = 20
NULL_DEALS = 20  # the words of one deal rise and fall together, so one says little
TYPED = ["welfare", "energy", "security", "race", "health", "tax", "peace", "war", "jobs"]


def files(name):
    return sorted(inputs.corpora().glob(CORPORA[name]))


def read(name):
    return embeddings.read_corpus(files(name))


def halves(corpus, random):
    """Each document's half, at random."""
    return random.permutation(len(corpus.documents)) % 2


def planted(corpus, seed):
    """In one half, each of 20 words also takes the place of another that is as frequent."""
    random, stops = np.random.default_rng(seed), stop_list(corpus.words)
    half = halves(corpus, random)
    in_second = np.repeat(half, np.diff(corpus.offsets[corpus.document_offsets])) == 1
    middling = np.flatnonzero((corpus.counts >= 40) & (corpus.counts <= 400))
    usable = [at for at in middling if corpus.words[at] not in stops]
    pairs = random.permutation(list(zip(usable[::2], usable[1::2], strict=False)))[:PLANTED]
    tokens = corpus.tokens.copy()
    for word, other in pairs:
        tokens[(tokens == other) & in_second] = word
    new = ranked(corpus.words, tokens, corpus.offsets)
    changed = replace(
        corpus,
        words=new.words,
        counts=new.counts,
        tokens=new.tokens,
        documents=corpus.documents.assign(half=half),
    )
    return changed, {corpus.words[word] for word, _ in pairs}


def by_procrustes(texts, settings, candidates):
    """A model for each half with our own settings, one turned to fit the other (Hamilton 2016)."""
    first, second = (
        Word2Vec(
            sentences,
            sg=1,
            vector_size=settings.dimensions,
            window=settings.window,
            min_count=settings.min_count,
            epochs=settings.epochs,
            alpha=settings.learning_rate,
            negative=settings.negative,
            sample=settings.sample,
            workers=2,
        ).wv
        for sentences in texts
    )
    shared = [word for word in first.index_to_key if word in second]
    a, b = (np.array([each.get_vector(w, norm=True) for w in shared]) for each in (first, second))
    cosines = (a @ orthogonal_procrustes(a, b)[0] * b).sum(axis=1)
    return [shared[at] for at in np.argsort(cosines) if shared[at] in candidates]


def one_trial(corpus, seed):
    """Each method's share of the planted words in its top 20, and its seconds."""
    changed, words = planted(corpus, seed)
    space = embeddings.train(changed)
    differences._shuffles.cache_clear()
    seconds, ours = timed(lambda: differences.differences(space, by="half"))
    half = np.repeat(changed.documents.half, np.diff(changed.document_offsets))
    texts = [[], []]
    for which, sentence in zip(half, changed.sentences, strict=True):
        texts[which].append(sentence)
    settings = space.card.training.settings
    peer_seconds, peer = timed(lambda: by_procrustes(texts, settings, set(ours.word)))
    found = [100 * len(words & set(top[:20])) / PLANTED for top in (ours.word, peer)]
    return *found, seconds, peer_seconds


def planted_changes(names=CORPORA, seeds=SEEDS):
    for name in names:
        corpus = read(name)
        trials = [one_trial(corpus, seed) for seed in seeds]
        ours, peer, seconds, peer_seconds = zip(*trials, strict=True)
        # If the peer finds nothing at all, it is credited with one word, so that there is a ratio.
        peer = max(mean(peer), 100 / PLANTED / len(seeds))
        yield Row(f"{name}: planted words in the top 20 (Procrustes)", "%", mean(ours), peer, "≥ 2")
        if name == UNION:
            yield Row(f"{name}: the same, by itself", "%", mean(ours), target="≥ 40")
        yield faster(
            f"{name}: testing every word (Procrustes)", median(seconds), median(peer_seconds), 5
        )


def false_positives(names=CORPORA):
    for name in names:
        corpus, random = read(name), np.random.default_rng(0)
        deals = {f"deal {n}": halves(corpus, random) for n in range(NULL_DEALS)}
        space = embeddings.train(replace(corpus, documents=corpus.documents.assign(**deals)))
        shares = [(differences.differences(space, by=deal).p <= 0.05).mean() for deal in deals]
        work = f"{name}: words with p ≤ 0.05 when nothing is planted, over {NULL_DEALS} deals"
        yield Row(work, "%", 100 * mean(shares), target="≤ 7")


def redraws():
    model = inputs.trained("state-union", files(UNION)).card.name
    with our_server() as ours, bare_server() as bare, chromium() as browser:
        peer, visitor = Visitor(browser, bare.url), Visitor(browser, ours.url)
        peer.page.goto(bare.url)
        peer.page.wait_for_selector(".textpoint")
        floor = median(typing(peer, "Word", WORDS))
        address = f"text?view=parts&model={model}"
        seconds = median(typing(visitor.open(address), "Word", TYPED))
        yield Row("Enter to redraw on Text, Across parts (bare page)", "s", seconds, floor, "≤ 2")
        seconds = median(typing(visitor.open(f"{address}&more=similarity"), "Word", TYPED))
        yield Row("The same with its second figure, Similarity, open", "s", seconds, floor)
        visitor.open(f"text?view=context&model={model}")
        seconds = median(typing(visitor, "Word or phrase", TYPED))
        yield Row("Enter to redraw on Text, In context (bare page)", "s", seconds, floor, "≤ 2")


def growth(words=10_000_000):
    """A whole process: opening the model, testing every word, and learning the way back."""
    costs = []
    for path in (inputs.tenth_of(inputs.text(words)), inputs.text(words)):
        name = inputs.trained(f"line-{path.stem}", [inputs.like_text8(path)], "svd").card.name
        code = (
            "import embeddings; from embeddings.analysis.usage import contexts, differences;"
            f"space = embeddings.load({name!r}); contexts.way_back(space);"
            "differences.differences(space, by='passage')"
        )
        costs.append(peak_memory(python(code)))
    start_up, _ = peak_memory(python("import embeddings.analysis.usage.differences"))
    (small, _), (large, megabytes) = costs
    work = f"Across parts on {words:,} words"
    yield Row(f"{work} (a tenth of them)", "s", large - start_up, small - start_up, "≤ 12")
    yield Row(f"{work}: most memory", "MB", megabytes, target="≤ 2000")


def rows():
    yield from planted_changes()
    yield from false_positives()
    yield from redraws()
    yield from growth()
