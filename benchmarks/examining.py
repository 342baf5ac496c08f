"""Benchmarks, alignment and real tasks, against gensim and against one-hot words."""

from collections import Counter

from gensim.models import TranslationMatrix

import embeddings
from benchmarks import inputs
from benchmarks.measure import Row, faster, peak_memory, timed
from embeddings.analysis import alignment
from embeddings.analysis.evaluation import scoring, suites, tasks
from embeddings.data import gensim_file
from embeddings.library import store
from embeddings.text import labelled
from tests.support.glove import keyed_vectors
from tests.support.server import WORDSCOPE


def analogies():
    space = inputs.glove()
    keyed = keyed_vectors(space.words, space.vectors)
    suite = suites.standard_suites()[:1]
    ours = sorted(timed(lambda: scoring.run([space], suite))[0] for _ in range(3))[1]
    peer, _ = timed(
        lambda: keyed.evaluate_word_analogies(
            gensim_file("questions-words.txt"), restrict_vocab=len(space)
        )
    )
    yield faster("19,544 analogies on GloVe 50d (gensim)", ours, peer, 20)
    yield Row(
        "19,544 analogies: memory",
        "MB",
        peak_memory([WORDSCOPE, "evaluate", "--model", "glove"])[1],
        target="≤ 1000",
    )


def europarl(language):
    files = sorted((inputs.corpora() / "europarl_raw" / language).glob("ep-*"))
    return inputs.model(
        language, lambda card: store.save_space(embeddings.train(files, lines="separate"), card)
    )


def dictionary():
    """French and English words that are each other's likeliest partner in aligned sentences."""
    lines = (inputs.corpora() / "comtrans" / "alignment-en-fr.txt").read_text("latin-1").split("\n")
    links = Counter()
    for english, french, aligned in zip(lines[::3], lines[1::3], lines[2::3], strict=False):
        ours, theirs = french.lower().split(), english.lower().split()
        places = (map(int, link.split("-")) for link in aligned.split())
        links.update((ours[j], theirs[i]) for i, j in places if i < len(theirs) and j < len(ours))
    best, taken = {}, set()
    for (french, english), count in links.most_common():
        if count >= 5 and french.isalpha() and french not in best and english not in taken:
            best[french] = english
            taken.add(english)
    return list(best.items())


def translation():
    french, english, pairs = europarl("french"), europarl("english"), dictionary()
    ours = alignment.align(french, english, pairs)
    held = dict(ours.held_out)
    taught = [(a, b) for a, b in pairs if a in french and b in english and a not in held]
    peer = TranslationMatrix(
        *(keyed_vectors(s.words, s.vectors) for s in (french, english)), taught
    )
    guesses = peer.translate(list(held), topn=5)
    for n, precision in ((1, ours.at_1), (5, ours.at_5)):
        theirs = sum(held[word] in guesses[word][:n] for word in held) / len(held)
        yield Row(
            f"French to English, precision at {n} (`TranslationMatrix`)",
            "",
            precision,
            theirs,
            "≥ 1",
        )


def real_tasks():
    space, spanish, corpora = inputs.glove(), europarl("spanish"), inputs.corpora()
    sides = {
        side: (corpora / "sentence_polarity" / f"rt-polarity.{side}")
        .read_text("utf-8")
        .splitlines()
        for side in ("pos", "neg")
    }
    texts, labels = zip(*((text, side) for side in sides for text in sides[side]), strict=True)
    chunks, names = (
        labelled.read_conll(corpora / file)
        for file in ("conll2000/train.txt", "conll2002/esp.train")
    )
    studies = {
        "Sentiment, sentence_polarity": lambda: tasks.study_texts(space, texts, labels),
        "Parts of speech, CoNLL 2000": lambda: tasks.study_tags(
            space, chunks.tagged(next(iter(chunks.columns)))
        ),
        "Spanish names, CoNLL 2002, on Europarl vectors": lambda: tasks.study_tags(
            spanish, names.tagged(list(names.columns)[-1])
        ),
    }
    for title, run in studies.items():
        seconds, study = timed(run)
        for at in (0, -1):
            scores = (study.scores[kind][at].mean() for kind in tasks.FEATURES)
            yield Row(
                f"{title}: {study.measure} from {study.sizes[at]:,} {study.unit} (one-hot)",
                "",
                *scores,
            )
        yield Row(f"{title}: time", "s", seconds)


def rows():
    yield from analogies()
    yield from translation()
    yield from real_tasks()
