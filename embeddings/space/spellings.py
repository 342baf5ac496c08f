"""The ways in which a model may spell a word that someone has typed."""

import re
import unicodedata
from collections.abc import Iterable

# harbour_NOUN (NLPL, RusVectōrēs), harbour|NOUN (sense2vec) and /c/en/harbour (ConceptNet)
_TAGGED = re.compile(r"(?P<word>.+)[_|][A-Z]{1,12}|/c/(?P<language>[\w-]+)/(?P<concept>.+)")
_SAMPLE = 200


def forms_of(typed: str) -> list[str]:
    """Other joinings, apostrophes, accents and cases, the closest to what was typed first."""
    word = unicodedata.normalize("NFC", typed.strip())
    forms = [joiner.join(word.split()) for joiner in " _-"]
    forms += [form.replace("’", "'") for form in forms] + [word.replace("'", "’")]
    forms += [re.sub(r"['’](?=\w)", "'_", forms[1])]  # an elision in a phrase: l'_éternel
    forms += [unicodedata.normalize("NFD", word)]
    forms += [form.lower().replace("i̇", "i") for form in forms]
    forms += [word.replace("I", "ı").replace("İ", "i").lower()]  # as in Turkish
    return list(dict.fromkeys(forms))


def untagged(words: list[str]) -> dict[str, str]:
    """If most words carry a tag: for each bare word, its most frequent or its English spelling.

    >>> untagged(["bank_NOUN", "New::York_PROPN", "bank_VERB"])
    {'bank': 'bank_NOUN', 'new york': 'New::York_PROPN'}
    """
    sample = words[:: 1 + len(words) // _SAMPLE]
    if 2 * sum(bool(_TAGGED.fullmatch(word)) for word in sample) <= len(sample):
        return {}
    spelt: dict[str, str] = {}
    for match in filter(None, map(_TAGGED.fullmatch, words)):
        bare = (match["word"] or match["concept"]).lower().replace("::", " ")
        if bare not in spelt or match["language"] == "en":
            spelt[bare] = match[0]
    return spelt


def close_to(typed: str, words: Iterable[str]) -> list[str]:
    """Up to four words that are a slip or two of the fingers away."""
    from rapidfuzz import distance, process

    edits = min(2, (len(typed) + 1) // 3)
    close = process.extract(
        typed.lower(), list(words), scorer=distance.OSA.distance, score_cutoff=edits, limit=4
    )
    return [spelling for spelling, _, _ in close]
