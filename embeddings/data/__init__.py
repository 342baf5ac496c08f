"""The word lists that ship with Wordscope, and the test data that ships with gensim."""

import tomllib
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

Pair = tuple[str, str]


@dataclass(frozen=True)
class Example:
    """a is to b as c is to what?"""

    a: str
    b: str
    c: str
    expected: str
    remark: str

    @property
    def words(self) -> tuple[str, str, str, str]:
        return self.a, self.b, self.c, self.expected


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / f"{name}.toml").read_text(encoding="utf-8"))


def _pairs(text: str) -> list[Pair]:
    return [(first, second) for first, second in map(str.split, text.split(","))]


def gensim_file(name: str) -> Path:
    """A file of gensim's test data, found without the second it takes to import gensim."""
    return Path(str(distribution("gensim").locate_file(f"gensim/test/test_data/{name}")))


TOPICS: dict[str, list[str]] = {name: words.split() for name, words in _read("topics").items()}
RELATIONS: dict[str, dict[str, list[Pair]]] = {
    relation: {group: _pairs(text) for group, text in groups.items()}
    for relation, groups in _read("relations").items()
}
CAPITALS = RELATIONS["Country–capital"]
CAPITALS["The world"] = list(dict.fromkeys(pair for pairs in CAPITALS.values() for pair in pairs))
# Each country's names, with those of its capital.
COUNTRIES: list[tuple[list[str], list[str]]] = [
    (names.split(", "), capitals.split(", ")) for names, capitals in _read("capitals").items()
]

GALLERY = {
    title: [
        Example(a, b, c, d, remark)
        for words, remark in group.items()
        for a, b, c, d in [words.split()]
    ]
    for title, group in _read("analogies").items()
}
_BIAS = _read("bias")
OCCUPATIONS: list[str] = _BIAS["occupations"].split()
GENDER_PAIRS = _pairs(_BIAS["equalised"])
GENDER_WORDS: list[str] = _BIAS["specific"].split()
WEATS: dict[str, dict[str, list[str]]] = {
    test: {name.partition(" #")[0]: _BIAS["lists"][name].split() for name in names}
    for test, names in _BIAS["tests"].items()
}
