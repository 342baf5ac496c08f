"""A hundred students following a lesson on the real server, all typing all the time.

Each saves once a second, as the browser does while keys are being pressed, and turns to the next
step about every ten seconds. The bound is the class's own: five times the bare page.
"""

import asyncio
import random
import shutil
import time

import httpx
import numpy as np

from benchmarks import classroom
from benchmarks.measure import Row, timed, watching_memory
from benchmarks.pages import bare_server, our_server
from embeddings.notebooks import editing, handing_in, lessons, shelves
from embeddings.notebooks.steps import split_view
from embeddings.server import cookie
from embeddings.server.notebooks import PATH
from tests.support.client import Client, view

LESSON, SAVES_PER_STEP = "embeddings", 10
PAGES = {"analogies", "geometry", "bias", "neighbours", "counting"}  # these need no download


class Student:
    def __init__(self, url, seed):
        self.url, self.pace, self.client = url, random.Random(seed), Client(url)
        self.cookies = {cookie.COOKIE: self.client.cookie}
        self.visitor = cookie.identity_of(self.cookies)
        self.shelf = shelves.own(self.visitor)
        self.copy = lessons.start(self.shelf, LESSON)
        self.steps = [step for step in self.copy.questions if split_view(step.view)[0] in PAGES]
        self.typed, self.saves, self.turns, self.errors = {}, [], [], 0

    async def follow(self, seconds):
        end = time.monotonic() + seconds
        await asyncio.sleep(self.pace.uniform(0, SAVES_PER_STEP))
        # This is plain HTTP, and loading certificates would hold up every other student.
        async with self.client, httpx.AsyncClient(cookies=self.cookies, verify=False) as http:
            while time.monotonic() < end:
                step = self.steps[len(self.turns) % len(self.steps)]
                await self.turn_to(step)
                for _ in range(SAVES_PER_STEP):
                    await self.type_for_a_second(http, step)

    async def turn_to(self, step):
        start = time.perf_counter()
        await asyncio.to_thread(lessons.go_to, self.shelf, self.copy.id, step.id)
        page, parameters = split_view(step.view)
        self.errors += (await self.client.open(page, **parameters)).failed
        self.turns.append(time.perf_counter() - start)

    async def type_for_a_second(self, http, step):
        self.typed[step.id] = self.typed.get(step.id, "") + self.pace.choice(["word ", "café "])
        start = time.perf_counter()
        target = f"{self.url}{PATH}/{self.copy.id}/{step.id}/answer"
        response = await http.put(target, content=self.typed[step.id], timeout=60)
        self.saves.append(time.perf_counter() - start)
        self.errors += response.is_error
        await asyncio.sleep(max(0, 1 - self.saves[-1]))

    @property
    def lost(self):
        kept = self.shelf.get(self.copy.id)
        return sum(kept.step(step).answer != text for step, text in self.typed.items())


async def all_follow(students, seconds):
    await asyncio.gather(*(student.follow(seconds) for student in students))


def p95(lists):
    return float(np.quantile(np.concatenate(lists), 0.95))


def typing(count=classroom.VISITORS, seconds=60):
    with bare_server() as bare:
        view(bare.url, "")
        floor = asyncio.run(bare_floor(bare.url, count, seconds))
    with our_server() as ours:
        students = [Student(ours.url, seed) for seed in range(count)]
        for step in students[0].steps:
            view(ours.url, split_view(step.view)[0], **split_view(step.view)[1])
        with watching_memory(ours.process.pid, "Pss", 2) as memory:
            asyncio.run(all_follow(students, seconds))
    saves, turns = [each.saves for each in students], [each.turns for each in students]
    work = f"{count} students typing, 95th percentile"
    yield Row(f"{work} of a save (bare page)", "s", p95(saves), floor, "≤ 5")
    yield Row(f"{work} of a step's page (bare page)", "s", p95(turns), floor, "≤ 5")
    faults = sum(each.errors + each.lost for each in students)
    yield Row(f"Errors or lost words in {sum(map(len, saves)):,} saves", "", faults, target="≤ 0")
    yield Row("Peak memory while they type", "MB", max(memory), target="≤ 2500")
    yield from handing_all_in(students)
    for student in students:
        shutil.rmtree(student.shelf.folder.parent)


async def bare_floor(url, count, seconds):
    tally = classroom.Tally()
    act = classroom.on_the_bare_page
    await asyncio.gather(*(classroom.visit(url, act, tally, n, seconds) for n in range(count)))
    return tally.p95


def handing_all_in(students):
    for number, student in enumerate(students):
        editing.write(student.shelf, student.copy.id, None, "author", f"Student {number}")
        handing_in.hand_in(student.visitor, student.copy.id)
    seconds, piles = timed(handing_in.everything)
    yield Row(f"Reading the work of {len(piles[LESSON])} who handed in", "s", seconds, target="≤ 1")


def rows():
    yield from typing()
