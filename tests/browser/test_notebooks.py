"""A whole class: a teacher writes a lesson, two students follow it, hand in and take it home."""

import io
import re
import shutil
import zipfile

import pypdfium2
import pytest
from playwright.sync_api import expect

from embeddings.files.archives import Upload
from embeddings.notebooks import opening
from tests.support.browser import PHONE, PROJECTOR
from tests.support.network import Network
from tests.support.server import Server, get

HOSTILE = "<img src=x onerror=alert(1)> **not bold** </script>"
PAGES = ["geometry", "map", "neighbours"]


def strip(visitor):
    return visitor.page.locator(".ws-strip")


def press(visitor, name, within=None):
    (within or visitor.page).get_by_role("button", name=name, exact=True).first.click()
    return visitor.settle()


def arrive_at_step(visitor, number, heading):
    expect(strip(visitor)).to_contain_text(f"{number} of 2")
    expect(visitor.page.locator("h1")).to_have_text(heading)
    return visitor.settle()


def answer(student, text, status):
    student.field("Your answer").fill(text)
    expect(strip(student).get_by_role("status")).to_contain_text(status)


def type_through_a_cut(student, wifi, text):
    """Half is typed before Streamlit would show its dialog, and half after."""
    student.field("Your answer").click()
    with student.page.expect_console_message(lambda said: "connected to the internet" in said.text):
        wifi.cut()
        student.page.keyboard.type(text[:10])
    student.page.keyboard.type(text[10:], delay=20)
    expect(student.field("Your answer")).to_have_value(text)
    expect(strip(student).get_by_role("status")).to_contain_text("Kept on this device")
    expect(student.page.get_by_role("dialog")).to_have_count(0)
    wifi.mend()
    student.page.wait_for_selector('[data-test-connection-state="CONNECTED"]')


def pin(visitor, address, note):
    visitor.go(address).click("Pin")
    visitor.field("What do you see?").fill(note)
    visitor.page.get_by_role("button", name="Pin to my notebook").dblclick(delay=40)
    expect(visitor.page.get_by_text("Pinned as step")).to_be_visible()
    visitor.page.keyboard.press("Escape")
    return visitor.settle()


def titles(visitor):
    return visitor.field("The step's title").evaluate_all("all => all.map(box => box.value)")


def write_a_lesson(teacher, slide):
    """By pinning three views, deleting one, and putting the others in order."""
    pin(teacher, "map?model=starter&method=pca", "A map")
    teacher.click("Pin")
    shutil.copy(teacher.download("Save this view as a web page"), slide)
    teacher.page.keyboard.press("Escape")
    pin(teacher, "neighbours?model=starter&q=tea", "Not wanted")
    pin(teacher, "geometry?model=starter", "Countries and their capitals.")
    teacher.go("notebook")
    steps = teacher.page.locator('[class*="st-key-step-"]')
    press(teacher, "Delete this step", steps.nth(0))
    assert titles(teacher) == ["Neighbours: tea", "Geometry"]
    teacher.click("Undo")
    press(teacher, "Delete this step", steps.nth(1))
    press(teacher, "Move up", steps.nth(1))
    assert titles(teacher) == ["Geometry", "Map"]
    teacher.field("The notebook's title").fill("Capitals")
    for box in teacher.field("A question, if this is a lesson").all():
        box.fill("What do you see?")
    press(teacher, "Give to the class")  # at once, before the last words have been saved
    expect(teacher.page.locator(".ws-qr")).to_be_visible()
    assert "2 steps · 2 questions" in teacher.text
    return f"notebook?lesson={teacher.params['lesson']}"


def present_with_a_clicker(teacher):
    teacher.click("Start")
    arrive_at_step(teacher, 1, "Geometry")
    for key, number, heading in [("PageDown", 2, "Map"), ("ArrowLeft", 1, "Geometry")]:
        teacher.page.keyboard.press(key)
        arrive_at_step(teacher, number, heading)
        figure = teacher.page.locator(".ws-plot").first.bounding_box()
        assert figure["y"] + figure["height"] <= PROJECTOR["height"]
    press(teacher, "Leave")
    expect(strip(teacher)).to_have_count(0)


