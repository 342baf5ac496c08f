"""Markup, annotation and chats give their words, and count whatever else they held."""

import json
import struct
import textwrap

import pytest

from tests.files.saved import (
    EXPECTED,
    LINES,
    TEXT,
    each_word,
    epub,
    pdf,
    read,
    saved,
    sentences,
    tei,
    zipped,
)

SAID = "the ferry left the quay"


def counts(corpus):
    return {each.what: each.count for each in corpus.left_out}


def word_document():
    import docx

    essay = docx.Document()
    paragraph = essay.add_paragraph("The ferry")
    paragraph.add_run("12").font.superscript = True
    paragraph.add_run(" left the quay with CO")
    paragraph.add_run("2").font.subscript = True
    return saved(essay.save)


@pytest.mark.parametrize(
    "middle",
    [
        "<placeName><settlement>ferry</settlement></placeName> left",
        "<persName><forename>ferry</forename><surname>left</surname></persName>",
        "<seg><cit><quote>ferry</quote> <bibl>left</bibl></cit></seg>",
        "ferry <gap><desc>in another alphabet</desc></gap> left",
        "ferry<xref>1</xref> left<hi rend='superscript'>2, 3</hi>",
        "<ruby><rb>ferry</rb><rt>boat</rt></ruby> left",
    ],
)
def test_tags_inside_a_sentence_neither_cut_it_nor_add_to_it(middle):
    assert sentences(read("a.xml", tei(f"<p>The {middle} the quay.</p>"))) == [SAID]


NOTED = (
    '<nav epub:type="toc"><ol><li><a href="c0.xhtml">Contents</a></li></ol></nav>'
    '<p><a id="back"></a>The ferry<a href="#f"><sup>1</sup></a> left'
    '<span epub:type="pagebreak">23</span> the quay.</p>'
    '<aside epub:type="footnote" id="f"><p><a href="#back">1</a> A note.</p></aside>'
).replace("<nav ", '<nav xmlns:epub="e" ')


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.html", NOTED), ("a.epub", epub(f'<div xmlns:epub="e">{NOTED}</div>'))],
    ids=["html", "epub"],
)
def test_notes_and_page_numbers_are_left_out_and_counted(name, data):
    corpus = read(name, data)
    assert sentences(corpus) == [SAID]
    assert counts(corpus)["note and page numbers"] == 2
    assert counts(corpus)["footnotes and endnotes"] == 1


def test_a_raised_number_is_a_note_and_a_formula_is_a_word():
    corpus = read("a.docx", word_document())
    assert sentences(corpus) == [f"{SAID} with co2"]
    assert counts(corpus) == {"note and page numbers": 1}


def test_markdown_gives_what_it_shows():
    text = '---\ntitle: Boats\n---\nThe [ferry](a/b.html) _left_\n<b class="x">the</b> quay.'
    corpus = read("a.md", text + "\n```\nx\n```")
    assert sentences(corpus) == [SAID]
    assert counts(corpus) == {"front and back matter": 1, "blocks of code": 1}


def slides():
    base = "http://schemas.openxmlformats.org"
    kinds = f"{base}/officeDocument/2006/relationships"
    spaces = (
        f'xmlns:p="{base}/presentationml/2006/main" xmlns:a="{base}/drawingml/2006/main" '
        f'xmlns:r="{kinds}"'
    )
    link = (
        f'<Relationships xmlns="{base}/package/2006/relationships">'
        f'<Relationship Id="r1" Type="{kinds}/{{}}" Target="{{}}"/></Relationships>'
    )
    body = "".join(f"<a:p><a:r><a:t>{line}</a:t></a:r></a:p>" for line in LINES)
    return zipped(
        {
            "[Content_Types].xml": "<Types/>",
            "_rels/.rels": link.format("officeDocument", "ppt/presentation.xml"),
            "ppt/presentation.xml": f"<p:presentation {spaces}><p:sldIdLst>"
            '<p:sldId id="256" r:id="r1"/></p:sldIdLst></p:presentation>',
            "ppt/_rels/presentation.xml.rels": link.format("slide", "slides/slide1.xml"),
            "ppt/slides/slide1.xml": f"<p:sld {spaces}><p:cSld><p:spTree><p:sp><p:txBody>{body}"
            "</p:txBody></p:sp></p:spTree></p:cSld></p:sld>",
        }
    )


def open_spreadsheet():
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "text", "table")
    )
    rows = "".join(
        f"<table:table-row><table:table-cell><text:p>{cell}</text:p></table:table-cell>"
        "</table:table-row>"
        for cell in ["review", *LINES]
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f"<table:table>{rows}</table:table></office:spreadsheet></office:body>"
            "</office:document-content>",
        }
    )


