"""The choices in reading a text. The defaults suit most texts in most languages."""

from dataclasses import dataclass

from embeddings.core.errors import check_choice

LINES = {
    "auto": "Judge from the text",
    "wrapped": "Sentences run across lines",
    "separate": "Each line stands alone",
}
PUNCTUATION = {"drop": "Drop", "stop": "Keep as a full stop", "keep": "Keep every mark"}


@dataclass(frozen=True)
class Reading:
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
    phrases: bool = False  # join pairs such as new_york

    def __post_init__(self) -> None:
        check_choice("way to read lines", self.lines, LINES)
        check_choice("way to treat punctuation", self.punctuation, PUNCTUATION)
