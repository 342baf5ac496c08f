import json

import numpy as np

import embeddings
from embeddings.files.archives import Upload
from embeddings.space.card import Card
from embeddings.space.history import Extent, History, Settings, Training


def table_of(rows):
    """Each row is a dict with its `text`. A string is one row."""
    rows = [{"text": rows}] if isinstance(rows, str) else rows
    return Upload("rows.jsonl", "\n".join(map(json.dumps, rows)).encode())


def model_of(rows, **options):
    """A model with random vectors, of a text that may be too small to train on."""
    corpus = embeddings.read_corpus([table_of(rows)], column="text", **options)
    extent = Extent(corpus.name, len(corpus.tokens), len(corpus.sentences))
    training = Training(extent, corpus.reading, Settings("svd", 8, 5, min_count=1))
    vectors = np.random.default_rng(0).normal(size=(len(corpus.words), 8))
    card, history = Card(training=training), History.of(training, corpus)
    return embeddings.Space(corpus.words, vectors, card, history)
