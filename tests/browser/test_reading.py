import gzip

from tests.files.saved import PICTURE


def train(visitor):
    visitor.page.get_by_role("button", name="Train").last.click()
    return visitor.settle()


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
