import json

import pytest
from click.testing import CliRunner

import embeddings
from embeddings.analysis.usage import example
from embeddings.cli.commands import wordscope
from embeddings.library import store


def printed(*arguments):
    done = CliRunner().invoke(wordscope, [*arguments, "--model", "papers"], catch_exceptions=False)
    return done.stdout


def test_the_commands_give_what_python_gives():
    store.save_space(example.model(), store.new_card("papers"))
    space = embeddings.load("papers")

    uses = embeddings.concordance(space, "a mouse", together="barn", order="right")
    asked = ["concordance", "a", "mouse", "--together", "barn", "--order", "right"]
    assert json.loads(printed(*asked, "--json")) == uses.to_dict("records") != []
    lines = printed(*asked).splitlines()
    assert [line.index("[") for line in lines] == [40] * len(uses)
    assert lines[0].endswith(f"{uses.year[0]}  {uses.paper[0]}")

    table = embeddings.differences(space, by="year", cuts=[1990])
    asked = ["differences", "--by", "year", "--cut", "1990"]
    assert json.loads(printed(*asked, "--json")) == table.to_dict("records")
    assert printed(*asked, "-n", "1").split()[4] == "mouse"
    fewer = embeddings.differences(space, by="year", cuts=[1990], stop_words=False)
    assert json.loads(printed(*asked, "--no-stop-words", "--json")) == fewer.to_dict("records")
    assert "the" in set(table.word) - set(fewer.word)
    with pytest.raises(embeddings.InputError, match="Choose from “year”, “paper”"):
        printed("differences", "--by", "party")
