import csv

from tests.support.browser import PHONE


def test_from_a_word_that_changed_to_the_sentences_behind_it(arrive, server):
    visitor = arrive(server, viewport=PHONE).open("text?model=starter&view=parts&q=cloud")
    assert "This is an example" in visitor.text
    assert {"1960–1974", "2005–2019"} <= visitor.words_drawn()
    assert not visitor.overlaps()

    last_part = visitor.page.locator(".ws-senses p a").last
    uses = int(last_part.inner_text().split()[0])
    last_part.click()
    visitor.page.wait_for_selector(".ws-concordance")
    lines = visitor.settle().page.locator(".ws-concordance details")
    assert visitor.params["part"] == "2005–2019"
    assert lines.count() == min(uses, 50)
    lines.first.locator("summary").click()
    assert "year: 2005" in lines.first.inner_text()
    with visitor.download(f"CSV of all {uses}").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["word"] for row in rows] == ["cloud"] * uses
    assert min(row["year"] for row in rows) == "2005"

    visitor.type("Word or phrase", "the").page.get_by_text("1–50 of").wait_for()
    visitor.click("Next ›")
    visitor.page.get_by_text("51–100 of").wait_for()
    assert "part" not in visitor.params
    assert visitor.page.evaluate("document.querySelector('.ws-concordance').scrollWidth") <= 390

    table = visitor.go("text?model=starter").page.locator(
        ".st-key-text-frequency-by-part .ws-table"
    )
    assert table.evaluate("box => box.scrollWidth <= box.clientWidth")
