"""What is typed counts, though the answer to the last thing typed is still on its way."""

import re

import pytest
from playwright.sync_api import expect

import embeddings
from embeddings.files.archives import Upload
from tests.support.browser import PHONE
from tests.support.holding import FOREVER
from tests.support.network import Network

ROUND_TRIP = 0.5
EXPRESSION = "Or as one expression"


@pytest.fixture
def far_away(arrive, server):
    with Network(server) as network:
        visitor = arrive(network).open("analogies?model=glove&expect=queen")
        network.delay = ROUND_TRIP / 2
        yield visitor
        visitor.context.close()


def overwrite(visitor, label, text, pause=0):
    visitor.field(label).first.click()
    visitor.page.keyboard.press("ControlOrMeta+a")
    visitor.page.keyboard.type(text, delay=pause)


def test_the_boxes_of_an_analogy(far_away):
    far_away.field("This").click()
    far_away.page.keyboard.press("ControlOrMeta+a")
    for word in ("dog", "dogs", "cat"):
        far_away.page.keyboard.type(word)
        far_away.page.keyboard.press("Tab")
    far_away.wait_for_parameters(["dogs - dog + cat"])
    assert far_away.settle().field(EXPRESSION).input_value() == "dogs - dog + cat"
    assert far_away.rows()[0][0] == "cats"

    # The answer to a box replaces the other fields: one while it is typed in, one once entered.
    for label, text, pause in (("You expect", "kittens and more", 70), (EXPRESSION, "king", 0)):
        overwrite(far_away, "This", f"pupp{'y' if pause else 'ies'}")
        overwrite(far_away, label, text, pause)
        far_away.page.keyboard.press("Enter")
        far_away.wait_for_parameters([text])
        far_away.settle()
        expect(far_away.field(label)).to_have_value(text)
        expect(far_away.field(label)).to_be_focused()


FORMS = {
    "neighbours?view=pair": {"First": "tea", "Second": "coffee"},
    "geometry?relation=Gender": {"Add a word": "duke", "Pairs": "he, she\nman, woman"},
    "map?source=list": {"Your words": "tea, coffee, dog", "Find a word": "dog"},
    "bias": {"Words to measure": "nurse, pilot", "Mirror an analogy on": "pilot"},
    "train": {"Dimensions": "30", "Window": "3", "Epochs": "2"},
    "counting": {"Text": "We drink tea.\nWe drink milk."},
    "bias?view=weat&test=Your+own+lists": {"List X": "rose, tulip", "List Y": "ant, flea"},
    "text?view=context": {"Word or phrase": "cloud", "Together with": "storm"},
    "evaluate?view=pairs": {"Pairs": "tea, coffee\ncat, dog"},
    "one-hot": {"Sentence": "We drink tea."},
    "context?view=static": {"Word to follow": "spring", "Sentences": "A spring day."},
}


def test_every_form_keeps_all_that_is_typed_in_a_hurry(far_away):
    for address, fields in FORMS.items():
        far_away.go(f"{address}{'&' if '?' in address else '?'}model=starter")
        for label in fields:
            expect(far_away.field(label)).to_be_visible()
        far_away.settle()
        for label, text in fields.items():
            overwrite(far_away, label, text, pause=25)
        far_away.page.keyboard.press("Tab")
        far_away.wait_for_parameters(fields.values())
        far_away.settle()
        assert {label: far_away.field(label).input_value() for label in fields} == fields


def test_an_enter_that_is_lost_with_the_connection_still_counts(arrive, server):
    with Network(server) as network:
        visitor = arrive(network).open("neighbours?model=glove&q=cat")
        network.delay = FOREVER
        overwrite(visitor, "Word or expression", "volcano")
        visitor.page.keyboard.press("Enter")
        visitor.wait_until_asked()
        network.delay = 0
        network.cut()
        network.mend()
        visitor.wait_for_parameters(["volcano"])
        assert "eruption" in visitor.settle().words_drawn()
        visitor.context.close()


def test_a_reload_on_a_stalled_line_loses_neither_an_entry_nor_a_draft(arrive, server):
    with Network(server) as network:
        visitor = arrive(network).open("geometry?model=glove")
        network.delay = FOREVER
        overwrite(visitor, "Add a country", "peru")
        visitor.page.keyboard.press("Enter")
        overwrite(visitor, "Pairs", "italy, rome\nspain, mad")
        visitor.wait_until_asked()
        expect(visitor.page.locator(".ws-plot")).to_have_css("opacity", "0.35")  # it is out of date
        network.delay = 0
        assert "new" not in visitor.params
        visitor.page.reload()
        visitor.wait_for_parameters(["peru"])
        assert "lima" in visitor.settle().words_drawn()
        expect(visitor.page.locator(".ws-plot")).to_have_css("opacity", "1")
        expect(visitor.field("Pairs")).to_have_value("italy, rome\nspain, mad")
        assert "pairs" not in visitor.params
        visitor.page.keyboard.type("rid")
        visitor.page.keyboard.press("Control+Enter")
        visitor.wait_for_parameters(["italy, rome\nspain, madrid"])
        visitor.context.close()


