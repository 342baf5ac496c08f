"""The commands that fill the library, list it and write models out."""

from pathlib import Path

import click

from embeddings import library
from embeddings.cli import options
from embeddings.cli.printing import announce, print_table, progress_bar, tell
from embeddings.core.limits import size
from embeddings.library import export as exporting
from embeddings.library import store


@click.command()
@options.JSON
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


@click.command()
@click.argument("name")
@options.LIMIT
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
    announce(card)


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE")
@options.NAME
@options.LIMIT
@click.option("--member", help="Which file to take from a zip that holds several.")
def add(files: tuple[str, ...], name: str, limit: int | None, member: str | None) -> None:
    """Add a vector file, or the Embedding Projector's two, to the shared library."""
    with progress_bar():
        card = library.add(files, store.new_card(name), limit, member)
    announce(card)


@click.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete a model."""
    store.remove(name)
    click.echo(f"Removed {name}.")


@click.command()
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


COMMANDS = [models, get, add, remove, export]
