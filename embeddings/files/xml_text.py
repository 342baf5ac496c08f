"""The body of an XML file: TEI, a corpus tagged word by word, an OCR page, or a list of records."""

import html.entities
import re
from collections import Counter, defaultdict
from typing import Any

from lxml import etree

from embeddings.core.errors import InputError
from embeddings.files import records
from embeddings.files.extraction import (
    NOTE_NUMBERS,
    Extract,
    Layout,
    chapter_headings,
    is_note_mark,
)

type Element = Any  # lxml has no public name for the type


def _names(listed: str) -> frozenset[str]:
    return frozenset(listed.lower().split())


_LEFT_OUT = {
    "headers": _names("teiHeader header metadata meta facsimile standOff"),
    "front and back matter": _names("front back"),
    "notes": _names("note footnote fn figDesc"),
    "gaps and editors' descriptions": _names("gap desc"),
    "ruby readings": _names("rt"),
    "running heads and page numbers": _names("fw"),
    "deleted words": _names("del"),
    "speakers' names": _names("speaker"),
}
_SORT_OF = {name: sort for sort, names in _LEFT_OUT.items() for name in names}
_PREFERRED = _names("reg corr expan lem")  # the editor's branch of a <choice> or an <app>
_TOKENS = _names("w word wf tok token pc c punc punct")
_SENTENCES = _names("s sentence sent")
_BLOCKS = _names("p para div head ab lg sp item cell row u stage list table") | _SENTENCES
_LINE_BREAKS = _names("lb pb cb br l")
_INLINE = _names(
    "hi emph foreign name persName placeName orgName rs date num q said quote seg term ref add "
    "supplied unclear choice app subst sic corr orig reg abbr expan lem rdg g ex am milestone mw "
    "phr cl ne i b em strong span a sup sub italic bold xref ruby rb"
)
# Marks in the gathered text. XML cannot hold these characters itself.
_PARAGRAPH, _NO_BREAK = "\x01", "\x02"


def from_xml(text: str) -> Extract:
    root = _parsed(text)
    if root.find(".//textline") is not None:
        return _scanned_page(root)
    if table := _records(root):
        return table
    body = _Body()
    body.add(root, _PARAGRAPH)
    paragraphs = body.paragraphs()
    if not paragraphs:
        raise InputError("This XML has no text between its tags. Save its words as .txt.")
    letters = sum(len(word) for paragraph in paragraphs for word in paragraph.split())
    layout: Layout = "wrapped"
    joined = "\n\n".join(paragraphs)
    if body.has_sentences and body.letters_in_tokens > 0.9 * letters:
        layout, joined = "tokens", "\n".join(" ".join(each.split()) for each in paragraphs)
    kind = "XML" if root.find(".//text/body") is None else "TEI"
    headings = chapter_headings(body.headings)
    return Extract(joined, kind, layout, dict(body.left_out), _facts(root), headings)


def _parsed(text: str) -> Element:
    """The tree, with names in lower case and without namespaces. Nothing outside is loaded."""

    def entity(found: re.Match[str]) -> str:
        """Files lean on a DTD for &mdash; and the like, or leave an ampersand bare."""
        if found[1] is None:
            return "&amp;"
        return (
            "".join(f"&#{ord(each)};" for each in html.entities.html5.get(found[1], "")) or found[0]
        )

    parts = re.split(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))", text.lstrip(), flags=re.DOTALL)
    parts[::2] = [re.sub(r"&(#?[\w.-]{1,40};)?", entity, part) for part in parts[::2]]
    text = re.sub(r"\A<\?xml [^>]{0,200}>", "", "".join(parts))
    if "<!DOCTYPE" not in text[:20_000]:
        text = f"<file>{text}</file>"  # many corpora are a row of <doc>s, with no root
    parser = etree.XMLParser(resolve_entities="internal", remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(text, parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"It is not well-formed XML: {error.msg}.") from error
    for element in root.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2].rpartition(":")[2].lower()
    return root


