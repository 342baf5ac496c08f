"""Turn off Streamlit's error dialogs, for which it has a host's setting but no option.

The one about a lost connection takes the keyboard in mid-word, although a notebook's boxes need no
connection. style.css shows a line in its place, and ui/frame.py says when a page is not found.
"""

import json

from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send


class WithoutErrorDialogs:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].endswith("/_stcore/host-config"):
            await self.app(scope, receive, send)
            return
        messages: list[Message] = []

        async def hold(message: Message) -> None:
            messages.append(message)

        MutableHeaders(scope=scope)["Accept-Encoding"] = "identity"
        await self.app(scope, receive, hold)
        start, *parts = messages
        body = b"".join(part.get("body", b"") for part in parts)
        if (headers := MutableHeaders(scope=start)).get("Content-Type") == "application/json":
            body = json.dumps(json.loads(body) | {"blockErrorDialogs": True}).encode()
            headers["Content-Length"] = str(len(body))
        await send(start)
        await send({"type": "http.response.body", "body": body})


MIDDLEWARE = [Middleware(WithoutErrorDialogs)]
