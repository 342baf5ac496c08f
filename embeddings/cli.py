"""The `wordscope` command: a thin layer on the same functions as the pages.

Each command imports what it needs when it runs, so that a quick one stays quick.
"""

import json
import sys
import warnings
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from embeddings import library
from embeddings.card import Card
from embeddings.errors import InputError
from embeddings.library import export as exporting
from embeddings.library import store
from embeddings.limits import size
from embeddings.space import METRICS, guessed_notice
from embeddings.terminal import print_table, progress_bar, tell
from embeddings.text.options import LINES, PUNCTUATION, Reading
from embeddings.training.settings import CONTROLS, KEEP, METHODS

_JSON = click.option("--json", "as_json", is_flag=True, help="Print a JSON list of rows.")
_MODEL = click.option(
    "--model", help="A name in the library, or a vector file. Default: GloVe if installed."
)
_NAME = click.option("--name", required=True, help="What to call the model.")
_LIMIT = click.option("--limit", type=click.IntRange(1), help="Take only the first N words.")


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """With no command named, it is `serve`."""
        named = args and (not args[0].startswith("-") or args[0] in ("--help", "-h", "--version"))
        return super().parse_args(ctx, args if named else ["serve", *args])


@click.group(cls=_Commands, context_settings={"help_option_names": ["--help", "-h"]})
@click.version_option(package_name="wordscope")
def wordscope() -> None:
    """See, question and train word embeddings. With no command, opens the app."""


@wordscope.command()
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    envvar="STREAMLIT_SERVER_PORT",
    help="Default: 8501, or the next one free.",
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option("--classroom", is_flag=True, help="Let others on the local network join.")
def serve(port: int | None, no_browser: bool, classroom: bool) -> None:
    """Open the app."""
    from streamlit.web import cli

    from embeddings.hosting import streamlit_arguments

    cli.main(streamlit_arguments(port, browser=not no_browser, classroom=classroom))


@wordscope.command()
@_JSON
def models(as_json: bool) -> None:
    """List the library."""
    known, default = store.listing(), store.default_name()
    rows = [
        {
            "name": card.name,
            "words": card.words,
            "dimensions": card.dimensions,
            "size": size(card.bytes),
            "owner": "visitor" if card.owner else "shared",
            "default": card.name == default,
            "title": card.title,
        }
        for card in known.cards.values()
    ]
    print_table(rows, as_json)
    tell(*known.broken.values())


@wordscope.command()
@click.argument("name")
@_LIMIT
def get(name: str, limit: int | None) -> None:
    """Download a model, such as glove or fasttext-basque; or text8, wordnet or minilm."""
    from embeddings.library import catalogue, download

    if name in catalogue.EXTRAS:
        with progress_bar():
            download.keep(catalogue.EXTRAS[name])
        click.echo(f"{name} is in {catalogue.EXTRAS[name][0].kept_path.parent}.")
        return
    with progress_bar():
        card = download.get(catalogue.find(name), limit)
    _announce(card)


@wordscope.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE")
@_NAME
@_LIMIT
@click.option("--member", help="Which file to take from a zip that holds several.")
def add(files: tuple[str, ...], name: str, limit: int | None, member: str | None) -> None:
    """Add a vector file, or the Embedding Projector's two, to the shared library."""
    with progress_bar():
        card = library.add(files, store.new_card(name), limit, member)
    _announce(card)


