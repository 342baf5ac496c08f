"""A download, sent as it is made, so that a class that all click at once costs little memory."""

from collections.abc import Iterator
from urllib.parse import quote

from starlette.responses import Response, StreamingResponse


def attachment(name: str, content: Iterator[bytes]) -> Response:
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}",
        "Content-Encoding": "identity",  # packing it on the way would cost much and save little
        "Cache-Control": "private, no-store",  # what it holds depends on who is asking
    }
    return StreamingResponse(content, media_type="application/octet-stream", headers=headers)
