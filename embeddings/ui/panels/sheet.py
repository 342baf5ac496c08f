"""Predicting's worked sheet on the page: a card for each stage, with its formula and numbers."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from embeddings.core.arrays import Floats
from embeddings.files import spreadsheets
from embeddings.lessons.sheet import Step, Worked, sheet
from embeddings.ui import components, markup, show, shown
from embeddings.ui.markup import Html, tag

_ROWS_IN_VIEW = 12
_INPUT_SIDE = "x", "x1", "x2", "W1"
_INTRODUCTIONS = {
    "Forward": "From the input to the loss. Every vector is a row, though one with a number for "
    "each word is printed downwards. Wᵀ is W with its rows and columns swapped.",
    "Backward": "How the loss changes with each number, from the output back to the input. "
    "⊙ multiplies number by number.",
    "Update": "Each weight moves a little against its gradient.",
}


def worked_sheet(step: Step) -> None:
    parts = sheet(step)
    for title, stages in parts.items():
        cards = tag("div", *(_card(each, step) for each in stages), css="ws-sheet")
        about = tag("p", _with_superscripts(_INTRODUCTIONS[title]), css="ws-caption")
        components.themed(f"sheet {title}", markup.html(tag("h2", title), about, cards))
    header, rows = _as_one_table([each for stages in parts.values() for each in stages], step.words)
    shown.record(shown.Table("sheet", header, rows))
    show.csv("sheet", partial(spreadsheets.to_csv, header, rows), "The sheet as CSV")


def _equation(worked: Worked) -> str:
    stage = worked.stage
    return f"{stage.symbol} = {stage.formula}" if stage.formula else stage.symbol


def _with_superscripts(text: str) -> Html:
    """The serif font draws the character ᵀ as an S."""
    return markup.joined(text.split("ᵀ"), tag("sup", "T"))


def _card(worked: Worked, step: Step) -> Html:
    stage, numbers = worked.stage, worked.numbers
    # As few decimal places as the card needs, up to four.
    places = next((n for n in range(4) if np.allclose(numbers, numbers.round(n), 0, 1e-9)), 4)

    def cells(row: Floats) -> Iterator[Html]:
        for value in row:
            text = f"{value:z.{places}f}".replace("-", "−")
            yield tag("td", text) if value else tag("td", 0, css="ws-zero")

    if stage.by_word:
        parts = _parts_played(step, is_input=stage.name in _INPUT_SIDE)
        rows = [
            tag(
                "tr",
                tag("th", tag("bdi", step.words[at]), scope="row"),
                *cells(numbers[at]),
                css=parts.get(at, ""),
            )
            for at in _order_of_words(step)
        ]
    else:
        rows = [tag("tr", *cells(row)) for row in numbers]
    lines = [
        tag("p", stage.title, css="ws-caption"),
        tag("p", _with_superscripts(_equation(worked)), css="ws-formula"),
    ]
    if stage.name == "loss":
        lines.append(tag("p", f"= {_loss_sum(step)} ="))
    return tag("section", *lines, tag("div", tag("table", *rows), tabindex=0, css="ws-numbers"))


def _order_of_words(step: Step) -> list[int]:
    """Alphabetical, but where the cards must scroll, the example's own words come first."""
    first = []
    if len(step.words) > _ROWS_IN_VIEW:
        first = [*step.inputs, step.target, *step.negatives]
    return list(dict.fromkeys([*first, *range(len(step.words))]))


def _parts_played(step: Step, *, is_input: bool) -> dict[int, str]:
    if is_input:
        return dict.fromkeys(step.inputs, "ws-input")
    return dict.fromkeys(step.negatives, "ws-random") | {step.target: "ws-true"}


def _loss_sum(step: Step) -> str:
    """The loss's formula with its numbers put in."""
    true_term = f"−ln {step.probabilities[step.target]:.4g}"
    others = (f" − ln(1 − {step.probabilities[at]:.4g})" for at in step.negatives)
    return true_term + "".join(others)


def _as_one_table(stages: list[Worked], words: list[str]) -> tuple[list[str], list[list[object]]]:
    width = max(each.numbers.shape[1] for each in stages)
    rows: list[list[object]] = []
    for each in stages:
        for at, numbers in enumerate(each.numbers.round(8).tolist()):
            word = words[at] if each.stage.by_word else ""
            blanks = [""] * (width - len(numbers))
            rows.append([each.stage.title, _equation(each), word, *numbers, *blanks])
    return ["Stage", "Formula", "Word", *map(str, range(1, width + 1))], rows
