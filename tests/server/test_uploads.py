import pytest
from starlette.applications import Starlette
from starlette.testclient import TestClient

from embeddings.core import limits
from embeddings.library import staging, store
from embeddings.server import upload_routes, uploads
from embeddings.server.uploads import Slot

ANN = "a" * 64
SLOT = Slot(ANN, "train Your own text")


@pytest.fixture
def browser():
    ticket = upload_routes.ticket_for(upload_routes.Terms(SLOT, 1000, 3))
    app = Starlette(routes=upload_routes.ROUTES)
    return TestClient(app, base_url=f"http://localhost/wordscope/uploads/{ticket}")


def announce(browser, files, query=""):
    return browser.post(str(browser.base_url).rstrip("/") + query, json=files)


def send(browser, files, query=""):
    batch = announce(browser, [[name, len(data)] for name, data in files.items()], query).text
    for number, data in enumerate(files.values()):
        browser.put(f"{batch}/{number}{query}", content=data).raise_for_status()


def held():
    return {each.name: SLOT.source(each).path.read_bytes() for each in SLOT.entries()}


def test_files_are_replaced_or_added_to_and_a_name_is_only_a_label(browser, home):
    send(browser, {"old.txt": b"old"})
    send(browser, {"../../x": b"one", "empty": b""})
    send(browser, {"CON": b"two"}, "?add")
    assert held() == {"../../x": b"one", "empty": b"", "CON": b"two"}
    assert sorted(path.name for path in home.glob("visitors/*/uploads/*/*")) == ["0", "0", "1"]


def test_until_a_batch_is_whole_the_old_files_are_held_and_its_room_is_taken(browser):
    send(browser, {"old.txt": b"old"})
    batch = announce(browser, [["a", 3], ["b", 900]]).text
    browser.put(f"{batch}/0", content=b"new")
    for wrong in (b"short", b"long" * 300):
        assert "changed while" in browser.put(f"{batch}/1", content=wrong).text
    uploads.sweep(ANN)
    assert held() == {"old.txt": b"old"}
    assert staging.bytes_in(store.visitor_folder(ANN)) > 900
    browser.put(f"{batch}/1", content=b"b" * 900)
    assert list(held()) == ["a", "b"]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ([["a.txt", 2000]], "the limit here is 1 kB"),
        ([["a", 1]] * 4, "up to 3 files"),
        ([["a", -1]], "not a list of files"),
        ({"a": 1}, "not a list of files"),
        ([["a.txt", 600]], "does not fit"),
    ],
)
def test_a_refusal_comes_before_any_byte_is_sent(browser, monkeypatch, files, cause):
    monkeypatch.setattr(limits, "VISITOR_BYTES", 500)
    assert cause in announce(browser, files).text
    assert not held()


def test_without_a_ticket_nothing_is_taken(browser):
    assert browser.post("http://localhost/wordscope/uploads/x", json=[["a", 1]]).status_code == 403


def test_a_batch_that_was_given_up_leaves_its_room_to_the_next(browser, monkeypatch):
    monkeypatch.setattr(limits, "VISITOR_BYTES", 1500)
    for _ in range(3):
        announce(browser, [["cancelled.txt", 900]]).raise_for_status()


def test_a_file_that_is_sent_again_because_the_answer_was_lost_has_still_landed(browser):
    batch = announce(browser, [["a", 3], ["b", 3]]).text
    for number in (0, 0, 1, 1):
        browser.put(f"{batch}/{number}", content=b"new").raise_for_status()
    assert held() == {"a": b"new", "b": b"new"}
