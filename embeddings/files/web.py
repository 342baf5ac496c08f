"""The words of a web page."""

import re

from embeddings.files.extraction import Extract, chapter_headings

_BLOCKS = (
    "p,div,br,li,dt,dd,td,th,h1,h2,h3,h4,h5,h6,blockquote,pre,section,article,figcaption,"
    "header,footer,aside,main,caption,summary,option,button"
)
# XHTML has what HTML would misread: CDATA, and tags that close themselves.
_XHTML = re.compile(r"<!\[CDATA\[|\]\]>|<(title|script|style)\b[^<>]{0,500}/>")


def from_html(text: str) -> Extract:
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(_XHTML.sub("", " ".join(text.split())))
    page.strip_tags(["head", "script", "style", "noscript", "template", "rt"], recursive=True)
    menus = [menu.text(separator=" ") for menu in page.css("nav")]
    page.strip_tags(["nav"], recursive=True)
    headings = [(level, each.text()) for level in (1, 2, 3) for each in page.css(f"h{level}")]
    for block in page.css(_BLOCKS):
        block.insert_before("\n")
        block.insert_after("\n")
    words = page.root.text() if page.root else ""
    left_out = {"menus": menus}
    return Extract(words, "web page", "paragraphs", left_out, headings=chapter_headings(headings))
