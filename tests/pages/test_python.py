"""The code under “The same in Python” must give what the page shows."""

import ast
import re
from html import unescape

import numpy as np
import pytest

from tests.support.client import Client, run
from tests.support.server import get
from tests.support.views import parts

NAMES = "embeddings space words word senses compare odd_one_out solve measure Pairs Column"


def table(screen):
    """The text of each cell of the page's first table."""
    body = screen.html.partition("<tbody>")[2].partition("</tbody>")[0]
    return [
        [unescape(re.sub("<[^>]*>", "", cell)) for cell in row.split("</td>")[:-1]]
        for row in body.split("</tr>")[:-1]
    ]


def same_ranking(found, screen, _):
    pairs = found if isinstance(found, list) else found.to_numpy()
    assert table(screen) == [[word, f"{score:z.2f}"] for word, score in pairs]


def same_last_rows(found, screen, _):
    assert [word for word, _ in table(screen)][-len(found) :] == list(found.word)


def same_vectors(found, screen, _):
    assert [number for _, number in table(screen)] == [f"{vector[2]:.4f}" for vector in found]


def same_groups(found, screen, _):
    labelled = [trace["meta"].get("words") for trace in screen.figures["senses"]["data"]]
    assert [words for words in labelled if words][1:] == found


def same_comparison(found, screen, _):
    shown = re.findall("<strong>(.*?)</strong>", screen.html)
    assert shown[:3] == [f"{each:z.2f}" for each in (found.cosine, found.dot, found.distance)]
    assert shown[3:5] == [f"No. {rank:,}" for rank in found.ranks]


def same_measures(found, screen, _):
    assert [row[2] for row in table(screen)] == found.answers
    assert [row[4] for row in table(screen)] == [f"{each:.2f}" for each in found.agreement]
    assert f"<strong>{found.parallel:.2f}</strong>" in screen.html


def same_map(found, screen, server):
    about = screen.figures["map"]["layout"]["meta"]["cloud"]
    cloud = get(f"{server.url}wordscope/clouds/{about['digest']}").content
    count, dimensions = about["count"], about["dimensions"]
    points = np.frombuffer(cloud, "<f4", count * dimensions).reshape(count, dimensions)
    assert cloud[points.nbytes + count :].decode().split("\0") == list(found.word)
    assert np.allclose(points, found.iloc[:, 1:], atol=1e-4)


ANY_MODEL = {
    "neighbours": same_ranking,
    "neighbours?metric=euclidean&n=3&within=9": same_ranking,
    "neighbours?view=vectors": same_last_rows,
    "neighbours?view=senses": same_groups,
    "neighbours?view=pair": same_comparison,
    "map?source=list&dimensions=3&pcx=4": same_map,
    "map?source=random&method=pca": same_map,
}
CASES = {
    **{
        f"{address}|{model}": same
        for address, same in ANY_MODEL.items()
        for model in ("starter", "hostile")
    },
    "neighbours?view=vectors&q=cat, dog, car&dimension=3|starter": same_vectors,
    "neighbours?view=odd|starter": same_ranking,
    "neighbours?view=odd&words=</s>, **x**, $x$, plain|hostile": same_ranking,
    "analogies|starter": same_ranking,
    "analogies?method=3CosMul&q=dog : dogs :: cat : ?|starter": same_ranking,
    "analogies?q=</s> : :smile: :: $x$ : ?|hostile": same_ranking,
    "geometry|starter": same_measures,
    "geometry?try=shuffled|starter": same_measures,
    "geometry?pairs=</s>, $x$%0Aplain, words|hostile": same_measures,
    "map|starter": same_map,
    "map?source=around&method=axes&x_pairs=he,she%0Aboy,girl&x_pairs_by=component&y=tea|starter": (
        same_map
    ),
    "map?method=axes&y_from=column size&words=word,size%0Aant,1%0Acat,4%0Aowl,%0Acow,8|starter": (
        same_map
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_shown_python_gives_what_the_page_shows(server, monkeypatch, case):
    address, _, model = case.rpartition("|")

    async def open_the_code():
        async with Client(server.url) as client:
            page, params = parts(address)
            screen = await client.settle(await client.open(page, model=model, **params))
            box = screen.widgets["The same in Python"]
            return await client.settle(await client.set(box, bool_value=True))

    monkeypatch.setenv("WORDSCOPE_HOME", str(server.home))
    screen = run(open_the_code())
    names = {node.id for node in ast.walk(ast.parse(screen.code)) if isinstance(node, ast.Name)}
    assert names <= set(NAMES.split())  # no word of the model's has become code
    *setup, last = screen.code.splitlines()
    exec("\n".join(setup), scope := {})
    CASES[case](eval(last, scope), screen, server)
