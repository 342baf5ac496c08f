"""Vectors as NumPy, pandas, R, Keras and JavaScript save them."""

import io
import json
import os
import pickle
import zipfile
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import embeddings
from embeddings import InputError, Space
from embeddings.space.search import neighbours_within
from tests.files.saved import saved
from tests.library.test_formats import VECTORS, exported, lines, load, zipped

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

WORDS = ["harbour", "null", "1984", "café", "new york", "gull", "baker", "loaf"]
LISTS = VECTORS.astype(float).round(4).tolist()
WIDE = pd.DataFrame(LISTS, index=WORDS)
WORD_LAST = pd.DataFrame(LISTS).assign(word=WORDS)
LISTED = pd.DataFrame({"word": WORDS, "embedding": LISTS})
REMARKS = ["", "odd, this", "", "", "see 3", "", "", ""]
PADDED = np.vstack([np.ones((1, 4)), VECTORS])


def npy(array):
    return saved(lambda out: np.save(out, array))


def with_matrix(name, data, matrix=VECTORS):
    return zipped(**{"README": "Vectors.", "1900-w.npy": npy(matrix), name: data})


def tsv(matrix):
    return "".join("\t".join(f"{number:.4f}" for number in row) + "\n" for row in matrix)


SAME = {
    "npz": saved(lambda out: np.savez(out, words=WORDS, vectors=VECTORS)),
    "npz of objects": saved(
        lambda out: np.savez_compressed(out, VECTORS.astype(">f8"), np.array(WORDS, object))
    ),
    "npy and lines": with_matrix("1900-vocab.txt", "\r\n".join(WORDS)),
    "npy by columns": with_matrix("words.txt", "\n".join(WORDS), np.asfortranarray(VECTORS)),
    "npy and counts": with_matrix("vocab.txt", "".join(f"{word}\t9\n" for word in WORDS)),
    "npy and a table": with_matrix("vocab.csv", pd.DataFrame({"word": WORDS}).to_csv()),
    "npy and shuffled rows": with_matrix(
        "vocab.tsv", "".join(f"{word}\t{WORDS.index(word)}\n" for word in sorted(WORDS))
    ),
    "npy and Parquet": with_matrix("index.parquet", LISTED[["word"]].to_parquet()),
    "HistWords": with_matrix("1900-vocab.pkl", pickle.dumps(WORDS, 0)),
    "npy and a pickle": with_matrix("1900-vocab.pkl", pickle.dumps(WORDS)),
    "Keras's word_index": with_matrix(
        "word_index.json", json.dumps({word: n for n, word in enumerate(WORDS, 1)}), PADDED
    ),
    "Keras's padding": zipped(**{"vecs.tsv": tsv(PADDED), "meta.tsv": "\n" + "\n".join(WORDS)}),
    "empty lines": zipped(**{"vecs.tsv": tsv(VECTORS), "meta.tsv": "\n\n".join(WORDS)}),
    "a heading": zipped(**{"vecs.tsv": tsv(VECTORS), "meta.tsv": "\n".join(["Word", *WORDS])}),
    "JSON": json.dumps(dict(zip(WORDS, LISTS, strict=True))),
    "JSON from ml5": json.dumps({"vectors": dict(zip(WORDS, LISTS, strict=True))}, indent=1),
    "JSON in two lists": json.dumps({"size": 4, "words": WORDS, "vectors": LISTS}).encode("utf-16"),
    "JSON pairs": json.dumps(list(zip(WORDS, LISTS, strict=True))),
    "JSON Lines": LISTED.to_json(orient="records", lines=True),
    "JSON with settings": zipped(a='{"rate": 0.5}', b=LISTED.to_json(orient="records")),
    **{f"JSON by {way}": WIDE.to_json(orient=way) for way in ("columns", "index", "split")},
    "JSON of a list column": LISTED.to_json(),
    "Parquet": LISTED.assign(count=3).to_parquet(),
    "Parquet, wide": WIDE.rename(columns=str).to_parquet(),
    "R's table": '"V1" "V2" "V3" "V4"\n' + lines([f'"{word}"' for word in WORDS]),
    "R's data frame": '"word" "X1" "X2" "X3" "X4"\n'
    + lines([f'"{n}" "{word}"' for n, word in enumerate(WORDS, 1)]),
    "word last": WORD_LAST.to_csv(index=False),
    "word last, with an index": WORD_LAST.to_csv(sep=";", decimal=","),
    "word last, with no header": WORD_LAST.to_csv(index=False, header=False, sep="\t"),
    "word last, with spaces": WORD_LAST.to_csv(index=False).replace(",", ", "),
    "remarks": WIDE.assign(remarks=REMARKS).to_csv(index_label="word"),
    "a score beside the vector": WIDE.assign(sentiment=0.5).to_csv(),
    "a column of lists": LISTED.to_csv(),
    "lists between tabs": LISTED.to_csv(sep="\t", index=False, header=False),
    "a column of arrays": LISTED.assign(embedding=list(VECTORS)).to_csv(index=False),
    "wrapped arrays": LISTED.assign(
        embedding=[np.array2string(row, max_line_width=20) for row in VECTORS]
    ).to_csv(),
    "NumPy's scalars": LISTED.assign(embedding=list(map(list, VECTORS))).to_csv(),
    "commas after a tab": lines([f"{word}\t" for word in WORDS], ",").replace("\t,", "\t"),
    "spaces after a comma": lines([f"{word}," for word in WORDS]).replace(", ", ","),
}


