"""Which encoding some bytes are in, as chardet judges it."""

from embeddings.core.errors import InputError, quoted

# Under this confidence chardet names whichever encoding fits least badly. Windows-1252 is its
# answer to any few accents, however unsure.
_UNSURE, _USUAL = 0.02, "Windows-1252"
_ONE_FAULT = 3  # bytes that a single bad one can spoil, in a character of three


class DamagedTextError(InputError):
    """UTF-8 with a damaged byte. Reading it as UTF-8 loses only that byte."""


def encoding_of(data: bytes) -> str | None:
    """The likeliest encoding, or None if the bytes are not text."""
    return _detect(data)[0]


def sure_encoding_of(data: bytes, name: str) -> str | None:
    """The same for bytes that are about to become words, where a wrong guess is refused."""
    encoding, confidence = _detect(data)
    if encoding is None or encoding.lower() in ("utf-8", "ascii"):
        return encoding
    if not encoding.lower().startswith("utf"):
        _refuse_damaged_utf8(data, name)
    if encoding != _USUAL and confidence < _UNSURE:
        raise InputError(
            f"The encoding of {quoted([name])} cannot be told. Save it again as UTF-8 or, to "
            "train on it, choose its encoding."
        )
    return encoding


def _refuse_damaged_utf8(data: bytes, name: str) -> None:
    """chardet rules UTF-8 out for one bad byte, though other encodings seldom make good UTF-8."""
    text = data.decode("utf-8", errors="replace")
    damaged = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", errors="ignore")) - damaged
    if damaged and sound and damaged <= max(_ONE_FAULT, sound / 2):
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise DamagedTextError(
            f"{quoted([name])} is UTF-8 with a damaged byte in line {line:,} ({damaged:,} in all). "
            "Save it again as UTF-8 or, to train on it, choose the encoding utf-8."
        )


def _detect(data: bytes) -> tuple[str | None, float]:
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True, encoding_era=era)
    return found["encoding"], found["confidence"]
