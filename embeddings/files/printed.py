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
_MARGIN_LINES = 3  # at most, at the top of a page and again at its foot
_NUMBER = re.compile(r"\d+|^[ivxlc]{1,7}\b|\b[ivxlc]{1,7}$")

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
    inner = Counter(_pattern(line) for page in pages for line in _inside(page))
    taken = []
    for _ in range(_MARGIN_LINES):
        for edge in (0, -1):
            for page in _with_running_line(pages, edge, inner):
                taken.append(page.pop(edge))
                while not page[edge].strip():
                    page.pop(edge)
    return "\n".join(line for page in pages for line in page), taken


def _inside(page: Page) -> list[str]:
    return [line for line in page if line.strip()][2:-2]


def _pattern(line: str) -> str:
    """A line, with whatever may be a page's number made alike."""
    return _NUMBER.sub("#", " ".join(line.split()))


def _with_running_line(pages: list[Page], edge: int, inner: Counter[str]) -> list[Page]:
    """The pages whose first or last line recurs there, page after page, and seldom in the text.

    Left and right pages may differ. "Chapter 2" recurs too, but further apart.
    """
    places = defaultdict(list)
    for at, page in enumerate(pages):
        if len(page) > 1 and len(page[edge]) <= 150:
            places[_pattern(page[edge])].append(at)
    running = []
    for pattern, found in places.items():
        near = {at + step for at in found for step in (-2, -1, 1, 2)}
        in_a_row = len(near.intersection(found))
        is_number = not any(map(str.isalpha, pattern)) and "#" in pattern
        is_often = in_a_row >= max(2, min(3, len(pages)), len(found) / 2)
        is_heading = re.fullmatch(r"(?i)(chapter|part|act|scene) #\.?", pattern)
        if is_often and not is_heading and (is_number or 3 * inner[pattern] < len(found)):
            running += [pages[at] for at in found]
    return running
