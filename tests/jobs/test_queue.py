import os
import sys
import time
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from embeddings import InputError, library
from embeddings.core import limits
from embeddings.files.archives import Upload
from embeddings.jobs import queue
from embeddings.jobs.job import Claim
from embeddings.jobs.lanes import LANES
from embeddings.jobs.queue import Jobs
from embeddings.library import staging, store
from embeddings.text.options import Reading
from embeddings.training.preview import preview
from tests.support import PATIENCE
from tests.support.holding import FOREVER, stand_still
from tests.support.server import wait_for

ANN, BEN = Claim("ann"), Claim("ben")


@pytest.fixture
def jobs(monkeypatch):
    """With one worker for reading, however many cores this machine has."""
    monkeypatch.setitem(LANES, "reading", replace(LANES["reading"], workers=1, express=0))
    running = Jobs()
    yield running
    running.close()


def nap(jobs, claim, number):
    """A job that outlasts the test. Those with the same number are the same work."""
    return jobs.submit(claim, "reading", "Napping.", partial(time.sleep, FOREVER + number))


def worker_of(jobs, job):
    """The process in which a job is standing still, once it has got that far."""
    return psutil.Process(wait_for(lambda: jobs.progress(job).detail))


def result(job):
    assert job.done.wait(PATIENCE)
    return job.error or job.result


def test_work_runs_elsewhere_at_low_priority(jobs):
    worker = result(jobs.submit(ANN, "reading", "", partial(os.getpid)))
    assert worker != os.getpid()
    if sys.platform == "linux":
        threads = psutil.Process(worker).threads()
        assert {os.sched_getscheduler(thread.id) for thread in threads} == {os.SCHED_IDLE}
    else:
        assert psutil.Process(worker).nice() != psutil.Process().nice()


def test_thirty_who_ask_the_same_cause_one_computation(jobs):
    asked = [jobs.submit(Claim(str(n)), "reading", "", partial(os.urandom, 16)) for n in range(30)]
    first = result(asked[0])
    assert {result(job) for job in asked} == {first}
    assert jobs.submit(BEN, "reading", "", partial(os.urandom, 16)).result == first


def test_many_files_of_the_same_names_are_not_taken_for_anothers(jobs):
    def first_word(claim, text):
        files = [Upload(f"{n}.txt", text) for n in range(150)]
        job = jobs.submit(claim, "reading", "", partial(preview, files, Reading()))
        return result(job).words[0]

    assert [first_word(ANN, b"secret"), first_word(BEN, b"other")] == ["secret", "other"]


def test_a_first_job_goes_before_anothers_second(jobs):
    _, second, third = (nap(jobs, ANN, n) for n in range(3))
    late = nap(jobs, BEN, 3)
    places = [jobs.progress(job).text for job in (late, second, third)]
    assert places == [f"Waiting: number {n} in the queue." for n in (1, 2, 3)]


def test_too_many_jobs_are_refused_for_that_visitor_alone(jobs):
    for n in range(limits.VISITOR_JOBS):
        nap(jobs, ANN, n)
    with pytest.raises(InputError, match="limit"):
        nap(jobs, ANN, 40)
    assert not nap(jobs, BEN, 40).done.is_set()


def test_a_job_is_cancelled_only_when_nobody_wants_it(jobs):
    job, _ = (jobs.submit(claim, "reading", "", partial(stand_still)) for claim in (ANN, BEN))
    worker = worker_of(jobs, job)
    jobs.withdraw(job, ANN)
    assert jobs.unfinished() == [job]
    assert not job.channel.must_stop()
    jobs.withdraw(job, BEN)
    assert str(result(job)) == "Cancelled."
    assert result(jobs.submit(ANN, "reading", "", partial(abs, -3))) == 3
    assert not worker.is_running()


def test_the_jobs_of_closed_tabs_lapse_and_lock_nobody_out(jobs, monkeypatch):
    now = 0
    monkeypatch.setattr(queue, "time", SimpleNamespace(monotonic=lambda: now))
    tabs = [Claim("ann", f"tab {n}") for n in range(limits.VISITOR_JOBS)]
    asked = [nap(jobs, tab, n) for n, tab in enumerate(tabs)]
    now += 5
    jobs.renew(asked[0], tabs[0])
    errand = nap(jobs, ANN, 40)
    assert jobs.unfinished("ann") == [asked[0], errand]
    now += queue.LAPSE + 1
    jobs.drop_lapsed()
    assert jobs.unfinished("ann") == [errand]
    assert str(result(asked[0])) == "Cancelled."


def test_bad_input_comes_back_as_itself_and_a_fault_as_a_plain_sentence(jobs):
    assert "king" in str(result(jobs.submit(ANN, "reading", "", partial(library.load, "king"))))
    assert "terminal" in str(result(jobs.submit(ANN, "reading", "", partial(int, "secret"))))


def save_half_a_model():
    def blocks():
        yield ["bat", "bi"], np.eye(2)
        stand_still()

    store.save(blocks(), store.new_card("x"))


def test_a_killed_worker_is_reported_and_replaced_and_leaves_no_model(jobs, home):
    job = jobs.submit(ANN, "reading", "", partial(save_half_a_model))
    worker = worker_of(jobs, job)
    assert list(home.glob("staging/*/vectors.f32"))
    worker.kill()
    assert "stopped" in str(result(job))
    assert list(store.listing().cards) == ["starter"]
    staging.sweep()
    assert not list(home.glob("staging/*"))
    assert result(jobs.submit(ANN, "reading", "", partial(abs, -3))) == 3