@pytest.mark.parametrize("kind", SAME)
def test_every_way_of_saving_gives_the_same_space(kind):
    space = load(SAME[kind])
    assert space.words == WORDS
    assert np.array_equal(space.vectors, VECTORS)


def test_what_is_left_out_is_noted():
    assert "1 row with no word" in load(SAME["Keras's padding"]).card.notes[0]
    assert "“remarks”" in load(SAME["remarks"]).card.notes[0]


def test_a_matrix_finds_its_own_list_beside_it(tmp_path):
    for year, words in {1900: WORDS, 1910: WORDS[::-1]}.items():
        np.save(tmp_path / f"{year}-w.npy", VECTORS)
        (tmp_path / f"{year}-vocab.pkl").write_bytes(pickle.dumps(words, 2))
    assert embeddings.load(tmp_path / "1910-w.npy").words == WORDS[::-1]
    both = zipped(**{path.name: path.read_bytes() for path in tmp_path.glob("19*")})
    assert load(both, member="1900-w.npy").words == WORDS


def test_a_pickled_list_runs_nothing(tmp_path):
    trap = type("Trap", (), {"__reduce__": lambda _: (os.mkdir, (str(tmp_path / "ran"),))})
    with pytest.raises(InputError, match="Nothing in it was run"):
        load(with_matrix("vocab.pkl", pickle.dumps([*WORDS[:5], trap()])))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (npy(VECTORS), "numbers but no words"),
        (npy(VECTORS[0]), "not a matrix"),
        (with_matrix("vocab.txt", "\n".join(WORDS), PADDED), "9 vectors but 8 words.*padding"),
        (zipped(**{"w.npy": npy(VECTORS)[:-5], "vocab": "\n".join(WORDS)}), "cut short"),
        ('{"a": [0.1, 0.2], "b": [0.3, 0.4], "c": [0.5]}', "“c” has 1 number, not 2"),
        ('{"a": [0.1, 0.2],\n"b": [0.3', "line 2 is not valid JSON"),
        ('[{"text": "A fine day.", "stars": 5}]', "holds no vectors.*train on it"),
        ("id,stars,review\n1,5,Good soup\n2,3,Cold bread\n", "prose"),
        ('word,vector\na,"[0.1 0.2 ... 0.9]"\nb,"[0.1 0.2 ... 0.9]"', "row 2 has “...”"),
        (SAME["word last"].replace("0.1257", "n/a"), "line 2 holds “n/a”"),
        ("cat\tdog\t7.5\ncar\tsun\t1.0\n", "not vectors"),
        (SAME["Parquet"][:-9], "damaged Parquet"),
        (SAME["word last"].replace("0.1257,", ""), "line 2 holds “harbour” where a number"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        load(data)


@settings(max_examples=300)
@given(
    st.sampled_from(sorted(SAME)), st.integers(0, 10**6), st.binary(max_size=3), st.integers(0, 3)
)
def test_damage_always_ends_in_a_space_or_an_input_error(kind, place, junk, lost):
    def damaged(whole):
        at = place % len(whole)
        return whole[:at] + junk + whole[at + lost :]

    data = SAME[kind] if isinstance(SAME[kind], bytes) else SAME[kind].encode()
    if data.startswith(b"PK"):  # or its checksums would catch everything
        archive = zipfile.ZipFile(io.BytesIO(data))
        members = {name: archive.read(name) for name in archive.namelist()}
        name = list(members)[-1 - place % 2]
        data = zipped(**members | {name: damaged(members[name])})
    else:
        data = damaged(data)
    with suppress(InputError):
        assert np.isfinite(load(data).vectors).all()


@pytest.mark.parametrize("form", ["{}_NOUN", "{}|NOUN", "/c/en/{}"])
def test_a_bare_word_finds_its_tagged_spelling(form):
    space = load(lines([form.format(word.replace(" ", "_")) for word in WORDS]))
    assert space.find("Harbour") == form.format("harbour")
    assert space.find("new york") == form.format("new_york")
    assert space.unknown(["harbor"]).spellings == {"harbor": [form.format("harbour")]}
    assert len(space.similar("harbour", 3)) == 3


def test_rows_of_zeros_are_noted_and_are_nobodys_neighbour():
    space = load("sun 1.0 0.0\npad 0.0 0.0\nmoon -3.0 0.1\nunk 0.0 0.0\nstar -2.0 -2.0\n")
    assert "2 words with only zeros" in space.card.notes[0]
    for metric in ("cosine", "dot", "euclidean"):
        assert list(space.similar("sun", 3, metric=metric).word) == ["star", "moon"]
    assert space.rank("star", space.cosines(space.vector("sun")), ["sun"]) == 1
    assert neighbours_within(space.vectors, 2)[0][0].tolist() == [4, 2]
    with pytest.raises(InputError, match="only zeros for “pad”"):
        space.similar("pad")


def test_a_blank_word_shifts_no_label_in_the_projector():
    data = exported(Space(["a", "\u00a0", "\u3000", "b"], VECTORS[:4]), "projector")
    labels = zipfile.ZipFile(io.BytesIO(data)).read("metadata.tsv").decode().split("\n")
    assert [line for line in labels if line.strip()] == ["a", "_", "__", "b"]  # as it reads them


@pytest.mark.parametrize("escaped", ['\\"', '""'])
def test_r_quotes_a_quotation_mark(escaped):
    words = ['"', 'a"b', ",", "the"]
    rows = lines(['"' + word.replace('"', escaped) + '"' for word in words])
    assert load('"V1" "V2" "V3" "V4"\n' + rows).words == words


def test_counts_in_json_are_not_taken_for_rows():
    def with_numbers(numbers):
        return load(with_matrix("vocab.json", json.dumps(dict(zip(WORDS, numbers, strict=True)))))

    assert list(with_numbers(range(100, 76, -3)).words) == WORDS
    assert list(with_numbers([9, 5, 5, 2, 2, 1, 1, 1]).words) == WORDS
    assert list(with_numbers(range(7, -1, -1)).words) == WORDS[::-1]
    for unclear in ([5, 90, 7, 31, 2, 64, 11, 8], [1, 4, 1, 2, 2, 9, 1, 1], range(8, 0, -1)):
        with pytest.raises(InputError, match="may be counts"):
            with_numbers(unclear)


def test_pandas_may_save_its_schema_too():
    space = load(WIDE.rename_axis("word").to_json(orient="table").encode())
    assert list(space.words) == WORDS
    np.testing.assert_allclose(space.vectors, LISTS, atol=1e-6)
