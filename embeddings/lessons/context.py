"""A transformer gives a word a new vector in every sentence, shaped by the words around it."""

import os
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import numpy as np

from embeddings.analysis.maps import clusters
from embeddings.core import limits
from embeddings.core.arrays import Floats
from embeddings.core.caching import cached
from embeddings.core.errors import InputError, quoted
from embeddings.library import catalogue
from embeddings.space.planes import flatten
from embeddings.space.search import normalise
from embeddings.text.sentences import whole_word

_LEAD_IN = 18  # characters before a use, in a label that must tell it from another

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


@dataclass(frozen=True)
class Use:
    """One place where the word stands."""

    name: str  # its sentence's number, with a letter if that has the word more than once
    sentence: str
    start: int
    end: int

    def __str__(self) -> str:
        if self.name.isdigit():
            return f"{self.name}. {self.sentence}"
        before = self.sentence[: self.start]
        if len(before) > _LEAD_IN:
            before = "…" + before[-_LEAD_IN:].partition(" ")[2]
        word, after = self.sentence[self.start : self.end], self.sentence[self.end :]
        return f"{self.name}. {before}[{word}]{after}"


def uses_of(word: str, text: str) -> list[Use]:
    """Every use of a word in a text that has one sentence a line.

    >>> [str(use) for use in uses_of("bank", "A bank.\\nWe bank at the bank.")]
    ['1. A bank.', '2a. We [bank] at the bank.', '2b. We bank at the [bank].']
    """
    if not word:
        raise InputError("Type a word to follow.")
    sentences = _sentences(text)
    if len(sentences) > limits.CONTEXT_SENTENCES:
        raise InputError(f"Give up to {limits.CONTEXT_SENTENCES} sentences, one a line.")
    uses: list[Use] = []
    for number, sentence in enumerate(sentences, 1):
        if len(sentence) > 20 * limits.CONTEXT_PIECES:
            raise _too_long(sentence)
        found = list(whole_word(word).finditer(sentence))
        if len(uses) + len(found) > limits.CONTEXT_USES:
            raise InputError(
                f"Up to {limits.CONTEXT_USES} uses of a word can be drawn. Give fewer."
            )
        letters = ascii_lowercase if len(found) > 1 else [""]
        for letter, match in zip(letters, found, strict=False):
            uses.append(Use(f"{number}{letter}", sentence, *match.span()))
    if len(uses) < 2:
        raise InputError(f"Give at least two sentences that use {quoted([word])}, one a line.")
    return uses


def left_out(text: str, uses: list[Use]) -> list[str]:
    """The sentences that do not have the word.

    >>> text = "A bank.\\nA banker.\\nThe bank."
    >>> left_out(text, uses_of("bank", text))
    ['A banker.']
    """
    used = {use.sentence for use in uses}
    return [sentence for sentence in _sentences(text) if sentence not in used]


def _sentences(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _too_long(sentence: str) -> InputError:
    return InputError(
        f"{quoted([sentence])} is too long: the limit is {limits.CONTEXT_PIECES} word pieces."
    )


@dataclass(frozen=True)
class Meanings:
    """A vector for each use, and how they lie."""

    vectors: Floats  # of unit length
    points: Floats  # on the plane of PCA
    groups: list[int]  # by k-means, which is not told the meanings
    pieces: list[str]  # into which the word was cut, in its first use


def static(vector: Floats, uses: list[Use]) -> Floats:
    """A vector for each use, all the same: a static model never sees the sentence."""
    return np.tile(normalise(vector), (len(uses), 1))


@cached(64)
def in_context(uses: list[Use]) -> Meanings:
    """The last layer's vector for each use: the mean of its pieces'."""
    tokeniser, network = _load(own_folder() or catalogue.EXTRAS["minilm"][0].kept_path.parent)
    pieces, means = [], []
    for use in uses:
        ids, span = _encode(tokeniser, use)
        pieces.append([tokeniser.id_to_token(piece) for piece in ids[span]])
        means.append(_last_layer(network, ids)[span].mean(axis=0))
    vectors = normalise(np.array(means))
    groups, _ = clusters.kmeans(vectors, 2)
    return Meanings(vectors, flatten(vectors), groups.tolist(), pieces[0])


def _encode(tokeniser: Any, use: Use) -> tuple[list[int], slice]:
    """The numbers of a sentence's pieces, and which of them are the word's."""

    def encode(text: str, *, marked: bool = False) -> list[int]:
        encoded = tokeniser.encode(text, add_special_tokens=marked, padding=None, truncation=None)
        return list(encoded.ids)

    ids = encode(use.sentence, marked=True)
    if len(ids) > limits.CONTEXT_PIECES:
        raise _too_long(use.sentence)
    # Pieces never span two words, so count those before the word, and [CLS].
    start = 1 + len(encode(use.sentence[: use.start].rstrip()))
    end = 1 + len(encode(use.sentence[: use.end]))
    if start == end:
        word = use.sentence[use.start : use.end]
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
