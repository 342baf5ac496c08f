"""Every view of every page, by its address."""

from urllib.parse import parse_qsl

from tests.support.client import view

VIEWS = [
    "",
    "map",
    "map?source=topics",
    "map?source=list&dimensions=3&worst=1",
    "map?source=around&method=axes",
    "map?source=random&method=pca",
    "map?source=all",
    "neighbours",
    *(f"neighbours?view={view}" for view in ("senses", "vectors", "pair", "odd")),
    "neighbours?view=vectors&q=king-man%2Bwoman",
    "analogies",
    "analogies?method=3CosMul&hide=1",
    "geometry",
    "geometry?view=offset&try=random",
    "geometry?try=shuffled&new=kenya",
    "train",
    "text",
    "text?view=context",
    "text?view=parts",
    "text?view=parts&more=similarity&against=axis",
    "text?view=parts&more=differences",
    "models",
    "evaluate",
    "evaluate?view=classify",
    "evaluate?view=tag",
    "evaluate?view=pairs",
    "bias",
    "bias?view=weat",
    "bias?view=debias",
    "compare",
    "compare?view=languages",
    "one-hot",
    *(f"one-hot?view={view}" for view in ("similarity", "hand", "thesaurus")),
    "counting",
    *(f"counting?view={view}" for view in ("ppmi", "svd", "glove")),
    "predicting",
    "predicting?network=cbow&taken=1+2",
    "predicting?network=next",
    "predicting?view=many",
    "context",
    "notebook",
    "notebook?view=mine",
]


def parts(address):
    page, _, query = address.partition("?")
    return page, dict(parse_qsl(query))


def visit(server, address, model):
    page, params = parts(address)
    slow = {"method": "pca"} if address == "map" and model != "starter" else {}
    screen = view(server.url, page, model=model, **slow, **params)
    assert f"<h1>{page.capitalize() or 'Wordscope'}</h1>" in screen.html
    return screen