def hand_in(student, name, path):
    press(student, "Finish")
    student.field("Your name").fill(name)
    press(student, "Hand in")
    assert f"Handed in as {name}" in student.text
    assert "later changes are not" not in student.text
    student.field("Your name").press("Space")
    assert "later changes are not" in student.text
    student.field("Your name").press("Backspace")
    return shutil.copy(student.download("Download"), path)


def read_the_answers(teacher):
    teacher.go("notebook?view=class")
    assert "Ada" not in teacher.text
    teacher.click("Who")
    assert [(row[0], row[2]) for row in teacher.rows()] == [("<b>Ben", "1 of 2"), ("Ada", "2 of 2")]
    archive = zipfile.ZipFile(io.BytesIO(teacher.download("Download everything").read_bytes()))
    assert len(archive.namelist()) == 3
    assert "Many words" in teacher.click("Ada").text
    teacher.click("← Everyone").click("Answers")
    assert HOSTILE in teacher.text
    assert "Typed with no network" in teacher.text
    assert "Ada" not in teacher.text
    teacher.click("Show with its pinned view →")
    assert "nairobi" in teacher.words_drawn()
    assert "Ada" not in teacher.text + teacher.page.url
    assert "Ada" in teacher.click("Show names").text


def open_at_home(student, path, figures=2):
    student.new_tab()
    student.page.goto(path.as_uri())
    expect(student.page.locator(".ws-plot[data-drawn]")).to_have_count(figures)
    return student.page.locator("body").inner_text()


@pytest.fixture
def school(tmp_path):
    """A server of its own, since it is restarted."""
    return Server(tmp_path / "school")


def test_a_whole_class(school, arrive, tmp_path):
    with Network(school) as wifi:
        with school:
            teacher = arrive(school).open(f"?teacher={school.teacher_secret}")
            link = write_a_lesson(teacher, tmp_path / "slide.html")
            present_with_a_clicker(teacher)

            ada, ben = (arrive(wifi, viewport=PHONE, has_touch=True) for _ in range(2))
            for student in (ada, ben):
                arrive_at_step(student.open(link).click("Start"), 1, "Geometry")
            assert ada.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
            press(ada.type("Add a country", "kenya"), "Pin as answer")
            expect(strip(ada)).to_contain_text("Pinned")

            type_through_a_cut(ada, wifi, "Typed with no network")
            expect(strip(ada).get_by_role("status")).to_have_text("Saved")
            arrive_at_step(press(ada.settle(), "Next"), 2, "Map")
            answer(ada, "Many words", "Saved")

        answer(ben, HOSTILE, "Kept on this device")
        ben.page.close()  # with the server down, and the words saved nowhere else
        with school:
            ben.new_tab()
            arrive_at_step(ben.open("geometry?model=starter"), 1, "Geometry")
            expect(ben.field("Your answer")).to_have_value(HOSTILE)
            arrive_at_step(press(ben, "Next"), 2, "Map")
            expect(ada.open("map?model=starter&method=pca").field("Your answer")).to_have_value(
                "Many words"
            )
            adas = hand_in(ada, "Ada", tmp_path / "ada.html")
            bens = hand_in(ben, "<b>Ben", tmp_path / "ben.html")
            read_the_answers(teacher.open())
            teacher.go("notebook?view=lessons").click("Open a file")
            teacher.upload(("ada.html", adas.read_bytes()))
            assert "Ada" not in teacher.go(link).click("Carry on").page.content()
            expect(teacher.field("Your answer")).to_have_value("")

            assert "Only the teacher" in ben.go("notebook?view=class").text
            assert "is not here" in ben.go(f"notebook?book={ada.params['book']}").text
            pile = f"{school.url}wordscope/handed-in/{link.partition('=')[2]}.zip"
            assert get(pile).status_code == ben.context.request.get(pile).status == 403
            ben.go("notebook?view=lessons").click("Open a file")
            ben.upload(("ada.html", adas.read_bytes()))
            expect(ben.field("Your answer").first).to_have_value("Typed with no network")
            assert "nairobi" in ben.settle().words_drawn()
            for visitor in (teacher, ada, ben):
                visitor.page.close()
    assert "Traceback" not in school.log.read_text()

    open_at_home(teacher, tmp_path / "slide.html", figures=1)
    assert len(teacher.words_drawn()) > 50
    assert HOSTILE in open_at_home(ben, bens)
    assert "Typed with no network" in open_at_home(ada, adas)
    before = ada.words_drawn()
    assert {"kenya", "nairobi"} <= before
    labels = ada.page.locator(".ws-labels").last
    whole = labels.text_content()
    ada.page.locator(".ws-plot").last.get_by_title("Zoom in").click()
    expect(labels).not_to_have_text(whole)
    assert ada.words_drawn() - before
    printed = "".join(
        page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(ada.page.pdf())
    )
    assert "Many words" in printed
    assert "nairobi" in printed
    assert "PNG" not in printed
    assert opening.read(Upload("ada.html", adas.read_bytes()), PAGES)[0].author == "Ada"


