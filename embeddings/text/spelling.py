"""One spelling for what is one word, however it was typed, printed or garbled."""

import re
import unicodedata

import ftfy
import pyarrow as pa
import pyarrow.compute as pc
from ftfy.badness import is_bad

from embeddings.text.options import Reading

DOTLESS_I = ("tr", "az")  # languages in which the small letter of I is ı, and that of İ is i

_INVISIBLE = re.compile(
    "[\0\u00ad\u200e\u200f\u202a-\u202e\u2060\ufeff\ufe0e\ufe0f]|\x1b\\[[0-9;]*m"
)
_ENTITY = re.compile(r"&#?\w{1,24};")
_APOSTROPHE = re.compile("[’‘ʼ´]")
# Long s, ligatures, the presentation forms of Hebrew and Arabic, and full and half widths.
_VARIANTS = re.compile("[ſẛ\ufb00-\ufdf9\ufe70-\ufefc\uff10-\uffdc]+")
_TATWEEL = "\u0640"  # it only stretches an Arabic word
# Letters that keyboards offer in place of a language's own.
_LOOKALIKES = {"fa": str.maketrans("يك", "یک"), "ro": str.maketrans("şţŞŢ", "șțȘȚ")}


def tidied(runs: list[str], reading: Reading) -> str:
    """Runs of characters, one to a line, spelt as `reading` asks."""
    text = "\n".join([*runs, ""])
    if reading.normalise:
        text = _ENTITY.sub(_unescaped, text)
        text = _VARIANTS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
        text = unicodedata.normalize("NFC", text.replace(_TATWEEL, ""))
        if reading.language in _LOOKALIKES:
            text = text.translate(_LOOKALIKES[reading.language])
    text = _INVISIBLE.sub("", text)
    if reading.one_apostrophe:
        text = _APOSTROPHE.sub("'", text)
    if not reading.lower_case:
        return text
    if reading.language in DOTLESS_I:
        text = text.replace("I", "ı")
    return text.replace("İ", "i").lower()


def _unescaped(entity: re.Match[str]) -> str:
    return ftfy.fixes.unescape_html(entity[0]).replace("\n", " ").replace("\r", " ")


def garbled(runs: "pa.LargeStringArray") -> list[str]:
    """Those in which UTF-8 was read as another encoding, here or long before, as in cafÃ©."""
    odd = runs.filter(pc.invert(pc.string_is_ascii(runs))).to_pylist()
    return [run for run in odd if is_bad(f" {run} ")] if is_bad(" ".join(odd)) else []


def mended(sentences: "pa.LargeStringArray") -> "pa.LargeStringArray":
    """Whole sentences are mended, since a word alone is often too little for ftfy to go on."""
    return pa.array(map(ftfy.fix_encoding, sentences.to_pylist()), sentences.type)