def old_workbook():
    """BIFF8 records in a compound file: a header, a table of sectors, a directory and 8 sectors."""

    def record(kind, data=b""):
        return struct.pack("<HH", kind, len(data)) + data

    def start(kind):
        return record(0x809, struct.pack("<HH12x", 0x600, kind))

    def entry(name, kind, child, sector, size):
        title = f"{name}\0".encode("utf-16-le")
        return struct.pack(
            "<64sHBBiii36xiQ", title, len(title), kind, 1, -1, -1, child, sector, size
        )

    labels = b"".join(
        record(0x204, struct.pack("<HHHHB", row, 0, 0, len(cell), 1) + cell.encode("utf-16-le"))
        for row, cell in enumerate(["review", *LINES])
    )
    book = start(5) + record(0x85, struct.pack("<IHBB1s", 37, 0, 1, 0, b"A")) + record(0xA)
    book += start(0x10) + labels + record(0xA)
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H6x10i", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, -2, 0, -2, 0, 0
    )
    sectors = struct.pack("<10i", -3, -2, *range(3, 10), -2)
    directory = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, 4096)
    unused = struct.pack("<68x3i48x", -1, -1, -1)
    padded = header.ljust(512, b"\xff") + sectors.ljust(512, b"\xff")
    return padded + directory + unused * 2 + book.ljust(4096, b"\0")


def chat(message, start=""):
    turns = enumerate(zip(["Ann Lee", "Tom Ruiz"] * 2, LINES, strict=True))
    return start + "".join(message.format(who, said, n) + "\n" for n, (who, said) in turns)


CHATS = {
    "finnish": chat("14.3.2024 klo 9.10 - {0}: {1}"),
    "german": chat("14.03.24, 9:10 nachm. - {0}: {1}"),
    "canadian": chat("2024-03-14, 09 h 10 - {0}: {1}"),
    "arabic": chat("١٤\u200f/٣\u200f/٢٠٢٤، ٩:١٢ م - {0}: {1}"),
    "hindi": chat("14/3/24, 9:10 अपराह्न - {0}: {1}"),
    "bulgarian": chat("14.03.24 г., 9:10 ч. - {0}: {1}"),
    "deleted": chat("14.03.24, 09:10 - {0}: {1}\n14.03.24, 09:11 - {0}: Se eliminó este mensaje."),
    "discord": chat("[3/14/2024 9:10 PM] {0}\n{1}\n", "====\nGuild: Boats\nChannel: all\n====\n\n"),
    "discord-copied": chat("{0} — Today at 9:10 PM\n{1}"),
    "telegram-copied": chat("{0}, [14.03.2024 09:10]\n{1}\n"),
    "slack": chat("{0}  9:10 PM\n{1}"),
    "kakao": chat("[{0}] [오후 9:10] {1}"),
    "line": chat("09:10\t{0}\t{1}\n09:11\t{0}\t[Sticker]", "[LINE] Chat\n\n2024/03/14(Thu)\n"),
    "zoom": chat("09:10:22 From {0} to Everyone:\n\t{1}"),
    "old-zoom": chat("09:10:22\t From  {0} : {1}"),
}


@pytest.mark.parametrize("kind", CHATS)
def test_a_chat_gives_its_messages_and_their_senders(kind):
    corpus = read("chat.txt", CHATS[kind])
    assert sentences(corpus) == EXPECTED
    assert list(corpus.documents["sender"]) == ["Ann Lee", "Tom Ruiz"] * 2


def test_a_diary_is_no_chat():
    days = (f"[3/1{n}/2024 9:10 PM] Day{n} thoughts\n{line}\n" for n, line in enumerate(LINES))
    assert "thoughts" in read("a.txt", "".join(days)).words


