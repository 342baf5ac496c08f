import bz2
import gzip
import io
import json
import random
import textwrap
import unicodedata
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icu4py.breakers import WordBreaker

from embeddings import InputError, limits, read_corpus
from embeddings.data import gensim_file
from embeddings.files import Upload
from embeddings.text.options import Reading
from embeddings.text.reading import read_text, tokenise_each
from embeddings.text.sentences import is_wrapped, whole_word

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
    "stray-byte.txt": TEXT.replace("“", '"').replace("”", '"').encode() + b"\x85",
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


@pytest.mark.parametrize("name", SAME)
def test_every_way_of_saving_gives_the_same_sentences(name):
    assert sentences(read(name, SAME[name])) == EXPECTED


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("北京是中国的首都。东京是日本的首都。", "北京 是 中国 的 首都"),
        ("東京は日本の首都です。", "東京 は 日本 の 首都 です"),
        ("서울은 한국의 수도이다. 그렇다.", "서울은 한국의 수도이다"),
        ("दिल्ली भारत की राजधानी है। यह बड़ा शहर है।", "दिल्ली भारत की राजधानी है"),
        ("ฉันรักภาษาไทย", "ฉัน รัก ภาษา ไทย"),
        ("Iruñea Nafarroako hiriburua da. Hiri zaharra da.", "iruñea nafarroako hiriburua da"),
        (
            "we ♥ #nlp 😀😀 https://example.org/a\nno full stops in posts\neach line is one post",
            "we ♥ #nlp 😀 😀",
        ),
        (
            "Mr. Smith's e-mail--me@a.org--cost 3.50 for ﬁsh &amp; chips.",
            "mr smith's e-mail cost for fish chips",
        ),
    ],
)
def test_first_sentences(text, expected):
    assert sentences(read("a.txt", text))[0] == expected


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Москва — столица России, и это очень большой город. ", "cp1251"),
        ("北京是中国的首都，也是一个很大的城市。", "gb18030"),
        ("東京は日本の首都で、とても大きな町です。", "shift_jis"),
    ],
)
def test_older_encodings(text, encoding):
    assert sentences(read("a.txt", (text * 5).encode(encoding))) == sentences(read_text(text * 5))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "don't #go to 😀 ok"),
        ({"lower_case": False, "one_apostrophe": False}, "Don’t #go to 😀 ok"),
        ({"emoji": False, "hashtags": False, "numbers": True}, "don't go to 42 ok"),
        ({"addresses": True}, "don't #go to https://a.org/b 😀 ok"),
        ({"punctuation": "keep"}, "don't #go to , ( 😀 ) ok ! !"),
        ({"punctuation": "stop"}, "don't #go to . 😀 ok ."),
    ],
)
def test_each_control(options, expected):
    assert (
        " ".join(sentences(read_text("Don’t #go to https://a.org/b, 42 (😀) ok!!", **options)))
        == expected
    )


def test_stop_words_and_phrases():
    corpus = read_corpus([gensim_file("lee_background.cor")], stop_words=False, phrases=True)
    assert {"new_york", "bin_laden", "police"} <= set(corpus.words)
    assert not {"the", "of", "of_the"} & set(corpus.words)


def test_posts_stay_apart_however_even_their_lengths():
    words, choose = " ".join(EXPECTED).split(), random.Random(0).choices
    for gap in ("\n", "\n\n"):
        posts = [" ".join(choose(words, k=12)) for _ in range(500)]
        assert sentences(read_text(gap.join(posts))) == posts


def test_the_visitor_can_overrule_each_choice():
    assert len(read("a.txt", SAME["wrapped.txt"], lines="separate").sentences) == 8
    assert len(read_text("one post\nand another", lines="wrapped").sentences) == 1
    assert read("a.txt", "café".encode("mac-roman"), encoding="mac-roman").words == ["café"]
    assert sentences(read("a.csv", table(";"), column="Stars", numbers=True)) == list("5432")


def test_one_endless_line_loses_no_token():
    words = random.Random(0).choices(["a", "bb", "ccc"], k=1_500_000)
    corpus = read_text(" ".join(words))
    assert [word for sentence in corpus.sentences for word in sentence] == words
    assert max(map(len, corpus.sentences)) < 10_000


