"""The words of a web page, subtitles, a PDF, a Word document or a Project Gutenberg book."""

import io
import re

from embeddings.core import limits
from embeddings.core.errors import InputError
from embeddings.core.progress import report

_GUTENBERG_START = re.compile(r"(?i)\*\*\* ?START OF TH(E|IS) PROJECT GUTENBERG[^*]{0,400}\*\*\*")
_GUTENBERG_END = re.compile(
    r"(?i)\n\s{0,9}(\*\*\* ?END OF TH(E|IS) PROJECT GUTENBERG|End of (the )?Project Gutenberg)"
)
CUE = re.compile(r"\d\d:\d\d[,.]\d{3} --> .*")


class NotTextError(InputError):
    """A file with no text in it, such as a picture."""


def check_size(size: int) -> None:
    if size > limits.TEXT_BYTES:
        raise InputError(
            f"That is more than {limits.size(limits.TEXT_BYTES)} of text, the limit. Use a part "
            "of it."
        )


def without_gutenberg(text: str) -> str:
    """A book without Project Gutenberg's header and licence; likewise several in one file."""
    if not _GUTENBERG_START.search(text[:50_000]):
        return text
    starts = [match.end() for match in _GUTENBERG_START.finditer(text)]
    books = (text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))
    return "\n\n".join(_GUTENBERG_END.split(book, maxsplit=1)[0] for book in books)


def from_html(text: str, is_xml: bool) -> str:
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


def from_subtitles(text: str) -> str:
    """SRT or WebVTT as running text. A cue's number and times come before its words."""
    cues = (CUE.split(cue, maxsplit=1)[1:] for cue in re.split(r"\n[ \t]*\n", text))
    spoken = re.sub(
        r"<[^<>]{1,200}>|\{[^{}]{1,50}\}", "", " ".join(words for cue in cues for words in cue)
    )
    return " ".join(spoken.split())


def from_pdf(data: bytes) -> str:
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


def from_docx(data: bytes) -> str:
    import docx

    paragraphs = docx.Document(io.BytesIO(data)).element.xpath("//w:p")  # those in tables too
    return "\n".join(paragraph.text for paragraph in paragraphs)
