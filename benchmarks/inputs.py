"""What the benchmarks run on. Each is made once, under build/.

The corpora are NLTK's. None of them was used to tune the defaults.
"""

import os
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

import embeddings
from benchmarks.measure import HOME
from embeddings import library
from embeddings.library import export, store
from tests.support import glove as real_glove


def corpora():
    folder = Path(os.environ.get("NLTK_DATA", "~/nltk_data")).expanduser() / "corpora"
    if not (folder / "abc").exists():
        sys.exit("Set NLTK_DATA to a folder of NLTK's corpora, unzipped: see docs/benchmarks.md.")
    return folder


def made(name, make):
    path = HOME / "inputs" / name
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        make(partial := path.with_name(f"partial-{name}"))
        partial.replace(path)
    return path


def text(words):
    """So many words of Australian science and rural news, then of newswire, reviews and books."""

    def make(path):
        patterns = (
            "abc/science.txt abc/rural.txt reuters/*/* movie_reviews/*/* "
            "europarl_raw/english/* gutenberg/[a-l]*.txt machado/*/*.txt europarl_raw/*/*"
        )
        files = (file for pattern in patterns.split() for file in sorted(corpora().glob(pattern)))
        count = 0
        with path.open("w", encoding="utf-8") as out:
            texts = (
                file.read_text("utf-8" if "europarl" in str(file) else "latin-1") for file in files
            )
            for line in (line for text in texts for line in text.split("\n")):
                count += sum(word[0].isalpha() for word in line.split())
                out.write(line + "\n")
                if count >= words:
                    return
        raise AssertionError(f"only {count} words")

    return made(f"text-{words}.txt", make)


def tenth_of(path):
    """A tenth of a text, in runs of lines from all through it, so that only the size differs."""

    def make(out):
        lines = path.read_text("utf-8").split("\n")
        out.write_text(
            "\n".join(each for n, each in enumerate(lines) if n // 100 % 10 == 0), "utf-8"
        )

    return made(f"tenth-{path.name}", make)


def novel():
    return corpora() / "gutenberg" / "austen-emma.txt"


def model(name, make):
    if name not in store.listing().cards:
        make(store.new_card(name))
    return embeddings.load(name)


def glove():
    return model("glove", lambda card: library.add(real_glove.text_file(), card))


def widened(rows):
    """GloVe turned into 300 dimensions with noise added, in blocks: real words, real neighbours."""
    words, vectors = real_glove.words_and_vectors()
    random = np.random.default_rng(0)
    turn = np.linalg.qr(random.normal(size=(300, 50)))[0].T.astype(np.float32)
    for start in range(0, rows, 20_000):
        copy, first = divmod(start, len(words))
        noise = random.standard_normal((20_000, 300), dtype=np.float32)
        names = [f"{word}~{copy}" if copy else word for word in words[first : first + 20_000]]
        yield names, vectors[first : first + 20_000] @ turn + 0.15 * noise


def wide():
    return model("wide", lambda card: store.save(widened(400_000), card))


def huge():
    return model("huge", lambda card: store.save(widened(2_000_000), card))


def second_huge():
    return model("second-huge", lambda card: store.save(widened(2_000_000), card))


def trained(name, files, *arguments, **options):
    def make(card):
        space = embeddings.train(files, *arguments, **options)
        store.save_space(space, replace(card, shares_sentences=True))

    return model(name, make)


def novel_model():
    return trained("emma", [novel()])


def like_text8(path, words=None):
    """A text's words on one line, so with no chapters. They repeat if `words` is more."""

    def make(out):
        corpus = embeddings.read_corpus([path])
        tokens = np.resize(corpus.tokens, words or len(corpus.tokens))
        out.write_text(" ".join(np.array(corpus.words, dtype=object)[tokens]), "utf-8")

    return made(f"line-{words or 'all'}-{path.name}", make)


def text8_sized_model():
    return trained("text8-sized", [like_text8(text(10_000_000), 17_000_000)], "cbow", epochs=1)


def binary(space):
    return made(f"{space.card.name}.bin", lambda path: export.export(space, path, "binary"))


def saved_by_gensim(space):
    path = HOME / "inputs" / f"{space.card.name}.kv"
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        keyed = real_glove.keyed_vectors(space.words, np.array(space.vectors))
        keyed.fill_norms()  # or it would work them out again in every process
        keyed.save(str(path))
    return path
