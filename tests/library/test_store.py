import json
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import embeddings
from embeddings import InputError
from embeddings.core import limits
from embeddings.core.progress import listening
from embeddings.library import staging, store
from embeddings.library import starter as starter_model
from tests.conftest import HOSTILE, random_space
from tests.support import glove
from tests.support.server import WORDSCOPE

SMALL = random_space([*HOSTILE, "two\nlines"], 64)


def save(name, owner=None):
    return store.save_space(SMALL, store.new_card(name, owner))


def test_the_starter_is_small_and_good(starter):
    from embeddings.analysis.evaluation import scoring

    analogies, _, simlex, _ = scoring.run([starter])[0]
    assert starter_model.PATH.stat().st_size <= 8_000_000
    assert starter.vectors.shape == (starter.card.words, starter.card.dimensions)
    assert analogies.score("capital-common-countries").score >= 0.9
    assert simlex.score().score >= 0.33


def test_a_model_comes_back_whole_and_is_shared():
    save("small")
    back = embeddings.load("small")
    assert back.words == SMALL.words
    assert np.array_equal(back.vectors, SMALL.vectors)
    assert embeddings.load("small") is back
    assert pickle.loads(pickle.dumps(back)) is back
    assert not back.vectors.flags.writeable


def test_a_model_stored_in_format_1_still_opens(home):
    """The folder stands for what users have on disk, so it must never be written again."""
    shutil.copytree(Path(__file__).with_name("format-1"), home / "models" / "old")
    old = embeddings.load("old")
    assert old.words[:3] == ["the", "people", "in"]
    assert old.card.training.settings.seed == 7
    assert old.card.notes == []
    assert old.similar("king", n=1).values.tolist() == [["boy", pytest.approx(0.683883, abs=1e-5)]]
    assert {"counts", "tokens", "text", "replay", "ngrams"} <= set(old.history.to_arrays())


def test_a_name_used_again_is_a_new_model():
    save("same")
    embeddings.load("same")
    store.remove("same")
    store.save_space(random_space(["other"]), store.new_card("same"))
    assert embeddings.load("same").words == ["other"]


def test_only_a_shared_published_glove_becomes_the_default():
    save("glove", owner="ann")
    save("word2vec")
    assert store.default_name() == "starter"
    save("glove-twitter-25")
    save("glove-wiki-gigaword-50")
    assert store.default_name() == "glove-wiki-gigaword-50"


def test_a_visitor_changes_only_their_own():
    anns, shared = save("Mine", "ann"), save("shared")
    assert anns.name not in [card.name for card in store.listing().visible_to("ben")]
    for name in (anns.name, shared.name, "../models/shared"):
        with pytest.raises(InputError, match="Only the visitor"):
            store.remove(name, "ben")
        with pytest.raises(InputError, match="Only the visitor"):
            store.update(name, "ben", title="Taken", shares_sentences=True)
    store.update(anns.name, "ann", title="Renamed", shares_sentences=False)
    assert embeddings.load(anns.name).card.title == "Renamed"


@pytest.mark.parametrize(
    ("limit", "other_fits"), [("VISITOR_BYTES", True), ("ALL_VISITORS_BYTES", False)]
)
def test_a_full_quota_is_a_refusal_that_loses_nothing(monkeypatch, home, limit, other_fits):
    first = save("first", "ann")
    monkeypatch.setattr(limits, limit, first.bytes + 100)
    with pytest.raises(InputError, match="does not fit"):
        save("second", "ann")
    if other_fits:
        save("his", "ben")
    else:
        with pytest.raises(InputError, match="in all"):
            save("his", "ben")
    assert embeddings.load(first.name).words == SMALL.words
    assert not list(home.glob("staging/*"))


def test_a_visitors_files_count_towards_the_quotas(monkeypatch):
    monkeypatch.setattr(limits, "VISITOR_BYTES", 3 * limits.MB)
    monkeypatch.setattr(limits, "ALL_VISITORS_BYTES", 4 * limits.MB)
    staging.write_whole(store.visitor_folder("ann") / "uploads" / "novel", bytes(2 * limits.MB))
    store.check_room("ann", limits.MB)
    with pytest.raises(InputError, match="Your models, uploads"):
        store.check_room("ann", limits.MB + 1)
    with pytest.raises(InputError, match="in all"):
        store.check_room("ben", 2 * limits.MB + 1)
    with pytest.raises(ValueError, match="identity"):
        store.visitor_folder("../models")


