"""The command-line options for how a text is read."""

from collections.abc import Callable
from typing import Any

import click

from embeddings.text.options import LINES, PUNCTUATION, SEPARATORS, SPLIT, Reading

_CHOICES = {"lines": LINES, "punctuation": PUNCTUATION, "split": SPLIT, "separator": SEPARATORS}
_LISTS = ("ignore", "merge", "join", "stop_list", "only")
_HELP = {
    "encoding": "Such as utf-8 or cp1252. Detected if not given.",
    "column": "The column of a table that holds the text.",
    "language": "A code such as en or tr. Guessed if not given.",
    "ignore": "Words to drop, as in 'applause, laughter'.",
    "merge": "Spellings to merge, as in 'queene=queen'.",
    "join": "Phrases to make one word of, as in 'new york'.",
    "stop_list": "The words that --no-stop-words drops, in place of the language's.",
    "only": "Keep only some documents, as in party=Democrat or year=1945..1980.",
}


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """An option for each field of `Reading`. Those that take lists may be repeated."""
    for name, default in reversed(vars(Reading()).items()):
        flag = name.replace("_", "-")
        if isinstance(default, bool) or name == "header":
            option = click.option(f"--{flag}/--no-{flag}", default=default, show_default=True)
        elif name in _CHOICES:
            option = click.option(f"--{flag}", type=click.Choice(list(_CHOICES[name])))
        elif name in _LISTS:
            option = click.option(f"--{flag}", multiple=True, callback=_as_lines, help=_HELP[name])
        else:
            option = click.option(f"--{flag}", help=_HELP[name])
        command = option(command)
    return command


def _as_lines(_context: click.Context, _option: Any, given: tuple[str, ...]) -> str | None:
    return "\n".join(given) if given else None
