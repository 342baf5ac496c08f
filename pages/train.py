"""Train: a text, how it was read, the controls, and the model as it learns."""

import math
import re
from dataclasses import asdict
from functools import partial
from typing import Any

import streamlit as st

from embeddings.core import limits
from embeddings.core.errors import InputError
from embeddings.figures import training as figures
from embeddings.files.archives import Source
from embeddings.jobs import new_models
from embeddings.library import store
from embeddings.space.space import Space
from embeddings.text import word_lists
from embeddings.text.vocabulary import telling_words
from embeddings.training import cores, defaults, settings
from embeddings.training.preview import Preview
from embeddings.ui import (
    address,
    asking,
    components,
    errands,
    frame,
    layout,
    markup,
    show,
    shown,
    state,
    visitor,
    waiting,
)
from embeddings.ui.markup import tag
from embeddings.ui.panels import reading, sources, training
from embeddings.ui.panels.training import Form
from embeddings.ui.site import PAGES
from embeddings.ui.state import Key

LITTLE_TEXT = 20_000
ONWARD = "neighbours", "text", "map", "geometry", "compare", "models"


def live(job: int, detail: dict[str, Any]) -> None:
    curve, words = layout.split(1)
    with curve:
        components.plot(f"loss {job}", figures.loss(detail["losses"], detail["epochs"]))
    with words:
        for word, near in detail["neighbours"].items():
            st.html(markup.chips([tag("strong", word, css="ws-centre"), *near]))
        markup.caption(
            "Each word's nearest neighbours so far. You can close this tab: training carries on."
        )


def announce(space: Space) -> None:
    ready = f" is ready, with {len(space):,} words. It is now the model on every page."
    links = (markup.link(f"{PAGES[page]} →", address.link(page)) for page in ONWARD)
    components.linked("ready", tag("p", markup.word(space.card.title), ready), markup.chips(links))
    with shown.aside():
        markup.caption(
            "Before you trust a word's neighbours, look beneath them at its count, its "
            "sentences and how stable they are."
        )


def outcome(space: Space) -> None:
    if space.history is None or space.history.replay is None:
        announce(space)
        return
    replay, side = layout.split()
    with replay:
        show.figure("replay", figures.replay(space.history.replay, space.words))
    with side:
        announce(space)
        losses = space.history.replay.losses.tolist()
        show.figure("loss", figures.loss(losses, len(losses) - 1))


def estimate(text: Preview, form: Form, seconds: float) -> str:
    rounded = 5 * math.ceil(seconds / 5)
    time = f"{rounded / 60:.0f} minutes" if rounded > 100 else f"{rounded} seconds"
    words = int(text.counts.sum())
    if cores.may_share(words, form.method) and form.chosen["seed"] is None:
        return f"At most about {time}. With no seed it uses every idle core, and each run differs."
    if words < LITTLE_TEXT and form.first is None:
        return f"About {time}. With so little text, expect mostly noise."
    return f"About {time}."


def press() -> None:
    address.put()
    state.put(Key.TRAIN_PRESSED, True)


def start(files: list[Source], text: Preview, form: Form, *, is_pressed: bool) -> None:
    settled = form.settled(text)
    kept = Space.of_words(text.words[: text.kept(settled.min_count)])
    without_suffixes = re.sub(r"\.[a-z]\w{0,7}\b", "", text.name, flags=re.IGNORECASE)
    usual = f"{without_suffixes[:40]}, {settings.title(settled)}"
    with st.container(horizontal=True):
        title = address.private(
            st.text_input, "Name", key=sources.field("title"), placeholder=usual
        )
        telling = ", ".join(telling_words(kept.words, 4))
        typed = address.private(
            st.text_input, "Words to watch", key=sources.field("watch"), placeholder=telling
        )
    if title.strip():
        store.check_title(title)
    watch = asking.known(kept, word_lists.read_groups(typed, kept.find))
    if len(watch) > limits.WATCHED_WORDS:
        raise InputError(f"Watch at most {limits.WATCHED_WORDS} words, not {len(watch):,}.")
    seconds = defaults.seconds(text.counts, settled)
    waiting.check_training_time(seconds)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="start"):
        st.button("Train", on_click=press, type="primary", icon=":material/play_arrow:", width=140)
        markup.caption(estimate(text, form, seconds))
    if is_pressed:
        card = store.new_card(title.strip() or usual, visitor.identity())
        store.check_room(card.owner, 5 * len(kept) * settled.dimensions)
        options: dict[str, Any] = {
            "method": form.method,
            "start_from": settled.start_from,
            "watch": watch,
        }
        options |= asdict(text.asked) | form.chosen
        work = partial(new_models.trained, files, card, **options)
        errands.send("training", f"Training {card.title}.", work, "training", seconds=seconds)


name = frame.heading(
    "Train",
    "Make word vectors from a novel, reviews or posts, in any language. The settings start at "
    "values that suit your text.",
)
with st.container(key="progress"):
    if made := errands.collect("training", live):
        address.follow(address.link(model=made.name, text=None))
    known = store.listing()
    if name in known.broken:
        markup.notice(known.broken[name])
    current = known.cards.get(name)
    components.reveal("training", errands.is_busy("training"))  # the button may be far below
    is_idle = not errands.is_busy("training")
    if current and current.training and is_idle and not sources.is_on_a_new_text(current):
        outcome(store.open_model(name))

is_pressed = state.take(Key.TRAIN_PRESSED) in (True, address.view())
left, right = st.container(key="training-form").columns(2, gap="large")
with left:
    files, folded = sources.choose(current)
    text = reading.read(files, folded)
if text:
    with right, show.errors():
        with shown.aside():
            form = training.form(text)
        if "min_count" in form.chosen:
            with left, st.container(key="preview"):
                reading.what_was_read(text, form.chosen["min_count"])
        with shown.aside():
            start(files, text, form, is_pressed=is_pressed)
elif is_pressed and shown.run().is_waiting:
    # The text is being read again, so the press is kept for as long as the view stays the same.
    state.put(Key.TRAIN_PRESSED, dict(address.view()))
