"""Who is asking, and what they may do."""

import secrets

import streamlit as st

from embeddings.server import cookie
from embeddings.server.hosting import is_loopback
from embeddings.ui import state
from embeddings.ui.state import Key


def identity() -> str:
    """A browser that refuses cookies is known for as long as its tab stays open."""
    return state.kept(
        Key.VISITOR, lambda: cookie.identity_of(st.context.cookies) or secrets.token_hex(32)
    )


def is_teacher() -> bool:
    return cookie.is_teacher(st.context.cookies)


def is_classroom() -> bool:
    return not is_loopback(st.get_option("server.address"))


def shares_the_server() -> bool:
    """Whether others can reach it too: on the local network, or through a proxy."""
    is_proxied = any(name in st.context.headers for name in ("X-Forwarded-For", "Forwarded"))
    return is_classroom() or is_proxied


def may_download() -> bool:
    """Only the teacher, or someone with the server to themselves, may make it download."""
    return is_teacher() or not shares_the_server()
