"""One job through Python, the command and the page, on a small input and on a very large one."""

from functools import partial

import embeddings
from benchmarks import inputs
from benchmarks.measure import HOME, Row, run, timed
from benchmarks.pages import our_server, warm
from embeddings.library import store
from tests.support.client import view
from tests.support.server import WORDSCOPE

WORD = "house"
SWITCHES = 6


def command(*arguments):
    return timed(partial(run, [WORDSCOPE, *arguments]))[0]


def page(server, name, /, **parameters):
    """The server's first answer, with any work that it waits for."""
    seconds, screen = timed(partial(view, server.url, name, **parameters))
    assert not screen.failed, screen.html
    return seconds


def studying(server, title, space, column):
    model = space.card.name
    for job, times in {
        f"Every use of “{WORD}”": (
            timed(partial(embeddings.concordance, space, WORD))[0],
            command("concordance", WORD, "--model", model),
            page(server, "text", model=model, view="context", q=WORD),
        ),
        f"Words that differ by {column}": (
            timed(partial(embeddings.differences, space, by=column))[0],
            command("differences", "--by", column, "--model", model),
            page(server, "text", model=model, view="parts", more="differences", by=column),
        ),
    }.items():
        for interface, seconds in zip(("Python", "command", "page"), times, strict=True):
            yield Row(f"{job} in {title}: {interface}", "s", seconds)
    seconds = page(server, "train", model=model, text="model")
    yield Row(f"Train's preview of **This model's text**, {title}", "s", seconds)


def carrying(title, space, suffix):
    file = HOME / "inputs" / f"exported{suffix}"
    file.unlink(missing_ok=True)
    seconds = command("export", space.card.name, file)
    yield Row(f"`wordscope export` of {title} as `{suffix}`", "s", seconds)
    yield Row("`wordscope add` of that file", "s", command("add", file, "--name", "copy"))
    store.remove("copy")
    file.unlink()


def taking_turns(server):
    """Visitors on two huge models, who would be slow if each pushed the other's out of memory."""
    models = inputs.huge().card.name, inputs.second_huge().card.name
    words = inputs.glove().words[1000:]
    opening = max(page(server, "neighbours", model=model, q=WORD) for model in models)
    yield Row("Neighbours on 2 million × 300, first opened", "s", opening)
    turns = [page(server, "neighbours", model=models[n % 2], q=words[n]) for n in range(SWITCHES)]
    work = f"The same on two such models by turns, the worst of {SWITCHES}"
    yield Row(work, "s", max(turns), target="≤ 1")


def rows():
    novel, large = inputs.novel_model(), inputs.text8_sized_model()
    with our_server() as ours:
        warm(ours)
        yield from studying(ours, "*Emma*", novel, "chapter")
        yield from studying(ours, "17 million words", large, "passage")
        yield from taking_turns(ours)
    yield from carrying("the model of 17 million words", large, ".wordscope")
    yield from carrying("2 million × 300", inputs.huge(), ".bin")
    for title, space in {"GloVe 50d": inputs.glove(), "2 million × 300": inputs.huge()}.items():
        seconds = command("evaluate", "--model", space.card.name)
        yield Row(f"`wordscope evaluate` on {title}", "s", seconds)
