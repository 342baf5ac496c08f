"""The punctuation of a typed list: lines, groups, items and the quotation marks that guard them."""

import re
from collections.abc import Callable, Iterator

from embeddings.files.spreadsheets import guard, unguard
from embeddings.files.tables import cleaned

Known = Callable[[str], object]  # gives something true, such as its spelling, for a known word

UNGROUPED = ""
COMMAS, SEMICOLONS = ",，、|\t", ";；"
_ARROW = re.compile(r"→|->|=>| [-–—=] |(?<=\w):(?= ?\w)")
_NOT_A_LINE = "# ", "```"  # comments, and Markdown's fences
_PLAIN_BULLET = r"\(?\d{1,4}[.)]|\(?[a-z]\)|[•◦▪‣●]"
_SPACED_BULLET = rf'(?:{_PLAIN_BULLET}|[-*+–—·])[ \t]++(?=[\w"])'
_TIGHT_BULLET = rf"(?:{_PLAIN_BULLET})(?=[^\W\d]{{2}})"  # as in 1.duck, but not 1.5
_BULLET = re.compile(rf"\A[ \t]*+(?:{_SPACED_BULLET}|{_TIGHT_BULLET})")
_LONGEST_NAME = 80
_NAME = (
    rf'("(?:[^"]|"")*+"|[^,，;；:：\t"]{{1,{_LONGEST_NAME}}}+)[:：]'  # of a group, with its colon
)
NAMED = re.compile(_NAME + "(.*)")
_BETWEEN_GROUPS = re.compile(rf'"(?:[^"]|"")*+"|([;；]) *+(?={_NAME})')
_AND = re.compile(r"(?:^| )(?:and|&) ")
_LONGEST_PHRASE = 4


def without_comments(text: str) -> str:
    """The same lines, each in its place, without bullets, and with mere remarks made empty."""
    lines = ["" if line.startswith(_NOT_A_LINE) else line for line in cleaned(text).split("\n")]
    bulleted = sum(bool(_BULLET.match(line)) for line in lines)
    if 4 * bulleted >= sum(map(bool, lines)):  # a dash among many words is one of them
        lines = list(map(without_bullet, lines))
    return "\n".join(lines)


def without_bullet(line: str) -> str:
    return _BULLET.sub("", line)


def lines_of(text: str) -> list[tuple[int, str]]:
    """The lines that hold something, with their numbers."""
    numbered = enumerate(without_comments(text).split("\n"), 1)
    return [(number, line.strip()) for number, line in numbered if line.strip(" \t,;")]


def split(text: str, marks: str) -> list[str]:
    """The pieces between the marks. A piece in quotation marks is never cut, and keeps them."""
    pieces = re.findall(rf' *+"(?:[^"]|"")*+" *+(?![^{marks}])|[^{marks}]+', text)
    return [piece.strip() for piece in pieces if piece.strip()]


def is_quoted(piece: str) -> bool:
    return len(piece) > 1 and piece[0] == piece[-1] == '"'


def unquote(piece: str) -> str:
    """The word that a piece stands for.

    >>> unquote(quote('a "b", c')), quote("tea")
    ('a "b", c', 'tea')
    """
    if is_quoted(piece):
        piece = piece[1:-1].replace('""', '"').strip()
    return unguard(piece)


def quote(word: str, spaces_allowed: bool = False) -> str:
    if word.startswith("'"):
        word = guard(word)  # reading takes such a mark off
    needs_quotes = re.search(rf'[{COMMAS}{SEMICOLONS}:："]', word) or len(word) > _LONGEST_NAME
    looks_typed = _BULLET.match(word) or _has_full_stop(word)
    if needs_quotes or looks_typed or (len(word.split()) > 1 and not spaces_allowed):
        return '"' + word.replace('"', '""') + '"'
    return word


def row_of(line: str) -> list[str]:
    """The few words of one line, divided by marks, or else by arrows, or else by spaces.

    >>> row_of("new york → albany"), row_of("peru  lima")
    (['new york', 'albany'], ['peru', 'lima'])
    """
    pieces = split(line, COMMAS + SEMICOLONS)
    if len(pieces) == 1:
        spaced = " ".join(pieces[0].split())
        pieces = _ARROW.split(spaced) if has_arrow(spaced) else split(spaced, " ")
    return [unquote(piece.strip()) for piece in pieces]


