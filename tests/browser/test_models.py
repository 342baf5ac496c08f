import gzip
import pickle

from embeddings.data import gensim_file
from embeddings.library import catalogue
from tests.library.test_formats import WORDS, lines, zipped
from tests.support import web
from tests.support.server import Server


def train(visitor):
    visitor.page.get_by_role("button", name="Train").last.click()
    return visitor.settle()


def test_uploading_vectors(visitor):
    visitor.open("models").upload(
        ("two.zip", zipped(**{"a.txt": lines(), "b.txt": lines(WORDS[:5])}))
    )
    visitor.choose("Which of these files?", "b.txt")
    assert "5 words × 4 dimensions" in visitor.text
    visitor.upload(("saved.kv", pickle.dumps({})))
    assert "wordscope add" in visitor.text
    visitor.open("models").upload(("story.txt", gensim_file("lee_background.cor").read_bytes()))
    assert "story.txt" in visitor.click("Train on it").text
    assert "59,147" in visitor.text


def test_behind_a_sub_path_and_with_a_download_that_fails(arrive, home):
    text8 = catalogue.EXTRAS["text8"][0]
    with web.site({text8.file_name: gzip.compress(b"not the real thing")}) as site:
        env = {"STREAMLIT_SERVER_BASE_URL_PATH": "class/words", "WORDSCOPE_MIRROR": site.url}
        with Server(home, base="class/words/", **env) as server:
            visitor = arrive(server)
            visitor.page.goto(server.url.rstrip("/"))
            assert "paris" in visitor.settle().words_drawn()
            assert len(visitor.click("A map of the words").words_drawn()) > 40
            assert (
                visitor.click("Share").page.locator("pre code").inner_text()
                == f"{server.url}map?model=starter"
            )
            visitor.open("train?text=text8").page.get_by_role("button", name="Get text8").click()
            assert "checksum is wrong" in visitor.settle().text
            proxied = arrive(server, extra_http_headers={"X-Forwarded-For": "127.0.0.9"}).open()
            assert "Whoever runs this server" in proxied.text
