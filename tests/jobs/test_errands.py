import time
from functools import partial
from types import SimpleNamespace

import pytest

from embeddings.jobs.errands import Errands
from embeddings.jobs.queue import Jobs
from embeddings.library import store
from tests.conftest import random_space
from tests.support import PATIENCE
from tests.support.holding import FOREVER
from tests.support.server import wait_for

ANN = "a" * 64


@pytest.fixture
def jobs():
    running = Jobs()
    yield running
    running.close()


def save_then_linger(card, seconds):
    store.save_space(random_space(["bat", "bi"]), card)
    time.sleep(seconds)


def send(errands, seconds):
    work = partial(save_then_linger, store.new_card("Mine", ANN), seconds)
    return errands.send(ANN, "training", "downloads", "Training Mine.", work)


def test_a_second_tap_makes_no_second_model(jobs, monkeypatch):
    errands = Errands(jobs)
    first = send(errands, 0)
    a_second_later = SimpleNamespace(monotonic=lambda: first.job.arrived + 1)
    monkeypatch.setattr("embeddings.jobs.errands.time", a_second_later)
    assert send(errands, 0) is first
    assert first.job.done.wait(PATIENCE)
    assert send(errands, 0) is first
    assert [card.title for card in store.listing().cards.values() if card.owner] == ["Mine"]
    assert not Errands(jobs).interrupted(ANN)


def test_a_run_that_is_cancelled_too_late_leaves_no_model(jobs):
    errands = Errands(jobs)
    errand = send(errands, FOREVER)
    wait_for(lambda: len(store.listing().cards) == 2)
    assert [note.read_text() for note in Errands(jobs).interrupted(ANN)] == ["Training Mine."]
    assert not errands.interrupted(ANN)
    errands.forget(ANN, errand)
    assert errand.job.done.wait(PATIENCE)
    assert list(store.listing().cards) == ["starter"]


def test_a_run_that_is_cancelled_after_it_ended_is_still_announced(jobs):
    errands = Errands(jobs)
    errand = send(errands, 0)
    assert errand.job.done.wait(PATIENCE)
    errands.cancel(ANN, errand)
    assert errands.of(ANN) == [errand]
