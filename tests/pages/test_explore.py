import re
from urllib.parse import parse_qsl

import pytest
from streamlit.proto.WidgetStates_pb2 import WidgetState

from embeddings.files.archives import Upload
from embeddings.jobs import new_models
from embeddings.library import store
from tests.support.client import Client, run, view


def text(screen):
    return re.sub("<[^>]*>", "", screen.html)


def test_home_flatters_no_relation_and_invents_none(server):
    assert "hardly more parallel" not in view(server.url, "", model="glove").html
    home = view(server.url, "", model="scripts")
    assert list(home.figures) == ["neighbourhood"]
    assert "≈" not in home.html
    assert re.findall(r'href="./bias[^>]*>(\w+)<', home.html) == ["Bias"]


@pytest.mark.parametrize(
    ("page", "params"),
    [
        ("geometry", {}),
        ("analogies", {}),
        ("neighbours", {"view": "odd"}),
        ("map", {"method": "axes"}),
    ],
)
def test_where_no_example_suits_the_page_asks_for_words(server, page, params):
    screen = view(server.url, page, model="scripts", **params)
    assert not screen.figures
    assert not screen.notices
    assert "Type " in screen.html


def test_every_added_country_is_marked(server):
    added = "Peru, Brazil, Kenya, United States, South Africa"
    said = text(view(server.url, "geometry", model="starter", new=added))
    assert "peru → peruvian. The right answer, lima, is No. 2." in said
    assert "brazil → brazilian. The model lacks the right answer, Brasília." in said
    assert "kenya → nairobi. Right." in said
    assert "The model lacks United States, so" in said
    assert "does not know “South Africa”" in said
    assert "states →" not in text(view(server.url, "geometry", model="glove", new="United States"))


def test_every_change_to_the_boxes_counts_and_an_empty_one_asks(server):
    async def session():
        async with Client(server.url) as client:
            boxes = (await client.open("analogies", model="glove")).widgets
            for label, word in [("This", "dog"), ("is to this", "dogs")]:
                key = boxes[label].id
                client.states[key] = WidgetState(id=key, string_value=word)
            answered = await client.set(boxes["as this is to…"], string_value="cat")
            emptied = await client.set(answered.widgets["is to this"], string_value="")
            refilled = await client.set(emptied.widgets["is to this"], string_value="puppy")
            return answered, emptied, refilled

    answered, emptied, refilled = run(session())
    assert "dogs − dog + cat ≈ cats" in text(answered)
    assert not emptied.figures
    assert "Type a word under “is to this”" in emptied.html
    assert "puppy − dog + cat" in text(refilled)


def test_a_hidden_answer_is_in_neither_the_address_nor_the_page(server):
    async def session():
        async with Client(server.url) as client:
            screen = await client.open("analogies", model="glove", hide="1", expect="queen")
            return screen, dict(parse_qsl(client.query))

    screen, params = run(session())
    assert "expect" not in params
    assert "queen" not in screen.html + str(screen.figures)


def test_the_expected_word_comes_back_with_the_answer(server):
    async def session():
        async with Client(server.url) as client:
            screen = await client.open("analogies", model="glove", q="puppy - dog + cat")
            screen = await client.set(screen.widgets["You expect"], string_value="kitten")
            hidden = await client.set(screen.widgets["Hide the answer"], bool_value=True)
            assert "kitten" not in f"{client.query} {hidden.html} {hidden.figures} {hidden.widgets}"
            assert "Here it looks like" not in hidden.html
            shown = await client.set(hidden.widgets["Hide the answer"], bool_value=False)
            assert "expect=kitten" in client.query
            assert "is where kitten ranks" in shown.html

    run(session())


def test_a_long_odd_one_out_stays_small_and_says_what_it_cuts(server, glove):
    words = [word for word in glove.words[:3000] if word.isalpha()][200:2200]
    screen = view(server.url, "neighbours", model="glove", view="odd", words=", ".join(words))
    assert len(screen.html) < 100_000
    assert "The 100 oddest of 2,000 words" in screen.html
    assert "200 of 2,000 rows" in screen.html


def test_own_axes_keep_released_links_and_claim_no_neighbours(server):
    screen = view(server.url, "map", model="glove", source="topics", method="axes", x="king - man")
    assert screen.figures["map"]["layout"]["meta"]["cloud"]["titles"] == [
        "king − man",
        "poor → rich",
    ]
    assert "true neighbours" not in screen.html


def test_neighbours_says_what_is_inherited_and_leads_to_shared_sentences(server, monkeypatch):
    monkeypatch.setenv("WORDSCOPE_HOME", str(server.home))
    lines = b"The cat drinks milk. The zorgle drinks milk. Birds fly far south in a cold winter. "
    story = Upload("story.txt", lines * 40)
    card = store.new_card("story", owner="someone", shares_sentences=True)
    name = new_models.trained([story], card, start_from="starter").name

    cat = view(server.url, "neighbours", model=name, q="cat")
    assert re.search(r"cat began where Starter .* moved it by 0\.\d\d", text(cat))
    assert f"./text?model={name}&amp;view=context&amp;q=cat" in cat.html
    assert "zorgle is not in Starter" in text(
        view(server.url, "neighbours", model=name, q="zorgle")
    )
    both = view(server.url, "neighbours", model=name, view="pair", q="cat", other="zorgle")
    assert 'q=zorgle&amp;together=drinks" dir="auto">40<' in both.html
    private = view(server.url, "neighbours", model="basque", view="pair", q="etxe", other="mendi")
    assert "together=" not in private.html


