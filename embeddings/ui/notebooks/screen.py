"""What a page has put on screen, as a pin."""

import json
import numbers
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from embeddings.core import limits
from embeddings.core.errors import InputError
from embeddings.library import store
from embeddings.notebooks import pins
from embeddings.notebooks.pins import Block, Cell, Pin
from embeddings.notebooks.steps import join_view
from embeddings.server import routes
from embeddings.training import settings
from embeddings.ui import address, shown, visitor

_LONGEST_SETTING = 100  # the address keeps the rest


def is_finished() -> bool:
    """Whether there is a result on screen, with no job still working on it."""
    run = shown.run()
    has_result = any(not isinstance(item, shown.Words | shown.Aside) for item in run.items)
    return has_result and not run.is_waiting


def as_pin() -> Pin:
    run = shown.run()
    settings = {label: _in_words(value) for label, value in run.controls.items()}
    settings = {label: text for label, text in settings.items() if text and label != "Model"}
    # The tables share what room there is. Each says if it has been cut.
    tables = [item for item in run.items if isinstance(item, shown.Table)]
    facts = sum(len(item.figures) for item in run.items if isinstance(item, shown.Facts))
    room = (limits.PIN_CELLS - len(settings) - facts) // max(1, len(tables))
    followed = zip_longest(run.items, run.items[1:])
    items = [item for item, after in followed if not _leads_nowhere(item, after)]
    blocks = [block for item in items for block in _blocks(item, room)]
    if len(blocks) > limits.PIN_BLOCKS:
        raise InputError(
            f"This view has {len(blocks):,} parts, and a pin holds {limits.PIN_BLOCKS}."
        )
    view = dict(address.view())
    if not run.model_title:
        view.pop("model", None)  # its name is the key to a private model, and is of no use here
    return Pin(
        view=join_view(address.page(), view),
        page=run.page_title,
        model=_model(run.model_title),
        settings=settings,
        blocks=blocks,
        uploads=_listed(run.uploads),
        private=_listed(_private_names(view)),
    )


def _leads_nowhere(item: shown.Item, after: shown.Item | None) -> bool:
    """Whether these words only introduce something that the pin will not have beneath them."""
    if not isinstance(item, shown.Words):
        return False
    if item.kind == "subheading":
        return after is None or (isinstance(after, shown.Words) and after.kind == "subheading")
    is_listed = isinstance(after, shown.Words) and after.kind == "links"
    return item.text.endswith(":") and not (is_listed or isinstance(after, shown.Table))


def _private_names(view: dict[str, str]) -> Iterator[str]:
    """What the private models in a view are called, and what they were made from."""
    cards = store.listing().cards
    for name in {name for value in view.values() for name in value.split(",")}:
        if (card := cards.get(name)) and card.owner:
            card = card.seen_by(visitor.identity())
            recipe = card.training or card.recipe
            yield card.title
            yield from (recipe.corpus.name if recipe else card.source).split(", ")


def _listed(names: Iterable[str]) -> list[str]:
    return sorted({name[: limits.NOTEBOOK_TITLE] for name in names})[: limits.PIN_BLOCKS]


def _model(title: str) -> str:
    """Enough to know what the model was, once it has gone."""
    card = store.listing().cards.get(address.get("model"))
    if card is None or not title:
        return ""
    facts = [f"{card.words:,} words", f"{card.dimensions} dimensions"]
    if recipe := card.training or card.recipe:
        named = settings.used(recipe.settings).items()
        facts += [
            f"{settings.label(name)} {value}" for name, value in named if name != "dimensions"
        ]
    return f"{title}: {', '.join(facts)}"


def _in_words(value: object) -> str:
    """A control's value. One that is off or empty says nothing."""
    if value is None or isinstance(value, bool):
        return "on" if value else ""
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    text = "; ".join(text.strip().splitlines())
    return text if len(text) <= _LONGEST_SETTING else f"{text[:_LONGEST_SETTING]}…"


def _blocks(item: shown.Item, room: int) -> Iterator[Block]:
    match item:
        case shown.Figure():
            yield _figure(item)
        case shown.Table():
            most = max(0, min(limits.PIN_ROWS, room // max(1, len(item.header)) - 1))
            rows = [[_cell(value) for value in row] for row in item.rows[:most]]
            header = [str(name) for name in item.header]
            yield pins.Table(header, rows, item.total or len(item.cells), item.digits)
        case shown.Facts():
            yield pins.Facts(dict(item.figures))
        case shown.Words():
            text = item.text
            if item.html.startswith('<p class="ws-answer"'):
                headline, _, text = text.partition("\n")
                yield pins.Sentence(headline, is_headline=True)
            if text:
                yield pins.Sentence(text)


def _figure(item: shown.Figure) -> pins.Figure:
    figure = json.loads(json.dumps(item.figure))  # as the browser got it, with no NumPy types
    about = figure["layout"]["meta"].get("cloud")
    cloud = routes.published(about["digest"]) if about else b""
    if cloud is None:
        raise InputError("The map's points are no longer on the server. Reload the page.")
    return pins.Figure(item.key, figure, cloud)


def _cell(value: object) -> Cell:
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        return str(value)
    return int(value) if isinstance(value, numbers.Integral) else float(value)
