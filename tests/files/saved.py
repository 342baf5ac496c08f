"""One short text, saved in every way that people save one."""

import bz2
import gzip
import io
import json
import re
import tarfile
import textwrap
import unicodedata
import zipfile
from itertools import pairwise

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


def pdf(*pages):
    font = b"<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>>>>>"
    kids = b" ".join(b"%d 0 R" % (3 + 2 * at) for at in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[%b]/Count %d>>" % (kids, len(pages)),
    ]
    for lines in pages:
        text = b"".join(b"(%b) Tj T* " % line.encode("cp1252") for line in lines)
        content = b"BT /F 10 Tf 12 TL 50 700 Td %b ET" % text
        objects += [
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources%b/Contents %d 0 R>>"
            % (font, len(objects) + 2),
            b"<</Length %d>>stream\n%b\nendstream " % (len(content), content),
        ]
    body = b"".join(b"%d 0 obj%bendobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n"


def epub(*chapters):
    names = [f"c{at}" for at in range(len(chapters))]
    items = (f'<item id="{n}" href="{n}.xhtml" media-type="application/xhtml+xml"/>' for n in names)
    page = '<html xmlns="http://www.w3.org/1999/xhtml"><body>{}</body></html>'
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfiles><rootfile full-path="a.opf"/>'
            "</rootfiles></container>",
            "a.opf": f"<package><manifest>{''.join(items)}</manifest><spine>"
            + "".join(f'<itemref idref="{name}"/>' for name in names)
            + "</spine></package>",
            "style.css": "body { font-family: serif }",
        }
        | {f"{name}.xhtml": page.format(body) for name, body in zip(names, chapters, strict=True)}
    )


def odt(comment=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "text")
    )
    body = "".join(
        f"<text:p>{line[:6]}<text:span>{line[6:]}</text:span>{comment}</text:p>" for line in LINES
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:text>{body}"
            "</office:text></office:body></office:document-content>",
        }
    )


def with_tracked_changes():
    with zipfile.ZipFile(io.BytesIO(document())) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    changes = (
        'before </w:t></w:r><w:del w:id="1"><w:r><w:delText>a late </w:delText></w:r></w:del>'
        '<w:ins w:id="2"><w:r><w:t>the first</w:t></w:r></w:ins><w:r><w:t xml:space="preserve">'
    )
    body = parts["word/document.xml"].replace(b"<w:t>", b'<w:t xml:space="preserve">')
    return zipped(
        parts | {"word/document.xml": body.replace(b"before the first", changes.encode())}
    )


def tarred(name, data):
    def save(out):
        with tarfile.open(fileobj=out, mode="w:gz") as archive:
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))

    return saved(save)


def tei(body):
    header = "<teiHeader><titleStmt><title>Notes</title></titleStmt><p>A licence.</p></teiHeader>"
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{header}<text><body>{body}</body></text></TEI>'
    )


def each_word(word, sentence="{}\n", between=" "):
    """The text tokenised, with `word` filled in by each token and its number."""
    tokenised = (re.findall(r"[\w’]+|\S", line) for line in LINES)
    return "".join(
        sentence.format(between.join(word.format(each, n) for n, each in enumerate(tokens, 1)))
        for tokens in tokenised
    )


def rolling_captions():
    lines = ["", *textwrap.wrap(TEXT, 30)]
    cues = [
        cue for pair in pairwise(lines) for cue in (f"{pair[0] or ' '}\n<c>{pair[1]}</c>", pair[1])
    ]
    times = "00:00:01.000 --> 00:00:02.000 align:start"
    return "WEBVTT\nKind: captions\n\n" + "".join(f"{times}\n{cue}\n\n" for cue in cues)


