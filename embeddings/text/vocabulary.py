"""Telling the words that carry meaning from those that hold sentences together."""

from collections.abc import Sequence

from embeddings.text.languages import ENGLISH_FUNCTION_WORDS, stop_lists

_STOP_WORD_RANK = 200


def stop_list(words: Sequence[str]) -> frozenset[str]:
    """The Stopwords ISO list of the language that best fits a vocabulary's most frequent words."""
    frequent = {word.lower() for word in words[:_STOP_WORD_RANK]}
    return max(stop_lists().values(), key=lambda stops: len(frequent & stops))


def stop_words(words: Sequence[str], language: str | None) -> list[str]:
    """Those of a vocabulary that are a language's stop words.

    The lists for languages other than English are generous, so rarer words on them are spared.
    """
    if language == "en":
        return [word for word in words if word.lower() in ENGLISH_FUNCTION_WORDS]
    stops = stop_lists().get(language or "", frozenset())
    return [word for word in words[:_STOP_WORD_RANK] if word.lower().removesuffix("'") in stops]


def telling_words(words: Sequence[str], count: int) -> list[str]:
    """The most frequent words that make good examples: not stop words, marks or fragments."""
    stops = stop_list(words)

    def dullness(word: str) -> int:
        is_slight = len(word) < (4 if word.isascii() else 2) or "'" in word
        if word.lower() in stops or not word[:1].isalpha():
            return 3 if is_slight else 2
        return 1 if is_slight else 0

    ranked = sorted(words[: 1000 + 2 * count], key=dullness)[:count]
    return [word for at, word in enumerate(ranked) if at < 6 or dullness(word) < 2]
