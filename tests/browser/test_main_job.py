import re
import sys

from gensim.models import KeyedVectors
from playwright.sync_api import expect

from embeddings.data import gensim_file
from embeddings.library import catalogue
from tests.support import glove, web
from tests.support.holding import held
from tests.support.server import Server, is_gone, wait_for

COMMAND = [
    sys.executable,
    "-m",
    "tests.support.with_local_glove",
    "--no-browser",
    "--port",
    "{port}",
]
ENTRY = catalogue.find("glove")
UNDER_WAY = re.compile(r"(Downloaded|Read) \d")
NEWS = "news.txt", gensim_file("lee_background.cor").read_bytes()


def test_get_glove_explore_it_then_train_a_model_that_outlives_a_restart(arrive, home):
    with web.site({ENTRY.file_name: glove.packed()}) as site:
        server = Server(home, command=COMMAND, WORDSCOPE_MIRROR=site.url)
        with server:
            teacher = arrive(server).open()
            assert teacher.params == {"model": "starter"}
            assert "king − man + woman ≈ queen" in teacher.text
            with held(server, UNDER_WAY.pattern):
                teacher.page.get_by_role("button", name="Get GloVe").click()
                expect(teacher.page.locator(".ws-progress")).to_contain_text(UNDER_WAY)
            teacher.settle()
            assert teacher.params == {"model": ENTRY.name}
            assert {"france", "paris", "japan", "tokyo"} <= teacher.words_drawn()
            assert "400,000 words" in teacher.text

            teacher.click("Try your own analogy →").type(
                "Or as one expression", "rome - italy + france"
            )
            assert teacher.rows()[0] == ["paris", "0.86"]
            teacher.go("map?count=300")
            assert "Meanwhile" not in teacher.text
            assert "Component" not in teacher.text
            assert "the" in teacher.words_drawn()

            teacher.go("train").upload(NEWS)
            assert "59,147" in teacher.text
            so_far = "nearest neighbours so far"
            with held(server, "Epoch"):
                teacher.page.get_by_role("button", name="Train").last.click()
                expect(teacher.page.get_by_text(so_far)).to_be_visible()
                teacher.page.close()  # which loses nothing
                teacher.new_tab()
                teacher.page.goto(f"{server.url}train")
                expect(teacher.page.get_by_text(so_far)).to_be_visible()
            teacher.settle().click("Neighbours →").type("Word or expression", "israeli")
            trained, rows = teacher.params["model"], teacher.rows()
            assert trained.startswith("news-skip-gram-")
            assert "palestinian" in teacher.page.locator(".ws-quotes").inner_text().lower()
            family = server.family()
            server.process.kill()
            wait_for(lambda: all(map(is_gone, family[1:])))  # no worker outlives the server

        with server:
            teacher.open("models").click("news, Skip-gram")
            exported = KeyedVectors.load_word2vec_format(teacher.download("word2vec text"))
            assert [row[0] for row in rows] == [
                word for word, _ in exported.most_similar("israeli", topn=12)
            ]
