"""One file to its content: running text, or a table with text in one of its columns."""

import codecs
import io
import re
from collections.abc import Callable
from dataclasses import dataclass

from embeddings import limits
from embeddings.errors import InputError, quoted
from embeddings.files import File, Source, encoding_of, first_file
from embeddings.progress import report
from embeddings.text import tables
from embeddings.text.tables import Table

_GUTENBERG_START = re.compile(r"(?i)\*\*\* ?START OF TH(E|IS) PROJECT GUTENBERG[^*]{0,400}\*\*\*")
_GUTENBERG_END = re.compile(
    r"(?i)\n\s{0,9}(\*\*\* ?END OF TH(E|IS) PROJECT GUTENBERG|End of (the )?Project Gutenberg)"
)
_CUE = re.compile(r"\d\d:\d\d[,.]\d{3} --> .*")


class NotTextError(InputError):
    """A file with no text in it, such as a picture."""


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
    if suffix in ("html", "htm", "xhtml", "xml") or start.startswith(
        ("<!doctype html", "<html", "<?xml")
    ):
        return Document(
            file.name,
            without_gutenberg(_html(text, suffix == "xml")),
            encoding,
            has_line_breaks=False,
        )
    if _CUE.search(start):
        return Document(file.name, _subtitles(text), encoding, has_line_breaks=False)
    if suffix in ("json", "jsonl", "ndjson") or re.match(r'\[?\s*\{\s*"', start):
        return Document(file.name, tables.from_json(text, file.name), encoding)
    if text.strip() and (suffix in ("csv", "tsv", "tab") or _is_tabbed(text)):
        return Document(file.name, tables.from_rows(tables.delimited(text)), encoding)
    return Document(file.name, without_gutenberg(text), encoding)


def read_bytes(file: File) -> bytes:
    data = file.stream.read(limits.TEXT_BYTES + 1)
    check_size(len(data))
    return data


def check_size(size: int) -> None:
    if size > limits.TEXT_BYTES:
        raise InputError(
            f"That is more than {limits.size(limits.TEXT_BYTES)} of text, the limit. Use a part "
            "of it."
        )


def decode(data: bytes, name: str, encoding: str | None = None) -> tuple[str, str]:
    """Text with plain newlines, and the encoding that it was read in."""
    encoding = encoding or encoding_of(data)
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
    return text, "ascii" if data.isascii() and b"\0" not in data[:9] else codecs.lookup(
        encoding
    ).name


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


def without_gutenberg(text: str) -> str:
    """A book without Project Gutenberg's header and licence; likewise several in one file."""
    if not _GUTENBERG_START.search(text[:50_000]):
        return text
    starts = [match.end() for match in _GUTENBERG_START.finditer(text)]
    books = (text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))
    return "\n\n".join(_GUTENBERG_END.split(book, maxsplit=1)[0] for book in books)


def _is_tabbed(text: str) -> bool:
    """Whether a .txt is really a table, as Excel's "Unicode text" is."""
    lines = [line.strip() for line in text[:50_000].split("\n") if line.strip()]
    return (
        sum("\t" in line for line in lines) > 0.7 * len(lines) > 0.7
        and tables.separator_of(text) == "\t"
    )


def _html(text: str, is_xml: bool) -> str:
    from selectolax.lexbor import LexborHTMLParser

    # XML has what HTML would misread: CDATA, tags that close themselves, and blocks of any name.
    text = re.sub(
        r"<!\[CDATA\[|\]\]>|<(title|script|style)\b[^<>]{0,500}/>", "", " ".join(text.split())
    )
    if (is_xml or text.startswith("<?xml")) and "<html" not in text[:2000].lower():
        text = re.sub(r"(</\w+>)(?= ?<)", r"\1<br>", text)
    page = LexborHTMLParser(text)
    page.strip_tags(
        ["head", "script", "style", "noscript", "template", "nav", "rt"], recursive=True
    )
    blocks = "p,div,br,li,dt,dd,td,th,h1,h2,h3,h4,h5,h6,blockquote,pre,section,article,figcaption"
    for block in page.css(blocks):
        block.insert_before("\n")
        block.insert_after("\n")
    return page.root.text() if page.root else ""


def _subtitles(text: str) -> str:
    """SRT or WebVTT as running text. A cue's number and times come before its words."""
    cues = (_CUE.split(cue, maxsplit=1)[1:] for cue in re.split(r"\n[ \t]*\n", text))
    spoken = re.sub(
        r"<[^<>]{1,200}>|\{[^{}]{1,50}\}", "", " ".join(words for cue in cues for words in cue)
    )
    return " ".join(spoken.split())


def _pdf(data: bytes) -> str:
    import pypdfium2

    pdf, pages, size = pypdfium2.PdfDocument(data), [], 0
    for number, page in enumerate(pdf):
        report(number / len(pdf), f"Reading page {number + 1:,}")
        pages.append(page.get_textpage().get_text_bounded())
        check_size(size := size + len(pages[-1]))
    if not "".join(pages).strip():
        raise NotTextError(
            "This is a scanned PDF, whose pages are pictures. Run it through OCR first."
        )
    # PDFium marks where a word was hyphenated at the end of a line.
    return without_gutenberg(re.sub("[\x02\ufffe](\r\n)?|\r", "", "\n".join(pages)))


def _docx(data: bytes) -> str:
    import docx

    paragraphs = docx.Document(io.BytesIO(data)).element.xpath("//w:p")  # those in tables too
    return "\n".join(paragraph.text for paragraph in paragraphs)


def _workbook(data: bytes) -> Table:
    return tables.from_rows(tables.spreadsheet(io.BytesIO(data)))


def _is_office(data: bytes, part: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and part in data


_PACKAGED: list[tuple[Callable[[bytes], bool], str, Callable[[bytes], str | Table]]] = [
    (lambda data: data.startswith(b"%PDF-"), "PDF", _pdf),
    (lambda data: _is_office(data, b"xl/workbook"), "workbook", _workbook),
    (lambda data: _is_office(data, b"word/document"), "Word document", _docx),
]
