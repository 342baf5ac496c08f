"""Who goes next, with no real workers."""

from itertools import count

from hypothesis import given
from hypothesis import strategies as st

from embeddings.jobs.job import Claim, Job
from embeddings.jobs.lanes import Lane, in_turn, startable


class Room:
    """A lane at work. A job's name starts with its visitor's letter, and has ! if it is short."""

    def __init__(self, workers, express=0):
        self.lane, self.clock = Lane("", workers, express), count(1)
        self.waiting, self.running, self.served, self.started = [], [], {}, []

    def ask(self, *names):
        for name in names:
            seconds, claims = 1 if "!" in name else 1000, {Claim(name[0]): 0}
            job = Job(0, name, "", name, None, None, seconds, next(self.clock), claims)
            self.waiting.append(job)
            self.dispatch()

    def finish_oldest(self):
        self.served[self.running.pop(0).title[0]] = next(self.clock)
        self.dispatch()

    def queue(self):
        return in_turn(self.waiting, self.running, self.served)

    def dispatch(self):
        while job := next(startable(self.lane, self.queue(), self.running), None):
            self.waiting.remove(job)
            self.running.append(job)
            self.started.append(job.title)


def test_whoever_is_told_that_they_are_number_one_goes_next():
    room = Room(1)
    room.ask("A1", "A2", "A3", "A4", "B1", "C1", "B2")
    while room.waiting:
        promised = room.queue()[0].title
        room.finish_oldest()
        assert room.started[-1] == promised
    assert room.started == ["A1", "B1", "C1", "A2", "B2", "A3", "A4"]


def test_a_short_job_passes_long_ones():
    room = Room(2, express=1)
    room.ask("A1", "B1", "C1", "D1!")
    assert room.started == ["A1", "B1", "D1!"]


def test_alone_on_a_large_machine_a_visitor_uses_all_but_one_worker():
    room = Room(4)
    room.ask("A1", "A2", "A3", "A4")
    assert room.started == ["A1", "A2", "A3"]


@given(
    st.lists(st.sampled_from(["A", "A!", "end"])), st.integers(2, 5), st.sampled_from(["B", "B!"])
)
def test_whatever_one_visitor_does_anothers_job_starts_at_once(moves, workers, other):
    room = Room(workers, express=1)
    for move in moves:
        if move != "end":
            room.ask(move)
        elif room.running:
            room.finish_oldest()
    room.ask(other)
    assert room.started[-1] == other
