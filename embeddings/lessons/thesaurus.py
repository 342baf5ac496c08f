"""WordNet, a thesaurus made by hand at Princeton, read by NLTK."""

import io
import os
import threading
import warnings
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from embeddings.core.caching import cached
from embeddings.core.errors import InputError
from embeddings.library import catalogue

_DEBIAN = Path("/usr/share/wordnet")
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
    download = catalogue.EXTRAS["wordnet"][0]
    if download.is_kept:
        return download.kept_path
    return _DEBIAN if _DEBIAN.exists() else None


def _contents(place: Path, name: str) -> bytes:
    """One of WordNet's files, from its folder or from NLTK's zip."""
    try:
        if place.suffix != ".zip":
            return (place / name).read_bytes()
        with zipfile.ZipFile(place) as archive:
            return archive.read(f"wordnet/{name}")
    except (FileNotFoundError, NotADirectoryError, KeyError) as error:
        raise InputError(f"WordNet cannot be read: it has no file called {name}.") from error
    except OSError as error:
        raise InputError(f"WordNet's file {name} cannot be read: {error.strerror}.") from error


@cached(1)
def _reader(place: Path) -> Any:
    from nltk.corpus.reader.wordnet import WordNetCorpusReader
    from nltk.data import PathPointer, SeekableUnicodeStreamReader

    class Files(PathPointer):  # type: ignore[misc]
        """NLTK's own pointers refuse a file with a hard link, which is how conda and uv install."""

        def __init__(self, name: str = "") -> None:
            self.name = name

        def join(self, name: str) -> "Files":
            return Files(name)

        def file_size(self) -> int:
            return len(_contents(place, self.name))

        def open(self, encoding: str = "utf-8") -> Any:
            return SeekableUnicodeStreamReader(io.BytesIO(_contents(place, self.name)), encoding)

    class Reader(WordNetCorpusReader):  # type: ignore[misc]
        """Does without two things that NLTK asks for, and that not every copy of WordNet has."""

        def open(self, file: str) -> Any:
            if file == "lexnames":
                return io.StringIO("".join(f"{n} file{n} 0\n" for n in range(45)))
            return self.root.join(file).open()

        def map_wn(self, *_: Any) -> None:
            """Other versions' numbering, for other languages."""

    with warnings.catch_warnings(action="ignore"):
        return Reader(Files(), None)


def senses(place: Path, word: str) -> list[Sense]:
    def names(synsets: list[Any]) -> list[str]:
        found = (name.replace("_", " ") for synset in synsets for name in synset.lemma_names())
        return [name for name in dict.fromkeys(found) if name.lower() != word.lower()]

    def sense(synset: Any) -> Sense:
        kinds = names(sorted(synset.hypernyms()))
        return Sense(_PARTS[synset.pos()], synset.definition(), names([synset]), kinds)

    try:
        with _reading:
            return [sense(each) for each in _reader(place).synsets("_".join(word.split()))]
    except InputError:
        raise
    except Exception as error:  # NLTK has many ways to fail on a damaged copy
        raise InputError("This copy of WordNet is damaged. Replace it with a new one.") from error


def synonyms(found: list[Sense]) -> list[str]:
    """Those of every sense together, as a program that knows no senses would use them."""
    return list(dict.fromkeys(name for sense in found for name in sense.synonyms))
