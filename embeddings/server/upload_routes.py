"""How a file gets from the browser to its slot: streamed to disk, and never held in memory.

A page gives its visitor a ticket for each place to upload. static/uploader.js first announces the
files, which may be refused before a byte is sent, and then sends each in turn.
"""

import hmac
import json
import secrets
import threading
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import cachetools
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from embeddings.core import limits
from embeddings.core.errors import InputError, quoted
from embeddings.library import staging
from embeddings.server.lifespan import sweep_uploads
from embeddings.server.uploads import Slot


@dataclass(frozen=True)
class Terms:
    slot: Slot
    most_bytes: int  # in all
    most_files: int


_SECRET = secrets.token_bytes()
_tickets = cachetools.LRUCache[str, Terms](20_000)
_tickets_lock = threading.Lock()


def ticket_for(terms: Terms) -> str:
    ticket = hmac.digest(_SECRET, repr(terms).encode(), "sha256").hex()
    with _tickets_lock:
        _tickets[ticket] = terms
    return ticket


async def _announce(request: Request, terms: Terms) -> str:
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > limits.UPLOAD_NAMES_BYTES:
            raise _too_many(terms)
    files = _names_and_sizes(body)
    held = terms.slot.entries() if "add" in request.query_params else []
    if not 1 <= len(files) <= terms.most_files - len(held):
        raise _too_many(terms)
    total = sum(size for _, size in files) + sum(each.size for each in held)
    if total > terms.most_bytes:
        what = quoted([files[0][0]]) if len(files) + len(held) == 1 else "All together, that"
        raise InputError(
            f"{what} is {limits.size(total)}, and the limit here is "
            f"{limits.size(terms.most_bytes)}."
        )
    await run_in_threadpool(sweep_uploads, terms.slot.visitor)
    return await run_in_threadpool(terms.slot.expect, files)


def _names_and_sizes(body: bytes) -> list[tuple[str, int]]:
    try:
        files = [(str(name), int(size)) for name, size in json.loads(body)]
        if all(size >= 0 for _, size in files):
            return [
                (name.encode(errors="replace").decode()[-limits.UPLOAD_NAME :], n)
                for name, n in files
            ]
    except (ValueError, TypeError, OverflowError, RecursionError):
        pass
    raise InputError("That is not a list of files.")


def _too_many(terms: Terms) -> InputError:
    if terms.most_files == 1:
        return InputError("Choose one file.")
    return InputError(f"Choose up to {terms.most_files:,} files, or put them in a zip.")


async def _receive(request: Request, terms: Terms) -> str:
    batch, number = request.path_params["batch"], request.path_params["number"]
    if terms.slot.has_landed(batch, number):  # and the answer was lost on its way back
        async for _ in request.stream():
            pass
        return "Landed."
    part = terms.slot.part(batch, number)
    with staging.writing(), part.open("r+b") as file:
        left = part.stat().st_size
        async for chunk in request.stream():
            if (left := left - len(chunk)) < 0:
                break
            await run_in_threadpool(file.write, chunk)
    if left:
        raise InputError("The file changed while it was being sent. Choose it again.")
    await run_in_threadpool(terms.slot.land, batch, number, adds="add" in request.query_params)
    await run_in_threadpool(sweep_uploads, terms.slot.visitor)
    return "Landed."


def _with_ticket(
    step: Callable[[Request, Terms], Awaitable[str]],
) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        headers = {"X-Content-Type-Options": "nosniff"}
        with _tickets_lock:
            terms = _tickets.get(request.path_params["ticket"])
        if terms is None:
            return PlainTextResponse("The server has restarted. Choose the file again.", 403)
        try:
            return PlainTextResponse(await step(request, terms), 200, headers)
        except InputError as error:
            return PlainTextResponse(str(error), 422, headers)
        except ClientDisconnect:
            return Response(status_code=400)

    return endpoint


_PATH = "/{prefix:path}wordscope/uploads/{ticket}"
ROUTES = [
    Route(_PATH, _with_ticket(_announce), methods=["POST"]),
    Route(_PATH + "/{batch}/{number:int}", _with_ticket(_receive), methods=["PUT"]),
]
