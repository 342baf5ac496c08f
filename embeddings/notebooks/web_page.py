"""A notebook as one HTML file that needs no server or network, and reading such a file back.

The file shows the notebook, and also holds it as JSON. Only that JSON is ever read back: the
markup and scripts of a file from elsewhere are never used.
"""

import base64
import hashlib
import json
import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
import regex

from embeddings.core import limits
from embeddings.core.errors import InputError
from embeddings.data import plotly
from embeddings.library import store
from embeddings.notebooks import strangers
from embeddings.notebooks.names import Names
from embeddings.notebooks.pins import Pin
from embeddings.notebooks.steps import Digest, Notebook, Step, new_id

if TYPE_CHECKING:
    from jinja2 import Environment

VERSION = 1
DATA_ID = "wordscope-notebook"
_TEMPLATES = Path(__file__).with_name("templates")
_STATIC = Path(__file__).parents[1] / "ui" / "static"
_IMPORT = re.compile(r'from "\./([\w-]+\.js)"')


class _Versioned(msgspec.Struct):
    format: int


class _Saved(_Versioned):
    notebook: Notebook
    pins: dict[Digest, Pin]


@cache
def templates() -> "Environment":
    """Whatever is put into one of these is escaped, unless it is marked `safe`."""
    from jinja2 import Environment, FileSystemLoader

    loader = FileSystemLoader(_TEMPLATES)
    return Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, auto_reload=False
    )


def file_stem(title: str, untitled: str = "notebook") -> str:
    """A title as the name of a file, on any system.

    >>> file_stem("../Zoë's notes: 2/3")
    'Zoë-s-notes-2-3'
    >>> file_stem("राम शर्मा")
    'राम-शर्मा'
    """
    return regex.sub(r"\W+", "-", title).strip("-")[:60] or untitled


def write(notebook: Notebook, pins: dict[str, Pin], *, is_alone: bool = False) -> bytes:
    """With `is_alone` there are no headings and the figure fills the window, as a slide wants."""
    data = msgspec.json.encode(_Saved(VERSION, notebook, pins)).decode()
    has_figures = any(pins[step.picture].figures for step in notebook.steps if step.picture)
    drawing = _drawing() if has_figures else {}
    hashes = [_hash(drawing[name]) for name in ("import_map", "script") if name in drawing]
    page = (
        templates()
        .get_template("notebook.html")
        .render(
            notebook=notebook,
            pins=pins,
            is_alone=is_alone,
            version=VERSION,
            data_id=DATA_ID,
            data=data.replace("<", "\\u003c"),  # so that no text can end its <script>
            styles=_styles(),
            policy="default-src 'none'; base-uri 'none'; form-action 'none'; img-src data: blob:; "
            f"style-src 'unsafe-inline'; script-src data: blob: {' '.join(hashes)}",
            **drawing,
        )
    )
    return page.encode()


def write_alone(pin: Pin, title: str) -> bytes:
    """One view, for slides or a course site: so with no file's name, or private model's key."""
    view = store.without_private_names(pin.view)
    pin = Names(pin.uploads).hide_in(pin)
    pin = msgspec.structs.replace(pin, view=view, uploads=[], private=[])
    name, title = "0" * 64, title[: limits.NOTEBOOK_TITLE]
    step = Step(id=new_id(), view=pin.view, title=title, pin=name)
    return write(Notebook(title=title, steps=[step]), {name: pin}, is_alone=True)


@cache
def _styles() -> str:
    sheets = "style.css", "plot.css", "notebook.css"
    return "\n".join((_STATIC / name).read_text("utf-8") for name in sheets)


@cache
def _drawing() -> dict[str, str]:
    """plotly.js, packed; the app's own plot scripts, as an import map; and what starts them."""
    imports, wanted = {}, ["plot.js"]
    while wanted:
        name = wanted.pop()
        if f"wordscope/{name}" not in imports:
            source = (_STATIC / name).read_text("utf-8")
            wanted += _IMPORT.findall(source)
            module = _IMPORT.sub(r'from "wordscope/\1"', source).encode()
            imports[f"wordscope/{name}"] = f"data:text/javascript;base64,{_base64(module)}"
    return {
        "plotly": _base64(plotly.PACKED.read_bytes()),
        "import_map": json.dumps({"imports": imports}),
        "script": (_TEMPLATES / "saved.js").read_text("utf-8"),
    }


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _hash(script: str) -> str:
    """How a content security policy names the one script that it lets run."""
    return f"'sha256-{_base64(hashlib.sha256(script.encode()).digest())}'"


def read(page: str) -> tuple[Notebook, dict[str, Pin]]:
    """The notebook in a page that `write` made, with its figures made safe."""
    # Not parsed as HTML: a stranger's markup can be nested so as to stall a parser for minutes.
    _, found, rest = page.partition(f' id="{DATA_ID}"')
    data, ended, _ = rest.partition(">")[2].partition("</script>")
    if not found and "Wordscope notebook, format" not in page:
        raise InputError("This web page is not a notebook that Wordscope saved.")
    try:
        if not ended:
            raise InputError("it has been cut short")
        version = msgspec.json.decode(data, type=_Versioned).format
        if version == VERSION:
            return _checked(msgspec.json.decode(data, type=_Saved))
    except (InputError, msgspec.DecodeError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else str(error)[:300]
        raise InputError(f"This notebook is damaged: {cause}. Download it again.") from error
    raise InputError(
        f"This notebook is in format {version}, and this Wordscope reads format {VERSION}. "
        "Upgrade Wordscope."
    )


def _checked(saved: _Saved) -> tuple[Notebook, dict[str, Pin]]:
    notebook = saved.notebook
    if notebook.pins - saved.pins.keys():
        raise InputError("one of its pinned views is missing")
    if len({step.id for step in notebook.steps}) < len(notebook.steps):
        raise InputError("two of its steps have the same name")
    pins = {digest: saved.pins[digest] for digest in notebook.pins}
    for pin in pins.values():
        for figure in pin.figures:
            strangers.make_safe(figure)
    return notebook, pins
