import httpx
import pytest
from playwright.sync_api import expect

from embeddings.data import gensim_file
from tests.support.server import Server

SECRET = "Zebulon kept the secret police fire report in Sydney. "


DIARY = "diary.txt", gensim_file("lee_background.cor").read_bytes() + SECRET.encode() * 30


def train(visitor):
    visitor.page.get_by_role("button", name="Train").last.click()
    return visitor.settle()


@pytest.fixture(scope="module")
def classroom(tmp_path_factory):
    with Server(
        tmp_path_factory.mktemp("class"), "--classroom", WORDSCOPE_ADDRESS="teacher.example"
    ) as server:
        yield server


def test_one_visitor_cannot_list_change_or_read_anothers(arrive, classroom):
    ann, ben = arrive(classroom), arrive(classroom)
    train(ann.open("train?method=svd").upload(DIARY))
    assert "This model's text" in ann.text  # which is offered only once the upload is cleared
    assert "diary.txt" not in ben.open(f"train?model={ann.params['model']}&text=model").text
    link = f"neighbours?model={ann.params['model']}&q=zebulon"
    assert SECRET.strip() in ann.open(link).text
    assert (
        "can read this model's vectors, but" in ann.click("Share").page.locator("body").inner_text()
    )

    assert [row[0] for row in ben.open("models").rows()] == ["Starter (from BERT)"]
    assert ben.open(link).rows() == ann.rows()
    assert "Zebulon kept" not in ben.page.content()
    ben.open(link.replace("neighbours", "models"))
    assert "diary" in ben.text
    assert "Rename" not in ben.text
    assert "Delete" not in ben.text

    ann.open("models").click("diary, PPMI + SVD").type("Rename", "<b>Mine</b>").click(
        "Share the sentences too"
    )
    assert [row[0] for row in ann.rows()] == ["Starter (from BERT)", "<b>Mine</b>"]
    assert SECRET.strip() in ben.open(link).text
    first_tab = ann.page
    ann.new_tab()
    ann.open(link.replace("neighbours", "models")).click("Share the sentences too")
    ann.page = first_tab  # whose switch still says yes
    ann.click("Share").page.keyboard.press("Escape")
    assert "Zebulon kept" not in ben.open(link).text
    ann.click("Delete").click("Yes, delete it")
    assert len(ann.rows()) == 1
    assert "not here" in ben.open(link).text


def test_the_class_is_shown_how_to_join_and_cannot_download(arrive, classroom):
    address = f"http://teacher.example:{classroom.port}/"
    assert address in classroom.log.read_text()
    assert "█" in classroom.log.read_text()
    teacher = arrive(classroom).open()
    assert "wordscope get glove" in teacher.text
    assert teacher.page.get_by_role("button", name="Get GloVe").count() == 0
    teacher.click("Show the class how to join")
    code = teacher.page.get_by_alt_text(f"QR code for {address}")
    expect(code).to_be_in_viewport(ratio=1)
    assert code.bounding_box()["height"] > 400


def test_no_address_reaches_a_server_path(server):
    for path in (
        "scripts/x/..%2f..%2fserver.py",
        "scripts/x/style.css",
        "export/..%2fmodels%2fglove/csv",
        "export/../csv",
        "clouds/0",
    ):
        reply = httpx.get(f"{server.url}wordscope/{path}")
        is_the_app = reply.text.lstrip().startswith("<!")
        assert reply.status_code >= 400 or is_the_app


def test_training_can_be_cancelled(visitor):
    visitor.open("train?epochs=900").page.get_by_role("button", name="Train").last.click()
    visitor.page.get_by_text("of 900").wait_for()
    expect(visitor.page.get_by_role("button", name="Cancel")).to_be_in_viewport()
    visitor.click("Cancel")
    assert {row[-1] for row in visitor.open("models").rows()} == {"shared"}
