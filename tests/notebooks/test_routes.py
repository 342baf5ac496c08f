"""Saving words by plain requests, on the real server."""

import secrets

import httpx

from embeddings.notebooks import lesson_text
from embeddings.server import cookie
from tests.notebooks.examples import a_notebook
from tests.support import PATIENCE


def test_only_a_notebooks_owner_can_write_in_it_or_download_it(server, monkeypatch):
    monkeypatch.setenv("WORDSCOPE_HOME", str(server.home))
    owner, other = ({cookie.COOKIE: secrets.token_urlsafe(32)} for _ in range(2))
    shelf, notebook = a_notebook(cookie.identity_of(owner), "a")
    place = f"{server.url}wordscope/notebooks/{notebook.id}"
    box = f"{place}/{notebook.steps[0].id}/words"

    with httpx.Client(cookies=owner, timeout=PATIENCE) as http:
        assert http.put(box, content="naïve\n😀").json() == {"revision": notebook.revision + 1}
        for body, cause in [(b"\xff", "not UTF-8"), (b"x" * 30_000, "5,000 characters")]:
            assert cause in http.put(box, content=body).json()["reason"]
        assert http.post(box, content="as another site's form would").is_client_error
        for cookies in (other, {}):
            with httpx.Client(cookies=cookies, timeout=PATIENCE) as stranger:
                assert stranger.put(box, content="mine now").is_client_error
                assert stranger.get(f"{place}.html").is_client_error
        text = http.get(f"{place}.txt").content.decode()
    assert shelf.get(notebook.id).steps[0].words == "naïve\n😀"
    assert lesson_text.read(text).steps[0].words == "naïve\n😀"
