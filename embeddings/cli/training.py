"""The command that trains a model."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import click

from embeddings.cli import options
from embeddings.cli.printing import announce, progress_bar
from embeddings.cli.reading import reading_options
from embeddings.library import store
from embeddings.training.settings import CONTROLS, MENUS, METHODS


def _setting_options(command: Callable[..., None]) -> Callable[..., None]:
    """An option for each setting of training."""
    for name, menu in reversed(MENUS.items()):
        choice = click.Choice(list(menu.choices), case_sensitive=False)
        command = click.option(f"--{name}", type=choice, help=menu.help)(command)
    for name, control in reversed(CONTROLS.items()):
        flag = name.replace("_", "-")
        command = click.option(f"--{flag}", type=type(control.low), help=control.help)(command)
    return command


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@options.NAME
@click.option(
    "--method", type=click.Choice(list(METHODS), case_sensitive=False), default="skipgram"
)
@click.option(
    "--start-from", metavar="MODEL", help="Begin with the vectors of a model in the library."
)
@click.option(
    "--share-sentences", is_flag=True, help="Let visitors read the sentences behind each word."
)
@_setting_options
@reading_options
def train(files: tuple[str, ...], name: str, share_sentences: bool, **chosen: Any) -> None:
    """Train on text files. Settings that are left out suit the text's size."""
    from embeddings.jobs import new_models

    card = replace(store.new_card(name), shares_sentences=share_sentences)
    with progress_bar():
        card = new_models.trained(
            files, card, **{key: value for key, value in chosen.items() if value is not None}
        )
    announce(card)


COMMANDS = [train]
