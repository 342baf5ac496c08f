"""Geometry's added words: where the pairs' arrow leads from each, and where the truth ranked."""

from embeddings.analysis import relations, truths
from embeddings.analysis.relations import Prediction
from embeddings.core import limits
from embeddings.core.caching import shared
from embeddings.core.errors import InputError
from embeddings.data import Pair
from embeddings.space.space import Space
from embeddings.text import word_lists
from embeddings.ui import asking, components, markup, show
from embeddings.ui.markup import Html, tag


def follow_the_arrow(
    key: str, space: Space, pairs: list[Pair], typed: str, method: str
) -> list[Prediction]:
    """Show a guess for each word that was typed, the latest first and largest."""
    asked = word_lists.read_groups(typed, lambda name: space.find(name) or truths.is_country(name))
    if len(asked) > limits.ADDED_WORDS:
        raise InputError(f"Add at most {limits.ADDED_WORDS} words at a time.")
    words = {name: truths.stand_in(space, name) for name in asked}
    if lacking := [name for name, word in words.items() if word is None]:
        show.error(space.unknown(lacking))
    found, lines = {}, []
    for name, word in words.items():
        if word is None or word in found:
            continue
        right = truths.partners(pairs, name)
        found[word] = shared(relations.predict)(space, pairs, word, 4, right, method)
        remark = _already_there(pairs, word) or _verdict(space, found[word], right)
        if space.find(name) is None:
            remark = markup.html(remark, f" The model lacks {name}, so {word} is used.")
        elif note := asking.rare_spellings(space, [name]):
            remark = markup.html(remark, " ", note)
        lines.append((found[word], remark))
    if lines:
        *earlier, latest = lines
        components.linked(key, _headline(*latest), *(_line(*each) for each in earlier))
    return list(found.values())


def _already_there(pairs: list[Pair], word: str) -> Html | None:
    for first, second in pairs:
        if word in (first, second):
            pair = markup.word(first), " → ", markup.word(second)
            said = markup.html("It is already in the pair ", *pair, ", so it is not drawn again.")
            if word == first:
                return markup.html(said, " This guess is from the other pairs alone.")
            return said
    return None


def _verdict(space: Space, found: Prediction, right: list[str]) -> Html:
    if found.truth is None:
        return markup.html("The model's guess, unchecked.")
    if found.rank == 1:
        return markup.html("Right.")
    if found.rank:
        truth = show.onward(found.truth).html
        if not truths.is_same_name(found.truth, right[0]):
            lacking = "The model lacks ", markup.word(right[0]), ". Another right answer, "
            return markup.html(*lacking, truth, f", is No. {found.rank:,}.")
        return markup.html("The right answer, ", truth, f", is No. {found.rank:,}.")
    if space.find(found.truth) == found.word:
        return markup.html("The right answer is the word itself, which is never guessed.")
    return markup.html("The model lacks the right answer, ", markup.word(found.truth), ".")


def _headline(found: Prediction, remark: Html) -> Html:
    best, *others = (word for word, _ in found.answers)
    runners_up = markup.joined((show.onward(word).html for word in others), ", ")
    return markup.html(
        markup.answer(found.word, "→", show.onward(best).html),
        tag("p", remark, " The next guesses are ", runners_up, "."),
    )


def _line(found: Prediction, remark: Html) -> Html:
    guess = show.onward(found.answers[0][0]).html
    return tag("p", markup.word(found.word), " → ", guess, ". ", remark)
