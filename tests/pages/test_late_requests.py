"""Requests that left the browser before it had heard the answer to the last one."""

import asyncio
import sys

from streamlit.proto.WidgetStates_pb2 import WidgetState

from tests.support.client import Client, run
from tests.support.server import Server

BOXES = "This", "is to this", "as this is to…"


def test_a_box_that_has_been_replaced_does_not_put_its_old_text_back(server):
    async def type_three_words():
        async with Client(server.url) as client:
            drawn = (await client.open("analogies", model="starter")).widgets
            whole = drawn["Or as one expression"]
            client.states[whole.id] = WidgetState(id=whole.id, string_value=whole.default)
            for label, word in zip(BOXES, ("dog", "dogs", "cat"), strict=True):
                screen = await client.set(drawn[label], string_value=word)
            return screen.address["q"]

    assert run(type_three_words()) == "dogs - dog + cat"


SLOW_CALLBACK = """
import time, streamlit as st
from embeddings.ui import state

def note():
    time.sleep(0.4)
    state.put(state.Key.PASTED, state.just_entered("box"))

st.text_input("Box", key="box", on_change=note)
st.html(f"<p>Noted: {state.get(state.Key.PASTED)}</p>")
"""


def test_a_callback_is_finished_though_another_request_comes_meanwhile(tmp_path):
    async def type_and_ask_again(url):
        async with Client(url) as client:
            box = (await client.open("")).widgets["Box"].id
            client.states[box] = WidgetState(id=box, string_value="tea")
            await client.ask()
            await asyncio.sleep(0.1)
            return (await client.rerun()).html

    (script := tmp_path / "slow.py").write_text(SLOW_CALLBACK)
    options = "--server.headless=true", "--server.port={port}"
    command = [sys.executable, "-m", "streamlit", "run", script, *options]
    with Server(tmp_path, command=command) as server:
        assert "Noted: tea" in run(type_and_ask_again(server.url))
