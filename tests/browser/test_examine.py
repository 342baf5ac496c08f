from playwright.sync_api import expect

from tests.support.browser import PHONE, PROJECTOR


def test_bias(visitor):
    assert visitor.open("bias").rows()[1][0] == "nurse"
    assert "1.495" in visitor.click("WEAT").text
    assert "p = 0.00023" in visitor.text
    visitor.go("bias?model=starter&view=debias").click("Make the debiased model")
    _, before, after = visitor.rows()[0]
    assert abs(float(before) - float(after)) < 0.01
    assert (
        visitor.click("Starter (from BERT), debiased")
        .params["model"]
        .startswith("starter-from-bert-de")
    )


def test_weat_gives_its_result_once_on_the_first_screen(visitor):
    result = visitor.open("bias?model=starter&view=weat").page.get_by_text("p = 0.")
    for viewport in (PROJECTOR, PHONE):
        visitor.page.set_viewport_size(viewport)
        expect(result.filter(visible=True)).to_have_count(1)
        expect(result.filter(visible=True)).to_be_in_viewport()


def test_compare(visitor):
    visitor.open("compare").type("Word", "banana")
    assert [visitor.rows(table)[0][0] for table in (0, 1)] == ["bananas", "bananas"]
    chosen = visitor.page.locator(".ws-table").nth(2).locator("a").last
    word = chosen.inner_text()
    chosen.click()
    expect(visitor.settle().field("Word")).to_have_value(word)
    expect(visitor.field("Word")).to_be_in_viewport()
    visitor.go("compare?model=starter&other=glove&view=languages").type("Translate", "river")
    assert "river → river" in visitor.text
