"""The right answers, where they are known, so that a guess on Geometry can be marked."""

import unicodedata
from functools import cache

from embeddings import data
from embeddings.data import Pair
from embeddings.space.space import Space


def _plain(name: str) -> str:
    """Without accents, which most English models leave off."""
    letters = unicodedata.normalize("NFD", name)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _key(name: str) -> str:
    """What all ways of writing a name share.

    >>> _key("Côte d’Ivoire") == _key("cote_d'ivoire")
    True
    """
    return "".join(filter(str.isalnum, _plain(name).lower()))


def _spellings(names: list[str]) -> list[str]:
    return list(dict.fromkeys([*names, *map(_plain, names)]))


@cache
def _tables() -> list[dict[str, list[str]]]:
    """For each relation, the partners of each word."""
    capitals: dict[str, list[str]] = {}
    for names, cities in data.COUNTRIES:
        for name in names:
            capitals.setdefault(_key(name), _spellings(cities))
    presets = [
        {first: [second] for pairs in groups.values() for first, second in pairs}
        for groups in data.RELATIONS.values()
    ]
    return [capitals, *presets]


def partners(pairs: list[Pair], word: str) -> list[str]:
    """A word's right partners, if half the pairs are of a known relation that includes it.

    It goes by the pairs and not by the menu, since a visitor can type anything over a preset.
    """
    for table in _tables():
        true = [b for a, b in pairs if _key(b) in map(_key, table.get(_key(a), []))]
        if 2 * len(true) >= len(pairs):
            return table.get(_key(word), [])
    return []


@cache
def _country_names() -> dict[str, list[str]]:
    return {_key(name): _spellings(names) for names, _ in data.COUNTRIES for name in names}


def is_same_name(one: str, other: str) -> bool:
    return _key(one) == _key(other)


def is_country(phrase: str) -> bool:
    return _key(phrase) in _country_names()


def stand_in(space: Space, typed: str) -> str | None:
    """The model's word for what was typed: a country may be there under another of its names."""
    names = [typed, *_country_names().get(_key(typed), [])]
    return next(filter(None, map(space.find, names)), None)
