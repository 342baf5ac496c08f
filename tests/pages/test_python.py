import ast

import pytest

import embeddings
from tests.support.client import Client, run
from tests.support.views import VIEWS, parts, visit


def test_a_relation_that_was_not_learnt_is_not_flattered(server):
    assert "hardly more parallel than chance" in visit(server, "", "scripts").html
    assert "hardly more parallel than chance" not in visit(server, "", "glove").html


@pytest.mark.parametrize("model", ["starter", "hostile"])
@pytest.mark.parametrize(
    "address",
    [
        each
        for each in VIEWS
        if each.startswith(("map?", "neigh", "ana", "geo")) and "topics" not in each
    ],
)
def test_the_shown_python_runs_and_keeps_words_as_strings(server, monkeypatch, address, model):
    async def code():
        async with Client(server.url) as client:
            page, params = parts(address)
            box = (await client.open(page, model=model, **params)).widgets["The same in Python"]
            return (await client.set(box, bool_value=True)).code

    monkeypatch.setenv("WORDSCOPE_HOME", str(server.home))
    *setup, last = run(code()).splitlines()
    names = {
        node.id
        for node in ast.walk(ast.parse("\n".join([*setup, last])))
        if isinstance(node, ast.Name)
    }
    assert names <= {
        "embeddings",
        "space",
        "words",
        "senses",
        "compare",
        "odd_one_out",
        "solve",
        "measure",
    }
    exec("\n".join(setup), scope := {})
    assert eval(last, scope) is not None
    assert scope["space"] is embeddings.load(model)
