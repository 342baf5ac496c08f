"""Opening a file that someone has brought: a saved notebook, or a lesson as text."""

from collections.abc import Collection

from embeddings.core import limits
from embeddings.core.errors import InputError
from embeddings.files.archives import Source, only_file
from embeddings.files.documents import read_lines
from embeddings.notebooks import lesson_text, web_page
from embeddings.notebooks.pins import Pin
from embeddings.notebooks.steps import Notebook, check_pages


def read(source: Source, pages: Collection[str]) -> tuple[Notebook, dict[str, Pin]]:
    """`pages` are the addresses to which a step may lead."""
    with only_file(source) as file:
        data = file.stream.read(limits.NOTEBOOK_FILE_MB * limits.MB + 1)
    if data.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"<"):
        notebook, pins = web_page.read(_page_in(data))
    elif len(data) > limits.LESSON_TEXT_BYTES:
        raise InputError(
            f"A lesson's text may be {limits.size(limits.LESSON_TEXT_BYTES)}. This is more."
        )
    else:
        notebook, pins = lesson_text.read(read_lines(source)), {}
    check_pages(notebook, pages)
    return notebook, pins


def _page_in(data: bytes) -> str:
    if len(data) > limits.NOTEBOOK_FILE_MB * limits.MB:
        raise InputError(
            f"A notebook may be {limits.NOTEBOOK_FILE_MB} MB, and this file is larger."
        )
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        raise InputError(
            f"This is not a notebook as Wordscope saved it: byte {error.start:,} is not UTF-8."
        ) from None
