"""Who is asking, and what they may do."""

import hashlib
import secrets

import streamlit as st

from embeddings.server.cookie import COOKIE, TOKEN
from embeddings.server.hosting import is_loopback


def identity() -> str:
    """A hash of the browser's cookie, so that nothing on disk is enough to pass as a visitor.

    A browser that refuses cookies is known for as long as its tab stays open.
    """
    if "visitor" not in st.session_state:
        token = str(st.context.cookies.get(COOKIE, ""))
        token = token if TOKEN.fullmatch(token) else secrets.token_urlsafe(32)
        st.session_state["visitor"] = hashlib.sha256(token.encode()).hexdigest()
    return str(st.session_state["visitor"])


def is_classroom() -> bool:
    return not is_loopback(st.get_option("server.address"))


def may_download() -> bool:
    """Only someone at the server's own machine may make it download: no class, and no proxy."""
    is_proxied = any(name in st.context.headers for name in ("X-Forwarded-For", "Forwarded"))
    return not is_classroom() and not is_proxied
