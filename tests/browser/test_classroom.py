import pytest
from playwright.sync_api import expect

from embeddings.data import gensim_file
from tests.support import holding
from tests.support.client import Client, run
from tests.support.server import Server, get

SLOW_RUN = "train?text=News&dimensions=300&negative=50"
SECRET = "Zebulon kept the secret police fire report in Sydney. "


DIARY = "diary.txt", gensim_file("lee_background.cor").read_bytes() + SECRET.encode() * 30


@pytest.fixture(scope="module")
def classroom(tmp_path_factory):
    with Server(
        tmp_path_factory.mktemp("class"),
        "--classroom",
        command=holding.COMMAND,
        WORDSCOPE_ADDRESS="teacher.example",
    ) as server:
        yield server


def test_one_visitor_cannot_list_change_or_read_anothers(arrive, classroom):
    ann, ben = arrive(classroom), arrive(classroom)
    ann.open("train?method=svd").upload(DIARY).train().choose(
        "Text to train on", "This model's text"
    )
    assert "diary.txt" not in ben.open(f"train?model={ann.params['model']}&text=model").text
    link = f"neighbours?model={ann.params['model']}&q=zebulon"
    assert SECRET.strip() in ann.go(link).text
    assert (
        "can read this model's vectors, but" in ann.click("Share").page.locator("body").inner_text()
    )

    assert [row[0] for row in ben.go("models?model=starter").rows()] == ["Starter (from BERT)"]
    assert ben.go(link).rows() == ann.rows()
    assert "Zebulon kept" not in ben.page.content()
    ben.go(link.replace("neighbours", "models"))
    assert "diary" in ben.text
    assert "Rename" not in ben.text
    assert "Delete" not in ben.text

    ann.go("models?model=starter").click("diary, PPMI + SVD").type("Rename", "<b>Mine</b>").click(
        "Share the sentences too"
    )
    assert [row[0] for row in ann.rows()] == ["<b>Mine</b>", "Starter (from BERT)"]
    assert SECRET.strip() in ben.go(link).text
    first_tab = ann.page
    ann.new_tab()
    ann.open(link.replace("neighbours", "models")).click("Share the sentences too")
    ann.page = first_tab  # whose switch still says yes
    ann.click("Share").page.keyboard.press("Escape")
    assert "Zebulon kept" not in ben.open(link).text
    ann.click("Delete").click("Yes, delete it")
    assert len(ann.rows()) == 1
    assert "not here" in ben.go(link).text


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
        "export/%2E%2E/csv",
        "clouds/0",
    ):
        reply = get(f"{server.url}wordscope/{path}")
        is_the_app = reply.text.lstrip().startswith("<!")
        assert reply.status_code >= 400 or is_the_app


def start_training(visitor, epochs):
    visitor.go(f"{SLOW_RUN}&epochs={epochs}")
    visitor.page.get_by_test_id("stBaseButton-primary").get_by_text("Train", exact=True).dblclick()


def test_a_long_run_needs_the_teacher_who_can_see_and_cancel_every_job(arrive, classroom):
    student, teacher = arrive(classroom).open("?teacher=guess"), arrive(classroom)
    assert not student.page.get_by_role("button", name="Class", exact=True).count()
    assert "a run on this server may take 10." in student.go(f"{SLOW_RUN}&epochs=1000").text

    teacher.page.goto(classroom.teacher_url)
    assert "teacher" not in teacher.settle().params
    teacher.click("Class").type("Longest run of training, in minutes", "600")
    start_training(student, 1000)
    expect(student.page.get_by_role("button", name="Cancel")).to_be_in_viewport()
    student.click("Explore", settle=False).click("Analogies", settle=False)
    expect(student.page.locator(".st-key-tray").get_by_text("Training News")).to_be_in_viewport()
    panel = teacher.page.get_by_test_id("stPopoverBody")
    expect(panel.get_by_role("button", name="Cancel")).to_have_count(1)
    assert "News" not in panel.inner_text()
    panel.get_by_role("button", name="Cancel").click()
    expect(student.page.get_by_text("The teacher cancelled this.")).to_be_in_viewport()
    assert len(student.click("Dismiss").go("models").rows()) == 1


def test_training_can_be_cancelled(visitor):
    start_training(visitor.open(), 900)
    visitor.click("Cancel", settle=False)
    expect(visitor.page.get_by_test_id("stToast")).to_contain_text("Cancelled.")
    assert {row[-1] for row in visitor.open("models").rows()} == {"shared"}


def test_an_outcome_finds_the_visitor_elsewhere_and_replaces_no_links_model(arrive, classroom):
    async def start_and_leave(cookie):
        async with Client(classroom.url, cookie) as tab:
            screen = await tab.settle(await tab.open("train", text="News", epochs=2))
            with holding.held(classroom):
                await tab.rerun(click=screen.widgets["Train"])
                screen = await tab.open("models")
            await tab.upload(screen.widgets["Upload vectors"], "cut.txt", b"a 1.0 2.0\nb 1.0 nan\n")

    visitor = arrive(classroom)
    cookies = {each["name"]: each["value"] for each in visitor.open().context.cookies()}
    run(start_and_leave(cookies["wordscope"]))
    tray = visitor.page.locator(".st-key-tray")
    visitor.go("neighbours?model=starter")
    expect(tray).to_contain_text("not a usable number")
    expect(tray).to_contain_text("is ready")
    assert visitor.go("train?model=starter").params["model"] == "starter"
    assert visitor.click("Use it →").params["model"].startswith("news-")
    expect(tray).not_to_contain_text("is ready")
