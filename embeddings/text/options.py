"""The choices in reading a text. The defaults suit most texts in most languages."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from embeddings.core import limits
from embeddings.core.errors import InputError, check_choice, quoted

LINES = {
    "auto": "Judge from the text",
    "wrapped": "Sentences run across lines",
    "separate": "Each line stands alone",
}
PUNCTUATION = {"drop": "Drop", "stop": "Keep as a full stop", "keep": "Keep every mark"}
SPLIT = {
    "auto": "Judge from the text",
    "words": "By the language's rules",
    "segmented": "At spaces and punctuation",  # for Chinese or Thai that is already divided
    "spaces": "At spaces only",
}

SEPARATORS = {"commas": ",", "semicolons": ";", "tabs": "\t", "bars": "|"}


Words = tuple[str, ...]


@dataclass(frozen=True)
class Reading:
    """Lists and mappings may be given in any usual form, or as typed. They are kept as tuples.

    >>> Reading(merge={"queene": "queen"}) == Reading(merge="queene = queen")
    True
    >>> Reading(only={"party": "Democrat", "year": range(1945, 1981)}).only
    (('party', ('Democrat',)), ('year', ('1945..1980',)))
    """

    encoding: str | None = None  # detected if not given
    column: str | None = None  # of a table; the one with most text if not given
    lines: str = "auto"
    lower_case: bool = True
    normalise: bool = True  # NFC, with ligatures, &amp; and garbled accents mended
    one_apostrophe: bool = True
    emoji: bool = True
    hashtags: bool = True  # and @names
    punctuation: str = "drop"
    numbers: bool = False
    addresses: bool = False  # web and e-mail
    stop_words: bool = True  # kept, since they are context for other words
    phrases: bool = False  # find pairs such as new_york, and join them
    language: str | None = None  # an ISO 639 code such as "tr"; guessed if not given
    split: str = "auto"
    lemmas: bool = False
    ignore: Words = ()
    merge: tuple[tuple[str, str], ...] = ()  # each spelling, and the word that it becomes
    join: Words = ()  # the visitor's own phrases
    stop_list: Words | None = None  # the stop words to drop, in place of the language's
    only: tuple[tuple[str, Words], ...] = ()  # a column, and the values whose documents are kept
    separator: str | None = None  # of a table's cells, by its name in SEPARATORS
    header: bool | None = None  # whether a table's first row names its columns

    def __post_init__(self) -> None:
        check_choice("way to read lines", self.lines, LINES)
        check_choice("way to treat punctuation", self.punctuation, PUNCTUATION)
        check_choice("way to split words", self.split, SPLIT)
        if self.separator is not None:
            check_choice("separator", self.separator, SEPARATORS)
        if not isinstance(self.phrases, int):
            raise InputError("`phrases` is True or False. Give your own phrases as `join`.")
        settled = {
            "language": _language_code(self.language) if self.language else None,
            "ignore": _words(self.ignore),
            "merge": tuple((old, str(new)) for old, new in _pairs(self.merge, "queene = queen")),
            "join": _words(self.join),
            "stop_list": None if self.stop_list is None else _words(self.stop_list),
            "only": _conditions(self.only),
        }
        for name, value in settled.items():
            if isinstance(value, tuple) and len(value) > limits.READING_RULES:
                raise InputError(
                    f"The list `{name}` can have at most {limits.READING_RULES:,} entries."
                )
            object.__setattr__(self, name, value)


def as_typed(reading: Reading) -> dict[str, Any]:
    """Every field as it would be typed, so that `Reading(**as_typed(reading)) == reading`."""
    conditions = (f"{column} = {value}" for column, values in reading.only for value in values)
    return vars(reading) | {
        "ignore": ", ".join(reading.ignore),
        "merge": ", ".join(f"{old} = {new}" for old, new in reading.merge),
        "join": ", ".join(reading.join),
        "stop_list": None if reading.stop_list is None else ", ".join(reading.stop_list),
        "only": "\n".join(conditions),
    }


def _language_code(given: str) -> str:
    if not (code := re.fullmatch(r"([a-z]{2,3})([-_]\w{2,8})?", str(given).strip().lower())):
        raise InputError(f"{quoted([str(given)])} is not a language's code, such as en, fr or tr.")
    return code[1]


def _words(given: str | Iterable[str]) -> Words:
    entries = re.split(r"[,;\n，、]", given) if isinstance(given, str) else given
    return tuple(dict.fromkeys(filter(None, (" ".join(str(each).split()) for each in entries))))


def _pairs(given: Any, example: str) -> list[tuple[str, Any]]:
    """From a mapping, from pairs, or from entries such as the example."""
    if isinstance(given, Mapping):
        given = given.items()
    pairs = []
    for entry in _words(given) if isinstance(given, str) else given:
        sides = entry
        if isinstance(entry, str):
            sides = [side.strip() for side in re.split("=>|->|[=→]", entry, maxsplit=1)]
        if len(sides) != 2 or not sides[0]:
            raise InputError(f"Write {quoted([str(entry)])} in the form {quoted([example])}.")
        pairs.append((str(sides[0]), sides[1]))
    return pairs


def _conditions(given: Any) -> tuple[tuple[str, Words], ...]:
    if isinstance(given, str):  # a value may hold commas, so there is one to a line
        given = [line for line in given.split("\n") if line.strip()]
    wanted: dict[str, list[str]] = {}
    for column, values in _pairs(given, "party = Democrat"):
        if isinstance(values, range) and values.step == 1:
            values = f"{values.start}..{values.stop - 1}"
        if isinstance(values, str) or not isinstance(values, Iterable):
            values = [values]
        wanted.setdefault(column, []).extend(map(str, values))
    return tuple((column, tuple(values)) for column, values in wanted.items())
