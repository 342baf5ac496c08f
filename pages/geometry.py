"""Geometry: a relation as a bundle of arrows, and how parallel they truly are."""

import streamlit as st

from embeddings import data
from embeddings.analysis import axes, examples, relations
from embeddings.analysis.relations import Arrows, Measures
from embeddings.core.caching import shared
from embeddings.data import Pair
from embeddings.figures import explore
from embeddings.space.space import Space
from embeddings.ui import address, directions, frame, layout, markup, show, shown
from embeddings.ui.panels import guesses

OWN = "Your own pairs"
TRIALS = {"given": "These pairs", "shuffled": "Shuffled", "random": "Random words"}
CAPTIONS = {
    "pca": "PCA is not told which word goes with which.",
    "offset": "This plane is fitted to the arrows, and flatters even random words.",
}


def choose_relation(space: Space) -> tuple[str, list[Pair]]:
    usual, usual_group = examples.preset(space) or (OWN, "")
    is_edited = "pairs" in address.view()
    stale = ["pairs", "group", "new"]
    choices = [*data.RELATIONS, OWN]
    relation = address.preset(
        "Relation", "relation", choices, usual, is_edited=is_edited, clears=stale, width=185
    )
    if is_edited:
        return OWN, []
    if relation == OWN:
        return relation, examples.pairs(space)
    groups = data.RELATIONS[relation]
    group = usual_group if relation == usual else next(iter(groups))
    if len(groups) > 1:
        group = address.menu("Where", "group", list(groups), group, clears=["pairs"], width=160)
    return relation, groups[group]


def on_trial(space: Space, pairs: list[Pair], trial: str) -> list[Pair]:
    """The pairs, or nonsense of the same size to hold them against."""
    if trial == "given":
        return pairs
    seed = address.number("Sample", "draw", 1, (1, 9999), width=130)
    if trial == "shuffled":
        return relations.shuffled_partners(pairs, seed)
    return shared(relations.random_pairs)(space, len(pairs), seed)


def explain(drawn: Arrows, view: str, title: str, method: str) -> None:
    seen = f" It shows {drawn.variance:.0%} of the variance."
    if drawn.parallel is not None:
        seen += f" On this plane alone, the arrows' similarity is {drawn.parallel:.2f}."
    markup.caption(CAPTIONS[view], seen)
    if title or method != "mean":
        name = markup.word(title) if title else "The direction"
        markup.caption(name, f" is made from the arrows as {relations.METHODS[method].lower()}.")


def summarise(measures: Measures, drawn: Arrows, shuffled: float) -> None:
    found = f"{sum(measures.right)} of {len(measures.right)}"
    markup.facts(
        {
            "similarity of the arrows in all dimensions; 1 is parallel": f"{measures.parallel:.2f}",
            "the same with the partners shuffled": f"{shuffled:.2f}",
            "partners found from the other pairs": found,
        }
    )
    if not measures.is_learnt:
        markup.paragraph("That is little better than chance: these pairs are not one direction.")
    elif drawn.parallel is not None and drawn.parallel < measures.parallel:
        markup.paragraph("The relation is there, but this plane shows other differences instead.")


def tabulate(pairs: list[Pair], measures: Measures) -> None:
    columns = zip(pairs, measures.answers, measures.right, measures.agreement, strict=True)
    rows = [
        [*map(show.onward, (*pair, answer)), "yes" if right else "no", cosine]
        for pair, answer, right, cosine in columns
    ]
    first = ["From", "To", "Answer when left out", "Right?"]
    header = [*first, "Similarity to the others' mean"]
    in_csv = [*first, "Cosine with the others' mean"]  # people's scripts read it by this name
    show.table("pairs", header, rows, bars=4, digits=2, height="28rem", csv_header=in_csv)


def score(space: Space, pairs: list[Pair], added: list[Pair], title: str, method: str) -> None:
    """Where each word of the picture lies along the direction."""
    label = "Scores along the direction"
    box = st.expander(label, key="scores", on_change=address.put, type="compact")
    if not box.open:
        return
    with box, show.errors():
        along = axes.direction(space, pairs, method, title)
        words = list(dict.fromkeys(word for pair in pairs + added for word in pair))
        name = markup.word(title) if title else "the direction of these pairs"
        markup.paragraph("How far each word lies along ", name, ".")
        directions.table("scores", along, words, axes.scores(space, along, space.unit(words)))


def main(space: Space) -> None:
    picture, side = layout.split()
    with picture, layout.toolbar():
        relation, preset = choose_relation(space)
        label = "Add a country" if "Country" in relation else "Add a word"
        new = address.text(label, "new", placeholder="Or several, with commas", width=200)
    with side:
        view = address.choice("View", "view", relations.VIEWS, label_visibility="collapsed")
        trial = address.choice("Try", "try", TRIALS, label_visibility="collapsed")
        findings = st.container()
        given = directions.pairs(space, "pairs", preset, label="Pairs", height=150)
        if trial == "random":
            markup.caption("As many pairs of random words are drawn in place of these.")
        title, method = directions.title_and_method("pairs")
    if not given:
        with picture:
            markup.paragraph("Type some of this model's words that share a relation, under Pairs.")
        return

    added = []
    with findings:
        pairs = on_trial(space, given, trial)
        with layout.wide_only(), show.errors():
            added = guesses.follow_the_arrow("prediction", space, pairs, new, method)
    with picture:
        with layout.phone_only(), shown.aside(), show.errors():  # there the side is far below
            guesses.follow_the_arrow("prediction above", space, pairs, new, method)
        paired = {word for pair in pairs for word in pair}
        guessed = [(each.word, each.answers[0][0]) for each in added if each.word not in paired]
        drawn = relations.arrows(space, pairs, view, also=guessed, method=method)
        show.figure("arrows", explore.relation(drawn, predicted=len(guessed)))
        explain(drawn, view, title, method)
    if len(pairs) > 1:
        measures = shared(relations.measure)(space, pairs)
        # Shuffling a shuffle would bring some true pairs back together.
        chance = shared(relations.measure)(space, given) if trial == "shuffled" else measures
        with findings:
            summarise(measures, drawn, chance.shuffled)
        tabulate(pairs, measures)
        code = "from embeddings.analysis.relations import measure", f"measure(space, {pairs!r})"
        show.python(space, *code)
    score(space, pairs, guessed, title, method)


main(frame.start("Geometry", "A learnt relation's arrows all point the same way."))
