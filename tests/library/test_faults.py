"""The library on machines and disks that are less than perfect."""

import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import embeddings
from embeddings import InputError
from embeddings.library import mapping, model_format, store
from tests.conftest import random_space
from tests.library.test_store import save
from tests.support.server import WORDSCOPE, free_port


def old_model(home, name="old", **changes):
    folder = home / "models" / name
    shutil.copytree(Path(__file__).with_name("format-1"), folder)
    card = json.loads((folder / "card.json").read_bytes())
    (folder / "card.json").write_text(json.dumps(card | changes))
    return folder


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_300_trained_models_stay_open_under_a_limit_of_256_files(home):
    for n in range(300):
        old_model(home, f"m{n}", owner=f"visitor{n}")
    code = (
        "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))\n"
        "import embeddings\n"
        "held = [embeddings.load(f'm{n}') for n in range(300)]\n"
        "assert all(embeddings.load(space.card.name) is space for space in held)\n"
        "print(*{space.nearest(space.vector('king'), 2)[1][0] for space in held})"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert (done.stdout, done.stderr) == ("boy\n", "")


@pytest.mark.parametrize("where", [(mapping, "raw"), (Path, "read_bytes")])
def test_too_many_open_files_is_not_damage_and_passes(home, monkeypatch, where):
    def refuse(*_):
        raise OSError(errno.EMFILE, os.strerror(errno.EMFILE))

    old_model(home)
    with monkeypatch.context() as patch:
        patch.setattr(*where, refuse)
        with pytest.raises(InputError, match=r"just now \(too many open files\)"):
            embeddings.load("old")
    assert len(embeddings.load("old")) == 41


@pytest.mark.parametrize("file", ["vectors.f32", "words.json", "codes.i8"])
@pytest.mark.parametrize("was_listed", [False, True])
def test_a_truncated_model_is_not_listed_as_healthy_or_made_the_default(home, file, was_listed):
    many = random_space([f"w{n}" for n in range(20_000)], 40)
    store.save_space(many, store.new_card("glove"))
    if was_listed:
        assert store.default_name() == "glove"
    os.truncate(home / "models" / "glove" / file, 100)
    if not was_listed:
        os.utime(home / "models", (0, 0))
        assert store.default_name() == "starter"
    with pytest.raises(InputError, match="damaged"):
        embeddings.load("glove")
    assert store.default_name() == "starter"
    assert "damaged" in store.listing().broken["glove"]


def test_what_a_mac_leaves_beside_a_model_is_ignored(home):
    folder = old_model(home)
    for stray in ("._counts.npy", "._card.json", ".DS_Store", "../._old"):
        (folder / stray).write_bytes(b"\x00\x05\x16\x07")
    assert embeddings.load("old").history.counts.sum() == 152
    assert not store.listing().broken


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("training", "yes"),
        ("training", {}),
        ("training.corpus", None),
        ("training.corpus.tokens", "many"),
        ("training.corpus.name", 7),
        ("training.reading.lower_case", [1]),
        ("training.reading.lines", "sideways"),
        ("training.reading.ignore", 3),
        ("training.settings.method", None),
        ("training.settings.window", 10**9),
        ("training.settings.sample", float("nan")),
        ("notes", [1]),
        ("title", "\ud800"),
        ("owner", 3),
    ],
)
def test_a_bad_field_marks_only_its_own_model(home, path, value):
    file = old_model(home) / "card.json"
    card = parent = json.loads(file.read_bytes())
    *above, last = path.split(".")
    for key in above:
        parent = parent[key]
    parent[last] = value
    file.write_text(json.dumps(card))
    save("good")
    assert list(store.listing().cards) == ["starter", "good"]
    assert "“old” is damaged" in store.listing().broken["old"]


def test_a_renamed_model_stays_in_format_1_and_a_blank_title_is_refused(home):
    file = old_model(home, owner="ann") / "card.json"
    before = json.loads(file.read_bytes())
    store.update("old", "ann", title="Kings", shares_sentences=False)
    with pytest.raises(InputError, match="needs a title"):
        store.update("old", "ann", title=" ", shares_sentences=False)
    with pytest.raises(InputError, match="60 characters, and this has 61"):
        store.update("old", "ann", title="k" * 61, shares_sentences=False)
    assert json.loads(file.read_bytes()) == before | {"title": "Kings"}
    assert embeddings.load("old").card.title == "Kings"


def test_a_name_is_free_while_windows_still_holds_the_removed_files(home, monkeypatch):
    def unlink(path, missing_ok=False, really=Path.unlink):
        if path.name == "vectors.f32":
            raise PermissionError(errno.EACCES, "The file is in use by another process")
        really(path, missing_ok)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", unlink)
        for word in ("first", "second"):
            store.save_space(random_space([word]), store.new_card("same"))
            assert embeddings.load("same").words == [word]
            store.remove("same")
        store.save_space(random_space(["third"]), store.new_card("same"))
    save("later")
    assert embeddings.load("same").words == ["third"]
    assert embeddings.load("same").card.name == "same"
    assert len(list(home.glob("models/*"))) == 2


def test_two_huge_models_stay_open_beside_a_class(home, monkeypatch):
    class Pretended:
        """As many words as its card says, in no memory."""

        def __init__(self, _folder, card):
            self.words = card.words

        def __len__(self):
            return self.words

    monkeypatch.setattr(model_format, "StoredSpace", Pretended)
    sizes = {"huge": 10_000_000, "vast": 4_000_000} | {f"m{n}": 150_000 for n in range(50)}
    for name, words in sizes.items():
        old_model(home, name, words=words)
    opened = {name: store.open_model(name) for name in sizes}
    assert all(store.open_model(name) is opened[name] for name in ("huge", "vast", "huge"))
    assert store.open_model("m0") is not opened["m0"]  # the bound still holds
    model_format.close_all()


@pytest.mark.skipif(sys.platform != "linux", reason="mounts a read-only disk")
def test_a_read_only_library_is_read_and_refuses_changes_in_a_sentence(home, tmp_path):
    save("small")
    (home / "staging" / "staging-left").mkdir()
    (tmp_path / "new.txt").write_text("a 1 2\nb 3 4\n")
    script = (
        'mount --bind -o ro "$0" "$0" || exit 77; '
        '"$1" add "$2" --name new; "$1" remove small; "$1" get text8; "$1" models'
    )
    command = ["unshare", "-rm", "sh", "-c", script, home, WORDSCOPE, tmp_path / "new.txt"]
    env = os.environ | {"WORDSCOPE_MIRROR": f"http://127.0.0.1:{free_port()}"}
    done = subprocess.run(command, capture_output=True, text=True, check=False, env=env)
    if done.returncode == 77 or "unshare" in done.stderr:
        pytest.skip("this system does not let a test mount a disk")
    assert done.stderr.count("The library cannot be written to: Read-only") == 3
    assert "Traceback" not in done.stderr
    assert "small" in done.stdout


def test_a_damaged_model_is_listed_for_its_owner_who_alone_can_remove_it(home):
    card = store.save_space(random_space(["bat", "bi"]), store.new_card("Mine", "ann"))
    (home / "models" / card.name / "vectors.f32").write_bytes(b"cut")
    with pytest.raises(InputError, match="damaged"):
        store.open_model(card.name)
    assert [store.listing().broken_of(each) for each in ("ann", "ben")] == [[card.name], []]
    with pytest.raises(InputError, match="Only the visitor"):
        store.remove(card.name, "ben")
    store.remove(card.name, "ann")
    assert not store.listing().broken
