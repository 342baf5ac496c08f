"""What is done to a corpus once it is in tokens: merging, joining, lemmas, and dropping words."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from embeddings.core.errors import InputError, some_of
from embeddings.core.progress import report
from embeddings.text import languages
from embeddings.text.corpus import Corpus, offsets_after
from embeddings.text.vocabulary import stop_words

Phrase = tuple[str, ...]  # one token or more
Changes = Mapping[Phrase, str | None]  # what each becomes; None drops it
Tokenise = Callable[[list[str]], list[Phrase]]

_NAMED = 10  # words in a note


def applied(corpus: Corpus, tokenise: Tokenise) -> Corpus:
    """The visitor's own rules and lemmas. `tokenise` reads a rule's words as the text was read."""
    reading = corpus.reading
    if reading.merge:
        olds, news = ([pair[side] for pair in reading.merge] for side in (0, 1))
        targets = [
            "_".join(tokens) or typed for tokens, typed in zip(tokenise(news), news, strict=True)
        ]
        merges = dict(zip(tokenise(olds), targets, strict=True))
        corpus = _with_rule(corpus, merges, "Spellings merged")
    if reading.join:
        phrases = {phrase: "_".join(phrase) for phrase in tokenise(list(reading.join))}
        corpus = _with_rule(corpus, phrases, "Your phrases joined")
    if reading.ignore:
        ignored = dict.fromkeys(tokenise(list(reading.ignore)))
        corpus = _with_rule(corpus, ignored, "Words ignored")
    if reading.lemmas:
        corpus = _lemmatised(corpus)
        if reading.ignore:  # to ignore "laugh" is to ignore "laughed" too
            corpus = changed(corpus, ignored)[0]
    return corpus


def _with_rule(corpus: Corpus, changes: Changes, title: str) -> Corpus:
    result, uses = changed(corpus, changes)
    note = f"{title}: {sum(uses.values()):,} in all."
    if unused := [" ".join(phrase) for phrase in changes if phrase and not uses.get(phrase)]:
        note += f" Not in the text: {some_of(unused, _NAMED)}."
    return replace(result, notes=[*corpus.notes, note])


def changed(corpus: Corpus, changes: Changes) -> tuple[Corpus, dict[Phrase, int]]:
    """The corpus with words and phrases replaced, and how often each was found."""
    numbers = {word: at for at, word in enumerate(corpus.words)}
    found = {
        tuple(numbers[word] for word in phrase): phrase
        for phrase in changes
        if phrase and all(word in numbers for word in phrase)
    }

    def number_of(word: str | None) -> int:
        return numbers.setdefault(word, len(numbers)) if word else -1

    uses = dict.fromkeys(found.values(), 0)
    becomes = np.arange(len(corpus.words), dtype=np.int32)
    for (first, *rest), phrase in found.items():
        if not rest:
            becomes[first] = number_of(changes[phrase])
            uses[phrase] = int(corpus.counts[first])
    tokens = becomes[corpus.tokens]
    for at, match in _phrases_in(corpus, {each for each in found if len(each) > 1}):
        tokens[at : at + len(match)] = -1
        tokens[at] = number_of(changes[found[match]])
        uses[found[match]] += 1
    kept = tokens >= 0
    return corpus.retokenised(
        list(numbers), tokens[kept], offsets_after(kept, corpus.offsets)
    ), uses


def _phrases_in(corpus: Corpus, phrases: set[tuple[int, ...]]) -> list[tuple[int, tuple[int, ...]]]:
    """Where each phrase starts, within one sentence. Of two that overlap, the first and longest."""
    if not phrases:
        return []
    firsts, seconds = ([phrase[at] for phrase in phrases] for at in (0, 1))
    starts = np.flatnonzero(
        np.isin(corpus.tokens[:-1], firsts) & np.isin(corpus.tokens[1:], seconds)
    )
    ends = corpus.offsets[np.searchsorted(corpus.offsets, starts, side="right")]
    lengths = sorted({len(phrase) for phrase in phrases}, reverse=True)
    matches, done = [], 0
    for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
        following = tuple(corpus.tokens[start : min(end, start + lengths[0])].tolist())
        match = next((following[:size] for size in lengths if following[:size] in phrases), None)
        if match and start >= done:
            matches.append((start, match))
            done = start + len(match)
    return matches


def _lemmatised(corpus: Corpus) -> Corpus:
    """Each word in its dictionary form, by simplemma. Context is not used, so "left" stays."""
    import simplemma

    code = languages.dictionary_code(corpus.language)
    if code is None:
        name = languages.NAMES.get(corpus.language or "", corpus.language)
        cause = f"There are no lemmas for {name}" if name else "The text's language is not known"
        raise InputError(f"{cause}. Set the language, or read it without lemmas.")
    report(1, "Finding lemmas")
    lemmas: dict[Phrase, str] = {}
    nouns = _german_nouns(corpus)
    for word in corpus.words:
        if not word.endswith("n't") and "_" not in word:  # it would turn don't into do
            lemma = simplemma.lemmatize(nouns.get(word, word), code)
            lemmas[word,] = lemma.lower() if corpus.reading.lower_case else lemma
    return changed(corpus, lemmas)[0]


def _german_nouns(corpus: Corpus) -> dict[str, str]:
    """Words that the text mostly writes with a capital inside a sentence, with that spelling.

    In German only the capital tells Tage (days) from tage (a verb), and it may have been lowered.
    """
    if corpus.language != "de" or corpus.originals is None:
        return {}
    written = Counter[str]()
    for sentence in corpus.originals:
        words = re.findall(r"\w+", sentence.as_py())
        written.update(words[1:] or words)  # a word that is looked up stands alone
    capitals = {word: word.capitalize() for word in corpus.words}
    return {word: noun for word, noun in capitals.items() if written[noun] > written[word]}


def with_found_phrases(corpus: Corpus) -> Corpus:
    """Join pairs that occur together far more than by chance (normalised PMI above 0.5)."""
    from gensim.models.phrases import Phrases

    report(1, "Finding phrases")
    phrases = Phrases(
        corpus.sentences, threshold=0.5, scoring="npmi", max_vocab_size=4_000_000
    ).freeze()
    numbers: dict[str, int] = {}
    joined = [
        np.array([numbers.setdefault(word, len(numbers)) for word in phrases[sentence]], np.int32)
        for sentence in corpus.sentences
    ]
    offsets = np.cumsum([0, *map(len, joined)])
    return corpus.retokenised(list(numbers), np.concatenate(joined), offsets)


def without_stop_words(corpus: Corpus, tokenise: Tokenise) -> Corpus:
    """The list that was used is put in the corpus's `reading`, to be shown and edited."""
    listed = corpus.reading.stop_list
    if listed is None:
        nouns = _german_nouns(corpus)  # German's list has Gott, Mensch and Jahr
        usual = stop_words(corpus.words, corpus.language)
        listed = tuple(word for word in usual if word not in nouns)
    # A word of the vocabulary is a token already, and might be cut if it were read again.
    known = set(corpus.words)
    read = zip(listed, tokenise(list(listed)), strict=True)
    phrases = [(word,) if word in known else tokens for word, tokens in read]
    result, uses = changed(corpus, dict.fromkeys(phrases))
    dropped = [" ".join(phrase) for phrase in uses]
    note = f"Stop words dropped: {some_of(dropped, _NAMED) or 'none was found'}."
    reading = replace(corpus.reading, stop_list=listed)
    return replace(result, reading=reading, notes=[*corpus.notes, note])
