import csv


def test_from_a_word_that_changed_to_the_sentences_behind_it(phone):
    phone.open("text?model=starter&view=parts&q=cloud")
    assert "This is an example" in phone.text
    assert {"1960–1974", "2005–2019"} <= phone.words_drawn()
    assert not phone.overlaps()

    last_part = phone.page.locator(".ws-senses p a").last
    uses = int(last_part.inner_text().split()[0])
    last_part.click()
    phone.page.wait_for_selector(".ws-concordance")
    lines = phone.settle().page.locator(".ws-concordance details")
    assert phone.params["part"] == "2005–2019"
    assert lines.count() == min(uses, 50)
    lines.first.locator("summary").click()
    assert "year: 2005" in lines.first.inner_text()
    with phone.download(f"CSV of all {uses}").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["word"] for row in rows] == ["cloud"] * uses
    assert min(row["year"] for row in rows) == "2005"

    phone.type("Word or phrase", "the").page.get_by_text("1–50 of").wait_for()
    phone.click("Next ›")
    phone.page.get_by_text("51–100 of").wait_for()
    assert "part" not in phone.params
    assert phone.page.evaluate("document.querySelector('.ws-concordance').scrollWidth") <= 390

    table = phone.go("text?model=starter").page.locator(".st-key-text-frequency-by-part .ws-table")
    assert table.evaluate("box => box.scrollWidth <= box.clientWidth")
