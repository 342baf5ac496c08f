"""WordNet, a thesaurus made by hand at Princeton, read by NLTK."""

import io
import os
import threading
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from embeddings.core.caching import cached
from embeddings.core.errors import InputError
from embeddings.library import catalogue

_PARTS = {"n": "noun", "v": "verb", "a": "adjective", "s": "adjective", "r": "adverb"}
_reading = threading.Lock()  # NLTK seeks in files that it keeps open


@dataclass(frozen=True)
class Sense:
    part_of_speech: str
    definition: str
    synonyms: list[str]
    hypernyms: list[str]  # what it is a kind of


def location() -> Path | None:
    """The folder that WORDSCOPE_WORDNET names, or a download, or Debian's wordnet-base."""
    if chosen := os.environ.get("WORDSCOPE_WORDNET"):
        return Path(chosen)
    places = catalogue.EXTRAS["wordnet"][0].kept_path, Path("/usr/share/wordnet")
    return next((place for place in places if place.exists()), None)


@cached(1)
def _reader(place: Path) -> Any:
    from nltk import data
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class Reader(WordNetCorpusReader):  # type: ignore[misc]
        """Does without two things that NLTK asks for, and that not every copy of WordNet has."""

        def open(self, file: str) -> Any:
            numbered = "".join(f"{n} file{n} 0\n" for n in range(45))
            return io.StringIO(numbered) if file == "lexnames" else super().open(file)

        def map_wn(self, *_: Any) -> None:
            """Other versions' numbering, for other languages."""

    data.path.append(str(place if place.is_dir() else place.parent))  # NLTK reads nowhere else
    try:
        root = str(place) if place.is_dir() else data.ZipFilePathPointer(str(place), "wordnet/")
        with warnings.catch_warnings(action="ignore"):
            return Reader(root, None)
    except Exception as error:  # NLTK has many ways to fail on a damaged copy
        raise InputError(
            "WordNet cannot be read. Its folder should hold files such as data.noun."
        ) from error


def senses(place: Path, word: str) -> list[Sense]:
    def names(synsets: list[Any]) -> list[str]:
        found = (name.replace("_", " ") for synset in synsets for name in synset.lemma_names())
        return [name for name in dict.fromkeys(found) if name.lower() != word.lower()]

    with _reading:
        return [
            Sense(
                _PARTS[each.pos()],
                each.definition(),
                names([each]),
                names(sorted(each.hypernyms())),
            )
            for each in _reader(place).synsets("_".join(word.split()))
        ]
