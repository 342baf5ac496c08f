"""The `wordscope` command: a thin layer on the same functions as the pages.

Each command imports what it needs when it runs, so that a quick one stays quick.
"""

import json
import sys
import warnings

import click

from embeddings import library
from embeddings.cli import models, options, training, usage
from embeddings.cli.printing import print_table, progress_bar, tell
from embeddings.core.errors import InputError
from embeddings.space.space import METRICS, guessed_notice


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """With no command named, it is `serve`."""
        named = args and (not args[0].startswith("-") or args[0] in ("--help", "-h", "--version"))
        return super().parse_args(ctx, args if named else ["serve", *args])


@click.group(
    cls=_Commands,
    commands=[*models.COMMANDS, *training.COMMANDS, *usage.COMMANDS],
    context_settings={"help_option_names": ["--help", "-h"]},
)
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

    from embeddings.server.hosting import streamlit_arguments

    cli.main(streamlit_arguments(port, browser=not no_browser, classroom=classroom))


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
@options.MODEL
@click.option("-n", default=10, help="How many words.")
@click.option("--metric", type=click.Choice(list(METRICS)), default="cosine")
@options.JSON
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
@options.MODEL
@options.JSON
def evaluate(model: str | None, as_json: bool) -> None:
    """Score a model on analogies, word similarity and categories."""
    from embeddings.analysis.evaluation import scoring

    with progress_bar():
        table = scoring.evaluate(library.load(model), intervals=True)
    print_table(json.loads(table.to_json(orient="records")), as_json, missing="not covered")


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
