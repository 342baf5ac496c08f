"""The commands that fill the library, list it and write models out."""

import re
from dataclasses import replace
from pathlib import Path

import click

from embeddings import library
from embeddings.cli import options
from embeddings.cli.printing import announce, print_table, progress_bar, tell
from embeddings.core.errors import InputError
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
    """Download a model (glove, fasttext-basque…); or text8, state-union, wordnet or minilm."""
    from embeddings.library import catalogue, download

    if name in catalogue.EXTRAS:
        if limit is not None:
            raise InputError(f"--limit is only for word vectors, and {name} comes whole.")
        with progress_bar():
            download.keep(catalogue.EXTRAS[name])
        click.echo(f"{name} is in {catalogue.EXTRAS[name][0].kept_path.parent}.")
        return
    with progress_bar():
        card = download.get(catalogue.find(name), limit)
    announce(card)


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE")
@click.option("--name", help="What to call the model. A .wordscope file needs none.")
@options.LIMIT
@click.option("--member", help="Which file to take from a zip that holds several.")
@click.option(
    "--share-sentences", is_flag=True, help="Let visitors read the text in a .wordscope file."
)
def add(
    files: tuple[str, ...],
    name: str | None,
    limit: int | None,
    member: str | None,
    share_sentences: bool,
) -> None:
    """Add a vector file, a .wordscope file or the Projector's two to the shared library."""
    from embeddings.library import whole

    if name is None:
        if Path(files[0]).suffix.lower() != whole.SUFFIX:
            raise click.UsageError("Say what to call the model, with --name.")
        name = "-".join(re.findall(r"\w+", Path(files[0]).stem))
    card = replace(store.new_card(name), shares_sentences=share_sentences)
    with progress_bar():
        card = library.add(files, card, limit, member)
    announce(card)
    if card.training and not share_sentences:
        tell("Its text is hidden in the browser. To show it, add it with --share-sentences.")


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
    type=click.Choice([*exporting.FORMATS, "wordscope"]),
    help="Default: by FILE's ending.",
)
@click.option("--without-text", is_flag=True, help="Leave its text out of a .wordscope file.")
def export(name: str, file: Path, format_: str | None, without_text: bool) -> None:
    """Write a model out whole (FILE.wordscope), or for gensim, a spreadsheet or the Projector."""
    from embeddings.library import streams, whole
    from embeddings.library.whole import writing

    space = library.load(name)
    if format_ == "wordscope" or (format_ is None and file.suffix.lower() == whole.SUFFIX):
        with progress_bar():
            streams.write_new(file, writing.chunks(space, with_text=not without_text))
        click.echo(f"Wrote {file}.")
        if space.history is not None and not without_text:
            tell("It holds the whole text. To leave that out, use --without-text.")
        return
    with progress_bar():
        respelt = exporting.export(space, file, format_)
    click.echo(f"Wrote {file}.")
    if respelt:
        tell(f"{respelt:,} words hold spaces or marks that this format cannot, and have _ instead.")


COMMANDS = [models, get, add, remove, export]
