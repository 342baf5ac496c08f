import gzip
import io
import os
import pickle
import struct
import warnings
import zipfile
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import embeddings
from embeddings import InputError, Space, library
from embeddings.data import gensim_file
from embeddings.files.archives import Upload
from embeddings.library import export, store
from tests.support import glove as real_glove

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

WORDS = ["the", "king", "queen", "man", "woman", "café", "naïve", "straße"]
VECTORS = np.random.default_rng(0).normal(size=(8, 4)).round(4).astype(np.float32)


def lines(words=WORDS, separator=" ", form="{:.4f}", end="\n", vectors=VECTORS):
    rows = zip(words, vectors.tolist(), strict=False)
    return "".join(separator.join([word, *map(form.format, row)]) + end for word, row in rows)


def binary(words=WORDS, end=b"\n"):
    encoded = [word if isinstance(word, bytes) else word.encode() for word in words]
    rows = (word + b" " + VECTORS[at % 8].tobytes() + end for at, word in enumerate(encoded))
    return b"%d 4\n" % len(words) + b"".join(rows)


def zipped(**members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


def load(data, **options):
    return embeddings.load(
        Upload("file", data if isinstance(data, bytes) else data.encode()), **options
    )


SAME = {
    "GloVe": lines(),
    "header": "8 4\n" + lines(),
    "fastText's trailing spaces": "8 4 \n" + lines(end=" \n"),
    "Windows": ("8 4\r\n" + lines(end="\r\n")).encode("utf-8-sig"),
    "old Mac": lines(end="\r"),
    "UTF-16": lines(end="\r\n").encode("utf-16"),
    "Windows-1252": lines().encode("cp1252"),
    "blank lines": "\n" + lines(end="\n\n"),
    "no last newline": lines().rstrip(),
    "aligned columns": lines(separator="   "),
    "exponents": lines(form="{:.4e}"),
    "tabs": lines(separator="\t"),
    "CSV": "word,0,1,2,3\n" + lines(separator=","),
    "CSV from pandas, with its index": ",word,0,1,2,3\n"
    + lines([f"{n},{w}" for n, w in enumerate(WORDS)], ","),
    "CSV with a title and empty rows": "My vectors,,,,\n,,,,\nWord,d1,d2,d3,d4\n"
    + lines(separator=",")
    + ",,,,\n",
    "CSV whose header has points": "word,0.0,1.0,2.0,3.0\n" + lines(separator=","),
    "CSV with years for a header": "word,1990,2000,2010,2020\n" + lines(separator=","),
    "CSV with counts": "word,count,a,b,c,d\n" + lines([f"{w},900" for w in WORDS], ","),
    "CSV, all quoted": lines([f'"{w}"' for w in WORDS], ",", '"{:.4f}"'),
    "semicolons and decimal commas": "Word;d1;d2;d3;d4\r\n"
    + lines(separator=";", end="\r\n").replace(".", ","),
    "gzip": gzip.compress(lines().encode()),
    "zip from a Mac": zipped(
        **{"v/vectors.txt": lines(), "__MACOSX/v/._vectors.txt": "junk", "README": "Some vectors."}
    ),
    "binary": binary(),
    "binary with no newlines": binary(end=b""),
    "binary in gzip": gzip.compress(binary()),
    "Projector": zipped(a=lines([""] * 8, "\t").replace("\n\t", "\n")[1:], b="\n".join(WORDS)),
    "Projector with columns": zipped(
        a=lines([""] * 8, "\t").replace("\n\t", "\n")[1:],
        b="count\tWord\n" + "".join(f"7\t{w}\n" for w in WORDS),
    ),
}


@pytest.mark.parametrize("kind", SAME)
def test_every_way_of_saving_gives_the_same_space(kind):
    space = load(SAME[kind])
    assert space.words == WORDS
    assert space.vectors.dtype == np.float32
    assert np.array_equal(space.vectors, VECTORS)


@pytest.mark.parametrize(
    "words",
    [
        ["the", "nan", "null", "NA", '"', "#", "1984", ". . ."],
        ["a\u00a0b", "\u0085", ",", ";", "route 66", "1.5", "a,b", "x"],
        list("01234567"),
        [",[", "[", "{", "]", "a", "b", "c", "d"],
    ],
)
def test_odd_words(words):
    assert load(lines(words)).words == words


@pytest.mark.parametrize(
    ("data", "note"),
    [
        ("2000000 4\n" + lines(), "8 of the 2,000,000 rows"),
        ("5 4\n" + lines(), "more rows than its header promises"),
        (lines() + "king 1.0 2.0 3.0 4.0\n", "1 repeated word"),
    ],
)
def test_what_is_unusual_is_noted(data, note):
    with pytest.warns(UserWarning, match=note):
        space = load(data)
    assert np.array_equal(space.vectors, VECTORS)
    assert note in space.card.notes[0]


def test_a_word_cut_inside_a_character():
    assert load(binary([*WORDS, "caféé".encode()[:-1]])).words[-1] == "café\ufffd"


def with_line(number, line):
    rows = lines().splitlines()
    rows[number - 1] = line
    return "\n".join(rows)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (with_line(5, "woman 0.5 0.25"), "line 5 has 2 numbers, not 4"),
        (with_line(1, "the 0.5 0.25"), "line 1 has 2 numbers, not 4"),
        (lines(separator="\t").replace("0.1257", "n/a"), "line 1 holds “n/a”"),
        ("word,a,b,c\nking,1,,1\nqueen,1,1,0\nman,0,1,1\n", "line 2"),
        (with_line(8, "x 0.1 0.2 0.3 0.4 0.5"), "line 8 has 5 numbers, not 4"),
        (with_line(5, "woman 0.5 nan 0.25 1"), "line 5 holds nan"),
        (with_line(5, "woman 0.5 1e99 0.25 1"), "line 5 holds 1e\\+99"),
        (with_line(5, "woman 0.5 oops 0.25 1"), "line 5 holds “oops”"),
        (binary()[:-9], "ends inside its last vector"),
        (gzip.compress(lines().encode())[:-20], "cut short"),
        ("<!DOCTYPE html>\n<html><body>404</body></html>", "web page"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 171350079\n", "Git LFS"),
        ("The king spoke to the queen.\nShe did not answer him.\n", "prose.*train on it"),
        ("", "is empty"),
        ("0.1\t0.2\n0.3\t0.4\n", "no words"),
        (b"999999999999 300\n" + binary()[4:], "limits"),
        (b"8 2000000000\n" + binary()[4:], "limits"),
        (gzip.compress(gzip.compress(gzip.compress(gzip.compress(b"a 0.1")))), "3 deep"),
        (pickle.dumps({}), "wordscope add"),
    ],
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        load(data)


def test_a_zip_of_several_offers_a_choice():
    data = zipped(**{"a.txt": lines(), "in/b.txt": lines(WORDS[::-1])})
    with pytest.raises(InputError, match=r"a\.txt.*b\.txt"):
        load(data)
    assert load(data, member="b.txt", limit=2).words == ["straße", "naïve"]


def test_a_zip_members_name_is_never_a_path(tmp_path, home):
    library.add(Upload("x.zip", zipped(**{"../../escaped.txt": lines()})), store.new_card("x"))
    assert embeddings.load("x").words == WORDS
    assert not list(tmp_path.parent.rglob("escaped.txt"))


def test_all_of_glove_is_read_exactly(glove):
    words, vectors = real_glove.words_and_vectors()
    assert glove.words == words
    assert np.array_equal(glove.vectors, vectors)


@pytest.mark.parametrize(
    "name", ["lee_fasttext_new.bin", "toy-model.bin", "crime-and-punishment.bin"]
)
def test_fasttext_bin_agrees_with_gensim(name):
    from gensim.models.fasttext import load_facebook_vectors

    theirs, path = load_facebook_vectors(str(gensim_file(name))), gensim_file(name)
    for ours in (embeddings.load(path), load(gzip.compress(path.read_bytes(), 1))):
        assert ours.words == theirs.index_to_key
        assert np.allclose(ours.vectors, theirs.vectors, atol=1e-6)


@pytest.mark.parametrize("kind", ["Word2Vec", "FastText", "wv"])
@pytest.mark.parametrize("sep_limit", [10**9, 1])
def test_gensims_own_files(tmp_path, news, kind, sep_limit):
    from gensim import models

    extra = {"bucket": 500} if kind == "FastText" else {}
    model = getattr(models, kind, models.Word2Vec)(
        news.sentences[:200], vector_size=8, epochs=1, **extra
    )
    (model.wv if kind == "wv" else model).save(str(tmp_path / "saved"), sep_limit=sep_limit)
    ours = embeddings.load(tmp_path / "saved")
    assert ours.words == model.wv.index_to_key
    assert np.allclose(ours.vectors, model.wv.vectors, atol=1e-7)
    if sep_limit == 1:
        for companion in tmp_path.glob("*.npy"):
            companion.unlink()
        with pytest.raises(InputError, match="same folder"):
            embeddings.load(tmp_path / "saved")


def test_a_file_from_gensim_3():
    from gensim.models import Word2Vec

    path = gensim_file("word2vec_3.3")
    theirs = Word2Vec.load(str(path)).wv
    assert np.array_equal(embeddings.load(path).vectors, theirs.vectors)


@pytest.mark.parametrize("through", ["os", "eval", "numpy", "gensim"])
def test_nothing_in_a_pickle_runs(tmp_path, through):
    from gensim.utils import save_as_line_sentence

    proof = str(tmp_path / "ran.npy")
    call = {
        "os": (os.mkdir, (proof,)),
        "eval": (eval, (f"open({proof!r}, 'w')",)),
        "numpy": (np.save, (proof, [1])),  # these two are in modules on the allow-list
        "gensim": (save_as_line_sentence, ([["a"]], proof)),
    }[through]
    data = pickle.dumps(type("Trap", (), {"__reduce__": lambda _: call})())
    (tmp_path / "trap.kv").write_bytes(data)
    with pytest.raises(InputError):
        embeddings.load(tmp_path / "trap.kv")
    assert not os.path.exists(proof)  # noqa: PTH110
    pickle.loads(data)
    assert os.path.exists(proof)  # noqa: PTH110


def exported(space, format):
    return b"".join(export.chunks(space, format))


any_words = st.lists(
    st.text(max_size=6) | st.text("1.,;-\"'=# e", max_size=4), min_size=1, max_size=6, unique=True
)


@pytest.mark.parametrize("format", export.FORMATS)
@given(words=any_words, data=st.data())
def test_any_words_and_numbers_survive_a_round_trip(format, words, data):
    shape = len(words), data.draw(st.integers(2, 6))
    vectors = data.draw(arrays(np.float32, shape, elements=st.floats(-1e6, 1e6, width=32)))
    back = load(exported(Space(words, vectors), format))
    assert back.words == export.spelling(words, format)
    assert np.array_equal(back.vectors, vectors)


@pytest.mark.parametrize("format", ["word2vec", "binary", "glove"])
def test_gensim_opens_what_we_write(tmp_path, format):
    from gensim.models import KeyedVectors

    assert export.export(Space([*WORDS[:7], "new york"], VECTORS), tmp_path / "out", format) == 1
    theirs = KeyedVectors.load_word2vec_format(
        tmp_path / "out", binary=format == "binary", no_header=format == "glove"
    )
    assert theirs.index_to_key == [*WORDS[:7], "new_york"]
    assert np.array_equal(theirs.vectors, VECTORS)


def test_csv_holds_no_formula():
    assert '\n"\'=1+1",' in exported(Space(["=1+1"], VECTORS[:1]), "csv").decode()


def whole_files():
    settings = struct.pack("<2i12id", 793712314, 12, 4, *[1] * 7, 2, 3, 4, 1, 0.1)
    dictionary = struct.pack("<3i2q", 6, 6, 0, 9, -1) + b"".join(
        w.encode() + bytes(10) for w in WORDS[:6]
    )
    fasttext = settings + dictionary + struct.pack("<?2q", False, 8, 4) + VECTORS.tobytes()
    kinds = "header", "CSV", "UTF-16", "gzip", "zip from a Mac", "binary", "Projector"
    keyed = pickle.dumps(real_glove.keyed_vectors(WORDS, VECTORS))
    return [
        fasttext,
        keyed,
        *(SAME[k] if isinstance(SAME[k], bytes) else SAME[k].encode() for k in kinds),
    ]


@settings(max_examples=600)
@given(st.data())
def test_damage_always_ends_in_a_space_or_an_input_error(tmp_path, data):
    whole = data.draw(st.sampled_from(whole_files()))
    at = data.draw(st.integers(0, len(whole)))
    rest = whole[at + data.draw(st.sampled_from([0, 1, 4, 9999])) :]
    (tmp_path / "file").write_bytes(whole[:at] + data.draw(st.binary(max_size=4)) + rest)
    with suppress(InputError), warnings.catch_warnings(action="ignore"):
        space = embeddings.load(tmp_path / "file")
        assert np.isfinite(space.vectors).all()
        assert len(set(space.words)) == len(space.vectors)


def test_a_table_whose_words_are_blank_is_refused():
    with pytest.raises(InputError, match="column of words is empty"):
        embeddings.load(Upload("table.csv", b"word,a,b\n,0.1,0.2\n,0.3,0.4\n"))
