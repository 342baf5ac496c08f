"""The Train page's controls: the method, a model to start from, and the settings."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from embeddings.core.caching import shared
from embeddings.core.errors import InputError
from embeddings.library import store
from embeddings.space.card import Card
from embeddings.space.history import Settings, Training
from embeddings.space.space import Space
from embeddings.training import defaults, inheriting, settings
from embeddings.training.preview import Preview
from embeddings.training.settings import CONTROLS, MENUS, METHODS
from embeddings.ui import address, components, frame, markup, visitor
from embeddings.ui.panels import reading
from embeddings.ui.panels.sources import KEPT, origin_of

_IN_VIEW = "dimensions", "window", "min_count", "epochs"
_CHECKED = 2_000  # of the text's commonest words, to see whether a first model suits it


@dataclass(frozen=True)
class Form:
    """What the controls say."""

    method: str
    first: Space | None
    chosen: dict[str, Any]  # from each control that holds something valid
    errors: list[InputError]  # from the others

    def settled(self, text: Preview) -> Settings:
        if self.errors:
            raise self.errors[0]
        return defaults.settle(text.counts, self.method, self.first, **self.chosen)


def form(text: Preview) -> Form:
    """Draw every control, so that one that is invalid stops only the training."""
    titles = {name: each.title for name, each in METHODS.items()}
    method = address.choice("Method", "method", titles)
    markup.caption(METHODS[method].summary)
    offer, main = st.container(), st.grid(4, min_column_width=125)
    folded = st.expander("More settings", key="more settings")

    is_small = bool(text.counts.sum() < defaults.SMALL_TEXT)
    first = None
    if address.get("start_from") or METHODS[method].can_inherit:
        with offer if is_small or address.get("start_from") else folded:
            first = _first_model(text, is_small=is_small)
    suggested = defaults.suggest(text.counts, method, first)

    rest = folded.grid(3, min_column_width=135)
    chosen: dict[str, Any] = {}
    errors = []
    for name in METHODS[method].controls:
        with main if name in _IN_VIEW else rest:
            try:
                chosen[name] = _control(name, getattr(suggested, name))
            except InputError as error:
                errors.append(error)
    _explain(text, suggested, chosen)
    return Form(method, first, chosen, errors)


def _first_model(text: Preview, *, is_small: bool) -> Space | None:
    """Only a model that this visitor could open: a shared one, their own, or one they were sent."""
    name = address.get("start_from")
    titles = {"": "None: learn only from this text"} | frame.model_titles(name)
    frame.model_menu("Start from a model", "start_from", name, titles)
    if not name:
        if is_small:
            markup.caption(
                "A text this short teaches little alone. Starting from a model gives better "
                "vectors, but can hide the text's own meanings."
            )
        return None
    if name not in titles:
        raise InputError("The model to start from is not here for you. Choose another, or none.")
    first, common = store.open_model(name), text.words[:_CHECKED]
    known, _ = shared(inheriting.known_words)(first, common)
    markup.caption(
        f"It knows {len(known):,} of this text's {len(common):,} commonest words. Their meanings "
        "will be mostly inherited; the rest are learnt here."
    )
    return first


def _control(name: str, usual: Any) -> Any:
    if name == "seed":
        return _seed()
    if menu := MENUS.get(name):
        return address.menu(menu.label, name, menu.choices, usual, help=menu.help)
    control = CONTROLS[name]
    fine: dict[str, Any] = {}
    if isinstance(usual, float):
        fine = {"step": usual / 2 or 1e-4, "format": "%g"}
    span = control.low, control.high
    return address.number(control.label, name, usual, span, help=control.help, **fine)


def _seed() -> int | None:
    """Left empty, no seed is asked for, and so a large text may use several cores."""
    control = CONTROLS["seed"]
    typed = address.text(control.label, "seed", placeholder="None", help=control.help)
    try:
        return int(typed) if typed else None
    except ValueError:
        raise InputError("The seed must be a whole number, or left empty.") from None


def _explain(text: Preview, suggested: Settings, chosen: dict[str, Any]) -> None:
    """Why the suggestions are as they are, and where the visitor has left them, folded or not."""
    markup.caption(defaults.reasons(text.counts, suggested))
    own = [
        f"{settings.label(name)} {value}"
        for name, value in chosen.items()
        if value is not None and value != getattr(suggested, name)
    ]
    if own:
        back = address.link(None, **dict.fromkeys([*CONTROLS, *MENUS]))
        line = f"Your own choices: {', '.join(own)}. ", markup.link("Use the suggestions", back)
        components.linked("own settings", markup.tag("p", *line, css="ws-caption"))


def refill_link(card: Card, recorded: Training) -> str:
    """The Train page with a model's own settings filled in."""
    how: dict[str, Any] = reading.link_parameters(recorded.reading)
    if (origin := origin_of(card)) == KEPT:  # it is plain sentences by now
        how |= dict.fromkeys(["encoding", "separator", "header", "column", "lines", "only"])
    own = settings.used(recorded.settings)
    if recorded.settings.workers > 1:
        own["seed"] = None
    # A private model's name is the key to it, so only those who have it already are given it.
    visible = {each.name for each in store.listing().visible_to(visitor.identity())}
    if (first := recorded.settings.start_from) is not None:
        own["start_from"] = first if first in visible else "?"
    return address.link("train", text=origin, **how, **own)
