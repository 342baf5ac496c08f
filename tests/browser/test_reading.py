import gzip

from tests.files.saved import LINES, PICTURE


def test_reading_choices_can_be_seen_and_changed(visitor):
    rows = "".join(f"{n};Héllo number {n} from the harbour;Short title {n}\n" for n in range(9))
    visitor.open("train").upload(
        ("reviews.csv.gz", gzip.compress(f"id;body;title\n{rows}".encode("cp1252")))
    )
    assert "cp1252, column body" in visitor.text
    assert "héllo" in visitor.text
    assert "too little text" in visitor.text
    assert "héllo" not in visitor.choose("Text column", "title").text
    assert "is not text" in visitor.open("train").upload(("cat.txt", PICTURE)).text


def test_a_damaged_byte_takes_one_click_and_documents_can_be_chosen(visitor):
    parties = ["Democrat", "<b>Whig</b>"]
    rows = "".join(f'{parties[n % 2]},{1945 + n},"{LINES[n % 4]}"\n' for n in range(12))
    damaged = f"party,year,text\n{rows}".encode().replace(b"cook", b"cook\x85", 1)
    assert "damaged byte in line 3" in visitor.open("train").upload(("speeches.csv", damaged)).text
    assert "café" in visitor.click("Read it as UTF-8").text
    assert "seems to be English" in visitor.text

    visitor.click("Documents: 12").choose("Values to keep", "<b>Whig</b> (6)")
    assert "6 of 12 documents are kept" in visitor.text
    visitor.page.keyboard.press("Escape")
    visitor.choose("Keep only some, by", "year").type("Range to keep", "..1948")
    assert [row[1:] for row in visitor.rows()] == [[parties[1], "1946"], [parties[1], "1948"]]
    assert "No document has “1800”" in visitor.type("Range to keep", "1800").text
    assert "Documents: 12" in visitor.click("Keep all documents").text

    visitor.click("Settings").click("Keep stop words")
    assert visitor.field("Stop words to drop").input_value().startswith("the, and")
    assert "Stop words dropped: “soup”" in visitor.type("Stop words to drop", "soup").text
    assert "in the form" in visitor.type("Spellings to merge", "cook").text