@pytest.mark.parametrize("screen", [PROJECTOR, PHONE], ids=["projector", "phone"])
def test_the_bias_lesson_fits_the_screen_and_keeps_up_with_a_clicker(visitor, screen):
    visitor.page.set_viewport_size(screen)
    visitor.open("notebook?lesson=bias").click("Start")
    for number in range(1, 5):
        expect(strip(visitor)).to_contain_text(f"{number} of 8")
        figure = visitor.settle().page.locator(".ws-plot").first.bounding_box()
        assert figure["y"] + figure["height"] <= screen["height"], number
        if number < 4:
            visitor.page.keyboard.press("PageDown")
    expect(visitor.page.get_by_text("p = ").locator("visible=true").first).to_be_in_viewport()
    for _ in range(3):  # faster than the pages arrive
        visitor.page.keyboard.press("PageUp")
    expect(strip(visitor)).to_contain_text("1 of 8")


def test_the_strip_stays_in_view_through_training(visitor):
    visitor.open("notebook?lesson=training").click("Start")
    press(visitor, "Next", strip(visitor))
    expect(strip(visitor)).to_contain_text("2 of 7")
    expect(visitor.train().page.get_by_text("is ready, with")).to_be_visible()
    expect(strip(visitor)).to_be_in_viewport(ratio=0.99)


def test_enter_pages_through_a_lesson_and_the_browsers_back_turns_it_too(visitor):
    visitor.open("notebook?lesson=embeddings&model=starter")
    visitor.page.get_by_role("button", name="Start").press("Enter")
    for number in (1, 2, 3):
        expect(strip(visitor)).to_contain_text(f"{number} of")
        expect(strip(visitor).get_by_role("button", name="Next")).to_be_focused()
        visitor.settle().page.keyboard.press("Enter")
    expect(strip(visitor)).to_contain_text("4 of")
    for number in (3, 2, 1):
        visitor.settle().page.go_back()
        expect(strip(visitor)).to_contain_text(f"{number} of")
        assert "Return to the step" not in visitor.settle().text
    visitor.page.go_forward()
    expect(strip(visitor)).to_contain_text("2 of")
    strip(visitor.settle()).get_by_role("button", name="Leave").press("Enter")
    expect(visitor.page.locator("h1")).to_be_focused()


def test_turning_the_step_from_its_box_leaves_each_answer_with_its_own(visitor):
    questions = "".join(f"## {q}\nView: neighbours?q={q}\nQuestion: Why?\n" for q in ("tea", "dog"))
    visitor.open("notebook?view=mine&model=starter").click("Open a file")
    visitor.upload(("lesson.txt", f"# Two\n{questions}".encode()))
    press(visitor, "Present")
    for key, number, text in (("PageDown", 2, "first"), ("PageUp", 1, "second")):
        expect(visitor.field("Your answer")).to_have_value("")
        visitor.field("Your answer").click()
        visitor.page.keyboard.type(text)
        visitor.page.keyboard.press(key)
        arrive_at_step(visitor, number, "Neighbours")
    expect(visitor.field("Your answer")).to_have_value("first")


