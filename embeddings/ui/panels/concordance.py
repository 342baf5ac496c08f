"""The Text page's In context: a line for each use of a word, which opens to its paragraph."""

from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from embeddings.analysis.usage import concordance, finding, quoting, sources
from embeddings.analysis.usage.finding import Uses
from embeddings.analysis.usage.kept import Text
from embeddings.analysis.usage.parts import Parts
from embeddings.analysis.usage.quoting import Quotation
from embeddings.core import limits
from embeddings.core.errors import counted
from embeddings.ui import address, components, markup, show, shown, waiting
from embeddings.ui.markup import Html, tag
from embeddings.ui.panels import study
from embeddings.ui.panels.study import Study

_LINES = 50
_LINE, _PARAGRAPH = 80, 1_000  # characters on each side of the word
_QUICK = 100_000  # tokens in the sentences to be quoted, beyond which a worker makes the CSV


def view(studied: Study, bar: DeltaGenerator) -> None:
    text = studied.text
    with bar:
        phrase = study.phrase(studied)
        together = address.text("Together with", "together", width=140, **study.afresh("together"))
        order = address.menu("Sort by", "order", finding.ORDERS, clears=["line"], width=170)
    division = study.division(text, bar)
    uses = finding.in_order(text, study.uses(studied, phrase, together), order)

    options = {"together": together, "order": "" if order == "text" else order}
    arguments = "".join(f", {name}={value!r}" for name, value in options.items() if value)
    code = [f"embeddings.concordance(space, {phrase!r}{arguments})"]
    links, part = Html(), address.get("part")
    if division:
        links = _part_links(division.parts, uses, part)
    if division and part in division.parts.labels:
        uses = division.parts.uses_in(part, uses)
        code = [
            "from embeddings.analysis.usage import concordance, finding, kept, parts",
            "",
            "text = kept.kept_text(space)",
            f"uses = finding.find(text, {phrase!r}, {together!r})",
            f"uses = parts.divide(text, {division.arguments}).uses_in({part!r}, uses)",
            f"concordance.lines(text, finding.in_order(text, uses, {order!r}))",
        ]
    elif part:
        raise address.BadValueError("The part", "part", "one of this text's")

    with st.container():
        markup.paragraph(_headline(text, phrase, together, len(uses), part))
        components.themed("parts", links)
        components.reveal("lines", address.get("line"))
    if len(uses):
        _lines(studied, uses)
    study.python(studied, *code)


def _headline(text: Text, phrase: str, together: str, count: int, part: str) -> Html:
    def sought(typed: str) -> Html:
        return markup.word(" ".join(finding.tokens_of(text, typed)))

    where = markup.html(" in a sentence with ", sought(together)) if together else ""
    within = markup.html(" in ", markup.word(part)) if part else ""
    hint = " Click a line for its paragraph and source." if count else ""
    return markup.html(counted(count, "use"), " of ", sought(phrase), where, within, ".", hint)


def _part_links(parts: Parts, uses: Uses, chosen: str) -> Html:
    found = np.bincount(parts.part_at(uses.starts) + 1, minlength=len(parts.labels) + 1)
    outside, *counts = found.tolist()
    choices = [("", len(uses)), *zip(parts.labels, counts, strict=True)]
    chips = [
        tag(
            "a",
            tag("bdi", label or "All"),
            tag("span", f" {count:,}"),
            href=address.link(None, part=label or None, line=None),
            aria_current=str(label == chosen).lower(),
        )
        for label, count in choices
    ]
    if not outside:
        return markup.chips(chips, "ws-parts")
    said = f"In no part, and so only under All: {counted(outside, 'use')}. "
    why = tag("p", said, " ".join(parts.left_out), css="ws-caption")
    return markup.html(markup.chips(chips, "ws-parts"), why)


