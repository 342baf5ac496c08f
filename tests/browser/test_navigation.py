from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.network import Network

TOPICS = "map?model=glove&source=topics&topics=Drinks,Countries"


def stage(visitor):
    return visitor.page.locator(".ws-stage").first.bounding_box()


def test_words_lead_onward_and_the_model_follows(visitor):
    visitor.open("?model=starter").page.mouse.click(*visitor.middle_of("paris"))
    assert visitor.settle().params == {"model": "starter", "q": "paris"}
    word = visitor.rows()[0][0]
    assert visitor.click(word).params["q"] == word
    visitor.page.go_back()
    assert visitor.settle().field("Word or expression").input_value() == "paris"
    visitor.click("Explore").click("Geometry")
    assert visitor.params == {"model": "starter"}


def test_naming_the_model_takes_no_step_of_back(visitor):
    visitor.open("geometry?model=starter").open("neighbours")
    visitor.page.go_back()
    assert "Geometry" in visitor.settle().text


def test_a_correction_leaves_longer_words_alone(visitor):
    visitor.open("neighbours").type("Word or expression", "kign - kign_size").click("king")
    assert visitor.params["q"] == "king - kign_size"


def test_a_misspelling_is_put_right_with_a_click(visitor):
    visitor.open("neighbours").type("Word or expression", "kign - man + woman").click("king")
    assert visitor.params == {"model": "glove", "q": "king - man + woman"}
    assert visitor.rows()[:2] == [["queen", "0.85"], ["throne", "0.77"]]


def test_two_quick_changes_both_count(visitor):
    visitor.open("neighbours").field("Word or expression").fill("apple")
    visitor.click("Senses")
    assert visitor.params == {"model": "glove", "q": "apple", "view": "senses"}
    assert "iphone" in visitor.words_drawn()


def test_a_link_gives_the_same_picture(visitor, arrive, server):
    visitor.open(TOPICS).click("t-SNE").click("3D").click("Settings").type("Seed", "3")
    visitor.page.keyboard.press("Escape")
    link = visitor.click("Share").page.locator("pre code").inner_text()
    assert "perplexity" not in link  # opening the settings changes none of them
    other = arrive(server).open(link.removeprefix(server.url))
    assert other.labels() == visitor.labels()
    box, before = stage(other), other.labels()
    other.page.mouse.move(box["x"] + 50, box["y"] + 90), other.page.mouse.down()
    other.page.mouse.move(box["x"] + 200, box["y"] + 90, steps=3), other.page.mouse.up()
    assert other.settle().labels() != before  # it turns, and with no WebGL


def test_a_page_that_is_not_here_is_named(visitor):
    assert "no page called “neighbors”" in visitor.open("neighbors").text
    assert "no page called" not in visitor.click("Explore").click("Map").click("Home").text


def steps(visitor):
    return visitor.page.evaluate("history.length")


def test_a_change_of_page_is_one_step_of_back_by_word_link_or_menu(visitor):
    ways_out = {
        "analogies?q=paris+-+france+%2B+italy": lambda: visitor.click("rome"),
        "geometry?new=kenya": lambda: visitor.page.mouse.click(*visitor.middle_of("paris")),
        "map?words=tea,coffee,dog,cat": lambda: visitor.click("Examine").click("Compare"),
    }
    visitor.open("geometry").click("Explore").click("Analogies")
    for address, leave in ways_out.items():
        before = visitor.go(f"{address}&model=glove").page.url, visitor.words_drawn()
        count = steps(visitor)
        leave()
        assert steps(visitor.settle()) == count + 1
        assert visitor.params["model"] == "glove"
        visitor.page.go_back()
        assert (visitor.settle().page.url, visitor.words_drawn()) == before


def test_after_following_a_word_the_visitor_can_type_on(visitor):
    visitor.open("neighbours?q=banana").click("coconut")
    expect(visitor.field("Word or expression")).to_be_focused()
    visitor.page.get_by_role("button", name="Settings").press("Enter")
    visitor.settle().page.keyboard.press("Tab")
    inside = """document.activeElement.closest('[data-testid="stPopoverBody"]') !== null"""
    assert visitor.page.evaluate(inside)


def test_a_link_followed_by_keyboard_lands_in_the_first_box(visitor):
    visitor.open("?model=starter").page.get_by_role("link", name="Try your own").press("Enter")
    expect(visitor.field("This")).to_be_focused()


def test_on_a_phone_the_menu_closes_over_the_new_page(arrive, server):
    visitor = arrive(server, viewport=PHONE, has_touch=True).open()
    visitor.page.get_by_test_id("stExpandSidebarButton").tap()
    (link := visitor.page.get_by_test_id("stSidebarNavLink").get_by_text("Analogies")).tap()
    expect(link).not_to_be_in_viewport()
    assert "Analogies" in visitor.settle().text


def test_a_long_view_gets_a_short_link_and_old_long_links_still_open(arrive, server, glove):
    words = [word for word in glove.words[5000:9000] if word.isalpha() and word.isascii()][:2000]
    old_link = f"map?model=glove&words={'%2C+'.join(words)}"
    assert len(old_link) > 20_000
    with Network(server, in_pieces=True) as network:
        teacher = arrive(network).open(old_link)
        assert len(teacher.page.url) < 200
        link = teacher.click("Share").page.locator("pre code").inner_text()
        assert len(link) < 160
        expect(teacher.page.get_by_alt_text(f"QR code for {link}")).to_be_visible()
        student = arrive(network).open(link.removeprefix(network.url))
        assert student.field("Your words").input_value() == ", ".join(words)
        assert "not kept here" in student.go(f"map?kept={'0' * 24}").text
        assert not student.labels()


def test_the_menu_marks_the_section_that_the_page_is_in(visitor):
    sections = visitor.open("?model=starter").page.get_by_test_id("stTopNav").locator("> *")
    blue, clear = "rgb(42, 127, 201)", "rgba(0, 0, 0, 0)"
    home, examine = sections.filter(has_text="Home"), sections.filter(has_text="Examine")
    expect(home).to_have_css("border-bottom-color", blue)
    visitor.click("Examine").click("Bias")
    expect(examine).to_have_css("border-bottom-color", blue)
    expect(home).to_have_css("border-bottom-color", clear)
