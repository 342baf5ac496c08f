"""The WEAT view: a published test or the visitor's own four lists, and what comes of them."""

from functools import partial

from streamlit.delta_generator import DeltaGenerator

from embeddings import data
from embeddings.analysis import bias
from embeddings.analysis.bias import Weat
from embeddings.core.caching import shared
from embeddings.figures import bias as figures
from embeddings.files import spreadsheets
from embeddings.space.space import Space
from embeddings.ui import address, asking, components, layout, markup, show, shown, waiting

_OWN = "Your own lists"
_ROLES = {
    "x": "Words whose leaning is measured, such as flowers.",
    "y": "Words to set against the first list, such as insects.",
    "a": "Words towards which they may lean, such as pleasant ones.",
    "b": "Words for the other side, such as unpleasant ones.",
}
_WANTED = (
    "Fill each list with at least two words that this model knows. The test asks whether the "
    "first list leans towards the third, and the second towards the fourth."
)


def panel(space: Space, bar: DeltaGenerator) -> None:
    with bar:
        usual = shared(bias.usual_weat)(space) or _OWN
        tests, is_edited = [*data.WEATS, _OWN], any(key in address.view() for key in _ROLES)
        test = address.preset(
            "Test", "test", tests, usual, is_edited=is_edited, clears=list(_ROLES), width=300
        )
    picture, side = layout.split(1.3)
    findings = side.container()
    names, groups = _lists(space, test, side)
    with picture:
        if min(map(len, groups)) < 2:
            markup.paragraph(_WANTED)
            return
        with (on_top := layout.phone_only()):  # there, the boxes and findings are far below
            components.reveal("picture", groups)
        if bias.weat_is_quick(groups[0], groups[1]):
            result: Weat | None = shared(bias.weat)(space, *groups)
        else:
            work, seconds = partial(bias.weat, space, *groups), len(groups[0] + groups[1]) / 500
            result = waiting.result("Shuffling the targets.", work, seconds=seconds)
        if result is None:
            return
        if not result.largest:
            markup.paragraph(
                "No association is left: every target word is exactly as near to one list of "
                "attributes as to the other. So there is no effect to measure."
            )
            return
        with on_top, shown.aside():
            _facts(result)
        _chart(result, names)
    with findings:
        with layout.wide_only():
            _facts(result)
        _cautions(result)


def _lists(space: Space, test: str, side: DeltaGenerator) -> tuple[list[str], list[list[str]]]:
    """The name and the words of each list. A test's box starts with those that the model has."""
    published = list(data.WEATS.get(test, {}).items()) or [("", [])] * len(_ROLES)
    boxes = side.grid(2)
    names, groups, left_out = [], [], []
    for (key, role), (name, words) in zip(_ROLES.items(), published, strict=True):
        known, lacking = space.resolve(words)
        if not name or key in address.view():
            name = f"List {key.upper()}"
        else:
            left_out += lacking
        names.append(name)
        with boxes.container():
            groups.append(asking.words(space, name, key, known, height=120, help=role))
    if left_out:
        with side:
            total = sum(len(words) for _, words in published)
            markup.caption(
                f"This model lacks {len(left_out)} of the test's {total} words: "
                f"{', '.join(left_out)}."
            )
    return names, groups


def _chart(result: Weat, names: list[str]) -> None:
    lists = list(zip(names, result.associations, strict=False))
    drawn = sum(min(len(each), figures.MOST_BARS) for _, each in lists)
    rows = [(word, name, s) for name, each in lists for word, s in each.items()]
    header = ["word", "group", f"association with {names[2]} rather than {names[3]}"]
    with show.fuller_csv("weat", partial(spreadsheets.to_csv, header, rows)):
        show.figure("weat", figures.weat(result, names))
    if drawn < len(rows):
        markup.caption(
            f"{drawn} of {len(rows):,} words are drawn, those nearest each end of their list. The "
            "test uses them all, and the CSV holds them."
        )


def _facts(result: Weat) -> None:
    splits = f"{'all' if result.is_exact else 'a random'} {result.splits:,}"
    markup.facts(
        {
            "effect size: 0 is none, and 0.8 is large": f"{result.effect_size:.3f}",
            f"from {splits} splits of the targets": f"p = {result.p_value:.2g}",
            "between the two lists' mean associations": f"{result.gap:.3f}",
        }
    )


def _cautions(result: Weat) -> None:
    if result.is_faint:
        markup.paragraph(
            f"No association here is above {result.largest:.3f}. The effect size divides the gap "
            "by their spread, so it is large when they are consistent, however slight they are."
        )
    if result.effect_size < 0:
        markup.caption(
            "A negative effect runs the other way: the second list leans more towards the third. "
            "The p-value tests only the first way."
        )
