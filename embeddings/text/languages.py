"""Which language a text is in, judged by its script and its little words."""

from collections import Counter, defaultdict

import regex

from embeddings.core.caching import cached

# Those with a stop list, with lemmas, or with rules of spelling of their own.
_NAMES = """
af Afrikaans, sq Albanian, ar Arabic, hy Armenian, ast Asturian, az Azerbaijani, eu Basque,
bn Bengali, br Breton, bg Bulgarian, ca Catalan, zh Chinese, hr Croatian, cs Czech, da Danish,
nl Dutch, en English, enm English (Middle), eo Esperanto, et Estonian, fi Finnish, fr French,
gl Galician, ka Georgian, de German, el Greek, grc Greek (Ancient), gu Gujarati, ha Hausa,
he Hebrew, hi Hindi, hu Hungarian, is Icelandic, id Indonesian, ga Irish, it Italian, ja Japanese,
ko Korean, ku Kurdish, la Latin, lv Latvian, lt Lithuanian, lb Luxembourgish, mk Macedonian,
ms Malay, ml Malayalam, gv Manx, mr Marathi, se Northern Sami, no Norwegian,
nn Norwegian (Nynorsk), fa Persian, pl Polish, pt Portuguese, ro Romanian, ru Russian,
gd Scottish Gaelic, sr Serbian, sk Slovak, sl Slovene, so Somali, st Sotho, es Spanish, sw Swahili,
sv Swedish, tl Tagalog, th Thai, tr Turkish, uk Ukrainian, ur Urdu, vi Vietnamese, cy Welsh,
yo Yoruba, zu Zulu, und Another language
"""
NAMES = dict(each.strip().split(" ", 1) for each in _NAMES.split(","))

# Scripts that tell the language by themselves. Japanese comes first, since it uses Han too.
_SCRIPTS = {
    "ja": regex.compile(r"[\p{Hiragana}\p{Katakana}]"),
    "ko": regex.compile(r"\p{Hangul}"),
    "zh": regex.compile(r"\p{Han}"),
    "th": regex.compile(r"\p{Thai}"),
}
_PLACES, _STRETCH = 20, 1_000  # how a long text is sampled
# Letters that do the same, for languages whose lists are short or missing.
_OWN_LETTERS = {"tr": "ı", "uk": "їє", "vi": "ơưạ", "sr": "ћђ"}
# To be named, a language's list must hold this share of the text, and so many different words.
_LEAST_SHARE, _LEAST_WORDS = 0.1, 15


def sample_of(texts: list[str]) -> str:
    """Stretches from all through some texts, since a start is often a title or a licence."""
    total = sum(map(len, texts))
    step = max(_STRETCH, total // _PLACES)
    stretches, start = [], 0
    for text in texts:
        while start < len(text):
            stretches.append(text[start : start + _STRETCH])
            start += step if len(text) > _STRETCH else max(len(text), step // 10)
        start -= len(text)
    return "\n".join(stretches)


def guess(sample: str) -> str | None:
    """The language's code, or None if no language that has a stop list fits.

    >>> guess("Le chat est sur la table"), guess("The cat is on the table"), guess("qwx zzk")
    ('fr', 'en', None)
    """
    if not sample.isascii():
        for code, script in _SCRIPTS.items():
            if len(script.findall(sample)) > 0.15 * len(sample):
                return code
        for code, letters in _OWN_LETTERS.items():
            if sum(map(sample.count, letters)) > 0.003 * len(sample):
                return "az" if code == "tr" and "ə" in sample else code
    words = Counter(regex.findall(r"[\p{L}\p{M}]+", sample.replace("İ", "i").lower()))
    scores: dict[str, float] = defaultdict(float)
    languages_of = _languages_of_words()
    for word, count in words.items():
        for code in languages_of.get(word, ()):
            # One word that happens to be frequent is weak evidence, and so is one that many share.
            scores[code] += (count / len(languages_of[word])) ** 0.5
    best = max(scores, key=scores.__getitem__, default="")
    known = [word for word in words if len(word) > 1 and best in languages_of.get(word, ())]
    is_common = sum(words[word] for word in known) >= _LEAST_SHARE * words.total()
    is_varied = len(known) >= max(1, min(_LEAST_WORDS, len(words) // 12))
    return best if is_common and is_varied else None


@cached(1)
def stop_lists() -> dict[str, frozenset[str]]:
    """The Stopwords ISO lists, by language."""
    import stopwordsiso

    return {code: frozenset(stopwordsiso.stopwords(code)) for code in sorted(stopwordsiso.langs())}


@cached(1)
def _languages_of_words() -> dict[str, list[str]]:
    languages = defaultdict(list)
    for code, words in (stop_lists() | {"en": ENGLISH_FUNCTION_WORDS}).items():
        for word in words:
            languages[word].append(code)
    return dict(languages)


def dictionary_code(language: str | None) -> str | None:
    """The name of simplemma's dictionary for a language, if it has one."""
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs"}.get(language or "", language)
    return code if code in SUPPORTED_LANGUAGES else None


# Stopwords ISO's English list has 1,298 words, among them man, good and great, and country codes
# such as de and il. These are only the closed classes of words.
_FUNCTION_WORDS = """
a an the this that these those each every either neither some any no all both few more most much
many other another such own same
i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself
she her hers herself it its itself they them their theirs themselves thou thee thy thine ye
who whom whose which what when where why how there here then now
am is are was were be been being have has had having hath do does did doing doth
will would shall should can cannot could may might must ought
about above across after against along among around at before behind below between beyond by down
during for from in into of off on onto out over since through till to towards toward under until
unto up upon with within without
and or nor but if because as although though while whether so than unless yet
not very too also only just again once ever quite rather
i'm i've i'd i'll we're we've we'd we'll you're you've you'd you'll he's he'd he'll she's she'd
she'll it's they're they've they'd they'll that's there's what's let's isn't aren't wasn't weren't
haven't hasn't hadn't don't doesn't didn't won't wouldn't shan't shouldn't can't couldn't mustn't
's n't 're 've 'd 'll 'm
"""
ENGLISH_FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())
