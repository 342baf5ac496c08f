"""What commands print: tables, messages and a progress bar. Words stay text here too."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from embeddings.core.limits import size
from embeddings.core.progress import Progress, listening
from embeddings.space.card import Card

Row = dict[str, Any]

_AROUND = 40  # columns on each side of the word in a line of a concordance


def print_table(rows: list[Row], as_json: bool, missing: str = "") -> None:
    if as_json:
        click.echo(json.dumps(rows))
        return
    from wcwidth import wcswidth

    def text(value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else ""
        if isinstance(value, int | float):
            return f"{value:,}" if isinstance(value, int) else f"{value:.4f}"
        return missing if value is None else _printable(str(value))

    lines = (
        [list(rows[0]), *([text(value) for value in row.values()] for row in rows)] if rows else []
    )
    widths = [max(map(wcswidth, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        click.echo(
            "  ".join(
                cell + " " * (width - wcswidth(cell))
                for cell, width in zip(line, widths, strict=True)
            ).rstrip()
        )


def print_lines(lines: Iterable[Sequence[str]]) -> None:
    """A concordance: left, word, right and then the source, with the words one under another."""
    from wcwidth import wcswidth

    def fitted(text: str) -> str:
        text = text[:_AROUND]
        while wcswidth(text) > _AROUND:
            text = text[:-1]
        return text + " " * (_AROUND - wcswidth(text))

    for line in lines:
        left, word, right, *source = map(_printable, line)
        passage = f"{fitted(left[::-1])[::-1]}[{word}]{fitted(right)}"
        click.echo("  ".join([passage, *source]).rstrip())


def _printable(text: str) -> str:
    """Control characters in a word would be commands to the terminal."""
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else ascii(c)[1:-1] for c in text)


def tell(*messages: object) -> None:
    for message in messages:
        click.echo(_printable(str(message)), err=True)


def announce(card: Card) -> None:
    click.echo(
        f"{card.name}: {card.words:,} words × {card.dimensions} dimensions, {size(card.bytes)}."
    )
    tell(*card.notes)


@contextmanager
def progress_bar() -> Iterator[None]:
    """Show reports of progress, if there is a terminal to see them."""
    from tqdm import tqdm

    with tqdm(
        total=100, disable=None, leave=False, bar_format="{desc} {percentage:3.0f}%|{bar}|"
    ) as bar:

        def draw(progress: Progress) -> None:
            bar.set_description_str(_printable(progress.text), refresh=False)
            bar.update(100 * progress.fraction - bar.n)

        with listening(draw):
            yield
