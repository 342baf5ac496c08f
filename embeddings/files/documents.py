"""One file to its content: which format it is in, and which reader takes it."""

import codecs
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from embeddings.core import limits
from embeddings.core.errors import InputError, quoted
from embeddings.files import (
    annotated,
    captions,
    chats,
    mail,
    printed,
    records,
    remarks,
    tables,
    web,
)
from embeddings.files.archives import File, Source, only_file
from embeddings.files.encodings import sure_encoding_of
from embeddings.files.extraction import Extract, NotTextError, check_size, without_gutenberg
from embeddings.files.tables import UNKNOWN, Shape, Table

Reader = Callable[[str], Extract | None]

# Plain text that has more in it than the writing. The first reader to know it takes it.
_ANNOTATED: tuple[Reader, ...] = (
    chats.from_chat,
    mail.from_mail,
    annotated.from_labelled,
    annotated.from_trees,
    annotated.from_tagged,
    annotated.from_columns,
)
_OFFICE_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")
# Text files that are not writing, by how they start, and what to do with each.
_REFUSED = {
    r"(?m)^\\documentclass\b": "LaTeX source. Give the PDF that it makes",
    r"\A%!PS": "PostScript. Convert it to PDF",
    r"\A<\?xml[^>]*>\s*<svg\b|\A<svg\b": "a drawing. Save its words as .txt",
    r"\A(\d+ \d+\n)?(\S+( -?\d\.\d+(e-?\d+)?){4,}+ ?(\n|\S*\Z)){2}": (
        "word vectors, not text. Add it on the Models page"
    ),
}


def read_writing(file: File, encoding: str | None, shape: Shape) -> list[Extract]:
    """A file's writing alone: one extract or, of a workbook, one for each sheet."""
    readers = () if shape.separator else _ANNOTATED
    return [_without_notices(each) for each in _read(file, encoding, shape, readers)]


def read_document(file: File, shape: Shape = UNKNOWN) -> Extract:
    """A file's content with any annotation left in. Of a workbook, the fullest sheet."""
    sheets = _read(file, None, shape, ())
    fullest = max(sheets, key=Extract.size)
    table = fullest.content
    if len(sheets) == 1 or isinstance(table, str):
        return fullest
    name = quoted([fullest.facts.get("sheet", file.name)])
    choice = f"Only {name} is read, the fullest of {len(sheets):,} sheets."
    return replace(fullest, content=replace(table, guess=replace(table.guess, sheet=choice)))


def read_lines(source: Source) -> str:
    """A small file, such as a list of words, as lines. A workbook's cells are joined by tabs."""
    with only_file(source) as file:
        if not file.head.startswith((*_OFFICE_MARKS, b"%PDF-")):
            return decode(read_bytes(file), file.name)[0]
        content = read_document(file).content
    if isinstance(content, str):
        return content
    rows = [content.columns, *content.rows] if content.guess.has_header else content.rows
    notes = [content.guess.sheet] if content.guess.sheet else []
    if content.guess.has_title:
        notes.append(f"What is above row {content.guess.first_row:,} of the sheet is skipped.")
    return remarks.added("\n".join("\t".join(row) for row in rows), notes)


def read_bytes(file: File) -> bytes:
    data = file.stream.read(limits.TEXT_BYTES + 1)
    check_size(len(data))
    return data


def decode(data: bytes, name: str, encoding: str | None = None) -> tuple[str, str]:
    """Text with plain newlines, and the encoding that it was read in."""
    encoding = encoding or sure_encoding_of(data, name)
    if encoding is None:
        raise _not_text(name)
    try:
        text = data.decode(encoding, errors="replace")
    except (LookupError, ValueError) as error:
        raise InputError(f"{quoted([encoding])} is not an encoding. Try utf-8.") from error
    if "\0" in text[:2000] and text[:2000].count("\ufffd") > 20:  # an encoding was forced on it
        raise _not_text(name)
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    is_ascii = data.isascii() and b"\0" not in data[:9]
    return text, "ascii" if is_ascii else codecs.lookup(encoding).name


def _not_text(name: str) -> NotTextError:
    return NotTextError(
        f"{quoted([name])} is not text: it may be a picture, a recording or a format that "
        "Wordscope cannot read. Save its words as .txt, .docx or .csv."
    )


def _read(
    file: File, encoding: str | None, shape: Shape, readers: tuple[Reader, ...]
) -> list[Extract]:
    data = read_bytes(file)
    if data.startswith(b"%PDF-"):
        with _naming(file):
            return [printed.from_pdf(data)]
    if data.startswith(_OFFICE_MARKS):
        from embeddings.files import office

        with _naming(file):
            return office.read(data, shape)
    text, encoding = decode(data, file.name, encoding)
    with _naming(file):
        extract = _from_text(text, file.name.lower().rpartition(".")[2], shape, readers)
    damaged = [found[0] for found in re.finditer("\ufffd[^\ufffd\n]{0,30}", text)]
    left_out = extract.left_out | {"damaged characters": damaged}
    return [replace(extract, encoding=encoding, left_out=left_out)]


@contextmanager
def _naming(file: File) -> Iterator[None]:
    """Put the file's name before a reader's complaint."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{quoted([file.name])}: {error}") from error


def _from_text(text: str, suffix: str, shape: Shape, readers: tuple[Reader, ...]) -> Extract:
    start = text[:20_000].lstrip()
    for pattern, advice in _REFUSED.items():
        if re.search(pattern, start):
            raise NotTextError(f"This is {advice}.")
    if suffix in ("md", "markdown", "rmd", "qmd"):
        return web.from_markdown(text)
    is_html = re.search(r"(?i)<!doctype html|<html\b", start[:2000]) and start.startswith("<")
    if is_html or suffix in ("html", "htm", "xhtml"):
        return web.from_html(text)
    if suffix in ("json", "jsonl", "ndjson") or records.START.match(start):
        return records.from_json(text)
    if spoken := captions.from_captions(text):
        return spoken
    is_xml = start.startswith(("<?xml", "<TEI", "<doc ")) or suffix in ("xml", "tei")
    is_vertical = len(re.findall(r"(?m)^[^<\t\n]+\t", start)) > start.count("\n") / 2
    if is_xml and start.startswith("<") and not is_vertical:
        from embeddings.files import xml_text

        return xml_text.from_xml(text)
    for reader in readers if suffix != "csv" else ():
        if extract := reader(text):
            return extract
    if re.match(r"<[A-Za-z]", start) and len(re.findall(r"</\w+>", start)) > 1:
        return web.from_html(text)  # a scrap of HTML, or SGML
    if start and (shape.separator or suffix in ("csv", "tsv", "tab") or _is_tabbed(text)):
        return Extract(tables.from_text(text, shape), "table")
    if text.count("\f") > 1:
        body, heads = printed.without_margins(text.split("\f"))
        return Extract(body, "printed pages", "wrapped", {"running heads and page numbers": heads})
    return Extract(text, "text")


def _is_tabbed(text: str) -> bool:
    """Whether a .txt is really a table, as Excel's "Unicode text" is."""
    lines = [line.strip() for line in text[:50_000].split("\n") if line.strip()]
    return (
        sum("\t" in line for line in lines) > 0.7 * len(lines) > 0.7
        and tables.separator_of(text) == "\t"
    )


def _without_notices(extract: Extract) -> Extract:
    if isinstance(extract.content, Table):
        return extract
    text, notices = without_gutenberg(extract.content)
    left_out = extract.left_out | {"Project Gutenberg's headers and licences": notices}
    return replace(extract, content=text, left_out=left_out)
