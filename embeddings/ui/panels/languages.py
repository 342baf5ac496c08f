"""The Two languages view: a dictionary, how well the turned model fits, and a translation."""

from functools import partial

import streamlit as st

from embeddings.analysis import alignment, comparison
from embeddings.analysis.alignment import Alignment
from embeddings.figures import comparison as figures
from embeddings.files.tables import UNKNOWN
from embeddings.space.space import Space
from embeddings.ui import address, components, frame, layout, markup, show, uploads, waiting
from embeddings.ui.panels.table_shape import shape_of

_DRAWN = 18
_POOR_FIT = 0.1  # the share of test words found within five tries


def panel(first: Space, second: Space) -> None:
    picture, side = layout.split()
    asked, findings = side.container(), side.container()
    with side, st.popover("Dictionary", icon=":material/dictionary:"):
        file = uploads.small_file("Upload one")
        typed = address.area("Or type one", "dictionary", height=150)
    shape = UNKNOWN
    if file:
        with side:
            instead = ", and not what is typed" if typed.strip() else ""
            markup.caption("Using your ", markup.word(file.name), instead, ".")
            shape = shape_of(file)
    has_dictionary = bool(file or typed.strip())
    if has_dictionary:
        work = partial(alignment.align_by, first, second, file or typed, shape)
    else:
        work = partial(alignment.align, first, second)
    with picture:
        aligned = waiting.result("Aligning.", work)
    if aligned is None:
        return
    with findings:
        _scores(aligned, len(second), has_dictionary=has_dictionary)

    guess = None
    with asked, show.errors():
        if aligned.at_5 < _POOR_FIT:
            markup.notice(
                "The two spaces do not fit: under a tenth of the test words are found within five "
                "tries, so a guess means little. More text, or a larger dictionary, may help."
            )
        guess = _translation(first, second, aligned, has_dictionary=has_dictionary)
    with picture:
        _picture(first, second, aligned, guess, has_dictionary=has_dictionary)


def _scores(aligned: Alignment, candidates: int, *, has_dictionary: bool) -> None:
    found = "get a translation in your dictionary" if has_dictionary else "find their own spelling"
    markup.facts(
        {
            f"{found} at the first try": f"{aligned.at_1:.0%}",
            "within five tries": f"{aligned.at_5:.0%}",
        }
    )
    origin = "shared spellings, for want of a dictionary"
    if has_dictionary:
        origin = "pairs of your dictionary"
    sentences = [
        f"A blind guess gets 1 in {candidates:,}.",
        f"Tested on {len(aligned.held_out):,} words that were kept back.",
        f"Fitted to {aligned.taught:,} {origin}, and {aligned.added:,} mutual neighbours.",
        *aligned.notes,
    ]
    if aligned.lacking:
        sentences.append(f"Pairs with a word that its model lacks: {aligned.lacking:,}.")
    markup.caption(" ".join(sentences))


def _translation(
    first: Space, second: Space, aligned: Alignment, *, has_dictionary: bool
) -> tuple[str, str] | None:
    """Ask for a word, and give it with the best guess at it."""
    kept_back = [word for word, _ in aligned.held_out]
    typed = address.text("Translate", "q", comparison.example(kept_back))
    if not typed:
        markup.paragraph("Type a word of the first model.")
        return None
    word = first.words[first.rows([typed])[0]]
    guesses = alignment.translate(first, second, aligned.turn, [word])[0]
    best = guesses[0][0]
    components.linked("translation", markup.answer(word, "→", markup.tag("strong", best)))
    if has_dictionary and (meanings := aligned.meanings.get(word)):
        verdict = "agrees" if best in meanings else f"says {', '.join(meanings)}"
        taught = "The fit never saw" if word in kept_back else "The fit was given"
        markup.caption(f"That is a guess, and your dictionary {verdict}. {taught} this word.")
    else:
        markup.caption("That is a guess, with no dictionary's entry to check it by.")
    show.table("translations", ["Guess", "CSLS score"], guesses, bars=1, digits=2)
    return word, best


def _picture(
    first: Space,
    second: Space,
    aligned: Alignment,
    guess: tuple[str, str] | None,
    *,
    has_dictionary: bool,
) -> None:
    held = aligned.held_out
    # The very commonest words make dull examples.
    others = [pair for pair in held[len(held) // 10 :] if not guess or pair[0] != guess[0]]
    pairs = others[:_DRAWN]
    points = alignment.together(first, second, aligned.turn, [guess, *pairs] if guess else pairs)
    joined = "Your dictionary's pair" if has_dictionary else "The same spelling"
    names = frame.titles_of(first, second)
    show.figure("languages", figures.two_languages(names, guess, pairs, points, joined))
    what = "pairs of your dictionary" if has_dictionary else "words that are spelt the same"
    caution = "" if has_dictionary else " In two languages, one spelling may have two meanings."
    markup.caption(
        f"Solid lines join {what}: {len(pairs)} of the {len(held):,} that the fit never saw. The "
        f"shorter they are, the better the two spaces fit.{caution}"
    )
