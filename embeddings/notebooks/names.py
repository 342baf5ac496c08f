"""Hiding whose work is on the projector. Models and files are often named after their maker."""

import re
from collections.abc import Iterable
from html import escape
from typing import Any

import msgspec

from embeddings.notebooks.pins import Block, Facts, Figure, Pin, Sentence, Table

HIDDEN = "[name hidden]"
_WORD = re.compile(r"[^\W_]+")
# The parts of a figure that are shown as text. The rest are Plotly's own terms.
_LETTERING = {"name", "text", "ticktext", "hovertemplate", "x", "y", "alt", "words", "titles"}
_LETTERING |= {"table", "word", "group"}  # of its CSV


class Names:
    """Names are found in any case, and however their words are joined.

    >>> Names(["Bo Jones"]).hide("From bo_jones.txt, not Bo Joneses")
    'From [name hidden].txt, not Bo Joneses'
    """

    def __init__(self, names: Iterable[str]) -> None:
        spellings = {each for name in names for each in (name, escape(name), escape(name, False))}
        worded = filter(None, map(_WORD.findall, sorted(spellings, key=len, reverse=True)))
        any_name = "|".join(r"[\W_]{0,5}".join(words) for words in worded) or "(?!)"
        self.pattern = re.compile(rf"(?<![^\W_])(?:{any_name})(?![^\W_])", re.IGNORECASE)

    def hide(self, text: str) -> str:
        return self.pattern.sub(HIDDEN, text)

    def hide_in(self, pin: Pin) -> Pin:
        return msgspec.structs.replace(pin, blocks=[self._block(block) for block in pin.blocks])

    def _block(self, block: Block) -> Block:
        match block:
            case Sentence():
                return Sentence(self.hide(block.text), block.is_headline)
            case Table():
                header, rows = self._within(block.header), self._within(block.rows)
                return msgspec.structs.replace(block, header=header, rows=rows)
            case Facts():
                figures: dict[str, str] = {}
                for what, value in block.figures.items():
                    label = self.hide(what)
                    while label in figures:  # two models' numbers must not become one
                        label += " "
                    figures[label] = self.hide(value)
                return Facts(figures)
            case Figure():
                return Figure(block.name, self._within(block.figure), block.cloud)

    def _within(self, value: Any, *, is_text: bool = True) -> Any:
        if isinstance(value, list):
            return [self._within(item, is_text=is_text) for item in value]
        if isinstance(value, dict):
            return {key: self._within(v, is_text=key in _LETTERING) for key, v in value.items()}
        return self.hide(value) if is_text and isinstance(value, str) else value
