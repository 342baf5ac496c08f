"""The options that several commands take."""

import click

JSON = click.option("--json", "as_json", is_flag=True, help="Print a JSON list of rows.")
MODEL = click.option(
    "--model", help="A name in the library, or a vector file. Default: GloVe if installed."
)
NAME = click.option("--name", required=True, help="What to call the model.")
LIMIT = click.option("--limit", type=click.IntRange(1), help="Take only the first N words.")
