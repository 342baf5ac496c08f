"""Texts to train on that need no upload."""

import bz2
import random
import re
from collections.abc import Callable
from dataclasses import dataclass

from embeddings.core.caching import cached
from embeddings.data import CAPITALS, gensim_file
from embeddings.files.archives import Upload


@dataclass(frozen=True)
class Sample:
    description: str
    text: Callable[[], str]


def _news() -> str:
    return gensim_file("lee_background.cor").read_text(encoding="utf-8")


def _wikipedia() -> str:
    from gensim.corpora.wikicorpus import extract_pages, filter_wiki

    with bz2.open(
        gensim_file("enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2")
    ) as dump:
        articles = [text for _, text, _ in extract_pages(dump) if not text.startswith("#")]
    return re.sub(r"'{2,}|={2,}|(?m:^\*+)", "", "\n".join(map(filter_wiki, articles)))


_ABOUT_BOTH = ["{city} is the capital of {country}", "the government of {country} sits in {city}"]
_ABOUT_ONE = [
    "the nation of {country} exports {thing} across its borders",
    "farmers throughout {country} speak proudly of {person}",
    "the republic of {country} signed a treaty with {person}",
    "the mayor of {city} opened a museum of {thing}",
    "crowded streets in {city} are named after {person}",
    "taxis in downtown {city} carry tourists to see {thing}",
]
_THINGS = "cheese steel wine silk timber coffee glass wool rice copper tea salt paper fish oil gold"
_PEOPLE = "ada bruno carla dario elena felix greta hugo irene jonas karin luca maya nils olga pavel"


def _countries() -> str:
    """A country and its capital share a product and a person, but not their other neighbours."""
    choose = random.Random(0).choice  # noqa: S311 (not for secrets)
    pairs = CAPITALS["Twelve countries"]
    places = list(zip(pairs, _THINGS.split(), _PEOPLE.split(), strict=False))
    sentences = []
    for _ in range(6000):
        (country, city), thing, person = choose(places)
        pattern = choose(_ABOUT_BOTH + 3 * _ABOUT_ONE)
        sentences.append(pattern.format(country=country, city=city, thing=thing, person=person))
    return "".join(f"{sentence.capitalize()}.\n" for sentence in sentences)


SAMPLES = {
    "News": Sample("300 Australian news stories from about 2001 (the Lee corpus).", _news),
    "Wikipedia": Sample(
        "About a hundred English Wikipedia articles, nearly all beginning with A.", _wikipedia
    ),
    "Countries (synthetic)": Sample(
        "Sentences generated from eight patterns, made so that country–capital arrows appear.",
        _countries,
    ),
}


@cached(len(SAMPLES))
def sample(name: str) -> Upload:
    return Upload(name, SAMPLES[name].text().encode())
