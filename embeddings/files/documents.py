"""One file to its content: running text, or a table with text in one of its columns."""

import codecs
import io
import re
from collections.abc import Callable
from dataclasses import dataclass

from embeddings.core import limits
from embeddings.core.errors import InputError, quoted
from embeddings.files import delimited, records, tables
from embeddings.files.archives import File, Source, first_file
from embeddings.files.encodings import sure_encoding_of
from embeddings.files.extraction import (
    CUE,
    NotTextError,
    check_size,
    from_docx,
    from_html,
    from_pdf,
    from_subtitles,
    without_gutenberg,
)
from embeddings.files.tables import Table


@dataclass(frozen=True)
class Document:
    name: str
    content: str | Table
    encoding: str | None = None  # None where the format settles it, as in docx
    has_line_breaks: bool = True  # False where each line is known to be a whole paragraph


def read_document(file: File, encoding: str | None = None) -> Document:
    data = read_bytes(file)
    for recognise, kind, reader in _PACKAGED:
        if recognise(data):
            try:
                return Document(file.name, reader(data), has_line_breaks=kind == "PDF")
            except InputError as error:
                raise type(error)(f"{quoted([file.name])}: {error}") from error
            except Exception as error:  # each library has its own ways to fail
                raise InputError(
                    f"{quoted([file.name])} is a damaged or locked {kind}. Save its text as .txt."
                ) from error
    text, encoding = decode(data, file.name, encoding)
    suffix, start = file.name.lower().rpartition(".")[2], text[:2000].lstrip().lower()
    is_markup = start.startswith(("<!doctype html", "<html", "<?xml"))
    if is_markup or suffix in ("html", "htm", "xhtml", "xml"):
        text = without_gutenberg(from_html(text, suffix == "xml"))
        return Document(file.name, text, encoding, has_line_breaks=False)
    if CUE.search(start):
        return Document(file.name, from_subtitles(text), encoding, has_line_breaks=False)
    if suffix in ("json", "jsonl", "ndjson") or re.match(r'\[?\s*\{\s*"', start):
        return Document(file.name, records.from_json(text, file.name), encoding)
    if text.strip() and (suffix in ("csv", "tsv", "tab") or _is_tabbed(text)):
        return Document(file.name, tables.from_rows(delimited.rows_of(text)), encoding)
    return Document(file.name, without_gutenberg(text), encoding)


def read_bytes(file: File) -> bytes:
    data = file.stream.read(limits.TEXT_BYTES + 1)
    check_size(len(data))
    return data


def decode(data: bytes, name: str, encoding: str | None = None) -> tuple[str, str]:
    """Text with plain newlines, and the encoding that it was read in."""
    encoding = encoding or sure_encoding_of(data, name)
    if encoding is None or data.startswith(b"{\\rtf"):
        raise NotTextError(
            f"{quoted([name])} is not text: it may be a picture, a recording or a format that "
            "Wordscope cannot read. Save its words as .txt, .docx or .csv."
        )
    try:
        text = data.decode(encoding, errors="replace")
    except (LookupError, ValueError) as error:
        raise InputError(f"{quoted([encoding])} is not an encoding. Try utf-8.") from error
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    is_ascii = data.isascii() and b"\0" not in data[:9]
    return text, "ascii" if is_ascii else codecs.lookup(encoding).name


def read_lines(source: Source) -> str:
    """A small file, such as a list of words, as lines. A workbook's cells are joined by tabs."""
    with first_file(source) as file:
        if not file.head.startswith((b"PK\x03\x04", b"%PDF")):
            return decode(read_bytes(file), file.name)[0]
        content = read_document(file).content
    if isinstance(content, str):
        return content
    has_header = content.columns[0] != "column 1"
    return "\n".join("\t".join(row) for row in [content.columns] * has_header + content.rows)


def _is_tabbed(text: str) -> bool:
    """Whether a .txt is really a table, as Excel's "Unicode text" is."""
    lines = [line.strip() for line in text[:50_000].split("\n") if line.strip()]
    return (
        sum("\t" in line for line in lines) > 0.7 * len(lines) > 0.7
        and delimited.separator_of(text) == "\t"
    )


def _workbook(data: bytes) -> Table:
    return tables.from_rows(tables.spreadsheet(io.BytesIO(data)))


def _is_office(data: bytes, part: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and part in data


_PACKAGED: list[tuple[Callable[[bytes], bool], str, Callable[[bytes], str | Table]]] = [
    (lambda data: data.startswith(b"%PDF-"), "PDF", from_pdf),
    (lambda data: _is_office(data, b"xl/workbook"), "workbook", _workbook),
    (lambda data: _is_office(data, b"word/document"), "Word document", from_docx),
]
