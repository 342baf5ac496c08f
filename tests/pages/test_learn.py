"""The Learn pages, as the server sends them."""

import re
from html import unescape

import numpy as np
import pytest

from embeddings.lessons.networks import NETWORKS
from tests.support.client import view

# What a student would do on reading each formula. `s` holds the sheet's numbers, by their symbols.
BY_HAND = {
    "x W₁": lambda s: s["x"] @ s["W₁"],
    "x W₁ + b₁": lambda s: s["x"] @ s["W₁"] + s["b₁"],
    "[x₁ W₁, x₂ W₁]": lambda s: np.hstack([s["x₁"] @ s["W₁"], s["x₂"] @ s["W₁"]]),
    "c M + b₁": lambda s: s["c"] @ s["M"] + s["b₁"],
    "max(0, a)": lambda s: np.maximum(0, s["a"]),
    "tanh(a)": lambda s: np.tanh(s["a"]),
    "h W₂T": lambda s: s["h"] @ s["W₂"].T,
    "h W₂T + b₂": lambda s: s["h"] @ s["W₂"].T + s["b₂"],
    "exp(z) / Σ exp(z)": lambda s: np.exp(s["z"]) / np.exp(s["z"]).sum(),
    "1 / (1 + exp(−z))": lambda s: 1 / (1 + np.exp(-s["z"])),
    "−Σ y ln ŷ": lambda s: -np.log((s["y"] * s["ŷ"]).sum()),
    "−Σ y ln ŷ − Σ k ln(1 − ŷ)": lambda s: (
        -(s["y"] * np.log(s["ŷ"])).sum() - (s["k"] * np.log(1 - s["ŷ"])).sum()
    ),
    "ŷ − y": lambda s: s["ŷ"] - s["y"],
    "(y + k) ⊙ (ŷ − y)": lambda s: (s["y"] + s["k"]) * (s["ŷ"] - s["y"]),
    "e W₂": lambda s: s["e"] @ s["W₂"],
    "g where a > 0, else 0": lambda s: np.where(s["a"] > 0, s["g"], 0),
    "g ⊙ (1 − h²)": lambda s: s["g"] * (1 - s["h"] ** 2),
    "first half of d MT": lambda s: np.hsplit(s["d"] @ s["M"].T, 2)[0],
    "second half of d MT": lambda s: np.hsplit(s["d"] @ s["M"].T, 2)[1],
    "eT h": lambda s: s["e"].T @ s["h"],
    "xT g": lambda s: s["x"].T @ s["g"],
    "xT d": lambda s: s["x"].T @ s["d"],
    "cT d": lambda s: s["c"].T @ s["d"],
    "x₁T r₁ + x₂T r₂": lambda s: s["x₁"].T @ s["r₁"] + s["x₂"].T @ s["r₂"],
    "e": lambda s: s["e"],
    "d": lambda s: s["d"],
    **{
        f"{w} − η ∂L/∂{w}": lambda s, w=w: s[w] - s["η"] * s[f"∂L/∂{w}"]
        for w in ("W₁", "W₂", "M", "b₁", "b₂")
    },
}


def plain(markup):
    return unescape(re.sub(r"<[^>]*>", "", markup))


def cards(screen):
    """Each card's symbol, formula and numbers, in the page's order. A vector becomes a row."""
    assert not screen.notices
    for card in re.findall(r"<section>.*?</section>", screen.html):
        symbol, _, formula = plain(re.search(r'ws-formula">(.*?)</p>', card)[1]).partition(" = ")
        rows = [re.findall(r"<td[^>]*>(.*?)</td>", row) for row in card.split("<tr")[1:]]
        numbers = np.array([[float(cell.replace("−", "-")) for cell in row] for row in rows])
        yield symbol, formula, numbers.T if numbers.shape[1] == 1 else numbers


def numbers_on(screen):
    return {symbol: numbers for symbol, _, numbers in cards(screen)}


@pytest.mark.parametrize("network", NETWORKS)
def test_each_stage_follows_from_the_numbers_before_it_on_the_page(server, network):
    start = {"network": network, "step": 20, "rate": 0.5, "taken": "1 2"}
    sheet, given = {}, set()
    for symbol, formula, numbers in cards(view(server.url, "predicting", example=3, **start)):
        if formula:
            np.testing.assert_allclose(numbers, BY_HAND[formula](sheet), atol=2e-3, err_msg=symbol)
            assert np.abs(numbers).max() > 0.02, f"{symbol} is too small to have been tested"
        else:
            given.add(symbol)
        sheet[symbol] = numbers
    weights = given - {"x", "x₁", "x₂", "y", "k", "η"}
    assert len(weights) == len(NETWORKS[network].weights)

    following = numbers_on(view(server.url, "predicting", **start | {"taken": "1 2 3"}))
    for name in weights:
        np.testing.assert_array_equal(following[name], sheet[f"{name}′"])


