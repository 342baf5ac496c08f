"""Saving a notebook's words as they are typed, and downloading notebooks.

These are plain requests, not runs of a page, so they cost little and need no open connection.
Each reaches only the notebooks of whoever's cookie it carries.
"""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from embeddings.core import limits
from embeddings.core.errors import InputError
from embeddings.notebooks import editing, handing_in, lesson_text, shelves, web_page
from embeddings.notebooks.shelves import Shelf
from embeddings.notebooks.steps import GoneError
from embeddings.server import cookie
from embeddings.server.attachments import attachment

PATH = "wordscope/notebooks"
CLASS_PATH = "wordscope/handed-in"
WHOLE = "_"  # in place of a step, for a box of the notebook itself
_LONGEST_BODY = 4 * limits.NOTEBOOK_TEXT  # a character is at most four bytes


def _shelf(request: Request) -> Shelf:
    visitor = cookie.identity_of(request.cookies)
    if visitor is None:
        raise InputError("This browser refuses cookies, so Wordscope cannot tell whose this is.")
    return shelves.own(visitor)


def _refusal(error: InputError) -> Response:
    return JSONResponse({"reason": str(error)}, 404 if isinstance(error, GoneError) else 400)


async def _save(request: Request) -> Response:
    """A PUT, which no other site's page can send without the leave that this server never gives."""
    notebook, step, field = (request.path_params[name] for name in ("notebook", "step", "field"))
    try:
        shelf, text = _shelf(request), await _text_of(request)
        step_id = None if step == WHOLE else step
        revision = await run_in_threadpool(editing.write, shelf, notebook, step_id, field, text)
    except InputError as error:
        return _refusal(error)
    return JSONResponse({"revision": revision})


async def _text_of(request: Request) -> str:
    body = b""
    async for part in request.stream():
        body += part
        if len(body) > _LONGEST_BODY:
            raise InputError(f"A box holds {limits.NOTEBOOK_TEXT:,} characters.")
    try:
        return body.decode()
    except UnicodeDecodeError:
        raise InputError("This text is not UTF-8.") from None


def _download(request: Request) -> Response:
    try:
        shelf = _shelf(request)
        notebook = shelf.get(request.path_params["notebook"])
        stem = web_page.file_stem(f"{notebook.title} {notebook.author}")
        if request.path_params["kind"] == "txt":
            return attachment(f"{stem}.txt", iter([lesson_text.write(notebook).encode()]))
        page = web_page.write(notebook, shelf.pins_of(notebook))
    except InputError as error:
        return _refusal(error)
    return attachment(f"{stem}.html", iter([page]))


def _everything(request: Request) -> Response:
    if not cookie.is_teacher(request.cookies):
        return JSONResponse({"reason": "Only the teacher may read what was handed in."}, 403)
    pile = handing_in.everything().get(request.path_params["pile"])
    if pile is None:
        return _refusal(GoneError("Nothing has been handed in for that lesson."))
    return attachment("handed-in.zip", handing_in.zipped(pile))


ROUTES = [
    Route(f"/{{prefix:path}}{PATH}/{{notebook}}/{{step}}/{{field}}", _save, methods=["PUT"]),
    Route(f"/{{prefix:path}}{PATH}/{{notebook}}.{{kind}}", _download),
    Route(f"/{{prefix:path}}{CLASS_PATH}/{{pile}}.zip", _everything),
]