KINDS = {
    "ontonotes.conll": "#begin document (a); part 000\n"
    + each_word("bc/cctv/00  0  {1}  {0}  NN  (TOP*  -  Speaker#1  *", "{}\n\n", "\n"),
    "germeval.tsv": each_word("{1}\t{0}\tO\tO", "#\thttp://a.org\t[2009-10-17]\n{}\n\n", "\n"),
    "tag-first.bio": each_word("B-ACTOR\t{0}", "{}\n\n", "\n"),
    "bars.txt": each_word("{0}|NN|O"),
    "with-lemmas.txt": each_word("{0}/NN/{0}"),
    "with-lemmas.tbf": each_word("(sn (grup (nc {0} lemma)))", "(\n (S {} (Fpa -Fpa- -Fpa-)))\n"),
    "kaggle.csv": "Sentence #,Word,POS,Tag\n"
    + "".join(
        f'{"" if at else f"Sentence: {n}"},"{word.strip(",.“”")}",NN,O\n'
        for n, line in enumerate(LINES)
        for at, word in enumerate(line.split())
    ),
    "tokens.jsonl": "\n".join(
        json.dumps({"ner_tags": ["B-ORGANISATION"] * len(words), "tokens": words})
        for words in map(str.split, LINES)
    ),
    "zoom.vtt": chat("00:00:0{2}.000 --> 00:00:0{2}.900\n{0}: {1}\n", "WEBVTT\n\n"),
    "slides.pptx": slides(),
    "sheet.ods": open_spreadsheet(),
    "sheet.xls": old_workbook(),
    "state_union.zip": zipped({"a/README": "About these speeches.", "a/1945-Truman.txt": TEXT}),
}


@pytest.mark.parametrize("name", KINDS)
def test_each_kind_gives_its_words(name):
    assert sentences(read(name, KINDS[name])) == EXPECTED


def test_a_treebank_may_be_full_of_ranges_and_empty_words():
    words = {"1": "Vamos", "2-3": "al", "2": "a", "3": "el", "3.1": "ghost", "4": "mar"}
    sentence = "".join(f"{n}\t{word}\t_\tX\t_\t_\t0\tdep\t_\t_\n" for n, word in words.items())
    assert sentences(read("a.conllu", f"{sentence}\n" * 3)) == ["vamos a el mar"] * 3


def test_short_chapters_and_deep_feet_leave_no_running_lines():
    lines = textwrap.wrap(TEXT, 22)
    heads = [
        "Soup 10",
        "11 A Supper",
        "Soup 12",
        "13 A Supper",
        "Bread 14",
        "15 A Supper",
        "Ale 16",
    ]
    pages = [
        [head, *lines[2 * at : 2 * at + 2], "Quarterly", "Spring", "Downloaded today", "See terms"]
        for at, head in enumerate(heads)
    ]
    assert sentences(read("a.pdf", pdf(*pages))) == EXPECTED


@pytest.mark.parametrize(
    ("broken", "word"),
    [
        ("well-\nknown", "well-known"),
        ("long-\nterm", "long-term"),
        ("mother-in-\nlaw", "mother-in-law"),
        ("mother-\nin-law", "mother-in-law"),
        ("self-con-\nscious", "self-conscious"),
        ("with-\nout", "without"),
    ],
)
def test_the_dictionary_judges_a_word_that_comes_only_at_a_line_end(broken, word):
    corpus = read("a.txt", f"It was the {broken} one.", lines="wrapped", language="en")
    assert word in corpus.words


def test_any_italian_word_may_elide():
    corpus = read("a.txt", "Dov'è anch'io un po' d'acqua", language="it")
    assert sentences(corpus) == ["dov' è anch' io un po d' acqua"]


def test_nothing_beside_a_list_of_records_goes_unmentioned():
    rows = [{"text": f"The ferry leaves pier {name} at dawn."} for name in "abcde"]
    whole = {"about": "An article", "train": rows[:3], "test": rows[3:]}
    posts = "".join(f"<post><text>{row['text']}</text></post>" for row in rows)
    files = {"a.json": json.dumps(whole), "a.xml": f"<all>{posts}<about>An article</about></all>"}
    for name, data in files.items():
        corpus = read(name, data)
        assert len(corpus.documents) == 5
        (left_out,) = corpus.left_out
        assert left_out.count == 1
        assert "An article" in left_out.examples[0]


@pytest.mark.parametrize(
    "text",
    [
        "#metoo_NN is_VBZ here_RB ._.\n" * 4,
        "#begin document\n" + "#metoo O\nis O\nhere B-LOC\n\n" * 4,
    ],
)
def test_a_tagged_hashtag_is_no_comment(text):
    assert sentences(read("a.txt", text)) == ["#metoo is here"] * 4


def test_a_message_in_an_unknown_encoding_is_named_and_the_rest_are_read():
    head = "From a@example.org Mon\nFrom: a@example.org\nTo: b@example.org\nSubject: {}\n"
    odd = "Content-Type: text/plain; charset=unknown-8bit\nContent-Transfer-Encoding: base64\n"
    mbox = f"{head.format('Plain')}\nThe ferry leaves.\n\n{head.format('Odd')}{odd}\nSGVsbG8=\n"
    corpus = read("a.mbox", mbox)
    assert sentences(corpus) == ["the ferry leaves"]
    assert [each.examples for each in corpus.left_out] == [["Odd"]]
