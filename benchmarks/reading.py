"""Vector files, against gensim's reader."""

from gensim.models import KeyedVectors

import embeddings
from benchmarks import inputs
from benchmarks.measure import Row, faster, peak_memory, python, race
from embeddings.library import export, store
from tests.support import glove
from tests.support.server import WORDSCOPE


def rows():
    text = inputs.made("glove.txt", lambda path: export.export(inputs.glove(), path, "word2vec"))
    for title, path, is_binary, times in (
        ("GloVe 50d text", text, False, 7),
        ("GloVe 50d binary", inputs.binary(inputs.glove()), True, 2),
        ("400,000 × 300 binary", inputs.binary(inputs.wide()), True, 2),
    ):
        ours, peer = race(
            lambda path=path: embeddings.load(path),
            lambda path=path, is_binary=is_binary: KeyedVectors.load_word2vec_format(
                path, binary=is_binary
            ),
            rounds=3,
        )
        yield faster(f"Read {title} (gensim)", ours, peer, times)

    _, peak = peak_memory(python(f"import embeddings; embeddings.load({str(glove.text_file())!r})"))
    yield Row("Peak memory reading GloVe 50d text", "MB", peak, target=f"≤ {4 * 80 + 300}")

    wide = inputs.binary(inputs.wide())
    _, peak = peak_memory(python(f"import embeddings; embeddings.load({str(wide)!r})"))
    yield Row("Peak memory reading 400,000 × 300 binary, of 480 MB", "MB", peak, target="≤ 780")

    _, peak = peak_memory(
        [WORDSCOPE, "add", inputs.binary(inputs.huge()), "--name", "copy"], "Anonymous"
    )
    store.remove("copy")
    yield Row("Import 2 million × 300: anonymous memory", "MB", peak, target="≤ 1500")
