"""Bias, Compare, Evaluate and Train, with no browser."""

import re
from html import unescape
from urllib.parse import parse_qsl

import pytest

import embeddings
from tests.support.client import Client, run, view


def test_bias_asks_for_words_where_the_model_lacks_the_english_ones(server):
    for name in ("direction", "weat", "debias"):
        screen = view(server.url, "bias", model="basque", view=name)
        assert not screen.notices
        assert not screen.figures
        assert "that this model knows" in screen.html
    assert view(server.url, "bias", model="basque", pairs="etxe, mendi").figures


def test_a_long_list_says_how_much_of_it_is_drawn(server, starter):
    words = ", ".join(starter.words[2000:2100])
    screen = view(server.url, "bias", model="starter", words=words, pairs="he, she\nman, woman")
    (bars,) = screen.figures["leanings"]["data"]
    assert len(bars["y"]) == len(bars["error_x"]["array"]) == 60
    assert "60 of 100 words" in screen.html
    assert all(f">{word}</a>" in screen.html for word in starter.words[2000:2100])


def test_python_gives_the_pages_scores(server):
    screen = view(server.url, "bias", model="starter", pairs="he, she\nman, woman", words="nurse")
    found = embeddings.axis(
        embeddings.load("starter"), [("he", "she"), ("man", "woman")], ["nurse"], "component"
    ).iloc[0]
    assert all(f">{each:.3f}<" in screen.html for each in (found.score, found.low, found.high))


def test_a_large_weat_goes_to_a_worker(server, starter):
    x, y = ", ".join(starter.words[2000:2200]), ", ".join(starter.words[3000:3200])

    async def visit():
        async with Client(server.url) as client:
            first = await client.open("bias", model="starter", view="weat", x=x, y=y)
            return await client.settle(first)

    html = run(visit()).html
    assert "a random 100,000 splits" in html
    assert "120 of 400 words" in html


def test_before_and_after_are_only_ever_of_one_plan(server):
    async def visit():
        async with Client(server.url) as client:
            plan = {"model": "basque", "pairs": "etxe, mendi\nbaso, ibai", "pairs_by": "mean"}
            screen = await client.open("bias", view="debias", **plan)
            await client.settle(await client.rerun(click=screen.widgets["Make the debiased model"]))
            made = dict(parse_qsl(client.query))["made"]
            asked = {"view": "debias", "made": made}
            return [
                (await client.settle(await client.open("bias", **asked, **more))).html
                for more in (
                    plan,
                    plan | {"pairs": "etxe, kale"},
                    {"model": "starter"},
                    plan | {"model": made},
                )
            ]

    own, other_pairs, other_model, again = run(visit())
    assert "is in your list of models" in own
    assert "is not compared here" in other_pairs
    assert "is not compared here" in other_model
    assert "nothing to remove" in again


def test_two_languages_calls_a_guess_a_guess_and_a_spelling_a_spelling(server):
    screen = view(server.url, "compare", model="starter", other="glove", view="languages")
    assert "true translation" not in screen.html
    assert "find their own spelling" in screen.html
    names = {trace["name"] for trace in screen.figures["languages"]["data"]}
    assert {"The guess", "The same spelling"} <= names


@pytest.mark.parametrize(
    ("params", "cause"),
    [
        ({"dimensions": "5000"}, "Dimensions"),
        ({"seed": "lucky"}, "whole number"),
        ({"start_from": "pyproject.toml"}, "not here"),
        ({"start_from": "starter", "method": "svd"}, "cannot start from a model"),
        ({"start_from": "scripts"}, "nothing to inherit"),
    ],
)
def test_train_offers_no_button_while_a_setting_is_invalid(server, params, cause):
    screen = view(server.url, "train", model="starter", **params)
    assert cause in " ".join(screen.notices)
    assert "Train" not in screen.widgets
    assert "Start from a model" in screen.widgets


def test_train_starts_from_a_model_and_asks_for_no_seed(server):
    async def visit():
        async with Client(server.url) as client:
            params = {"model": "starter", "start_from": "starter", "method": "cbow", "epochs": 2}
            screen = await client.settle(await client.open("train", **params))
            assert screen.widgets["Seed"].default == ""
            await client.settle(await client.rerun(click=screen.widgets["Train"]))
            return await client.open("models", model=dict(parse_qsl(client.query))["model"])

    html = run(visit()).html
    assert "much of their meaning is inherited" in html
    assert "start_from=starter" in html


def test_each_end_of_a_direction_and_of_weat_is_named(server):
    direction = view(server.url, "bias", model="starter").figures["leanings"]
    assert direction["layout"]["xaxis"]["title"]["text"].startswith("← he ")
    asked = {"model": "starter", "view": "weat", "test": "7. Maths and arts"}
    weat = view(server.url, "bias", **asked).figures["weat"]
    axis, (maths, _) = weat["layout"]["xaxis"], weat["data"]
    assert axis["title"]["text"].endswith("Male terms →")
    assert axis["range"][1] > maths["x"][0] > 0  # the most male word's bar points that way


def test_a_visitors_own_pairs_all_count_unless_the_link_says_otherwise(server):
    asked = {"model": "glove", "pairs": "poor, rich\ncheap, expensive", "words": "golf yacht"}
    assert ">-0.038<" in view(server.url, "bias", **asked).html
    assert ">-0.152<" in view(server.url, "bias", **asked, pairs_by="component").html


@pytest.mark.parametrize(
    ("page", "params", "menu", "preset", "box"),
    [
        ("bias", {"view": "weat"}, "Test", "7. Maths and arts", "Maths"),
        ("geometry", {}, "Relation", "Country–capital", "Pairs"),
    ],
)
def test_an_edited_preset_is_called_your_own_and_can_be_chosen_again(
    server, page, params, menu, preset, box
):
    def chosen(screen):
        return screen.widgets[menu].options[screen.widgets[menu].default]

    async def visit():
        async with Client(server.url) as client:
            screen = first = await client.open(page, model="starter", **params)
            for _ in ("as the default", "as named in the address"):
                edited = await client.set(screen.widgets[box], string_value="cat, dog")
                assert chosen(edited).startswith("Your own")
                assert edited.figures
                screen = await client.set(edited.widgets[menu], string_value=preset)
                assert chosen(screen) == preset
                assert screen.figures == first.figures

    run(visit())


def test_rated_pairs_lead_to_benchmarks(server):
    screen = view(server.url, "evaluate", model="starter", view="pairs", pairs="cup, mug, 9")
    assert "view=scores" in screen.notices[0]
    assert "Your own file" in screen.notices[0]


def test_a_correction_changes_only_what_was_typed(server):
    screen = view(server.url, "map", model="starter", method="pca", word="pca")
    assert "Did you mean" in screen.html
    links = re.findall(r'href="\./map\?([^"]*)"', screen.html)
    assert {dict(parse_qsl(unescape(link)))["method"] for link in links} == {"pca"}
