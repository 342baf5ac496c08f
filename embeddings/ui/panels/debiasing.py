"""The Debias view's parts: what moves, making the new model, what that costs, and what is left."""

from functools import partial

from embeddings.analysis import bias
from embeddings.analysis.axes import Direction
from embeddings.analysis.bias import Debiasing
from embeddings.analysis.evaluation import scoring
from embeddings.core.caching import shared
from embeddings.figures import bias as figures
from embeddings.files import spreadsheets
from embeddings.jobs import new_models
from embeddings.library import store
from embeddings.space.space import Space
from embeddings.ui import (
    address,
    components,
    errands,
    frame,
    layout,
    markup,
    show,
    visitor,
    waiting,
)

_NUMBERS_A_SECOND = 20_000_000  # roughly, debiased and written

NOTHING_TO_REMOVE = (
    "There is nothing to remove: apart from those that debiasing leaves alone, every word of this "
    "model is at 0 on this axis. Try other pairs, or the model that this one was made from."
)


def before_and_after(space: Space, along: Direction, words: list[str], plan: Debiasing) -> None:
    before = bias.leanings(space, along, space.unit(words))
    after = bias.denoised(plan.apply(space, space.rows(words)) @ along.vector)
    rows = list(zip(words, before.score.tolist(), after.tolist(), strict=True))
    every = partial(spreadsheets.to_csv, ["word", "before debiasing", "after debiasing"], rows)
    with show.fuller_csv("debiased", every):
        show.figure("before and after", figures.leanings(along, words, before, after))


def make(space: Space, along: Direction, spare: list[str]) -> None:
    components.reveal("made", (errands.is_busy("debiasing"), address.get("made")))
    markup.caption(
        "Hard debiasing removes the direction from every neutral word, and makes mirror images of "
        "your pairs and, for gender, of others such as king and queen."
    )
    if address.button("Make the debiased model", type="primary"):
        card = store.new_card(f"{space.card.title[:50]}, debiased", visitor.identity())
        work = partial(new_models.debiased, space, along.pairs, spare, card, along.method)
        errands.send(
            "debiasing",
            "Debiasing.",
            work,
            "training",
            seconds=space.vectors.size / _NUMBERS_A_SECOND,
        )
    if made := errands.collect("debiasing"):
        address.follow(address.link(made=made.name))


def cost(space: Space, plan: Debiasing) -> None:
    """The standard tests before and after, if the model that was made is this plan's outcome."""
    if not address.get("made"):
        return
    with show.errors():
        made = frame.model_named(address.get("made"))
        link = markup.link(made.card.title, address.link("neighbours", model=made.card.name))
        if not shared(bias.is_outcome)(made, space, plan):
            why = " was made from another model or other words, so it is not compared here."
            components.linked("made", link, why)
            return
        components.linked("made", link, " is in your list of models, for every page.")
        if results := waiting.result("Measuring the cost.", partial(scoring.run, [space, made])):
            rows = [
                (old.suite.title, old.score().score, new.score().score)
                for old, new in zip(*results, strict=True)
            ]
            scored = [row for row in rows if None not in row]
            if scored:
                show.table("cost", ["Test", "Before", "After"], scored)
            if unscored := [row[0] for row in rows if None in row]:
                markup.caption(f"This model knows too few words of: {', '.join(unscored)}.")


def what_is_left(space: Space, along: Direction, plan: Debiasing) -> None:
    markup.subheading("What is left")
    left = shared(bias.remainder)(space, plan)
    picture, side = layout.split(1.5)
    with picture:
        show.figure("remainder", figures.remainder(left, along.pairs[0]))
    with side:
        markup.facts(
            {
                "sorted rightly before": f"{left.before:.0%}",
                "after; 50% is chance": f"{left.after:.0%}",
            }
        )
        markup.paragraph(
            f"Take the {len(left.words):,} most biased words, and let k-means split them in two "
            "without telling it why. If it still recovers the sides after debiasing, the bias was "
            "hidden, not removed (Gonen and Goldberg 2019)."
        )
