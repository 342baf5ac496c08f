import gzip
import pickle

import embeddings
from embeddings.data import gensim_file
from embeddings.library import catalogue
from tests.library.test_faults import old_model
from tests.library.test_formats import WORDS, lines, zipped
from tests.library.test_whole import exported, parts
from tests.support import web
from tests.support.browser import PHONE
from tests.support.server import Server, get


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
            assert len(visitor.click("Map").words_drawn()) > 40
            assert (
                visitor.click("Share").page.locator("pre code").inner_text()
                == f"{server.url}map?model=starter"
            )
            visitor.open("train?text=text8").page.get_by_role("button", name="Get text8").click()
            assert "checksum is wrong" in visitor.settle().text
            assert "Getting text8" not in visitor.text
            link = visitor.page.get_by_role("alert").get_by_role("link")
            assert link.get_attribute("href") == f"{site.url.rstrip('/')}/{text8.file_name}"
            visitor.page.set_viewport_size(PHONE)
            offer = visitor.go("context").page.get_by_role("button", name="Get MiniLM")
            assert (
                offer.bounding_box()["y"]
                < visitor.page.locator(".ws-stage").first.bounding_box()["y"]
            )
            proxied = arrive(server, extra_http_headers={"X-Forwarded-For": "127.0.0.9"}).open()
            assert "Whoever runs this server" in proxied.text


def test_a_model_goes_from_one_visitor_to_another(arrive, home):
    def download(visitor, link):
        with visitor.page.expect_download() as started:
            visitor.page.get_by_role("link", name=link, exact=True).click()
        return started.value.suggested_filename, started.value.path().read_bytes()

    old_model(home)
    file = "old.wordscope", exported(embeddings.load("old"))
    with web.site({}) as site, Server(home, WORDSCOPE_MIRROR=site.url) as server:
        ann = arrive(server).open("models").upload(file).type("Rename", "Kings")
        ann.page.get_by_text("How its text was read").click()
        assert "Line breaks: Judge from the text" in ann.page.inner_text("body")
        assert ann.page.locator("table a").all_inner_texts()[:2] == ["Kings", "old"]
        assert "This one is still Kings" in ann.type("Rename", " ").text
        name, data = download(ann, "With its text")
        assert (name, "text.npy" in parts(data)) == ("Kings.wordscope", True)
        assert "text.npy" not in parts(download(ann, "Without its text")[1])

        ben = arrive(server)
        ben.page.goto(ann.page.url)
        theirs = download(ben.settle(), "For another Wordscope")
        assert "tokens.npy" not in parts(theirs[1])
        assert "which did not come with the model" in ben.upload(theirs).text
        assert "method fasttext" in ben.text
        no_cookie = get(f"{server.url}wordscope/export/old/wordscope")
        assert "tokens.npy" not in parts(no_cookie.content)

        button = ben.page.get_by_role("button", name="Get GloVe")
        button.click()
        failure = ben.settle().page.get_by_text("404 Not Found")
        assert 0 < failure.bounding_box()["y"] - button.bounding_box()["y"] < 120