@pytest.mark.parametrize("file", ["card.json", "words.json", "vectors.f32", "norms.f32"])
@pytest.mark.parametrize(
    "damage", [b"", b"[1]", b'{"format": 1, "words": "x", "created": 3}', None]
)
def test_one_damaged_model_hides_no_other(home, file, damage):
    save("bad"), save("good")
    path = home / "models" / "bad" / file
    path.unlink() if damage is None else path.write_bytes(damage)
    save("later")
    with pytest.raises(InputError, match="“bad” is damaged"):
        embeddings.load("bad")
    assert embeddings.load("good").words == SMALL.words
    store.remove("bad")
    assert sorted(path.name for path in home.glob("models/*")) == ["good", "later"]


def test_a_newer_format_is_refused_by_name(home):
    (home / "models" / "future").mkdir(parents=True)
    (home / "models" / "future" / "card.json").write_text(json.dumps({"format": 3, "new": 1}))
    with pytest.raises(InputError, match="“future” was saved by a newer Wordscope"):
        embeddings.load("future")


# The wordscope command, which stands still just before it does something to a certain file.
STOPPING = """
import re, sys
from embeddings.cli import commands

def stand_still(event, arguments, moment=re.compile(sys.argv.pop(1))):
    if event.startswith(("open", "os.", "shutil.")) and moment.match(f"{event} {arguments}"):
        print("standing still", flush=True)
        sys.stdin.read()

sys.addaudithook(stand_still)
commands.main()
"""
MOMENTS = {
    "before any vector": (r"open .*staging-.*vectors\.f32", False),
    "among the vectors": (r"open .*staging-.*norms\.f32", False),
    "before the card": (r"os\.rename .*staging-.*card\.json", False),
    "before the move": (r"os\.rename .*models.+big", False),
    "after the move": (r"shutil\.rmtree .*staging-", True),
}


@pytest.mark.parametrize("name", MOMENTS)
def test_a_kill_at_any_moment_leaves_a_model_whole_or_absent(home, tmp_path, name):
    moment, is_saved = MOMENTS[name]
    (tmp_path / "big.txt").write_text("bat 1 2\nbi 3 4\n")
    command = [sys.executable, "-c", STOPPING, moment, "add", tmp_path / "big.txt", "--name", "big"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as adding:
        assert adding.stdout.readline().strip() == b"standing still"
        staging.sweep()  # which must leave live work alone
        assert len(list(home.glob("staging/*"))) == (0 if is_saved else 1)
        adding.kill()
    assert not store.listing().broken
    assert ("big" in store.listing().cards) == is_saved
    if is_saved:
        assert np.array_equal(embeddings.load("big").vectors, [[1, 2], [3, 4]])
    staging.sweep()
    assert not list(home.glob("staging/*"))


@pytest.mark.skipif(sys.platform != "linux", reason="mounts a small disk")
def test_a_full_disk_is_a_sentence_and_leaves_nothing(home):
    home.mkdir()
    script = (
        f'mount -t tmpfs -o size=5m none "$0" || exit 77; {WORDSCOPE} add "$1" --name big; '
        'find "$0" -type f -size +0'
    )
    done = subprocess.run(
        ["unshare", "-rm", "sh", "-c", script, home, glove.text_file()],
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode == 77 or "unshare" in done.stderr:
        pytest.skip("this system does not let a test mount a disk")
    assert "the disk is full" in done.stderr
    assert done.stdout == ""


def test_work_that_is_cancelled_after_its_last_row_leaves_no_model():
    def cancel(_):
        raise RuntimeError("Cancelled")

    with listening(cancel), pytest.raises(RuntimeError, match="Cancelled"):
        save("late")
    assert list(store.listing().cards) == ["starter"]