def cut_tables(visitor):
    """The headers of the tables that lose a column, or scroll in less than half a screen."""
    return visitor.page.locator(".ws-table").evaluate_all(
        """all => all
          .filter(box => box.scrollWidth > box.clientWidth
            || box.clientHeight < Math.min(box.scrollHeight, innerHeight / 2))
          .map(box => box.querySelector("thead").innerText)"""
    )


def test_pinned_tables_read_as_they_did_live(visitor, tmp_path):
    visitor.open("neighbours?model=starter&q=tea")
    live = visitor.rows()
    pin(visitor, "neighbours?model=starter&q=tea", "Narrow")
    pin(visitor, "compare?model=glove&other=starter&q=apple", "Wide")
    expect(visitor.go("notebook").page.locator(".ws-pinned")).to_have_count(2)
    assert visitor.rows() == live
    assert not cut_tables(visitor)
    saved = shutil.copy(visitor.download("Download"), tmp_path / "tables.html")
    open_at_home(visitor, saved)
    assert visitor.rows() == live
    assert not cut_tables(visitor)


def test_the_focus_stays_in_view_as_a_notebook_is_edited_by_keyboard(visitor):
    def enter_leads_to(target):
        visitor.page.keyboard.press("Enter")
        expect(target).to_be_focused()
        expect(target).to_be_in_viewport(ratio=0.99)
        visitor.settle()

    def button(name, number=0):
        return visitor.page.get_by_role("button", name=name, exact=True).nth(number)

    visitor.open("neighbours?model=starter")
    for word in ("tea", "dog", "king"):
        pin(visitor, f"neighbours?model=starter&q={word}", word)
    title = visitor.go("notebook").field("The step's title")
    button("Move down").focus()
    enter_leads_to(button("Move down", 1))
    enter_leads_to(title.nth(2))  # the last step cannot move down
    button("Delete this step", 2).focus()
    enter_leads_to(button("Undo"))
    enter_leads_to(title.nth(2))
    expect(title.nth(2)).to_have_value("Neighbours: tea")
    button("Delete this step", 1).focus()
    enter_leads_to(button("Undo"))
    visitor.page.keyboard.press("Tab")
    enter_leads_to(title.nth(1))
    button("Delete notebook").focus()
    enter_leads_to(button("Undo"))
    enter_leads_to(visitor.field("The notebook's title"))


def test_a_refused_box_is_not_cut_and_stops_a_copy_only_while_its_step_is_there(server, arrive):
    teacher = arrive(server)
    teacher.page.goto(server.teacher_url)
    for word in ("tea", "dog"):
        pin(teacher.settle(), f"neighbours?model=starter&q={word}", word)
    teacher.go("notebook").field("Minutes").first.press_sequentially("5 min")
    download = teacher.page.locator("[data-download]").first
    download.click()
    expect(teacher.page.get_by_text("No copy was made")).to_contain_text("not “5 min”")
    teacher.page.get_by_role("button", name="Delete this step").first.click()
    expect(teacher.field("Minutes")).to_have_count(1)
    with teacher.page.expect_download() as saved:
        download.click()
    assert "Neighbours: dog" in saved.value.path().read_text("utf-8")


def test_a_second_enter_on_pin_as_answer_does_nothing(visitor):
    text = b"# Two\n## A\nView: neighbours?q=tea\nQuestion: Why?\n## B\nView: geometry"
    visitor.open("notebook?view=mine&model=starter").click("Open a file")
    press(visitor.upload(("lesson.txt", text)), "Present")
    strip(visitor).get_by_role("button", name="Pin as answer").press("Enter")
    expect(strip(visitor).get_by_text("✓ Pinned")).to_be_focused()
    visitor.page.keyboard.press("Enter")
    expect(strip(visitor.settle())).to_contain_text(re.compile("1 of 2.*✓ Pinned"))
