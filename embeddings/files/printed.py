"""Printed pages, from a PDF or from text with form feeds, less their running heads and numbers."""

import re
import threading
from collections import Counter, defaultdict
from contextlib import closing

from embeddings.core.errors import InputError
from embeddings.core.progress import report
from embeddings.files.extraction import Extract, NotTextError, check_size

# PDFium must never be entered by two threads at once, even for different documents.
_PDFIUM = threading.Lock()
_MARGIN_LINES = 5  # at most, at the top of a page and again at its foot
_NUMBER = re.compile(r"\d+|^[ivxlc]{1,7}\b|\b[ivxlc]{1,7}$")
_FOLIO = re.compile(r"^\d{1,4}(?= )|(?<= )\d{1,4}$")  # a page's number, beside a title
_HEADING = re.compile(r"(?i)(chapter|part|act|scene) #\.?")

Page = list[str]  # its lines


def from_pdf(data: bytes) -> Extract:
    with _PDFIUM:
        pages = _pages_of(data)
    pictures = [f"page {number}" for number, page in enumerate(pages, 1) if not page.strip()]
    if len(pictures) == len(pages):
        raise NotTextError(
            "This is a scanned PDF, whose pages are pictures. Run it through OCR first."
        )
    # PDFium joins two lines at a hyphen and marks the place. Whether it belongs is judged later.
    pages = [re.sub("[\x02\ufffe](\r\n)?", "-\n", page).replace("\r", "") for page in pages]
    text, heads = without_margins(pages)
    left_out = {"running heads and page numbers": heads, "blank or scanned pages": pictures}
    return Extract(text, "PDF", "wrapped", left_out)


def _pages_of(data: bytes) -> list[str]:
    """Everything is closed here, so that no other thread's garbage collection calls PDFium."""
    import pypdfium2

    pages, size = [], 0
    try:
        with closing(pypdfium2.PdfDocument(data)) as pdf:
            for at in range(len(pdf)):
                report(at / len(pdf), f"Reading page {at + 1:,}")
                with closing(pdf[at]) as page, closing(page.get_textpage()) as layer:
                    pages.append(layer.get_text_bounded())
                check_size(size := size + len(pages[-1]))
    except pypdfium2.PdfiumError as error:
        raise InputError("It is a damaged or locked PDF. Save its text as .txt.") from error
    return pages


def without_margins(texts: list[str]) -> tuple[str, list[str]]:
    """The pages as one text, and the lines that were taken from their tops and feet."""
    pages = [text.strip().split("\n") for text in texts if text.strip()]
    taken: list[str] = []
    for _ in range(_MARGIN_LINES):
        inner = Counter(_pattern(line) for page in pages for line in _inside(page))
        count = len(taken)
        for edge in (0, -1):
            for page in _with_running_line(pages, edge, inner):
                taken.append(page.pop(edge))
                while not page[edge].strip():
                    page.pop(edge)
        if len(taken) == count:
            break
    return "\n".join(line for page in pages for line in page), taken


def _inside(page: Page) -> list[str]:
    return [line for line in page if line.strip()][2:-2]


def _pattern(line: str) -> str:
    """A line, with whatever may be a page's number made alike."""
    return _NUMBER.sub("#", " ".join(line.split()))


def _with_running_line(pages: list[Page], edge: int, inner: Counter[str]) -> list[Page]:
    """The pages whose first or last line recurs there, page after page, and seldom in the text.

    Left and right pages may differ. A chapter's title may last for too few pages to recur, but
    the number beside it keeps step with the pages.
    """
    alike, in_step = defaultdict(list), defaultdict(list)
    for at, page in enumerate(pages):
        line = page[edge].strip()
        if len(page) > 1 and len(line) <= 150 and not _HEADING.fullmatch(_pattern(line)):
            alike[_pattern(line)].append(at)
            for number in _FOLIO.findall(line):
                in_step[int(number) - at].append(at)
    running = set()
    for pattern, found in alike.items():
        is_number = not any(map(str.isalpha, pattern)) and "#" in pattern
        if _is_often(found, len(pages)) and (is_number or 3 * inner[pattern] < len(found)):
            running.update(found)
    for found in in_step.values():
        if _is_often(found, len(pages)):
            running.update(found)
    return [pages[at] for at in sorted(running)]


def _is_often(found: list[int], pages: int) -> bool:
    """Whether these pages come close after one another, as the first pages of chapters do not."""
    near = {at + step for at in found for step in (-2, -1, 1, 2)}
    return len(near.intersection(found)) >= max(2, min(3, pages), len(found) / 2)
