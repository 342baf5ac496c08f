"""The .wordscope file: what it carries, what it must not, and what a damaged one is told."""

import io
import json
import pickle
import random
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import embeddings
from embeddings import InputError, library
from embeddings.cli import models as commands
from embeddings.core import limits
from embeddings.files.archives import Upload
from embeddings.library import store
from embeddings.library.whole import writing
from embeddings.space.history import Inherited
from embeddings.space.space import Space
from embeddings.space.written import Documents
from embeddings.training.settings import METHODS
from tests.library.test_faults import old_model

TEXT = b"The king rules the land. The queen rules the sea. A zebra met one king. " * 4 + b"Secret."
TABLE = pd.DataFrame(
    {
        "file": ["a.txt", "=b.txt"],
        "year": [1945, 2006],
        "rating": [0.5, np.nan],
        "date": pd.to_datetime(["2020-02-29", None]),
    }
)


@pytest.fixture(scope="module")
def model():
    """One with every part that a history can have."""
    space = embeddings.train([Upload("tale.txt", TEXT)], "fasttext", dimensions=4, min_count=2)
    past = space.history
    settings = replace(past.training.settings, start_from=f"mine-{'0' * 24}")
    training = replace(past.training, settings=settings)
    past = replace(
        past,
        training=training,
        documents=Documents.of(np.array([0, 3, len(past.offsets) - 1]), TABLE),
        inherited=Inherited("First", np.array([np.nan, *np.ones(len(space) - 1)])),
    )
    card = replace(space.card, title="A tale", training=training, owner="ann-hash", name="key-name")
    return Space(space.words, space.vectors, replace(card, shares_sentences=True), past)


def exported(space, with_text=True):
    return b"".join(writing.chunks(space, with_text=with_text))


def added(data, name="tale.wordscope"):
    return embeddings.load(library.add(Upload(name, data), store.new_card("x", "ben")).name)


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(members):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


def npy(array):
    np.save(out := io.BytesIO(), array)
    return out.getvalue()


def assert_same(back, space):
    assert back.words == space.words
    np.testing.assert_array_equal(back.vectors, space.vectors)
    np.testing.assert_equal(back.history.to_arrays(), space.history.to_arrays())
    assert back.card.training.reading == space.card.training.reading


def test_a_model_travels_whole_and_its_keys_stay_behind(model):
    data = exported(model)
    back = added(data, "renamed.zip")
    assert_same(back, model)
    pd.testing.assert_frame_equal(back.history.documents.table.to_pandas(), TABLE)
    assert (back.card.title, back.card.owner, back.card.shares_sentences) == (
        "A tale",
        "ben",
        False,
    )
    assert not [secret for secret in (b"ann-hash", b"key-name", b"mine-0") if secret in data]
    np.testing.assert_array_equal(np.load(io.BytesIO(data))["vectors"], model.vectors)
    assert_same(added(packed({f"tale/{name}": part for name, part in parts(data).items()})), model)


def test_every_methods_model_and_format_1_travel(trained, home):
    old_model(home)
    for space in [*(trained[method] for method in METHODS), embeddings.load("old")]:
        assert_same(added(exported(space)), space)


def test_without_its_text_it_keeps_its_settings_and_no_trace_of_the_text(model):
    data = exported(model, with_text=False)
    assert list(parts(data)) == ["wordscope.json", "words.json", "vectors.npy"]
    assert b"secret" not in data.lower()
    again = added(exported(added(data)))
    assert (again.history, again.card.training) == (None, None)
    assert again.card.recipe.settings.method == "fasttext"


def test_a_file_cannot_name_its_owner_or_a_path(model):
    members = parts(exported(model))
    card = json.loads(members["wordscope.json"])
    card |= {"owner": None, "name": "glove", "shares_sentences": True, "bytes": 0}
    card["training"]["settings"]["start_from"] = "../notes.txt"
    back = added(packed(members | {"wordscope.json": json.dumps(card)})).card
    assert (back.owner, back.shares_sentences, back.name[:2]) == ("ben", False, "x-")
    assert back.training.settings.start_from == "a model of another library"
    assert back.bytes > 0


