"""The words of a web page, or of Markdown."""

import re
from dataclasses import replace

from embeddings.files.extraction import NOTE_NUMBERS, Extract, chapter_headings, is_note_mark

_BLOCKS = (
    "p,div,br,li,dt,dd,td,th,h1,h2,h3,h4,h5,h6,blockquote,pre,section,article,figcaption,"
    "header,footer,aside,main,caption,summary,option,button"
)
# XHTML has what HTML would misread: CDATA, and tags that close themselves.
_XHTML = re.compile(r"<!\[CDATA\[|\]\]>|<(title|script|style)\b[^<>]{0,500}/>")
_FRONT_MATTER = re.compile(
    r"(?s)(---|\+\+\+)\n(?=[\w-]{1,80} ?[:=]).{0,20000}?\n(\1|\.\.\.)(\n|\Z)"
)
# What is not the writing, as the Digital Publishing roles, EPUB and Project Gutenberg mark it.
_LEFT_OUT = {
    "menus": "nav, [role=doc-toc]",
    "footnotes and endnotes": r"[role=doc-footnote], [role=doc-endnotes], .footnote, .footnotes, "
    r"[epub\:type~=footnote], [epub\:type~=endnote]",
    NOTE_NUMBERS: r"[role=doc-noteref], [role=doc-pagebreak], .pagenum, [epub\:type~=noteref], "
    r"[epub\:type~=pagebreak]",
    "ruby readings": "rt",
}


def from_html(text: str) -> Extract:
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(_XHTML.sub("", " ".join(text.split())))
    page.strip_tags(["head", "script", "style", "noscript", "template", "rp"], recursive=True)
    left_out: dict[str, list[str]] = {sort: [] for sort in _LEFT_OUT}
    # In reverse, so that an element goes before the one that holds it.
    for sort, selector in _LEFT_OUT.items():
        for element in reversed(page.css(f":is({selector})")):
            left_out[sort].append(element.text(separator=" "))
            element.decompose()
    for element in reversed(page.css(':is(sup, a[href*="#"])')):
        if is_note_mark(element.text()):
            left_out[NOTE_NUMBERS].append(element.text())
            element.decompose()
    headings = [(level, each.text()) for level in (1, 2, 3) for each in page.css(f"h{level}")]
    for block in page.css(_BLOCKS):
        block.insert_before("\n")
        block.insert_after("\n")
    words = page.root.text() if page.root else ""
    return Extract(words, "web page", "paragraphs", left_out, headings=chapter_headings(headings))


def from_markdown(text: str) -> Extract:
    """The words that it shows when it is rendered, less its blocks of code."""
    from markdown_it import MarkdownIt

    front = [found[0]] if (found := _FRONT_MATTER.match(text)) else []
    # What is only indented is more often verse or a quotation than code.
    parser = MarkdownIt().enable(["table", "strikethrough"]).disable("code")
    tokens = parser.parse(text.removeprefix("".join(front)))
    code = [token.content for token in tokens if token.type == "fence"]
    prose = [token for token in tokens if token.type != "fence"]
    page = from_html(parser.renderer.render(prose, parser.options, {}))
    left_out = page.left_out | {"front and back matter": front, "blocks of code": code}
    return replace(page, kind="Markdown", left_out=left_out)
