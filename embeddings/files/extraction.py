"""What every reader of a format gives back: the writing, and an account of what else there was."""

import re
from dataclasses import dataclass, field
from typing import Literal

from embeddings.core import limits
from embeddings.core.errors import InputError
from embeddings.files.archives import TooLargeError
from embeddings.files.tables import Table

# What a line break means. In "wrapped" text a blank line ends a paragraph; in "tokens" each line
# is a sentence whose words are already divided by spaces; "unknown" must be judged from the text.
Layout = Literal["unknown", "wrapped", "paragraphs", "tokens"]

_GUTENBERG_START = re.compile(r"(?i)\*\*\* ?START OF TH(E|IS) PROJECT GUTENBERG[^*]{0,400}\*\*\*")
_GUTENBERG_END = re.compile(
    r"(?i)\n\s{0,9}(?:\*\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG"
    r"|End of (?:the )?Project Gutenberg)"
)
_NOTE_MARK = re.compile(r"[\[(]?[\d*†‡][\d*†‡, –-]{0,20}[\])]?")

NOTE_NUMBERS = "note and page numbers"  # as a sort of thing that is left out


@dataclass(frozen=True)
class Extract:
    """The content of one file, or of one sheet of a workbook."""

    content: str | Table
    kind: str  # of file, for the visitor to check
    layout: Layout = "unknown"
    left_out: dict[str, list[str]] = field(default_factory=dict)  # the pieces of each sort
    facts: dict[str, str] = field(default_factory=dict)  # such as its author, or its sheet
    headings: frozenset[str] = frozenset()  # of its chapters, where the format marks them
    text_column: str | None = None  # where the format settles it
    encoding: str | None = None  # None where the format settles it, as in docx

    def size(self) -> int:
        """In characters."""
        if isinstance(self.content, str):
            return len(self.content)
        return sum(sum(map(len, row)) for row in self.content.rows)


class NotTextError(InputError):
    """A file with no text in it, such as a picture."""


def check_size(size: int) -> None:
    if size > limits.TEXT_BYTES:
        raise TooLargeError(
            f"That is more than {limits.size(limits.TEXT_BYTES)} of text, the limit. Use a part "
            "of it."
        )


def is_note_mark(text: str) -> bool:
    """Whether raised or linked text only points to a note, as 12, [3, 4] and † do."""
    return bool(_NOTE_MARK.fullmatch(text.strip()))


def chapter_headings(headings: list[tuple[int, str]]) -> frozenset[str]:
    """Of headings and their levels, those of the highest level that occurs more than once."""
    for level in sorted({level for level, _ in headings}):
        titles = [" ".join(title.split()) for each, title in headings if each == level]
        if len(titles) > 1:
            return frozenset(filter(None, titles))
    return frozenset()


def without_gutenberg(text: str) -> tuple[str, list[str]]:
    """A book, or several in one file, and apart from it Project Gutenberg's header and licence."""
    if not _GUTENBERG_START.search(text[:50_000]):
        return text, []
    starts = [match.end() for match in _GUTENBERG_START.finditer(text)]
    books, notices = [], [text[: starts[0]]]
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        book, *licence = _GUTENBERG_END.split(text[start:end], maxsplit=1)
        books.append(book)
        notices += licence
    return "\n\n".join(books), notices
