"""What a first visit downloads."""

import gzip
import re

from embeddings.server import assets
from tests.support.server import get


def test_streamlits_files_come_compressed_and_unchanged(server):
    """This fails if Streamlit moves them, since it then sends them itself, uncompressed."""
    paths = re.findall(r'"\./(static/(?:js|css)/[^"]+)"', get(server.url).text)
    assert {path.rpartition(".")[2] for path in paths} == {"js", "css"}
    for path in paths:
        packed = get(server.url + path, headers={"Accept-Encoding": "gzip"})
        plain = get(server.url + path, headers={"Accept-Encoding": "identity"})
        assert packed.headers["Content-Encoding"] == "gzip"
        assert "Content-Encoding" not in plain.headers
        assert packed.content == plain.content
        assert "immutable" in packed.headers["Cache-Control"]
    assert get(f"{server.url}static/js/missing.js").status_code == 404


def test_nothing_is_compressed_anew(monkeypatch):
    script = assets.STATIC / "plot.js"
    first = assets.packed(script)
    monkeypatch.delattr(gzip, "compress")
    assert assets.packed(script) is first
    assert gzip.decompress(first) == script.read_bytes()
