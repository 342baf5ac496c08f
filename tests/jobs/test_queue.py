import os
import sys
import time
from functools import partial

import psutil
import pytest

from embeddings import InputError, library
from embeddings.core import limits
from embeddings.files.archives import Upload
from embeddings.jobs.job import Claim
from embeddings.jobs.queue import Jobs
from embeddings.library import staging, store
from embeddings.text.options import Reading
from embeddings.training.preview import preview
from tests.support import glove
from tests.support.server import wait_for

ANN, BEN = Claim("ann"), Claim("ben")


@pytest.fixture
def jobs():
    running = Jobs()
    yield running
    running.close()


def nap(jobs, claim, seconds):
    return jobs.submit(claim, "reading", "Napping.", partial(time.sleep, seconds))


def result(job):
    assert job.done.wait(60)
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
    _, second, third = (nap(jobs, ANN, seconds) for seconds in (30, 31, 32))
    late = nap(jobs, BEN, 33)
    places = [jobs.progress(job).text for job in (late, second, third)]
    assert places == [f"Waiting: number {n} in the queue." for n in (1, 2, 3)]


def test_too_many_jobs_are_refused_for_that_visitor_alone(jobs):
    for n in range(limits.VISITOR_JOBS):
        nap(jobs, ANN, 30 + n)
    with pytest.raises(InputError, match="limit"):
        nap(jobs, ANN, 40)
    assert not nap(jobs, BEN, 40).done.is_set()


def test_a_job_is_cancelled_only_when_nobody_wants_it(jobs):
    job = nap(jobs, ANN, 600)
    nap(jobs, BEN, 600)
    jobs.withdraw(job, ANN)
    assert not job.done.wait(1.5)
    jobs.withdraw(job, BEN)
    assert str(result(job)) == "Cancelled."
    assert result(jobs.submit(ANN, "reading", "", partial(abs, -3))) == 3


def test_the_jobs_of_closed_tabs_lapse_and_lock_nobody_out(jobs):
    tabs = [Claim("ann", f"tab {n}") for n in range(limits.VISITOR_JOBS)]
    asked = [nap(jobs, tab, 600 + n) for n, tab in enumerate(tabs)]
    for tab, job in zip(tabs[1:], asked[1:], strict=True):
        job.claims[tab] -= 5  # seconds of silence
    errand = nap(jobs, ANN, 700)
    assert jobs.unfinished("ann") == [asked[0], errand]
    jobs.drop_lapsed(silence=0)
    assert jobs.unfinished("ann") == [errand]
    assert str(result(asked[0])) == "Cancelled."


def test_bad_input_comes_back_as_itself_and_a_fault_as_a_plain_sentence(jobs):
    assert "king" in str(result(jobs.submit(ANN, "reading", "", partial(library.load, "king"))))
    assert "terminal" in str(result(jobs.submit(ANN, "reading", "", partial(int, "secret"))))


def test_a_killed_worker_is_reported_and_replaced_and_leaves_no_model(jobs, home):
    worker = result(jobs.submit(ANN, "reading", "", partial(os.getpid)))
    job = jobs.submit(
        ANN, "reading", "", partial(library.add, glove.text_file(), store.new_card("x"))
    )
    wait_for(lambda: list(home.glob("staging/*/vectors.f32")))
    psutil.Process(worker).kill()
    assert "stopped" in str(result(job))
    assert list(store.listing().cards) == ["starter"]
    staging.sweep()
    assert not list(home.glob("staging/*"))
    assert result(jobs.submit(ANN, "reading", "", partial(abs, -3))) == 3
