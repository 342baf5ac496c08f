"""The commands that study the text behind a trained model."""

import json

import click

from embeddings import library
from embeddings.cli import options
from embeddings.cli.printing import print_lines, print_table, progress_bar, tell

_MODEL = click.option("--model", required=True, help="The name of a model that was trained here.")


@click.command()
@click.argument("word", nargs=-1, required=True)
@_MODEL
@click.option("--together", default="", help="Only in sentences with this word or phrase too.")
@click.option(
    "--order",
    type=click.Choice(["text", "left", "right"]),
    default="text",
    help="Sort by the words on one side.",
)
@options.JSON
def concordance(
    word: tuple[str, ...], model: str, together: str, order: str, as_json: bool
) -> None:
    """Every use of a word or phrase, with its source. A * stands for any letters."""
    from embeddings.analysis.usage import concordance, sources

    with progress_bar():
        space = library.load(model)
        found = concordance.concordance(space, " ".join(word), together=together, order=order)
    if as_json:
        print_table(json.loads(found.to_json(orient="records", date_format="iso")), as_json)
        return
    print_lines(found.apply(sources.written_values).itertuples(index=False))
    tell(f"Uses: {len(found):,}.")


@click.command()
@click.option("--by", required=True, metavar="COLUMN", help="A column of the text's documents.")
@_MODEL
@click.option(
    "--bins", type=int, help="Ranges of numbers or dates, of about equal size. Default: 4."
)
@click.option("--cut", "cuts", multiple=True, help="Where a range begins. Give it for each cut.")
@click.option(
    "--group", "groups", multiple=True, help='A value, or "one + another". Give it for each part.'
)
@click.option("--stop-words/--no-stop-words", default=True, help="Test words such as of too.")
@click.option("-n", type=click.IntRange(1), help="Only the first N words. Default: all.")
@options.JSON
def differences(
    by: str,
    model: str,
    bins: int | None,
    cuts: tuple[str, ...],
    groups: tuple[str, ...],
    stop_words: bool,
    n: int | None,
    as_json: bool,
) -> None:
    """The words whose use differs most between the parts of a text."""
    from embeddings.analysis.usage import differences, kept, parts

    space = library.load(model)
    divided = parts.divide(kept.kept_text(space), by, bins=bins, cuts=cuts, groups=groups)
    with progress_bar():
        found = differences.between(space, divided, stop_words=stop_words)
    print_table(found[:n].to_dict("records"), as_json)  # type: ignore[arg-type]
    tell(f"Parts: {'; '.join(divided.labels)}.", *divided.notes)


COMMANDS = [concordance, differences]
