"""A hundred visitors on the real server, each acting about every three seconds."""

import asyncio
import random
import shutil
import time

import numpy as np

from benchmarks import inputs
from benchmarks.measure import HOME, Row, watching_memory
from benchmarks.pages import bare_server, our_server, warm
from embeddings import data
from embeddings.library import store
from tests.support.client import Client, view

VISITORS, PAUSE, SECONDS = 100, 3.0, 120


class Tally:
    def __init__(self):
        self.seconds, self.errors, self.saw_queue = [], 0, 0
        self.words = [word for word in inputs.glove().words[200:5000] if word.isalpha()]

    @property
    def p95(self):
        return float(np.quantile(self.seconds, 0.95))


async def on_the_bare_page(client, choose, tally):
    if not client.states:
        client.box = (await client.open("")).widgets["Word"]
    return await client.set(client.box, string_value=choose(tally.words))


async def on_our_pages(client, choose, tally):
    a, b, c = (choose(tally.words) for _ in range(3))
    page, params = choose(
        [
            ("neighbours", {"q": a}),
            ("analogies", {"q": f"{a} - {b} + {c}"}),
            ("geometry", {"new": a, "group": choose(list(data.CAPITALS))}),
            ("map", {"word": a}),
        ]
    )
    return await client.open(page, model="glove", **params)


async def visit(url, act, tally, seed, seconds):
    pace = random.Random(seed)
    end = time.monotonic() + seconds
    await asyncio.sleep(pace.uniform(0, PAUSE))
    async with Client(url) as client:
        while time.monotonic() < end:
            start = time.perf_counter()
            screen = await act(client, pace.choice, tally)
            tally.seconds.append(time.perf_counter() - start)
            tally.errors += screen.failed
            await asyncio.sleep(max(0, pace.uniform(0.5, 1.5) * PAUSE - tally.seconds[-1]))


async def train_a_novel(url, tally):
    async with Client(url) as client:
        screen = await client.settle(await client.open("train", model="glove"))
        screen = await client.upload(
            screen.widgets["Your own text"], "novel.txt", inputs.novel().read_bytes()
        )
        screen = await client.settle(screen, every=None)
        screen = await client.rerun(click=screen.widgets["Train"])
        tally.saw_queue += "in the queue" in screen.html
        tally.errors += "is ready" not in (await client.settle(screen, 900, every=None)).html


async def ask_for_umap(url, tally, seed):
    async with Client(url) as client:
        screen = await client.open("map", model="glove", seed=seed)
        tally.saw_queue += "in the queue" in screen.html
        tally.errors += "Meanwhile" in (await client.settle(screen, 900, every=None)).html


async def lesson(url, act, *, is_busy=False):
    tally = Tally()
    seeds = range(VISITORS, 2 * VISITORS) if is_busy else range(VISITORS)  # for other words
    everyone = [visit(url, act, tally, seed, SECONDS) for seed in seeds]
    if is_busy:
        everyone += [train_a_novel(url, tally) for _ in range(10)]
        everyone += [ask_for_umap(url, tally, seed) for seed in range(1, 6)]
    await asyncio.gather(*everyone)
    return tally


def remove_visitors_work():
    for card in store.listing().cards.values():
        if card.owner:
            store.remove(card.name)
    shutil.rmtree(HOME / "visitors", ignore_errors=True)


def rows():
    with bare_server() as bare:
        view(bare.url, "")  # so that loading GloVe does not count against it
        floor = asyncio.run(lesson(bare.url, on_the_bare_page)).p95
    with our_server() as ours:
        warm(ours)
        with watching_memory(ours.process.pid, "Pss", 2) as memory:
            quiet = asyncio.run(lesson(ours.url, on_our_pages))
            busy = asyncio.run(lesson(ours.url, on_our_pages, is_busy=True))
        yield Row("100 visitors, 95th percentile (bare page)", "s", quiet.p95, floor, "≤ 5")
        yield Row("The same while 10 train and 5 ask for UMAP", "s", busy.p95, floor, "≤ 10")
        yield Row(
            f"Errors in {len(quiet.seconds + busy.seconds):,} actions",
            "",
            quiet.errors + busy.errors,
            target="≤ 0",
        )
        yield Row("Of 15 with long jobs, shown their place in a queue", "", busy.saw_queue)
        yield Row("Peak memory, workers included", "MB", max(memory), target="≤ 2500")
    remove_visitors_work()