def _words(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def _has_own_text(element: Element) -> bool:
    texts = [element.text, *(child.tail for child in element)]
    return any(text and not text.isspace() for text in texts)


def _points_to_a_note(element: Element) -> bool:
    is_raised = element.tag == "hi" and "sup" in element.get("rend", "")
    return (is_raised or element.tag in ("sup", "ref", "xref")) and is_note_mark(_words(element))


def _facts(root: Element) -> dict[str, str]:
    """What a TEI header says of the work."""
    if len(root.findall(".//teiheader")) != 1:
        return {}
    facts = {name: _words(root.find(f".//titlestmt/{name}")) for name in ("title", "author")}
    return {name: fact for name, fact in facts.items() if fact}


class _Body:
    """Gathers the text of elements, in reading order."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.left_out: dict[str, list[str]] = defaultdict(list)
        self.headings: list[tuple[int, str]] = []
        self.has_sentences = False
        self.letters_in_tokens = 0

    def add(self, element: Element, usual_edge: str) -> None:
        """`usual_edge` stands around an unknown tag here. Amid writing, it is nothing."""
        name = element.tag
        if name in _SORT_OF:
            self._leave_out(element)
        elif _points_to_a_note(element):
            self.left_out[NOTE_NUMBERS].append(_words(element))
        elif name in _TOKENS and (name != "c" or usual_edge):  # amid writing, a large initial
            self._add_token(element)
        elif name in ("choice", "app") and len(element):
            branch = next((each for each in element if each.tag in _PREFERRED), element[0])
            others = (each for each in element if each is not branch)
            self.left_out["other readings"] += map(_words, others)
            self.add(branch, "")
        else:
            edge = self._edge(element, usual_edge)
            self.pieces.append(edge)
            # The parts of what is inline, such as a forename and a surname, are words.
            self._add_content(element, _PARAGRAPH if edge == _PARAGRAPH else " ")
            self.pieces.append(edge)
        if name in _SENTENCES:
            self.has_sentences = True
        if name == "head":
            self.headings.append((len(list(element.iterancestors())), _words(element)))

    def _leave_out(self, element: Element) -> None:
        self.left_out[_SORT_OF[element.tag]].append(_words(element))
        if _SORT_OF[element.tag] == "notes":
            self.pieces.append(" ")

    def _add_token(self, element: Element) -> None:
        self.pieces.append(" ")
        start = len(self.pieces)
        self._add_content(element, "")
        written = "".join(self.pieces[start:]).strip()
        token = written or element.get("form") or element.get("word") or ""
        self.pieces[start:] = [token, " "]
        self.letters_in_tokens += len(token)

    def _add_content(self, element: Element, usual_edge: str) -> None:
        if _has_own_text(element):
            usual_edge = ""
        self._add_text(element.text)
        for child in element:
            self.add(child, usual_edge)
            self._add_text(child.tail)

    def _add_text(self, text: str | None) -> None:
        if text:
            self.pieces.append(text)

    @staticmethod
    def _edge(element: Element, usual_edge: str) -> str:
        """What stands before and after an element's text."""
        if element.tag in _LINE_BREAKS:
            return _NO_BREAK if element.get("break") == "no" else "\n"
        if element.tag in _BLOCKS:
            return _PARAGRAPH
        return "" if element.tag in _INLINE else usual_edge

    def paragraphs(self) -> list[str]:
        """Each with its line breaks, since a word may be hyphenated at one."""
        parts = "".join(self.pieces).split(_NO_BREAK)
        text = "".join(part.strip().removesuffix("-") for part in parts)
        lines = ([line.strip() for line in each.split("\n")] for each in text.split(_PARAGRAPH))
        return ["\n".join(filter(None, each)) for each in lines if any(each)]


def _scanned_page(root: Element) -> Extract:
    """ALTO keeps its words in attributes. PAGE repeats them for each word, line and region."""
    blocks = []
    for block in root.iter("textblock", "textregion"):
        lines = []
        for line in block.iterfind("textline"):
            words = " ".join(word.get("CONTENT", "") for word in line.iter("string"))
            if line.find("hyp") is not None:
                words += "\u00ad"
            lines.append(words or _words(line.find("textequiv/unicode")))
        blocks.append("\n".join(filter(None, lines)))
    return Extract("\n\n".join(blocks), "OCR page", "wrapped")


def _records(root: Element) -> Extract | None:
    """A table, if the file is a list of like elements that each hold a few named fields."""
    while len(root) == 1:
        root = root[0]
    if not len(root) or root.tag in _BLOCKS | {"text", "body"} or _has_own_text(root):
        return None
    name, count = Counter(child.tag for child in root).most_common(1)[0]
    if count < max(2, 0.8 * len(root)) or name in _BLOCKS | _TOKENS:
        return None
    rows = []
    for record in root.iterfind(name):
        fields = {field.tag: _words(field) for field in record}
        is_running_text = _has_own_text(record) or fields.keys() & (_BLOCKS | _TOKENS)
        if is_running_text or len(fields) < len(record) or any(len(field) for field in record):
            return None
        rows.append({**record.attrib, **fields})
    others = [_words(child) for child in root if child.tag != name]
    left_out = {records.BESIDE: list(filter(None, others))}
    return Extract(records.table_of(rows), "XML records", left_out=left_out)
