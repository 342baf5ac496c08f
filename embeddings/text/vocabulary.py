"""Telling the words that carry meaning from those that hold sentences together."""

from collections.abc import Sequence

from embeddings.core.caching import cached

_STOP_WORD_RANK = 200


def stop_list(words: Sequence[str]) -> frozenset[str]:
    """The Stopwords ISO list of the language that best fits a vocabulary's most frequent words."""
    frequent = {word.lower() for word in words[:_STOP_WORD_RANK]}
    return max(_stop_lists(), key=lambda stops: len(frequent & stops))


@cached(1)
def _stop_lists() -> list[frozenset[str]]:
    import stopwordsiso

    return [frozenset(stopwordsiso.stopwords(each)) for each in sorted(stopwordsiso.langs())]


def stop_words(words: Sequence[str]) -> list[str]:
    """The most frequent words that are on that list, which is generous: rarer ones are spared."""
    stops = stop_list(words)
    return [word for word in words[:_STOP_WORD_RANK] if word.lower() in stops]


def telling_words(words: Sequence[str], count: int) -> list[str]:
    """The most frequent words that make good examples: not stop words, marks or fragments."""
    stops = stop_list(words)

    def dullness(word: str) -> int:
        is_short = len(word) < (4 if word.isascii() else 2)
        return 2 * (word.lower() in stops or not word[:1].isalpha()) + (is_short or "'" in word)

    ranked = sorted(words[: 1000 + 2 * count], key=dullness)[:count]
    return [word for at, word in enumerate(ranked) if at < 6 or dullness(word) < 2]
