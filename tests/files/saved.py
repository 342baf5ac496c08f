"""One short text, saved in every way that people save one."""

import bz2
import gzip
import io
import json
import textwrap
import unicodedata
import zipfile

from embeddings import read_corpus
from embeddings.files.archives import Upload

LINES = [
    "The café by the harbour doesn’t open before the first boat is in.",
    "A naïve sailor asked for crème brûlée, and the cook laughed.",
    "“We serve soup,” said the cook, “and bread when there is bread.”",
    "The sailor ate the soup and walked back to the harbour.",
]
TEXT = "\n".join(LINES) + "\n"
EXPECTED = [
    "the café by the harbour doesn't open before the first boat is in",
    "a naïve sailor asked for crème brûlée and the cook laughed",
    "we serve soup said the cook and bread when there is bread",
    "the sailor ate the soup and walked back to the harbour",
]
PICTURE = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))


def table(separator, quote=""):
    rows = (
        f"{n}{separator}{5 - n}{separator}{quote}{line}{quote}\r\n" for n, line in enumerate(LINES)
    )
    return separator.join(["id", "stars", "review"]) + "\r\n" + "".join(rows)


def saved(save):
    save(out := io.BytesIO())
    return out.getvalue()


def workbook():
    import openpyxl

    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in [["Harbour reviews"], [], ["id", "review"], *enumerate(LINES)]:
        sheet.append(row)
    return saved(book.save)


def document():
    import docx

    essay = docx.Document()
    for line in LINES[:3]:
        essay.add_paragraph(line[:9]).add_run(line[9:])
    essay.add_table(1, 1).cell(0, 0).text = LINES[3]
    return saved(essay.save)


def pdf(lines):
    text = b"".join(b"(%b) Tj T* " % line.encode("cp1252") for line in lines)
    content = b"BT /F 10 Tf 12 TL 50 700 Td %b ET" % text
    font = b"<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>>>>>"
    return (
        b"%%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        b"2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]"
        b"/Resources%b/Contents 4 0 R>>endobj\n"
        b"4 0 obj<</Length %d>>stream\n%b\nendstream endobj\ntrailer<</Root 1 0 R>>\n"
    ) % (font, len(content), content)


def zipped(members):
    def save(out):
        with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in members.items():
                archive.writestr(name, data)

    return saved(save)


SAME = {
    "clean.txt": TEXT,
    "windows.txt": TEXT.replace("\n", "\r\n").encode("cp1252"),
    "utf16.txt": TEXT.encode("utf-16"),
    "bom.txt": TEXT.encode("utf-8-sig"),
    "decomposed.txt": unicodedata.normalize("NFD", TEXT),
    "straight.txt": TEXT.replace("’", "'"),
    "one-line.txt": " ".join(LINES),
    "wrapped.txt": "\n\n".join(textwrap.fill(line, 34) for line in LINES),
    "wrapped-with-no-blanks.txt": "\n".join(textwrap.fill(line, 34) for line in LINES),
    "double-spaced.txt": textwrap.fill(" ".join(LINES), 34).replace("\n", "\n\n"),
    "gutenberg.txt": f"Title: X\n*** START OF THE PROJECT GUTENBERG EBOOK X ***\n{TEXT}\n*** END "
    "OF THE PROJECT GUTENBERG EBOOK X ***\nLicence.",
    "notes.md": "# "
    + TEXT.replace("soup", "**soup**")
    .replace("boat", "_boat_")
    .replace("first", "[first](https://a.org/b)"),
    "reviews.csv": table(",", '"'),
    "two-row-header.csv": "About,About,Text\n" + table(",", '"'),
    "trailing-separator.csv": table(";").replace("\r", ";\r"),
    "scraped.csv": table(";").replace("soup", "<b>soup</b>").replace("\r", "<br />\r"),
    "unquoted.csv": table(","),
    "semicolons.csv": ("Harbour reviews\r\n\r\n" + table(";")).encode("cp1252"),
    "one-column.csv": "review\n" + TEXT,
    "no-header.csv": table(",", '"').partition("\n")[2],
    "reviews.tsv": table("\t"),
    "excel-unicode.txt": table("\t").encode("utf-16"),
    "reviews.xlsx": workbook(),
    "reviews.jsonl": "\n".join(
        json.dumps({"id": n, "url": "http://a.org/" + "x" * 99 + str(n), "text": line})
        for n, line in enumerate(LINES)
    ),
    "reviews.json": json.dumps({"data": [{"post": {"body": line}} for line in LINES]}, indent=2),
    "from-pandas.json": json.dumps(
        {"id": dict(enumerate(range(4))), "text": dict(enumerate(LINES))}
    ),
    "by-columns.json": json.dumps({"author": ["Ann Lee"] * 4, "text": LINES}),
    "thread.json": json.dumps({"title": "x", "comments": [{"body": line} for line in LINES]}),
    "threads.jsonl": "\n".join(
        json.dumps({"replies": [{"body": line} for line in half]})
        for half in (LINES[:2], LINES[2:])
    ),
    "commas-in-the-first-column.csv": "text,label\n"
    + "".join(f"{line},x\n" for line in LINES)
    + "1 2 3 4 5 6,x\n" * 3,
    "film.srt": "".join(
        f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n<i>{textwrap.fill(line, 30)}</i>\n\n"
        for n, line in enumerate(LINES)
    ),
    "reviews.xml": "<all>"
    + "".join(f"<r><t><![CDATA[{line[:-1]}]]></t></r>" for line in LINES)
    + "</all>",
    "chapter.xhtml": "<html><head><title/></head><body><p>" + "</p><p>".join(LINES),
    "essay.docx": document(),
    "essay.pdf": pdf(textwrap.wrap(" ".join(LINES), 40)),
    "page.html": (
        "<html><head><title>No</title><script>var x</script></head><body><p>"
        + "<p>".join(LINES).replace("caf", "<b>caf</b>")
    ).encode("ascii", "xmlcharrefreplace"),
    "chapters.zip": zipped(
        {
            "10.txt": "\n".join(LINES[2:]),
            "2.txt": "\n".join(LINES[:2]),
            "__MACOSX/._2.txt": "x",
            "cover.png": PICTURE,
        }
    ),
    "reviews.csv.gz": gzip.compress(table(";").encode()),
    "clean.txt.bz2": bz2.compress(TEXT.encode()),
}


def read(name, data, **options):
    return read_corpus(
        [Upload(name, data if isinstance(data, bytes) else data.encode())], **options
    )


def sentences(corpus):
    return [" ".join(sentence) for sentence in corpus.sentences]
