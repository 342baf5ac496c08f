"""The cookies by which a visitor, and the teacher, are known from one visit to the next."""

import hashlib
import re
import secrets
from collections.abc import Mapping

from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from embeddings.server import teacher

COOKIE, TEACHER_COOKIE = "wordscope", "wordscope-teacher"
TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
_COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow; every visit renews it


def identity_of(cookies: Mapping[str, str]) -> str | None:
    """A hash of the visitor's token, so that nothing on disk is enough to pass as them."""
    token = str(cookies.get(COOKIE, ""))
    return hashlib.sha256(token.encode()).hexdigest() if TOKEN.fullmatch(token) else None


def is_teacher(cookies: Mapping[str, str]) -> bool:
    return teacher.is_secret(str(cookies.get(TEACHER_COOKIE, "")))


class VisitorCookie:
    """Gives each browser a random token with the page, by which its own work is known."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not _opens_a_page(request := HTTPConnection(scope)):
            await self.app(scope, receive, send)
            return

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                token = request.cookies.get(COOKIE, "")
                token = token if TOKEN.fullmatch(token) else secrets.token_urlsafe(32)
                MutableHeaders(scope=message).append("Set-Cookie", _cookie(request, COOKIE, token))
            await send(message)

        answer: ASGIApp = self.app
        if teacher.is_secret(request.query_params.get(teacher.PARAMETER, "")):
            # The secret must leave the address at once: that is about to go on a projector.
            headers = {"Set-Cookie": _cookie(request, TEACHER_COOKIE, teacher.secret())}
            answer = RedirectResponse("./", 303, headers)
        await answer(scope, receive, send_with_cookie)


def _opens_a_page(request: HTTPConnection) -> bool:
    # A link from another site arrives with a Lax cookie, but a frame on one does not, and a new
    # token there would replace the visitor's own.
    is_embedded = request.headers.get("Sec-Fetch-Dest", "document") != "document"
    return "text/html" in request.headers.get("Accept", "") and not is_embedded


def _cookie(request: HTTPConnection, name: str, value: str) -> str:
    cookie = f"{name}={value}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
    return f"{cookie}; Secure" if request.url.scheme == "https" else cookie


MIDDLEWARE = [Middleware(VisitorCookie)]
