"""Office documents, e-books and workbooks, as anydoc reads them."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator

import anydoc

from embeddings.core.errors import InputError
from embeddings.files import tables
from embeddings.files.extraction import (
    NOTE_NUMBERS,
    Extract,
    NotTextError,
    chapter_headings,
    is_note_mark,
)

_WRITING = {
    "doc": "Word document",
    "docx": "Word document",
    "odt": "OpenDocument text",
    "rtf": "RTF",
    "epub": "EPUB",
    "ppt": "slides",
    "pptx": "slides",
    "odp": "slides",
}
_WORKBOOKS = ("xlsx", "ods")  # anydoc calls the older xls "xlsx" too
_NOTES = "footnotes and endnotes"
_END_OF_WORD = re.compile(r"[^\W\d_]{3}[.,;:!?”’\")]{0,3}\Z")


def read(data: bytes, shape: tables.Shape) -> list[Extract]:
    """A document's paragraphs, or each sheet of a workbook."""
    try:
        document = anydoc.to_document(data)
    except anydoc.EncryptedError as error:
        raise InputError("It is locked by a password or by DRM. Save it unlocked.") from error
    except anydoc.ResourceLimitError as error:
        raise InputError("It is too large for its format. Save it as .txt or .csv.") from error
    except anydoc.UnsupportedError as error:
        raise NotTextError("Wordscope cannot read this format. Save it as .txt.") from error
    except anydoc.ConvertError as error:
        raise InputError("It is damaged. Open it, and save its text as .txt.") from error
    format_ = str(anydoc.format_from_bytes(data))
    _refuse_what_would_be_misread(data, format_)
    if format_ in _WORKBOOKS:
        return _sheets(document.blocks, shape)
    writing = _Writing()
    text = "\n".join(writing.paragraphs(document.blocks))
    notes = [" ".join(_Writing().paragraphs(note.blocks)) for note in document.notes]
    writing.left_out[_NOTES] += notes
    headings = chapter_headings(writing.headings)
    return [
        Extract(text, _WRITING[format_], "paragraphs", dict(writing.left_out), headings=headings)
    ]


def _refuse_what_would_be_misread(data: bytes, format_: str) -> None:
    """anydoc gives these as part of the writing, with no sign of where they are."""
    if format_ == "rtf" and re.search(rb"\\deleted(?![0a-z])", data):
        raise InputError("It has tracked deletions. Accept its changes, or save it as .docx.")
    if format_ == "odt":
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            if b"<office:annotation" in package.read("content.xml"):
                raise InputError("It has comments in its margin. Delete them, or save it as .docx.")


def _sheets(blocks: list[anydoc.Block], shape: tables.Shape) -> list[Extract]:
    """Each sheet is a table, under a heading with its name if there are several."""
    sheets, facts, cells = [], {}, 0
    for block in blocks:
        if block.kind == "heading":
            facts = {"sheet": _plain(block.content)}
        elif block.table is not None:
            rows = [[_cell(slot) for slot in row] for row in block.table.grid]
            tables.check_cells(cells := cells + sum(map(len, rows)))
            if any(cell.strip() for row in rows for cell in row):
                sheets.append(
                    Extract(
                        tables.from_rows(rows, tables.Shape(has_header=shape.has_header)),
                        "workbook",
                        facts=facts,
                    )
                )
    if not sheets:
        raise InputError("Every sheet of it is empty.")
    return sheets


def _cell(slot: anydoc.CellSlot) -> str:
    blocks = [] if slot.cell is None else slot.cell.blocks
    return "\n".join(_plain(block.content) for block in blocks)


class _Writing:
    """Gathers a document's paragraphs, and sets aside what its model shows to be something else."""

    def __init__(self) -> None:
        self.left_out: dict[str, list[str]] = defaultdict(list)
        self.headings: list[tuple[int, str]] = []
        self._note_anchors: set[str] = set()  # to which the note numbers so far have linked
        self._is_at_note = False

    def paragraphs(self, blocks: list[anydoc.Block]) -> Iterator[str]:
        for block in blocks:
            if block.list is not None:
                for item in block.list.items:
                    yield from self.paragraphs(item.blocks)
            elif block.table is not None:
                for cell in (slot.cell for row in block.table.grid for slot in row):
                    yield from self.paragraphs(cell.blocks if cell else [])
            elif block.kind == "block_quote":
                yield from self.paragraphs(block.blocks or [])
            elif block.kind == "code_block":  # which in an e-book is often verse
                yield block.text or ""
            elif block.kind == "heading":
                self._is_at_note = False
                title = " ".join(self._line(block.content or []).split())
                self.headings.append((block.level or 1, title))
                yield title
            else:
                yield self._paragraph(block.content or [])

    def _paragraph(self, content: list[anydoc.Inline]) -> str:
        """An e-book's note is a plain paragraph, just after the anchor that its number names."""
        shown: list[anydoc.Inline] = []
        for inline in content:
            if not shown and inline.anchor in self._note_anchors:
                self._is_at_note = True
            if _plain([inline]).strip():
                shown.append(inline)
        if not shown:
            return ""
        if self._is_at_note:
            self._is_at_note = False
            self.left_out[_NOTES].append(_plain(content))
        elif all(map(_anchor_linked_by, shown)):
            self.left_out["lines of contents"].append(_plain(content))
        else:
            return self._line(content)
        return ""

    def _line(self, content: list[anydoc.Inline]) -> str:
        pieces = [_plain([inline]) for inline in content]
        kept, before = [], ""
        for inline, piece, after in zip(content, pieces, [*pieces, ""][1:], strict=True):
            anchor = _anchor_linked_by(inline)
            if inline.style is not None and inline.style.strike:
                self.left_out["deleted words"].append(piece)
            elif is_note_mark(piece) and (anchor or _hangs_on_a_word(before, piece, after)):
                self.left_out[NOTE_NUMBERS].append(piece)
                if anchor and before[-1:].strip():  # an index's numbers stand after a space
                    self._note_anchors.add(anchor)
            elif piece:
                kept.append(piece)
                before = (before + piece)[-8:]
        return "".join(kept)


def _anchor_linked_by(inline: anydoc.Inline) -> str | None:
    target = inline.target
    return target.value if target is not None and target.kind == "anchor" else None


def _hangs_on_a_word(before: str, figures: str, after: str) -> bool:
    """anydoc does not say what is raised, but it is a run of its own, as in ferry¹² and not CO₂."""
    word = _END_OF_WORD.search(before)
    is_whole = figures == figures.strip() and not after[:1].isalnum()
    return word is not None and not word[0].isupper() and is_whole


def _plain(content: list[anydoc.Inline] | None) -> str:
    pieces = []
    for inline in content or []:
        if inline.kind == "text":
            pieces.append(inline.text or "")
        elif inline.kind == "link":
            pieces.append(_plain(inline.content))
        elif inline.kind == "line_break":
            pieces.append("\n")
        elif inline.kind == "math":
            pieces.append(" ")
    return "".join(pieces)