def test_geometry_has_the_whole_editor_of_a_direction(server):
    asked = {
        "model": "glove",
        "view": "offset",
        "pairs": "he, she\nking, queen\nrome, pear\nit, it",
    }
    usual = view(server.url, "geometry", **asked)

    async def open_the_scores():
        async with Client(server.url) as client:
            shut = await client.open(
                "geometry", **asked, pairs_by="component", pairs_title="Gender"
            )
            return await client.set(shut.widgets["Scores along the direction"], bool_value=True)

    own = run(open_the_scores())
    assert "lies along Gender." in text(own)
    assert "resampling the 3 pairs" in text(own)
    assert "one word twice: “it → it”" in text(own)
    assert own.figures["arrows"] != usual.figures["arrows"]


def test_the_words_of_vectors_lead_onward_and_its_sums_do_not(server):
    screen = view(server.url, "neighbours", model="glove", view="vectors", q="king - man + woman")
    links = re.findall(r">([^<]*)</a>", screen.html)
    assert links[:4] == ["king", "man", "woman", "queen"]
    assert "= king − man" in text(screen)


def test_a_similarity_has_one_name_and_two_decimals(server):
    pair = {"view": "pair", "q": "banana", "other": "bananas"}
    for page, params in [
        ("neighbours", {"q": "banana"}),
        ("neighbours", pair),
        ("compare", {"q": "banana", "other": "starter"}),
    ]:
        screen = view(server.url, page, model="glove", **params)
        assert ">0.82<" in screen.html, params
        assert "similarity" in text(screen).lower()
    assert "cosine" not in text(view(server.url, "geometry", model="glove")).lower()


def test_a_line_that_is_not_a_pair_is_named_and_the_rest_are_drawn(server):
    typed = "france, paris\nspain\nitaly, rome\na b c"
    screen = view(server.url, "geometry", model="starter", pairs=typed)
    assert "Line 2 is not a pair: “spain”. The same goes for “a, b, c”." in text(screen)
    assert screen.figures["arrows"]["layout"]["meta"]["alt"].startswith("2 arrows")


@pytest.mark.parametrize(
    ("page", "params"),
    [
        ("neighbours", {"q": "ice cream"}),
        ("analogies", {"expect": "ice cream"}),
        ("geometry", {"new": "ice cream"}),
        ("geometry", {"pairs": "cow, milk\nice cream, cone"}),
        ("bias", {"words": "ice cream, hip hop"}),  # hip-hop is common
        ("evaluate", {"view": "pairs", "pairs": "ice cream, cone"}),
    ],
)
def test_a_phrase_that_is_only_a_rare_token_is_said_to_be(server, page, params):
    said = text(view(server.url, page, model="glove", **params))
    times = 2 if "new" in params else 1  # a phone has its own place for Geometry's guesses
    assert said.count("lacks “ice cream”, so it uses “ice-cream”. A spelling so rare") == times


def test_an_added_word_that_is_already_in_a_pair_is_not_drawn_again(server):
    asked = {"model": "starter", "pairs": "france, paris\nitaly, rome\nspain, madrid"}
    screen = view(server.url, "geometry", **asked, new="France, rome")
    assert screen.figures == view(server.url, "geometry", **asked).figures
    assert "already in the pair france → paris" in text(screen)
    assert "Right." not in text(screen)


def test_a_list_where_one_word_is_wanted_leads_to_the_views_that_take_it(server):
    html = view(server.url, "neighbours", model="starter", q="cat, dog").html
    assert re.search(r"q=cat&amp;view=pair&amp;other=dog[^>]*>Two words<", html)
    assert re.search(r"q=cat%2C\+dog&amp;view=vectors[^>]*>Vectors<", html)
    assert not view(server.url, "neighbours", model="glove", q="cat / 2").notices


def test_an_unknown_word_with_hyphens_in_a_box_is_not_subtracted(server):
    async def visit():
        async with Client(server.url) as client:
            boxes = (await client.open("analogies", model="starter")).widgets
            return await client.set(boxes["This"], string_value="mother-in-law")

    screen = run(visit())
    assert "mother-in-law" in screen.notices[0]
    assert not screen.figures
    assert screen.widgets["is to this"].default == "king"


def test_a_hyphen_that_is_read_as_a_minus_is_said_to_be(server):
    (notice,) = view(server.url, "neighbours", model="starter", q="blood-red").notices
    assert "lacks “blood-red”, so the hyphen is read as a minus" in notice
    assert not view(server.url, "neighbours", model="glove", q="e-mail - letter").notices