def _lines(studied: Study, uses: Uses) -> None:
    text, asked = studied.text, address.get("line", "1")
    if not (asked.isdecimal() and len(asked) < 10 and 1 <= int(asked) <= len(uses)):
        raise address.BadValueError("The line", "line", f"a number from 1 to {len(uses):,}")
    first = int(asked) - 1
    page = uses[first : first + _LINES]
    quotations, cited = quoting.quote(text, page, _PARAGRAPH), sources.citations(text, page.starts)
    lines = map(partial(_line, text), page.starts.tolist(), quotations, cited)
    components.themed("lines", tag("div", *lines, css="ws-concordance"))
    record("uses", text, [each.within(_LINE) for each in quotations], cited, len(uses))
    components.themed("pager", _pager(first, len(uses)))
    _download(studied, uses)


def _line(text: Text, place: int, quotation: Quotation, citation: dict[str, str]) -> Html:
    brief = quotation.within(_LINE)
    passage = tag(
        "span",
        tag("span", tag("span", brief.left), css="ws-before"),
        tag("mark", brief.word),
        tag("span", brief.right, css="ws-after"),
        css="ws-passage",
        dir="auto",
    )
    summary = tag("summary", tag("bdi", sources.in_brief(text, citation), css="ws-source"), passage)
    cited = (markup.html(name, ": ", markup.word(value)) for name, value in citation.items())
    passages = [marked(quotation)]
    if brief == quotation:  # the paragraph is one line, so by itself it would add nothing
        before, after = quoting.beyond_paragraph(text, place)
        passages = [*map(_beside, before), *passages, *map(_beside, after)]
    whole = tag("blockquote", *passages, tag("footer", markup.joined(cited, " · ")))
    return tag("details", summary, whole)


def _beside(sentence: str) -> Html:
    return tag("p", sentence[:_PARAGRAPH], "…" if sentence[_PARAGRAPH:] else "", dir="auto")


def record(
    key: str,
    text: Text,
    quotations: list[Quotation],
    citations: list[dict[str, str]],
    total: int = 0,
) -> None:
    """What a notebook keeps of quotations, when the view is pinned."""
    rows = [
        [sources.in_brief(text, cited), each.left, each.word, each.right]
        for each, cited in zip(quotations, citations, strict=True)
    ]
    shown.record(shown.Table(key, ["Source", "Before", "Word", "After"], rows, total))


def marked(quotation: Quotation) -> Html:
    return tag("p", quotation.left, tag("mark", quotation.word), quotation.right, dir="auto")


def _pager(first: int, count: int) -> Html:
    last = (count - 1) // _LINES * _LINES

    def step(name: str, line: int) -> Html:
        return markup.link(name, address.link(None, line=line + 1 if line else None))

    steps: list[object] = [f"{first + 1:,}–{min(first + _LINES, count):,} of {count:,}"]
    if first:
        steps = [step("First", 0), step("‹ Previous", max(0, first - _LINES)), *steps]
    if first + _LINES < count:
        steps += [step("Next ›", first + _LINES), step("Last", last)]
    return tag("nav", *(tag("span", each) for each in steps), css="ws-pager", aria_label="Lines")


def _download(studied: Study, uses: Uses) -> None:
    text, label = studied.text, f"CSV of all {len(uses):,}"
    work = partial(concordance.to_csv, studied.space, uses.starts, uses.ends)
    quoted_tokens = np.diff(text.sentences)[np.unique(text.sentence_at(uses.starts))].sum()
    if len(uses) > limits.DOWNLOADED_USES:
        markup.caption(
            f"The page downloads at most {limits.DOWNLOADED_USES:,} uses. Choose one part, or get "
            "them "
            "all with ",
            markup.command("wordscope concordance"),
        )
    elif quoted_tokens <= _QUICK:
        show.csv("concordance", work, label)
    elif address.private(st.toggle, "Prepare a CSV of them all", key="prepare concordance"):
        data = waiting.result("Quoting every use.", work)
        if data is not None:
            show.csv("concordance", lambda: data, label)
