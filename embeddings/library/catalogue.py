"""The published models and data that Wordscope can download. Adding one is adding a row.

Sizes and checksums are from the publishers' repositories. WORDSCOPE_MIRROR names a server that
holds the same files by the same names, for a school whose network blocks the originals.
"""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from embeddings.core.caching import cached
from embeddings.core.errors import InputError, quoted
from embeddings.core.limits import MB
from embeddings.library import staging
from embeddings.library.languages import FASTTEXT

RECOMMENDED = "glove-wiki-gigaword-100"


@dataclass(frozen=True)
class Entry:
    name: str
    title: str
    address: str
    bytes: int  # exact where there is a checksum, and otherwise a rough guide
    checksum: str | None = None  # SHA-256, or MD5 where that is what the publisher gives
    words: int = 0
    dimensions: int = 0
    licence: str = ""
    source: str = ""

    @property
    def file_name(self) -> str:
        return self.address.rpartition("/")[2]

    @property
    def kept_path(self) -> Path:
        """Where one of the EXTRAS is kept, and where any file may be put by hand."""
        return staging.home() / "downloads" / self.name / self.file_name

    @property
    def is_kept(self) -> bool:
        """Whether the file is there, and is not a web filter's page under the file's name."""
        try:
            with self.kept_path.open("rb") as file:
                return not is_web_page(file.read(100))
        except OSError:
            return False

    @property
    def url(self) -> str:
        mirror = os.environ.get("WORDSCOPE_MIRROR")
        return f"{mirror.rstrip('/')}/{self.file_name}" if mirror else self.address


class DownloadError(InputError):
    """Says why, and how to get the file by another way: from `url`, which the message names."""

    url: str

    @classmethod
    def of(cls, entry: Entry, cause: str) -> "DownloadError":
        advice = (
            f"If trying again does not help, save {entry.url} on another network, put it in "
            f"{entry.kept_path.parent} and then try again."
        )
        if entry.dimensions:
            advice += f" Or run: wordscope add {entry.file_name} --name {entry.name}"
        error = cls(f"{entry.title} could not be downloaded: {cause}. {advice}")
        error.url = entry.url
        return error


def is_web_page(start: bytes) -> bool:
    """No file in the catalogue begins with a tag."""
    return re.match(rb"(\xef\xbb\xbf)?\s*<", start) is not None


def _gensim_data(name: str) -> str:
    return f"https://github.com/RaRe-Technologies/gensim-data/releases/download/{name}/{name}.gz"


def _glove_6b(dimensions: int, size: int, md5: str) -> Entry:
    name = f"glove-wiki-gigaword-{dimensions}"
    source = "Stanford's GloVe 6B: Wikipedia 2014 and Gigaword 5"
    return Entry(
        name,
        f"GloVe {dimensions}d",
        _gensim_data(name),
        size,
        md5,
        400_000,
        dimensions,
        "PDDL",
        source,
    )


def _glove_2024(dimensions: int) -> Entry:
    address = f"https://nlp.stanford.edu/data/wordvecs/glove.2024.wikigiga.{dimensions}d.zip"
    source = "Stanford's GloVe 2024: Wikipedia and Gigaword"
    size = int(dimensions * 5.5 * MB)
    return Entry(
        f"glove-2024-{dimensions}",
        f"GloVe 2024 {dimensions}d",
        address,
        size,
        None,
        1_200_000,
        dimensions,
        "PDDL",
        source,
    )


MODELS = {
    entry.name: entry
    for entry in [
        _glove_6b(50, 69182535, "c289bc5d7f2f02c6dc9f2f9b67641813"),
        _glove_6b(100, 134300434, "40ec481866001177b8cd4cb0df92924f"),
        _glove_6b(200, 264336934, "59652db361b7a87ee73834a6c391dfc1"),
        _glove_6b(300, 394362229, "29e9329ac2241937d55b852e8284e89b"),
        *map(_glove_2024, (50, 100, 200, 300)),
        Entry(
            "glove-twitter-25", "GloVe Twitter 25d", _gensim_data("glove-twitter-25"),
            109885004, "50db0211d7e7a2dcd362c6b774762793", 1_193_514, 25,
            "PDDL", "Stanford's GloVe: Twitter",
        ),
        Entry(
            "word2vec-google-news-300", "word2vec Google News",
            _gensim_data("word2vec-google-news-300"),
            1743563840, "a5e5354d40acb95f9ec66d5977d140ef", 3_000_000, 300,
            "Not stated by its publisher", "Google's word2vec: Google News",
        ),
        Entry(
            "fasttext-wiki-news-subwords-300", "fastText Wiki News",
            _gensim_data("fasttext-wiki-news-subwords-300"),
            1005007116, "de2bb3a20c46ce65c9c131e1ad9a77af", 999_999, 300,
            "CC BY-SA 3.0", "Facebook's fastText: Wikipedia and news",
        ),
    ]
}  # fmt: skip

_NLTK = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora"
_MINILM = (
    "https://huggingface.co/Xenova/all-MiniLM-L6-v2/resolve/"
    "751bff37182d3f1213fa05d7196b954e230abad9"
)
# What the Train, Text and Learn pages can fetch, which is kept as it comes.
EXTRAS = {
    "text8": [
        Entry("text8", "text8", _gensim_data("text8"), 33182058, "68799af40b6bda07dfa47a32612e5364")
    ],
    "state-union": [
        Entry(
            "state-union", "State of the Union", f"{_NLTK}/state_union.zip", 808_757,
            "366c1dc82b2abf896f42b2ec50ba802a0141a29f75d29ca48a7a243ce5bfbe8d",
        )
    ],
    "wordnet": [
        Entry(
            "wordnet", "WordNet", f"{_NLTK}/wordnet.zip", 10_775_600,
            "cbda5ea6eef7f36a97a43d4a75f85e07fccbb4f23657d27b4ccbc93e2646ab59",
        )
    ],
    "minilm": [
        Entry(
            "minilm", "MiniLM", f"{_MINILM}/onnx/model_quantized.onnx", 22_972_370,
            "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
        ),
        Entry(
            "minilm", "MiniLM", f"{_MINILM}/tokenizer.json", 711_661,
            "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
        ),
    ],
}  # fmt: skip


@cached(1)
def languages() -> dict[str, Entry]:
    """fastText's Common Crawl vectors, by the language's English name."""
    return {
        language: Entry(
            f"fasttext-{code}",
            f"fastText {language}",
            f"https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.{code}.300.vec.gz",
            1300 * MB,
            None,
            2_000_000,
            300,
            "CC BY-SA 3.0",
            "Facebook's fastText: Common Crawl and Wikipedia",
        )
        for code, language in FASTTEXT.items()
    }


def find(name: str) -> Entry:
    """An entry by its name. `glove` is the recommended one; `fasttext-basque` is `fasttext-eu`."""
    wanted = RECOMMENDED if name.lower() == "glove" else name.lower()
    if wanted in MODELS:
        return MODELS[wanted]
    for language, entry in languages().items():
        if wanted in (entry.name, f"fasttext-{language.lower().replace(' ', '-')}"):
            return entry
    raise InputError(
        f"{quoted([name])} is not in the catalogue, which has {', '.join([*MODELS, *EXTRAS])}, and "
        "fasttext-LANGUAGE (such as fasttext-basque or fasttext-eu)."
    )
