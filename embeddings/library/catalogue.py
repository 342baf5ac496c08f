"""The published models and data that Wordscope can download. Adding one is adding a row.

Sizes and checksums are from the publishers' repositories. WORDSCOPE_MIRROR names a server that
holds the same files by the same names, for a school whose network blocks the originals.
"""

import os
from dataclasses import dataclass
from pathlib import Path

from embeddings.core.caching import cached
from embeddings.core.errors import InputError, quoted
from embeddings.core.limits import MB
from embeddings.library import staging

RECOMMENDED = "glove-wiki-gigaword-100"


@dataclass(frozen=True)
class Entry:
    name: str
    title: str
    address: str
    bytes: int  # exact where there is a checksum, and otherwise a rough guide
    md5: str | None = None
    words: int = 0
    dimensions: int = 0
    licence: str = ""
    source: str = ""

    @property
    def file_name(self) -> str:
        return self.address.rpartition("/")[2]

    @property
    def kept_path(self) -> Path:
        """Where one of the EXTRAS is once it has been fetched."""
        return staging.home() / "downloads" / self.name / self.file_name

    @property
    def url(self) -> str:
        mirror = os.environ.get("WORDSCOPE_MIRROR")
        return f"{mirror.rstrip('/')}/{self.file_name}" if mirror else self.address


def _gensim_data(name: str) -> str:
    return f"https://github.com/RaRe-Technologies/gensim-data/releases/download/{name}/{name}.gz"


def _glove_6b(dimensions: int, size: int, md5: str) -> Entry:
    name = f"glove-wiki-gigaword-{dimensions}"
    source = "Stanford's GloVe 6B: Wikipedia 2014 and Gigaword 5"
    return Entry(
        name,
        f"GloVe {dimensions}d",
        _gensim_data(name),
        size,
        md5,
        400_000,
        dimensions,
        "PDDL",
        source,
    )


def _glove_2024(dimensions: int) -> Entry:
    address = f"https://nlp.stanford.edu/data/wordvecs/glove.2024.wikigiga.{dimensions}d.zip"
    source = "Stanford's GloVe 2024: Wikipedia and Gigaword"
    size = int(dimensions * 5.5 * MB)
    return Entry(
        f"glove-2024-{dimensions}",
        f"GloVe 2024 {dimensions}d",
        address,
        size,
        None,
        1_200_000,
        dimensions,
        "PDDL",
        source,
    )


MODELS = {
    entry.name: entry
    for entry in [
        _glove_6b(50, 69182535, "c289bc5d7f2f02c6dc9f2f9b67641813"),
        _glove_6b(100, 134300434, "40ec481866001177b8cd4cb0df92924f"),
        _glove_6b(200, 264336934, "59652db361b7a87ee73834a6c391dfc1"),
        _glove_6b(300, 394362229, "29e9329ac2241937d55b852e8284e89b"),
        *map(_glove_2024, (50, 100, 200, 300)),
        Entry(
            "glove-twitter-25", "GloVe Twitter 25d", _gensim_data("glove-twitter-25"),
            109885004, "50db0211d7e7a2dcd362c6b774762793", 1_193_514, 25,
            "PDDL", "Stanford's GloVe: Twitter",
        ),
        Entry(
            "word2vec-google-news-300", "word2vec Google News",
            _gensim_data("word2vec-google-news-300"),
            1743563840, "a5e5354d40acb95f9ec66d5977d140ef", 3_000_000, 300,
            "Not stated by its publisher", "Google's word2vec: Google News",
        ),
        Entry(
            "fasttext-wiki-news-subwords-300", "fastText Wiki News",
            _gensim_data("fasttext-wiki-news-subwords-300"),
            1005007116, "de2bb3a20c46ce65c9c131e1ad9a77af", 999_999, 300,
            "CC BY-SA 3.0", "Facebook's fastText: Wikipedia and news",
        ),
    ]
}  # fmt: skip

_MINILM = "https://huggingface.co/Xenova/all-MiniLM-L6-v2/resolve/main"
_WORDNET = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/wordnet.zip"
# What the Train and Learn pages can fetch, which is kept as it comes.
EXTRAS = {
    "text8": [
        Entry("text8", "text8", _gensim_data("text8"), 33182058, "68799af40b6bda07dfa47a32612e5364")
    ],
    "state-union": [
        Entry(
            "state-union",
            "State of the Union",
            "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/state_union.zip",
            808_757,
            "044f2d20c592b17a26ac0102111833c9",
        )
    ],
    "wordnet": [Entry("wordnet", "WordNet", _WORDNET, 11 * MB)],
    "minilm": [
        Entry("minilm", "MiniLM", f"{_MINILM}/onnx/model_quantized.onnx", 23 * MB),
        Entry("minilm", "MiniLM", f"{_MINILM}/tokenizer.json", 1 * MB),
    ],
}

# The languages of fasttext.cc/docs/en/crawl-vectors.html, by Wikipedia's codes.
_FASTTEXT = """
af als am an ar arz as ast az azb ba bar bcl be bg bh bn bo bpy br bs ca ce ceb ckb co cs cv cy da
de diq dv el eml en eo es et eu fa fi fr frr fy ga gd gl gom gu gv he hi hif hr hsb ht hu hy ia id
ilo io is it ja jv ka kk km kn ko ku ky la lb li lmo lt lv mai mg mhr min mk ml mn mr mrj ms mt mwl
my myv mzn nah nap nds ne new nl nn no nso oc or os pa pam pfl pl pms pnb ps pt qu rm ro ru sa sah
sc scn sco sd sh si sk sl so sq sr su sv sw ta te tg th tk tl tr tt ug uk ur uz vec vi vls vo wa
war xmf yi yo zea zh
"""
# Where Wikipedia's code is not in the Unicode locale data, or means something else there.
_NAMES = {
    "als": "Alemannic", "azb": "South Azerbaijani", "bcl": "Central Bikol", "bh": "Bihari",
    "diq": "Zazaki", "eml": "Emilian-Romagnol", "gom": "Goan Konkani", "mhr": "Meadow Mari",
    "nah": "Nahuatl", "pnb": "Western Punjabi", "bn": "Bengali", "tl": "Tagalog",
}  # fmt: skip


@cached(1)
def languages() -> dict[str, Entry]:
    """fastText's Common Crawl vectors, by the language's English name."""
    from babel import Locale

    names = {**Locale("en").languages, **_NAMES}
    return {
        names[code]: Entry(
            f"fasttext-{code}",
            f"fastText {names[code]}",
            f"https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.{code}.300.vec.gz",
            1300 * MB,
            None,
            2_000_000,
            300,
            "CC BY-SA 3.0",
            "Facebook's fastText: Common Crawl and Wikipedia",
        )
        for code in sorted(_FASTTEXT.split(), key=names.__getitem__)
    }


def find(name: str) -> Entry:
    """An entry by its name. `glove` is the recommended one; `fasttext-basque` is `fasttext-eu`."""
    wanted = RECOMMENDED if name.lower() == "glove" else name.lower()
    if wanted in MODELS:
        return MODELS[wanted]
    for language, entry in languages().items():
        if wanted in (entry.name, f"fasttext-{language.lower().replace(' ', '-')}"):
            return entry
    raise InputError(
        f"{quoted([name])} is not in the catalogue, which has {', '.join([*MODELS, *EXTRAS])}, and "
        "fasttext-LANGUAGE (such as fasttext-basque or fasttext-eu)."
    )
