"""A transformer gives a word a new vector in every sentence, shaped by the words around it."""

import os
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from embeddings.core.arrays import Floats
from embeddings.core.caching import cached
from embeddings.core.errors import InputError, quoted
from embeddings.library import catalogue
from embeddings.space.search import normalise
from embeddings.text.sentences import whole_word

MOST_SENTENCES, MOST_PIECES = 20, 128
EXAMPLES = {
    "bank": [
        "She paid the cheque into the bank.",
        "The bank refused to lend us money.",
        "My bank charges a fee for loans.",
        "We sat on the bank of the river.",
        "He fished from the grassy river bank.",
        "We rowed to the far bank of the stream.",
    ],
    "bat": [
        "A bat flew out of the cave.",
        "The bat hunts moths at night.",
        "A fruit bat hung from the branch.",
        "He swung the bat and hit the ball.",
        "She hit the ball with her cricket bat.",
        "The pitcher's throw broke his bat.",
    ],
}


def is_installed() -> bool:
    return all(find_spec(name) for name in ("onnxruntime", "tokenizers"))


def own_folder() -> Path | None:
    chosen = os.environ.get("WORDSCOPE_TRANSFORMER")
    return Path(chosen) if chosen else None


@cached(1)
def _load(folder: Path) -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Tokenizer

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    try:
        network = onnxruntime.InferenceSession(min(folder.rglob("*.onnx")), options)
        return Tokenizer.from_file(str(folder / "tokenizer.json")).compile(), network
    except Exception as error:  # both libraries raise plain Exceptions
        raise InputError(
            "The transformer cannot be read. Its folder should hold tokenizer.json and an .onnx "
            "file."
        ) from error


def sentences_of(text: str) -> list[str]:
    sentences = [line.strip() for line in text.splitlines() if line.strip()]
    if not 2 <= len(sentences) <= MOST_SENTENCES:
        raise InputError(f"Give 2 to {MOST_SENTENCES} sentences, one a line.")
    return sentences


@dataclass(frozen=True)
class Uses:
    pieces: list[list[str]]  # into which the word was cut, in each sentence
    vectors: Floats  # of unit length


@cached(64)
def in_context(word: str, sentences: list[str]) -> Uses:
    """The last layer's vector for the word in each sentence: the mean of its pieces'."""
    if not word.strip():
        raise InputError("Type a word to follow.")
    tokeniser, network = _load(own_folder() or catalogue.EXTRAS["minilm"][0].kept_path.parent)

    pieces, vectors = [], []
    for sentence in sentences:
        ids, span = _encode(tokeniser, sentence, word.strip())
        pieces.append([tokeniser.id_to_token(piece) for piece in ids[span]])
        vectors.append(_last_layer(network, ids)[span].mean(axis=0))
    return Uses(pieces, normalise(np.array(vectors)))


def _encode(tokeniser: Any, sentence: str, word: str) -> tuple[list[int], slice]:
    """The numbers of a sentence's pieces, and which of them are the word's."""

    def encode(text: str, *, marked: bool = False) -> list[int]:
        encoded = tokeniser.encode(text, add_special_tokens=marked, padding=None, truncation=None)
        return list(encoded.ids)

    if len(sentence) > 20 * MOST_PIECES or len(ids := encode(sentence, marked=True)) > MOST_PIECES:
        raise InputError(
            f"{quoted([sentence])} is too long: the limit is {MOST_PIECES} word pieces."
        )
    if not (found := whole_word(word).search(sentence)):
        raise InputError(f"{quoted([word])} is not in the sentence {quoted([sentence])}.")
    # Pieces never span two words, so count those before the word, and [CLS].
    start = 1 + len(encode(sentence[: found.start()].rstrip()))
    end = 1 + len(encode(sentence[: found.end()]))
    if start == end:
        raise InputError(f"The transformer's tokeniser drops {quoted([word])}.")
    return ids, slice(start, end)


def _last_layer(network: Any, pieces: list[int]) -> Floats:
    """A vector for each piece."""
    ids = np.array([pieces], dtype=np.int64)
    feed = {
        "input_ids": ids,
        "attention_mask": np.ones_like(ids),
        "token_type_ids": np.zeros_like(ids),
    }
    outputs = network.run(None, {each.name: feed[each.name] for each in network.get_inputs()})
    return np.asarray(outputs[0][0])