def has_arrow(line: str) -> bool:
    return not is_quoted(line) and bool(_ARROW.search(line))


def members(lines: list[str], known: Known, joined: list[str]) -> Iterator[tuple[str, str]]:
    """Each (word, group) of a typed list. A name alone on its line heads the lines below it.

    Neighbours that only spaces divide, and that are taken for a phrase, are added to `joined`.
    """
    runs: list[tuple[str, list[str]]] = []
    heading = UNGROUPED
    for part in (part for line in lines for part in _parts(line)):
        named = NAMED.fullmatch(part)
        group, rest = (unquote(named[1].strip()), named[2]) if named else (heading, part)
        if pieces := split(rest, COMMAS + SEMICOLONS):
            runs.append((group, pieces))
        elif named:
            heading = group
    # Spaces separate words only if nothing else does: neither commas, nor a line for each item.
    has_commas = any(len(pieces) > 1 for _, pieces in runs)
    has_long_lines = sum(len(pieces[0].split()) for _, pieces in runs) > 1.5 * len(runs)
    for group, pieces in runs:
        *first, last = pieces
        if _has_full_stop(last) and not (known(last) or known(last.split()[-1])):
            last = last[:-1]
        for piece in [*first, *_without_and(last, known, is_alone=not first)]:
            if has_long_lines and not has_commas and not known(unquote(piece)):
                words = list(_spaced(piece, known))
                joined += [word for word in words if " " in word and f'"{word}"' not in piece]
                yield from ((word, group) for word in words)
            elif word := unquote(piece):
                yield word, group


def _has_full_stop(piece: str) -> bool:
    """Whether it ends as a sentence does, and not as u.s. does."""
    return piece.endswith((".", "。")) and piece[-3:-1].isalnum()


def _parts(line: str) -> list[str]:
    """A line cut at the semicolons that stand between groups, and not between words."""
    lists = split(line, SEMICOLONS)
    are_lists = len(lists) > 1 and all(len(split(each, ",")) > 1 for each in lists)
    if are_lists and ":" not in line and '"' not in line:
        return [f"Group {number}: {each}" for number, each in enumerate(lists, 1)]
    cuts = [match.start() for match in _BETWEEN_GROUPS.finditer(line) if match[1]]
    bounds = zip([-1, *cuts], [*cuts, len(line)], strict=True)
    return [line[start + 1 : end].strip() for start, end in bounds]


def _without_and(last: str, known: Known, is_alone: bool) -> list[str]:
    """The end of "Kenya, Peru and Vietnam" as two items. In "the of and to", it is a word."""
    if is_quoted(last) or known(last):
        return [last]
    if is_alone and last.islower() and len(last.split()) != 3:
        return [last]
    joints = list(_AND.finditer(last))
    cuts = [[last[: joint.start()].strip(), last[joint.end() :].strip()] for joint in joints[:3]]
    best = max(cuts, key=lambda cut: sum(not item or bool(known(item)) for item in cut), default=[])
    return [item for item in best if item] or [last]


def _is_phrase(words: list[str], known: Known) -> bool:
    """That a model has red-green or 0_1 does not make one item of "red green" or "0 1"."""
    spelling = known(" ".join(words))
    return bool(spelling) and "-" not in str(spelling) and not "".join(words).isdigit()


def _spaced(piece: str, known: Known) -> Iterator[str]:
    """The words of a line, with those of a known phrase, such as new york, kept together."""
    words = [unquote(word) for word in split(" ".join(piece.split()), " ")]
    start = 0
    while start < len(words):
        longest = min(_LONGEST_PHRASE, len(words) - start)
        phrases = (words[start : start + size] for size in range(longest, 1, -1))
        known_phrases = (each for each in phrases if _is_phrase(each, known))
        phrase = next(known_phrases, words[start : start + 1])
        if any(phrase):
            yield " ".join(phrase)
        start += len(phrase)
