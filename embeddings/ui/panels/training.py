"""The Train page's controls: the method and its settings."""

from dataclasses import asdict
from typing import Any

import streamlit as st

from embeddings.space.card import Card
from embeddings.space.history import Settings, Training
from embeddings.text.options import Reading
from embeddings.training import settings
from embeddings.ui import address, markup
from embeddings.ui.panels.sources import KEPT, origin_of


def method() -> str:
    titles = {name: each.title for name, each in settings.METHODS.items()}
    chosen = address.choice("Method", "method", titles, clears=["learning_rate", "window", "keep"])
    markup.caption(settings.METHODS[chosen].summary)
    return chosen


def controls(suggested: Settings) -> dict[str, Any]:
    """The method's own controls, each starting at its suggested value."""
    chosen: dict[str, Any] = {}
    with st.grid(3, min_column_width=140):
        for name, usual in settings.used(suggested).items():
            if control := settings.CONTROLS.get(name):
                fine = (
                    {"step": usual / 2 or 1e-4, "format": "%g"} if isinstance(usual, float) else {}
                )
                span = control.low, control.high
                chosen[name] = address.number(
                    control.label, name, usual, span, help=control.help, **fine
                )
            elif (menu := settings.MENUS.get(name)) and chosen.get("negative") != 0:
                chosen[name] = address.menu(menu.label, name, menu.choices, usual, help=menu.help)
    return chosen


def refill_link(card: Card, recorded: Training) -> str:
    """The Train page with a model's own settings filled in."""
    own, usual = asdict(recorded.reading), asdict(Reading())
    changed = {name: value for name, value in own.items() if value != usual[name]}
    if (origin := origin_of(card)) == KEPT:  # it is plain sentences by now
        changed |= dict.fromkeys(["encoding", "column", "lines"])
    return address.link("train", text=origin, **changed, **settings.used(recorded.settings))
