"""Which encoding some bytes are in, as chardet judges it."""

from embeddings.core.errors import InputError, quoted

# chardet rules UTF-8 out for one damaged byte, and then names whichever encoding fits least badly.
# Its confidence in those is under this. Windows-1252 is its answer to any few accents, however
# unsure, and UTF-8 that was read so is mended with the rest of a text's garbled accents.
_UNSURE, _USUAL = 0.02, "Windows-1252"


def encoding_of(data: bytes) -> str | None:
    """The likeliest encoding, or None if the bytes are not text."""
    return _detect(data)[0]


def sure_encoding_of(data: bytes, name: str) -> str | None:
    """The same for bytes that are about to become words, where a wild guess is refused."""
    encoding, confidence = _detect(data)
    if encoding not in (None, _USUAL) and confidence < _UNSURE:
        raise InputError(
            f"The encoding of {quoted([name])} cannot be told: most likely it is UTF-8 with a "
            "damaged byte. Save it again as UTF-8 or, to train on it, choose its encoding."
        )
    return encoding


def _detect(data: bytes) -> tuple[str | None, float]:
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True, encoding_era=era)
    return found["encoding"], found["confidence"]
