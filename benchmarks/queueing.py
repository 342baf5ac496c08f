"""The queue and uploads on the real server: fairness, throughput and memory."""

import asyncio
import os
import secrets
import time

import embeddings
from benchmarks import inputs
from benchmarks.classroom import remove_visitors_work
from benchmarks.measure import Row, megabytes
from benchmarks.pages import our_server, warm
from embeddings.core import limits
from tests.support.client import Client

NOVELS = 30
UPLOAD_MB = 149


async def ready_to_train(client, text=None):
    """With no text, on the News sample."""
    screen = await client.open("train", model="starter")
    if text is not None:
        screen = await client.upload(screen.widgets["Your own text"], "novel.txt", text)
    return await client.settle(screen, 900)


async def do_their_worst(url, stop):
    """As many runs as a visitor may have, long and short by turns, each replaced as it ends."""
    async with Client(url) as client:
        seed = 0
        while not stop.is_set():
            seed += 1
            settings = {"epochs": 1000 if seed % 2 else 60, "seed": seed, "text": "News"}
            screen = await client.open("train", model="starter", **settings)
            if "Train" in screen.widgets:
                await client.rerun(click=screen.widgets["Train"])
            await asyncio.sleep(0.3)


async def wait_behind_the_worst(url):
    """From the click until the first epoch is under way, or the model is ready."""
    stop, waits = asyncio.Event(), []
    worst = asyncio.create_task(do_their_worst(url, stop))
    await asyncio.sleep(10)
    for _ in range(3):
        async with Client(url) as client:
            screen = await ready_to_train(client)
            start = time.perf_counter()
            screen = await client.rerun(click=screen.widgets["Train"])
            while "Epoch " not in screen.html and "is ready" not in screen.html:
                await asyncio.sleep(0.2)
                screen = await client.rerun(fragment=screen.fragment)
            waits.append(time.perf_counter() - start)
            await client.settle(screen)
    stop.set()
    await worst
    return max(waits)


async def thirty_novels(url):
    """From thirty clicks at once until every model is ready, with every page polling."""
    everyone, times = asyncio.Barrier(NOVELS), []

    async def student():
        async with Client(url) as client:
            screen = await ready_to_train(client, inputs.novel().read_bytes())
            await everyone.wait()
            start = time.perf_counter()
            screen = await client.rerun(click=screen.widgets["Train"])
            assert "is ready" in (await client.settle(screen, 900, every=None)).html
            times.append(time.perf_counter() - start)

    await asyncio.gather(*(student() for _ in range(NOVELS)))
    return max(times)


def cpu_time_of_a_novel():
    embeddings.train([inputs.novel()], epochs=1)  # for the imports
    start = time.process_time()
    for _ in range(3):
        embeddings.train([inputs.novel()])
    return (time.process_time() - start) / 3


async def large_uploads(server):
    """The server's growth once three have landed, and a small file's wait behind them."""
    novel = inputs.novel().read_bytes()
    large = (novel * 200)[: UPLOAD_MB * limits.MB]

    async def send(client):
        screen = await client.open("train", model="starter")
        await client.upload(screen.widgets["Your own text"], "large.txt", large)

    before = megabytes(server.process.pid, "Rss")
    async with Client(server.url) as a, Client(server.url) as b, Client(server.url) as c:
        await asyncio.gather(*map(send, (a, b, c)))
        growth = megabytes(server.process.pid, "Rss") - before
        async with Client(server.url) as client:
            start = time.perf_counter()
            await ready_to_train(client, novel[:100_000] + secrets.token_hex().encode())
            return growth, time.perf_counter() - start


def rows():
    with our_server() as ours:
        warm(ours)
        least = NOVELS * cpu_time_of_a_novel() / os.cpu_count()
        seconds = asyncio.run(thirty_novels(ours.url))
        yield Row(
            "Thirty novels at once (their CPU time ÷ the cores)", "s", seconds, least, "≤ 1.3"
        )
        wait = asyncio.run(wait_behind_the_worst(ours.url))
        yield Row("A small run starts while a visitor does their worst", "s", wait, target="≤ 5")
    with our_server() as ours:
        warm(ours)
        growth, wait = asyncio.run(large_uploads(ours))
        title = f"The server's growth after three uploads of {UPLOAD_MB} MB"
        yield Row(title, "MB", growth, target="≤ 100")
        yield Row("A small file's preview behind them", "s", wait, target="≤ 5")
    remove_visitors_work()