@given(st.lists(st.text("abcé'.,!? 北京中国दल", max_size=30), min_size=1))
def test_the_shortcut_gives_what_icu_alone_would(texts):
    icu = [
        [piece for piece in WordBreaker(text, "en") if any(map(str.isalpha, piece))]
        for text in texts
    ]
    assert tokenise_each(texts, Reading(normalise=False)) == icu


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("picture.txt", PICTURE, "not text"),
        ("blank.txt", " \r\n\r\n", "no words"),
        ("empty.csv", "", "no words"),
        ("numbers.txt", "1 2 3", "no words"),
        ("scan.pdf", pdf([]), "scanned PDF.*OCR"),
        ("cut.docx", SAME["essay.docx"][:-99], "damaged"),
        ("bad.jsonl", '{"text": "a"}\n{"text": oops}', "line 2"),
        ("deep.json", "[" * 100_000, "nested"),
    ],
)
def test_a_refusal_names_its_cause(name, data, cause):
    with pytest.raises(InputError, match=cause):
        read(name, data)


def test_too_much_text_in_all_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "TEXT_BYTES", 1000)
    with pytest.raises(InputError, match="the limit"):
        read("many.zip", zipped({f"{n}.txt": TEXT for n in range(5)}))


@settings(max_examples=400)
@given(
    st.sampled_from(sorted(SAME)),
    st.integers(0, 10**6),
    st.binary(max_size=4),
    st.sampled_from([0, 1, 10**6]),
)
def test_damage_always_ends_in_a_corpus_or_an_input_error(name, place, junk, lost):
    whole = SAME[name] if isinstance(SAME[name], bytes) else SAME[name].encode()
    at = place % len(whole)
    with suppress(InputError):
        corpus = read(name, whole[:at] + junk + whole[at + lost :])
        assert corpus.counts.sum() == sum(map(len, corpus.sentences))


# From the Universal Declaration of Human Rights.
ARTICLE_ONE = {
    "Russian": "Все люди рождаются свободными и равными в своем достоинстве и правах.",
    "Greek": "Όλοι οι άνθρωποι γεννιούνται ελεύθεροι και ίσοι στην αξιοπρέπεια και τα δικαιώματα.",
    "Polish": "Wszyscy ludzie rodzą się wolni i równi pod względem swej godności i swych praw.",
    "Swedish": "Alla människor är födda fria och lika i värde. De bör handla på så sätt.",
    "Korean": "모든 인간은 태어날 때부터 자유로우며 그 존엄과 권리에 있어 동등하다.",
}


@pytest.mark.parametrize("language", ARTICLE_ONE)
def test_a_damaged_byte_gives_the_same_words_or_a_message_never_other_words(language):
    clean = (ARTICLE_ONE[language] + "\n").encode() * 20
    damaged = Upload("damaged.txt", clean + b"\x85\n" + clean)
    words = read_corpus(Upload("clean.txt", clean)).words
    assert read_corpus(damaged, encoding="utf-8").words == words
    try:
        assert read_corpus(damaged).words == words
    except InputError as error:
        assert "damaged byte" in str(error)


@pytest.mark.parametrize(
    ("word", "text", "found"),
    [
        ("кот", "который кот", (8, 11)),
        ("não", "anão, Não", (6, 9)),
        ("boat", "boats _boat_", (7, 11)),
        ("银行", "2020银行家", (4, 6)),
        ("don't", "I don’t", (2, 7)),
        ("c++", "in c++.", (3, 6)),
    ],
)
def test_a_word_is_found_whole_in_any_script(word, text, found):
    assert whole_word(word).search(text).span() == found


def test_short_first_lines_do_not_hide_wrapping_and_headings_do_not_fake_it():
    paragraph = " ".join(LINES[:3])
    indented = textwrap.fill(paragraph, 50, initial_indent=" " * 30).lstrip()
    assert is_wrapped("\n\n".join([indented] * 20))
    assert not is_wrapped("\n".join(["The state of the harbour", *[paragraph] * 6] * 20))
