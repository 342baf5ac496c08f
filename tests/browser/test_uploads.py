"""An upload is the visitor's own, and is what the page uses until it is replaced or removed."""

import os
import time

from playwright.sync_api import expect

from embeddings.core import limits
from embeddings.data import gensim_file
from tests.support.network import Network
from tests.support.server import Server, wait_for

NEWS = gensim_file("lee_background.cor").read_text("utf-8")
NOVEL = "novel.txt", (NEWS[:40_000] + "Zebulon was the secret hero. " * 30).encode()


def words_read(visitor):
    return visitor.page.locator(".ws-facts strong").first.inner_text()


def test_a_novel_outlasts_a_lost_connection_a_restart_and_back_until_it_expires(arrive, home):
    server = Server(home, WORDSCOPE_VISITOR_MB="5")
    with Network(server) as network:
        with server:
            student = arrive(network).open("train?method=svd").upload(NOVEL)
            count = words_read(student)
            assert count != "59,147"  # the sample's
            student.page.reload()
            student.settle().click("Explore").click("Analogies").page.go_back()
            assert words_read(student.settle()) == count
            student.page.locator(".ws-drop input").set_input_files(
                {"name": "big.txt", "mimeType": "text/plain", "buffer": b"word " * limits.MB * 2}
            )
            expect(student.page.get_by_text("may take 5 MB")).to_be_visible()
            assert "novel.txt" in student.text
            stranger = arrive(network).open(student.page.url.removeprefix(network.url))
            assert "no longer here" in stranger.text
            assert "novel.txt" not in stranger.text
            stranger.context.close()
            network.cut()

        with server:  # which has forgotten the session, as it does two minutes after a phone sleeps
            student.reconnect(network).train()
            assert student.params["model"].startswith("novel-")
            assert student.go(f"neighbours?model={student.params['model']}&q=zebulon").rows()

        long_ago = time.time() - (limits.UPLOAD_DAYS + 1) * limits.DAY
        for listing in home.glob("visitors/*/uploads/*.json"):
            os.utime(listing, (long_ago, long_ago))
        with server:
            wait_for(lambda: not list(home.glob("visitors/*/uploads/*/*")))  # swept as it starts
            assert "had not been used for 7 days" in student.open("train").text
            assert "59,147" not in student.text
            student.page.get_by_role("button", name="Remove novel.txt").click()
            expect(student.page.get_by_text("59,147").first).to_be_visible()


def test_one_files_encoding_and_column_do_not_carry_over_to_the_next(visitor):
    table = "id,review\n" + "".join(f"{n},Привет мир и снова привет.\n" for n in range(40))
    visitor.open("train").upload(("old.csv", table.encode("cp1251")))
    visitor.go(f"{visitor.page.url.removeprefix(visitor.url)}&encoding=cp1251&column=review")
    assert "привет" in visitor.text
    visitor.upload(("new.csv", table.replace("review", "text").replace("мир", "café").encode()))
    assert "café" in visitor.text
    assert "old.csv" not in visitor.text
    assert not {"encoding", "column"} & set(visitor.params)


def test_train_waits_for_a_file_that_is_on_its_way(arrive, server):
    visitor = arrive(server)
    visitor.open("train?model=starter&method=svd").page.route("**/uploads/*/*/0", lambda _: None)
    given = {"name": "slow.txt", "mimeType": "text/plain", "buffer": NOVEL[1]}
    visitor.page.locator(".ws-drop input").set_input_files(given)
    visitor.page.get_by_test_id("stBaseButton-primary").get_by_text("Train", exact=True).click()
    assert visitor.click("Cancel the upload").params["model"] == "starter"


def test_a_test_file_and_pasted_text_outlast_a_reload_and_a_change_of_view(visitor):
    test = b"man king woman queen\nitaly rome france paris\n"
    visitor.open("evaluate?model=starter").click("Your own file").upload(("mine.txt", test))
    visitor.page.reload()
    visitor.settle().click("Classify texts").click("Benchmarks")
    assert visitor.rows()[0][0] == "mine.txt"
    visitor.go("train?text=paste").type("Your text", NEWS[:3000]).page.reload()
    assert visitor.settle().field("Your text").input_value() == NEWS[:3000]