def test_by_command_and_from_python(home, tmp_path):
    old_model(home)
    file, run = str(tmp_path / "old.wordscope"), CliRunner().invoke
    assert "holds the whole text" in run(commands.export, ["old", file]).output
    assert "hidden in the browser" in run(commands.add, [file, "--name", "copy"]).output
    assert_same(embeddings.load("copy"), embeddings.load("old"))
    assert_same(embeddings.load(file), embeddings.load("old"))
    assert embeddings.load("copy").card.title == "copy"
    run(commands.export, ["old", unnamed := str(tmp_path / "my tale.wordscope")])
    run(commands.add, [unnamed])
    assert_same(embeddings.load("my-tale"), embeddings.load("old"))


def refusal(home, members):
    with pytest.raises(InputError) as caught:
        added(packed({name: part for name, part in members.items() if part is not None}))
    assert not list(home.glob("models/*"))
    return str(caught.value)


def column(kind, values):
    files = {"name": "file", "type": "large_string", "values": ["a", "b"]}
    return json.dumps([files, {"name": "x", "type": kind, "values": values}])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("wordscope.json", None, "is not a Wordscope model"),
        ("wordscope.json", '{"version": 2}', "newer Wordscope"),
        ("wordscope.json", '{"version": 1}', "card is malformed"),
        ("wordscope.json", "[" * 100_000, "is damaged"),
        ("wordscope.json", " " * 3_000_000, "over the limit of 2 MB"),
        ("words.json", '["the", "the"]', "different words"),
        ("words.json", "[1]", "Expected `str`"),
        ("vectors.npy", npy(np.zeros((2, 2), "f4")), "vectors are not"),
        ("tokens.npy", None, "tokens.npy is missing"),
        ("text.npy", None, "what goes with text_offsets.npy"),
        ("tokens.npy", npy(np.array([print], object)), "plain numbers"),
        ("tokens.npy", pickle.dumps([1]), "is damaged"),
        ("tokens.npy", npy(np.arange(9))[:-8], "cut short"),
        ("ngram_lengths.npy", npy(np.array([3, 10**9])), "impossible lengths"),
        ("ngrams.npy", npy(np.zeros((5, 3), "f4")), "not as long"),
        ("documents.npy", npy(np.zeros(8, "u1")), "does not belong"),
        ("documents.json", column("list", [[], []]), "no known type"),
        ("documents.json", column("int64", [1, 2**70]), "is damaged"),
        ("documents.json", column("int64", [1]), "is damaged"),
        ("documents.json", column("timestamp[s]", [1, 2**60]), "impossible date"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_damage_is_refused_with_its_cause(model, home, name, content, cause):
    assert cause in refusal(home, parts(exported(model)) | {name: content})


def test_no_array_can_be_misshapen_mistyped_or_out_of_range(model, home):
    members = parts(exported(model))
    for name in (name for name in members if name.endswith(".npy")):
        array = np.load(io.BytesIO(members[name]))
        wrong = [array[None], np.zeros_like(array, "i2"), array.astype("c8")]
        if array.dtype.kind == "f":
            wrong += [np.full_like(array, np.inf)]
        elif array.dtype.kind == "i":
            wrong += [array + 10**6, -1 - array, array[:-1]]
        else:
            wrong += [np.full_like(array, 255)]
        for each in wrong:
            assert "damaged" in refusal(home, members | {name: npy(each)}), name


def test_a_header_that_claims_too_much_is_refused_before_it_is_read(model, home, monkeypatch):
    monkeypatch.setattr(limits, "WHOLE_HISTORY_BYTES", 100)
    assert "over the limit" in refusal(home, parts(exported(model)))


def test_a_changed_or_missing_byte_is_refused_or_harmless(model):
    data, choose = exported(model), random.Random(0).randrange
    for turn in range(200):
        at = choose(len(data))
        changed = data[:at] + bytes([data[at] ^ 1 << choose(8)]) + data[at + 1 :]
        try:
            back = embeddings.load(Upload("tale.wordscope", changed if turn % 5 else data[:at]))
        except InputError:
            continue
        assert_same(back, model)