def printed_pages():
    lines = textwrap.wrap(TEXT, 22)
    heads = ["HARBOUR QUARTERLY", "A Sailor's Supper"]
    return [[heads[at % 2], *lines[2 * at : 2 * at + 2], f"- {at + 7} -"] for at in range(7)]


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
    "texts.tar.gz": tarred("./texts/a.txt", TEXT.encode()),
    "book.epub": epub(*(f"<p>{line}</p>" for line in LINES)),
    "essay.odt": odt(),
    "essay.rtf": "{\\rtf1\\ansi{\\fonttbl{\\f0 Times;}}"
    + "".join(each if each.isascii() else f"\\u{ord(each)}?" for each in TEXT).replace(
        "\n", "\\par "
    )
    + "}",
    "tracked-changes.docx": with_tracked_changes(),
    "running-heads.pdf": pdf(*printed_pages()),
    "pdftotext.txt": "\f".join(
        "\n\n".join([page[0], "\n".join(page[1:])]) for page in printed_pages()
    ),
    "hyphens.pdf": pdf(
        textwrap.fill(TEXT, 40).replace("to the harbour", "to the har-\nbour").split("\n")
    ),
    "tei.xml": tei(
        "".join(f"<p>{line}</p>" for line in LINES)
        .replace("café", "<hi>caf</hi><hi>&eacute;</hi>")
        .replace("sailor", "<choice><orig>saylor</orig>\n<reg>sailor</reg></choice>")
        .replace("first boat", "first<lb/>boat")
        .replace("asked for", "asked<note>Or begged.</note>for")
        .replace("laughed", 'laug-\n <lb break="no"/>hed')
        .replace("walked", "wal-<pb/><fw>Page two</fw><lb/>ked<del>ran</del>")
    ),
    "tei-words.xml": tei(each_word('<w n="{1}">{0}</w>', "<s>\n{}\n</s>", "\n")),
    "tei-words-unspaced.xml": tei(each_word("<w>{0}</w>", "<p>{}</p>", "")),
    "attributes.xml": tei(
        each_word('<word form="{0}"><lemma/></word>', "<sentence>{}</sentence>", "")
    ),
    "alto.xml": "<alto><Description><Unit>pixel</Unit></Description><TextBlock>"
    + each_word('<String CONTENT="{0}"/>', "<TextLine>{}</TextLine>", "<SP/>")
    + "</TextBlock></alto>",
    "records.xml": "".join(f"<post><by>Ann Lee</by><body>{line}</body></post>" for line in LINES),
    "scrap.txt": "".join(f'<p class="x">{line}</p>' for line in LINES),
    "treebank.conllu": each_word(
        "{1}\t{0}\t_\tX\t_\t_\t0\tdep\t_\t_",
        "# sent_id = 1\n1-2\tboth" + "\t_" * 8 + "\n{}\n\n",
        "\n",
    ),
    "conll2003.txt": "-DOCSTART- -X- O\n\n" + each_word("{0} NN B-NP", "{}\n\n", "\n"),
    "vertical.vrt": '<doc id="1">\n'
    + each_word("{0}\tlemma\tNN", "<s>\n{}\n</s>\n", "\n")
    + "</doc>",
    "word-to-a-line.txt": each_word("{0}", "{}\n", "\n"),
    "word-to-a-row.tsv": each_word("{0}\tO", "{}\n\n", "\n"),
    "slashes.txt": each_word("{0}/nn-tl"),
    "underscores.txt": each_word("{0}_NOUN"),
    "trees.mrg": each_word("(NN {0})", "( (S {} (-NONE- *T*-1)) )\n", "\n  "),
    "fasttext.txt": "".join(f"__label__a __label__b {line}\n" for line in LINES),
    "rolling.vtt": rolling_captions(),
    "film.ass": "[Script Info]\nTitle: A film\n[Events]\n"
    + "".join(f"Dialogue: 0,0:00:01.00,0:00:02.00,Main,,0,0,0,,{{\\i1}}{line}\n" for line in LINES),
    "android-chat.txt": "3/14/24, 9:09\u202fPM - Messages are end-to-end encrypted.\n"
    + "".join(
        f"3/14/24, 9:10\u202fPM - Ann Lee: {said}\n"
        for line in LINES
        for said in (line, "<Media omitted>")
    ),
    "iphone-chat.txt": f"[14.03.24,\u00a021:10:05] Ann: {LINES[0]}\n{LINES[1]}\n"
    "\u200e[14.03.24, 21:10:09] Ann: \u200eBild weggelassen\n"
    + "".join(f"[15.03.24, 08:00:00] +44 7700 900123: {line}\n" for line in LINES[2:]),
    "irc.log": "".join(f"[21:10] <ann> {line}\n" for line in LINES),
    "telegram.json": json.dumps(
        {
            "name": "Club",
            "messages": [
                {
                    "type": "message",
                    "date": "2024-03-14T09:10:00",
                    "from": "Ann",
                    "text": [line[:6], {"type": "bold", "text": line[6:]}],
                    "text_entities": [{"type": "plain", "text": line}],
                }
                for line in LINES
            ],
        }
    ),
    "tweets.js": "window.YTD.tweets.part0 = "
    + json.dumps([{"tweet": {"retweeted": False, "full_text": line}} for line in LINES], indent=1),
    "letters.mbox": "".join(
        "From ann@a.org Thu Mar 14 09:10:00 2024\nFrom: Ann <ann@a.org>\nSubject: Supper\n"
        f"Date: Thu, 14 Mar 2024 09:10:00 +0000\n\n> What was said before.\n{line}\n\n"
        for line in LINES
    ),
    "clean.txt.bz2": bz2.compress(TEXT.encode()),
}


def read(name, data, **options):
    return read_corpus(
        [Upload(name, data if isinstance(data, bytes) else data.encode())], **options
    )


def sentences(corpus):
    return [" ".join(sentence) for sentence in corpus.sentences]