def test_a_textbooks_example_is_reproduced(server):
    """The weights and answers of the CBOW notebook in DeepLearning.AI's NLP course."""
    pasted = {
        "W1": """W1 = np.array([[ 0.41687358,  0.08854191, -0.23495225,  0.28320538,  0.41800106],
               [ 0.32735501,  0.22795148, -0.23951958,  0.4117634 , -0.23924344],
               [ 0.26637602, -0.23846886, -0.37770863, -0.11399446,  0.34008124]])""",
        "W2": "-0.22182064 -0.43008631 0.13310965\n0.08476603 0.08123194 0.1772054\n"
        "0.1871551 -0.06107263 -0.1790735\n0.07055222 -0.02015138 0.36107434\n"
        "0.33480474 -0.39423389 -0.43959196",
        "b1": "[[ 0.09688219], [ 0.29239497], [-0.27364426]]",
        "b2": "0.0352008, -0.36393384, -0.12775555, -0.34802326, -0.07017815",
    }
    sheet = numbers_on(view(server.url, "predicting", network="cbow", **pasted))
    assert sheet["x"].tolist() == [[0.25, 0.25, 0, 0.5, 0]]
    assert sheet["ŷ"].tolist() == [[0.1852, 0.1925, 0.2311, 0.1824, 0.2089]]
    assert sheet["L"] == 1.4650


@pytest.mark.parametrize("negatives", ["", "am, happy, i"])
def test_negative_samplings_bars_add_up_to_its_loss(server, negatives):
    screen = view(server.url, "predicting", network="negative", negatives=negatives)
    guesses = screen.figures["output"]["data"][1]
    true, *random = guesses["x"]
    assert guesses["y"].count("am") == 1
    assert len(random) == (2 if negatives else 3)
    loss = -np.log(true) - np.log(1 - np.array(random)).sum()
    assert numbers_on(screen)["L"].item() == pytest.approx(loss, abs=1e-3)


def test_divergence_is_drawn_and_cannot_be_kept(server):
    screen = view(server.url, "predicting", view="many", rate=20)
    losses = screen.figures["playback"]["data"][-1]["y"]
    assert len(losses) > 5
    assert losses[-1] > 100 * losses[0]
    assert "diverged" in screen.notices[0]
    assert screen.widgets["Keep as a model"].disabled


def test_nothing_is_left_out_in_silence(server):
    words = [f"w{n}" for n in range(28)]
    rows = view(server.url, "one-hot", text=" ".join(words * 2)).figures["rows"]["data"][0]
    assert len(rows["z"]) == 56
    placed = view(server.url, "one-hot", view="hand", placed=", ".join([*words, "1984"]))
    assert placed.figures["cosines"]["data"][0]["x"] == [*words, "1984"]
    crowd = view(server.url, "one-hot", view="hand", placed=", ".join([*words, *"abc"]))
    assert "there are 31" in crowd.notices[0]
    short = view(server.url, "predicting", network="next", text="Cats purr.\nI have 2 cats.")
    assert "“cats purr”" in short.notices[0]
    assert "<bdi>2</bdi>" in short.html
    twice = view(server.url, "context", view="static", text="A bank by the bank.\nA bank.")
    assert twice.figures["similarities"]["data"][0]["x"] == ["1a", "1b", "2"]


@pytest.mark.parametrize(
    ("page", "params"),
    [
        ("counting", {"read": 20}),
        ("counting", {"view": "ppmi", "w": "tea", "c": "hot"}),
        ("counting", {"view": "svd", "dimensions": 9, "across": 7}),
        ("predicting", {"example": 20}),
        ("predicting", {"view": "many", "draw": "places", "steps": 100}),
    ],
)
def test_a_shortened_text_is_drawn_without_blame_or_a_menu_of_models(server, page, params):
    screen = view(server.url, page, text="Cats chase mice", **params)
    assert screen.figures
    assert not screen.notices
    assert "Model" not in screen.widgets


def test_only_views_that_use_a_model_offer_one(server):
    def offers(page, name):
        return "Model" in view(server.url, page, view=name).widgets

    assert [offers("one-hot", name) for name in ("tokens", "hand", "similarity")] == [0, 0, 1]
    assert [offers("context", name) for name in ("transformer", "static")] == [0, 1]


def test_context_asks_for_words_where_its_example_does_not_suit(server):
    def static(**params):
        return view(server.url, "context", view="static", model="three", **params)

    for screen in (static(), static(word="hiru")):
        assert "Type a word" in screen.html
        assert not screen.notices
        assert screen.widgets["Sentences"].default == ""
    assert static(word="hiru", text="Bat bi hiru.\nHiru bi bat.").figures
    assert "does not know" in static(example="bank").notices[0]
    assert "not one of the choices" in static(example="bunk").notices[0]


def test_a_vector_that_fasttext_made_up_is_called_a_guess(server):
    for page, name in (("one-hot", "thesaurus"), ("context", "static")):
        asked = {"q": "etxeko", "word": "etxeko", "text": "etxeko kale\nbaso etxeko"}
        screen = view(server.url, page, model="basque", view=name, **asked)
        assert "guessed from the spelling" in screen.html, page
