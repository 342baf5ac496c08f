"""A visitor without a browser: it speaks to the server as the browser's own code does."""

import asyncio
import json
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlencode

import httpx
from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

from tests.support import PATIENCE


def is_replaced(widget):
    """Such a widget is on the page, but not on screen."""
    return widget.label.startswith("Replaced ")


class Screen:
    """What one run of a page drew."""

    def __init__(self):
        self.html, self.figures, self.widgets, self.code, self.failed = "", {}, {}, "", False
        self.fragment = None  # the part of the page that polls, if any
        self.leaves_for = self.address = None  # what page.js would do to the address

    def add(self, element):
        kind = element.WhichOneof("type")
        content = getattr(element, kind)
        if kind == "html":
            self.html += content.body
        elif kind == "code":
            self.code += content.code_text
        elif kind == "bidi_component":
            data = json.loads(content.json)
            self.html += data.get("html", "")
            self.figures |= {data["name"]: data["figure"]} if "figure" in data else {}
            self.leaves_for = data.get("to", self.leaves_for)
            self.address = data.get("whole", self.address)
            if "ticket" in data:
                self.widgets[data["label"]] = SimpleNamespace(id=content.id, **data)
        elif hasattr(content, "label") and hasattr(content, "id") and not is_replaced(content):
            self.widgets[content.label] = content
        self.failed |= kind == "exception" or "Something went wrong" in self.html[-500:]

    @property
    def notices(self):
        return [
            unescape(part.partition("</div>")[0]) for part in self.html.split('role="alert">')[1:]
        ]

    @property
    def is_waiting(self):
        return "<progress" in self.html


class Client:
    def __init__(self, url, cookie=None, teacher_secret=""):
        self.url, self.cookie = url, cookie or secrets.token_urlsafe(32)
        self.teacher_secret = teacher_secret
        self.page, self.query, self.states = "", "", {}

    async def __aenter__(self):
        address = f"ws{self.url.removeprefix('http')}_stcore/stream"
        headers = {"Cookie": f"wordscope={self.cookie}; wordscope-teacher={self.teacher_secret}"}
        self.socket = await connect(
            address,
            additional_headers=headers,
            max_size=None,
            compression=None,
            open_timeout=PATIENCE,
            ping_interval=None,
            proxy=None,
        )
        return self

    async def __aexit__(self, *_):
        await self.socket.close()

    async def open(self, page, /, **params):
        self.page, self.query, self.states, self.page_hash = page, urlencode(params), {}, ""
        return await self.rerun()

    async def ask(self, click=None, fragment=None, event=None):
        """Send a request, and do not wait for its answer."""
        message = BackMsg()
        asked = message.rerun_script
        asked.page_name, asked.query_string = self.page, self.query
        asked.fragment_id = fragment or ""
        asked.page_script_hash = self.page_hash
        asked.widget_states.widgets.extend(self.states.values())
        if click:
            asked.widget_states.widgets.add(id=click.id, trigger_value=True)
        if event:
            asked.widget_states.widgets.append(event)
        await self.socket.send(message.SerializeToString())

    async def rerun(self, **request):
        await self.ask(**request)
        return await self.answer()

    async def answer(self):
        screen = Screen()
        while True:
            reply = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(), PATIENCE))
            kind = reply.WhichOneof("type")
            if kind == "new_session":
                screen = Screen()
                self.session = reply.new_session.initialize.session_id
            elif kind == "delta" and reply.delta.HasField("new_element"):
                screen.add(reply.delta.new_element)
                screen.fragment = reply.delta.fragment_id or screen.fragment
            elif kind == "delta" and reply.delta.add_block.HasField("expandable"):
                screen.widgets[reply.delta.add_block.expandable.label] = (
                    reply.delta.add_block.expandable
                )
            elif kind == "auto_rerun":
                self.interval = reply.auto_rerun.interval
            elif kind == "navigation":
                self.page_hash = reply.navigation.page_script_hash
            elif kind == "page_info_changed":
                self.query = reply.page_info_changed.query_string
            elif (
                kind == "script_finished"
                and reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            ):
                return await self._as_the_page_script_would(screen)

    async def _as_the_page_script_would(self, screen):
        if screen.leaves_for:
            page, _, query = screen.leaves_for.removeprefix("./").partition("?")
            return await self.open(page, **dict(parse_qsl(query, keep_blank_values=True)))
        if screen.address is not None:
            self.query = urlencode(screen.address)
        return screen

    async def set(self, widget, **value):
        self.states[widget.id] = WidgetState(id=widget.id, **value)
        return await self.rerun()

    async def settle(self, screen, seconds=300, every=0.2):
        """Poll until no work is under way; with `every` None, just as often as a browser would."""
        deadline = time.monotonic() + seconds
        while screen.is_waiting:
            assert time.monotonic() < deadline, screen.html
            await asyncio.sleep(every or self.interval)
            screen = await self.rerun(fragment=screen.fragment)
        return screen

    async def upload(self, widget, name, data):
        place = f"{self.url}wordscope/uploads/{widget.ticket}"
        # This is plain HTTP, and loading certificates would hold up every other visitor.
        async with httpx.AsyncClient(timeout=PATIENCE, verify=False) as http:
            batch = (await http.post(place, json=[[name, len(data)]])).raise_for_status().text
            (await http.put(f"{place}/{batch}/0", content=data)).raise_for_status()
        return await self.tell(widget, {"landed": batch})

    async def tell(self, component, event):
        """Send an event, as a component's script does."""
        sent = json.dumps([{"event": "event", "value": event}])
        trigger = _make_trigger_id(component.id, "events")
        return await self.rerun(event=WidgetState(id=trigger, json_trigger_value=sent))


def view(url, page, /, **params):
    """One page as a new visitor finds it, once its work is done."""

    async def visit():
        async with Client(url) as client:
            return await client.settle(await client.open(page, **params))

    return run(visit())


def run(coroutine):
    """In a thread of its own, since Playwright may be using this one's event loop."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()
