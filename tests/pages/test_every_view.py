import plotly.graph_objects as go
import pytest

from tests.conftest import HOSTILE
from tests.support.client import Client, run, view
from tests.support.views import VIEWS, parts, visit

WITHOUT_A_FIGURE = "models", "one-hot?view=thesaurus", "text?view=context", "notebook"


@pytest.mark.parametrize("address", VIEWS)
def test_each_view_opens_on_a_valid_figure_with_help_for_every_control(server, address):
    screen = visit(server, address, "starter")
    assert not screen.failed
    assert not screen.notices
    assert screen.figures or address.startswith(WITHOUT_A_FIGURE)
    for figure in screen.figures.values():
        go.Figure(figure["data"], figure["layout"])
    controls = {
        label: each for label, each in screen.widgets.items() if hasattr(each, "label_visibility")
    }
    hidden = 2
    assert not [
        label
        for label, each in controls.items()
        if not each.help and each.label_visibility.value != hidden
    ]


@pytest.mark.parametrize("model", ["glove", "basque", "scripts", "hostile", "three"])
def test_no_model_breaks_any_view(server, model):
    english_only = "topics", "weat", "context", "evaluate", "compare", "thesaurus", "king"
    for address in VIEWS:
        if model == "glove" and address in ("evaluate", "compare?view=languages"):
            continue  # slow, and driven in the browser
        screen = visit(server, address, model)
        assert not screen.failed, address
        assert "<img src=x" not in screen.html, address
        if model in ("glove", "basque", "scripts") and not any(
            each in address for each in english_only
        ):
            assert not screen.notices, address


JUNK = [
    "",
    " ",
    "-1",
    "1e999",
    "nan",
    "9" * 5000,
    "\0",
    "a,b,c",
    "(" * 900,
    "../../etc/passwd",
    "king - king",
    HOSTILE[0],
]


NAMES = (
    "q other n within metric groups words source count around topics method x y word classes "
    "dimensions pcx seed expect pairs new relation group text encoding column lines window epochs "
    "sample keep get first with section sentence tagged mirror spare made test a dictionary "
    "placed read example step rate steps draw @kitten try dimension colour x_pairs x_from "
    "language only ignore merge start_from upload by bins cuts find together line part like axis "
    "taken W1 b1 negatives w c lesson book pile"
)


@pytest.mark.parametrize("junk", JUNK, ids=lambda junk: repr(junk[:12]))
def test_no_address_breaks_any_view(server, junk):
    async def tour():
        async with Client(server.url) as client:
            for address in VIEWS:
                page, params = parts(address)
                screen = await client.open(
                    page, **dict.fromkeys(NAMES.split(), junk) | params, model="starter"
                )
                assert not screen.failed, address
                assert "<img src=x" not in screen.html, address

    run(tour())


@pytest.mark.parametrize(
    "name", ["nowhere", "../models/glove", "/etc/passwd", "pyproject.toml", "GLOVE"]
)
def test_a_model_that_is_not_here_is_never_replaced_by_another(server, name):
    for page, params in (("neighbours", {"model": name}), ("compare", {"other": name})):
        screen = view(server.url, page, **params)
        assert "which is not here" in screen.notices[0]
        assert not screen.figures


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("neighbours?q=+", "Type a word"),
        ("neighbours?q=king-king", "comes to zero"),
        ("train?lower_case=yes", "not true or false"),
        ("neighbours?n=0", "not a number from 1 to 100"),
        ("neighbours?model=basque&q=etxetxo", "never saw"),
        ("map?words=" + "+".join(map(str, range(2001))), "2,000 words"),
        ("map?source=all&method=tsne", "at most 10,000 words"),
        ("geometry?pairs=a+b+c", "not a pair"),
        ("compare?view=languages&other=basque", "at least 25"),
        ("predicting?view=many&rate=30", "diverged"),
        ("counting?text=" + "word+" * 700, "Train"),
    ],
    ids=lambda value: value[:30],
)
def test_what_cannot_be_done_is_said(server, address, said):
    assert (
        said
        in visit(
            server,
            address.replace("model=basque&", ""),
            "basque" if "model=" in address else "glove",
        ).notices[0]
    )


def test_no_coverage_is_said_in_words(server):
    screen = visit(server, "evaluate", "basque")
    assert "too few of its words are known" in screen.html
    assert "nan" not in screen.html.lower()


def test_a_shared_models_sentences_are_private(server):
    screen = visit(server, "neighbours", "basque")
    assert "times in the text" in screen.html
    assert "<mark>" not in screen.html
