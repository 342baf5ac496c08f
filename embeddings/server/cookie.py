"""The cookie by which a browser is known from one visit to the next."""

import re
import secrets

from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

COOKIE = "wordscope"
TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
_COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow; every visit renews it


class VisitorCookie:
    """Gives each browser a random token with the page, by which its own models are known."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers, request = MutableHeaders(scope=message), HTTPConnection(scope)
                token = request.cookies.get(COOKIE, "")
                # A link from another site arrives with a Lax cookie, but a frame on one does not,
                # and a new token there would replace the visitor's own.
                is_embedded = request.headers.get("Sec-Fetch-Dest", "document") != "document"
                if "text/html" in request.headers.get("Accept", "") and not is_embedded:
                    token = token if TOKEN.fullmatch(token) else secrets.token_urlsafe(32)
                    secure = "; Secure" * (request.url.scheme == "https")
                    cookie = (
                        f"{COOKIE}={token}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; "
                        "SameSite=Lax"
                    )
                    headers.append("Set-Cookie", cookie + secure)
            await send(message)

        await self.app(scope, receive, send_with_cookie)


MIDDLEWARE = [Middleware(VisitorCookie)]
