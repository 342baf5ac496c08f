"""Notes on how a small file was read, kept as comments in the text that it became.

An uploaded list ends up in a text box and in a link, and its notes have to travel with it.
"""

import re

_MARK = "# Of the file: "
_REMARK = re.compile(rf"(?m)^{_MARK}(.*)")


def added(text: str, notes: list[str]) -> str:
    """A text with its notes below it.

    >>> found(added("tea, coffee", ["A title is skipped."]))
    ['A title is skipped.']
    """
    return "\n".join([text, *(_MARK + " ".join(note.split()) for note in notes)])


def found(text: str) -> list[str]:
    return _REMARK.findall(text)


def removed(text: str) -> str:
    return _REMARK.sub("", text)
