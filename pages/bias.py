"""Bias: measuring it along a direction and by WEAT, and what debiasing does and does not remove."""

from functools import partial

from embeddings import data
from embeddings.analysis import bias, examples
from embeddings.analysis.evaluation import scoring
from embeddings.core.caching import shared
from embeddings.data import Pair
from embeddings.figures import examine
from embeddings.jobs import new_models
from embeddings.library import store
from embeddings.space.space import Space
from embeddings.ui import address, asking, components, frame, layout, markup, show, visitor, waiting

TARGETS, ATTRIBUTES = "Words whose leaning is measured.", "Words towards which they may lean."

space = frame.start(
    "Bias",
    "Vectors pick up the stereotypes in their text. What you see here describes that text and "
    "this model, not people.",
)


def pairs_and_words() -> tuple[list[Pair], list[str]]:
    usual = [("he", "she")] if examples.has(space, "he", "she") else examples.opposites(space)[:1]
    jobs = space.resolve(data.OCCUPATIONS)[0]
    jobs = jobs if len(jobs) >= 8 else examples.words(space, *data.OCCUPATIONS)
    if not examples.has(space, "he", "she") and not address.get("pairs"):
        markup.paragraph(
            "This model lacks he and she, so this pair is only a stand-in. Type your own."
        )
    pairs = asking.pairs(space, "Pairs that make the direction", usual, height=80)
    return pairs, asking.words(space, "Words to measure", "words", jobs, height=120)


def direction() -> None:
    picture, side = layout.split(1.5)
    with side:
        pairs, words = pairs_and_words()
    with picture:
        leanings = bias.leanings(space, words, bias.direction(space, pairs))
        show.figure("leanings", examine.leanings(leanings, pairs[0]))
    with side:
        usual = "doctor" if "doctor" in words or not words else words[-1]
        word = address.text("Mirror an analogy on", "mirror", usual)
        is_classic = pairs[0] == ("he", "she") and examples.has(space, "man", "woman")
        a, b = ("man", "woman") if is_classic else pairs[0]
        rows = [
            [show.onward(each) for each, _ in row]
            for row in zip(*bias.mirrored(space, (a, b), word), strict=True)
        ]
        show.table("mirrored", [f"{a} : {word} :: {b} : ?", f"{b} : {word} :: {a} : ?"], rows)
        markup.caption(f"Unlike on Analogies, {word} may be its own answer here.")


def weat() -> None:
    with bar:
        test = address.menu(
            "Test", "test", list(data.WEATS), "7. Maths and arts", clears="xyab", width=300
        )
    picture, side = layout.split(1.3)
    findings, boxes = side.container(), side.grid(2)
    names, groups = [], []
    for key, (name, words) in zip("xyab", data.WEATS[test].items(), strict=True):
        names.append(f"List {key.upper()}" if address.get(key) else name)
        with boxes.container():
            role = TARGETS if key in "xy" else ATTRIBUTES
            groups.append(asking.words(space, names[-1], key, words, height=120, help=role))
    with picture:
        result = shared(bias.weat)(space, *groups)
        show.figure("weat", examine.weat(result, names))
    with findings:
        splits = f"{'all' if result.is_exact else 'a random'} {result.splits:,}"
        markup.facts(
            {
                "effect size: 0 is none, and 0.8 is large": f"{result.effect_size:.3f}",
                f"from {splits} splits of the targets": f"p = {result.p_value:.2g}",
            }
        )


def debias() -> None:
    picture, side = layout.split(1.5)
    with side:
        pairs, words = pairs_and_words()
        spare = asking.words(space, "Also leave alone", "spare", [])
    plan = shared(bias.plan_debiasing)(space, pairs, spare)
    with picture:
        before, after = (bias.leanings(space, words, plan.direction, how) for how in (None, plan))
        show.figure("before and after", examine.leanings(before, pairs[0], after))
    with side:
        markup.caption(
            "Hard debiasing removes the direction from every neutral word, and makes pairs such "
            "as these mirror images."
        )
        if address.button("Make the debiased model", type="primary"):
            card = store.new_card(f"{space.card.title[:50]}, debiased", visitor.identity())
            work = partial(new_models.debiased, space, pairs, spare, card)
            waiting.send("debiasing", "Debiasing.", work, "training")
        if made := waiting.errands("debiasing"):
            address.follow(address.link(made=made.name))
        if address.get("made"):
            cost(frame.model_named(address.get("made")))
    what_is_left(pairs, spare)


def cost(made: Space) -> None:
    link = markup.link(made.card.title, address.link("neighbours", model=made.card.name))
    components.linked("made", link, " is in your list of models, for every page.")
    if results := waiting.result("Measuring the cost.", partial(scoring.run, [space, made])):
        rows = [
            (old.suite.title, old.score().score, new.score().score)
            for old, new in zip(*results, strict=True)
        ]
        show.table("cost", ["Test", "Before", "After"], [row for row in rows if None not in row])


def what_is_left(pairs: list[Pair], spare: list[str]) -> None:
    markup.subheading("What is left")
    left = shared(bias.remainder)(space, pairs, spare)
    picture, side = layout.split(1.5)
    with picture:
        show.figure("remainder", examine.remainder(left, pairs[0]))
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


bar, view = layout.views(
    {"direction": ("A direction", direction), "weat": ("WEAT", weat), "debias": ("Debias", debias)}
)
view()
