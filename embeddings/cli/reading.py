"""The command-line options for how a text is read."""

from collections.abc import Callable

import click

from embeddings.text.options import LINES, PUNCTUATION, SPLIT, Reading

_CHOICES = {"lines": LINES, "punctuation": PUNCTUATION, "split": SPLIT}


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """An option for each field of `Reading`."""
    for name, default in reversed(vars(Reading()).items()):
        flag = name.replace("_", "-")
        if isinstance(default, bool):
            option = click.option(f"--{flag}/--no-{flag}", default=default, show_default=True)
        elif name in _CHOICES:
            option = click.option(f"--{flag}", type=click.Choice(list(_CHOICES[name])))
        else:
            option = click.option(f"--{flag}")
        command = option(command)
    return command