def test_a_step_is_closed_while_it_turns_and_a_lost_turn_is_named(arrive, server):
    with Network(server) as network:
        visitor = arrive(network).open("notebook?lesson=training&model=starter").click("Start")
        expect(visitor.field("Your answer")).to_be_editable()
        visitor.settle()
        network.delay = FOREVER
        visitor.click("Next", settle=False)
        expect(visitor.field("Your answer")).not_to_be_editable()
        network.delay = 0
        network.cut()
        expect(visitor.field("Your answer")).to_be_editable()
        visitor.field("Your answer").fill("Typed meanwhile")
        visitor.reconnect(network)
        status = visitor.page.locator(".ws-strip").get_by_role("status")
        expect(status).to_contain_text("“Next” was not done, as the connection failed")
        expect(visitor.click("Next").page.locator(".ws-strip")).to_contain_text("2 of")
        expect(status).not_to_contain_text("not done")
        visitor.context.close()


def test_links_work_in_a_browser_that_forbids_the_tab_its_storage(arrive, server):
    visitor = arrive(server)
    forbid = "Object.defineProperty(window, 'sessionStorage', { get() { throw new Error() } })"
    visitor.context.add_init_script(forbid)
    visitor.open("neighbours?model=glove").click("bananas")
    assert visitor.params["q"] == "bananas"


def test_a_box_that_was_replaced_while_folded_away_changes_nothing(visitor):
    visitor.open("predicting?model=starter").click("Thousands of steps").click("CBOW")
    assert visitor.params == {"model": "starter", "view": "many", "network": "cbow"}


def test_a_number_out_of_range_is_refused_and_not_replaced(visitor):
    visitor.open("train?model=starter").type("Window", "3").type("Dimensions", "5000")
    assert "not a number from 2 to 1,000" in visitor.text
    assert not visitor.page.locator('[data-testid="stBaseButton-primary"]:enabled').count()
    visitor.click("Use the usual value →").click("CBOW")
    assert [visitor.field(each).input_value() for each in ("Dimensions", "Window")] == ["50", "3"]
    visitor.field("Dimensions").fill("")
    assert visitor.train().params["model"] == "starter"
    assert visitor.field("Dimensions").evaluate("box => box.validationMessage") == "Type a number."


def test_a_link_that_is_clicked_straight_after_typing_takes_the_text_with_it(far_away):
    far_away.go("text?view=context&model=starter")
    part = far_away.page.locator(".ws-chips a[href*='part=']").last
    overwrite(far_away, "Word or phrase", "storm")
    part.click(delay=100)
    far_away.page.wait_for_url(re.compile("part="))
    assert "storm" in far_away.settle().params.values()
    far_away.page.go_back()
    assert "part" not in far_away.settle().params
    assert far_away.field("Word or phrase").input_value() == "storm"


def test_a_new_title_is_kept_before_an_export_or_another_page(far_away):
    far_away.go("models?model=starter").upload(("few.txt", b"a 1.0 2.0\nb 2.0 1.0\nc 0.5 0.5\n"))
    expect(far_away.field("Rename")).to_be_visible()
    overwrite(far_away.settle(), "Rename", "Exported")
    exported = far_away.download("For another Wordscope")
    assert embeddings.load(Upload("few.wordscope", exported.read_bytes())).card.title == "Exported"
    overwrite(far_away.settle(), "Rename", "Left behind")
    far_away.click("Starter (from BERT)", settle=False).wait_for_parameters(["starter"])
    assert far_away.settle().rows()[0][0] == "Left behind"


def test_escape_keeps_what_was_typed_in_settings(visitor):
    visitor.open("train?model=starter").click("Settings")
    overwrite(visitor, "Words to ignore", "said, mr")
    visitor.page.keyboard.press("Escape")
    expect(visitor.page.get_by_test_id("stPopoverBody")).to_be_hidden()
    expect(visitor.page.get_by_role("button", name="Settings", exact=True)).to_be_focused()
    visitor.wait_for_parameters(["said, mr"])


def test_a_lessons_new_text_shows_its_figure_and_starts_afresh(visitor):
    visitor.open("predicting").click("Take this step").type("Text", "cats chase mice\ndogs bark")
    assert "taken" not in visitor.params
    expect(visitor.field("Text")).to_be_focused()
    assert visitor.field("Text").bounding_box()["height"] < 50
    visitor.page.keyboard.press("ArrowUp")
    assert visitor.field("Text").bounding_box()["height"] > 100
    visitor.click("Settings").click("Use the example again")
    assert "text" not in visitor.params


def test_on_a_phone_done_closes_a_lessons_text(arrive, server):
    phone = arrive(server, viewport=PHONE, has_touch=True, is_mobile=True).open("predicting")
    done = phone.page.get_by_role("button", name="Done")
    expect(done).to_be_hidden()
    phone.field("Text").fill("cats chase mice")
    done.tap()
    phone.wait_for_parameters(["cats chase mice"])
    expect(done).to_be_hidden()
    assert phone.settle().params.keys() == {"model", "text"}


def test_back_before_the_answer_leaves_a_working_page_at_its_own_address(far_away):
    far_away.go("bias?model=starter").go("neighbours?model=starter")
    overwrite(far_away, "Word or expression", "tiger")
    far_away.page.keyboard.press("Enter")
    far_away.wait_until_asked()
    far_away.page.wait_for_timeout(100)  # so that the server hears of the two apart
    far_away.page.evaluate("history.back()")
    expect(far_away.field("Words to measure")).to_be_visible()
    far_away.settle()
    expect(far_away.page).to_have_url(re.compile(r"/bias\?model=starter$"))
