"""Office documents, e-books and workbooks, as anydoc reads them."""

from collections.abc import Iterator

import anydoc

from embeddings.core.errors import InputError
from embeddings.files import tables
from embeddings.files.extraction import Extract, NotTextError, chapter_headings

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
    if format_ in _WORKBOOKS:
        return _sheets(document.blocks, shape)
    headings = [(each.level, _inline(each.content)) for each in document.blocks if each.level]
    notes = [" ".join(_paragraphs(note.blocks)) for note in document.notes]
    text = "\n".join(_paragraphs(document.blocks))
    left_out = {"footnotes and endnotes": notes}
    return [
        Extract(
            text, _WRITING[format_], "paragraphs", left_out, headings=chapter_headings(headings)
        )
    ]


def _sheets(blocks: list[anydoc.Block], shape: tables.Shape) -> list[Extract]:
    """Each sheet is a table, under a heading with its name if there are several."""
    sheets, facts, cells = [], {}, 0
    for block in blocks:
        if block.kind == "heading":
            facts = {"sheet": _inline(block.content)}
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


def _paragraphs(blocks: list[anydoc.Block]) -> Iterator[str]:
    for block in blocks:
        if block.list is not None:
            for item in block.list.items:
                yield from _paragraphs(item.blocks)
        elif block.table is not None:
            yield from (_cell(slot) for row in block.table.grid for slot in row)
        elif block.kind == "block_quote":
            yield from _paragraphs(block.blocks or [])
        elif block.kind == "code_block":  # which in an e-book is often verse
            yield block.text or ""
        elif block.kind == "heading":
            yield " ".join(_inline(block.content).split())
        else:
            yield _inline(block.content)


def _cell(slot: anydoc.CellSlot) -> str:
    cell = slot.cell
    return "" if cell is None else "\n".join(_paragraphs(cell.blocks))


def _inline(content: list[anydoc.Inline] | None) -> str:
    pieces = []
    for inline in content or []:
        if inline.kind == "text":
            pieces.append(inline.text or "")
        elif inline.kind == "link":
            pieces.append(_inline(inline.content))
        elif inline.kind == "line_break":
            pieces.append("\n")
        elif inline.kind == "math":
            pieces.append(" ")
    return "".join(pieces)