@wordscope.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete a model."""
    store.remove(name)
    click.echo(f"Removed {name}.")


@wordscope.command()
@click.argument("name")
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--format",
    "format_",
    type=click.Choice(list(exporting.FORMATS)),
    help="Default: by FILE's ending.",
)
def export(name: str, file: Path, format_: str | None) -> None:
    """Write a model out for gensim, a spreadsheet or the Embedding Projector."""
    with progress_bar():
        respelt = exporting.export(library.load(name), file, format_)
    click.echo(f"Wrote {file}.")
    if respelt:
        tell(f"{respelt:,} words hold spaces or marks that this format cannot, and have _ instead.")


def _training_options(command: Callable[..., None]) -> Callable[..., None]:
    """An option for each control of training and of reading."""
    choices = {"keep": KEEP, "lines": LINES, "punctuation": PUNCTUATION}
    for name, default in reversed(
        [*dict.fromkeys([*CONTROLS, "keep"]).items(), *vars(Reading()).items()]
    ):
        flag = name.replace("_", "-")
        if name in CONTROLS:
            option = click.option(
                f"--{flag}", type=type(CONTROLS[name].low), help=CONTROLS[name].help
            )
        elif isinstance(default, bool):
            option = click.option(f"--{flag}/--no-{flag}", default=default, show_default=True)
        else:
            option = click.option(
                f"--{flag}", type=click.Choice(list(choices[name])) if name in choices else str
            )
        command = option(command)
    return command


@wordscope.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@_NAME
@click.option(
    "--method", type=click.Choice(list(METHODS), case_sensitive=False), default="skipgram"
)
@click.option(
    "--share-sentences", is_flag=True, help="Let visitors read the sentences behind each word."
)
@_training_options
def train(files: tuple[str, ...], name: str, share_sentences: bool, **options: Any) -> None:
    """Train on text files. Settings that are left out suit the text's size."""
    from embeddings import making

    card = replace(store.new_card(name), shares_sentences=share_sentences)
    with progress_bar():
        card = making.trained(
            files, card, **{key: value for key, value in options.items() if value is not None}
        )
    _announce(card)


class _ExpressionCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """-banana is an expression, not a run of short options, so a space goes before it."""

        def is_negated_word(at: int) -> bool:
            arg = args[at]
            is_option = (
                arg.startswith("--")
                or arg == "-h"
                or arg.removeprefix("-n").isdigit()
                or arg == "-n"
            )
            return arg.startswith("-") and not is_option and args[at - 1 : at] != ["-n"]

        return super().parse_args(
            ctx, [f" {arg}" if is_negated_word(at) else arg for at, arg in enumerate(args)]
        )


@wordscope.command(cls=_ExpressionCommand)
@click.argument("expression", nargs=-1, required=True)
@_MODEL
@click.option("-n", default=10, help="How many words.")
@click.option("--metric", type=click.Choice(list(METRICS)), default="cosine")
@_JSON
def similar(
    expression: tuple[str, ...], model: str | None, n: int, metric: str, as_json: bool
) -> None:
    """The words nearest to a word, or to an expression such as "king - man + woman"."""
    space = library.load(model)
    query = space.query(" ".join(expression), unit=metric == "cosine")
    found = space.nearest(query.vector, n, exclude=query.words, metric=metric)
    print_table([{"word": word, METRICS[metric]: score} for word, score in found], as_json)
    if query.guessed:
        tell(guessed_notice(query.guessed))


@wordscope.command()
@_MODEL
@_JSON
def evaluate(model: str | None, as_json: bool) -> None:
    """Score a model on analogies, word similarity and categories."""
    from embeddings.analysis import benchmarks

    with progress_bar():
        table = benchmarks.evaluate(library.load(model), intervals=True)
    print_table(json.loads(table.to_json(orient="records")), as_json, missing="not covered")


def _announce(card: Card) -> None:
    click.echo(
        f"{card.name}: {card.words:,} words × {card.dimensions} dimensions, {size(card.bytes)}."
    )
    tell(*card.notes)


def main() -> None:
    """Run a command. Bad input gets one line on standard error."""
    warnings.showwarning = lambda message, *_, **__: tell(message)
    for stream in (sys.stdout, sys.stderr):  # Windows pipes cannot hold every word otherwise
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        wordscope(standalone_mode=False)
    except InputError as error:
        tell(f"wordscope: {error}")
        sys.exit(1)
    except click.ClickException as error:
        tell(f"wordscope: {' '.join(error.format_message().split())}")
        sys.exit(2)
    except click.Abort:
        sys.exit(130)
