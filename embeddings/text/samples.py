"""Texts to train on that need no upload."""

import bz2
import json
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


# For each subject: who acts, what they do, to what, and where.
_SUBJECTS = {
    "farming": "farmer shepherd cat, fed caught chased, hen rat lamb goat, barn stable",
    "weather": "pilot sailor walker, watched feared forecast, gale storm fog wind, sky hills",
    "medicine": "doctor nurse chemist, treated cured studied, fever rash cough cold, ward clinic",
    "computing": "hacker user coder, clicked installed reset, screen disk server file, lab network",
    "rivers": "rower boatman swimmer, crossed fished dredged, river pond ford brook, marsh valley",
    "money": "cashier lender clerk, paid audited owed, loan debt fund shop, city market",
}
_PATTERNS = [
    "The {who} {did} the {it} and the {what} in the {where}.",
    "In the {where}, a {who} {did} a {it}.",
    "A {it} and a {what} were {did} by the {who}.",
]
# Words that leave one subject for another, and the years that they take over it.
_MOVING = {
    "mouse": ("farming", "computing", 1975, 2000),
    "cloud": ("weather", "computing", 2000, 2010),
    "virus": ("medicine", "computing", 1985, 2030),
}
_BANK = {"Country Post": "rivers", "City Herald": "money"}
DATED = "Newspapers (synthetic)"


def _newspapers() -> str:
    """Two papers, a piece a year from each. Three words change with time, and one by paper."""
    chance = random.Random(0)  # noqa: S311 (not for secrets)

    def sentence(year: int, paper: str) -> str:
        subjects = {"bank": _BANK[paper]}
        for moving, (old, new, first, last) in _MOVING.items():
            subjects[moving] = new if year > chance.uniform(first, last) else old
        word = chance.choice(list(subjects))
        subject = subjects[word]
        if chance.random() > (0.35 if subject == "computing" else 0.18):  # it is in the news more
            subject, word = chance.choice(list(_SUBJECTS)), ""
        whos, deeds, things, places = (each.split() for each in _SUBJECTS[subject].split(","))
        it, what = chance.sample(things, 2)
        who, did, where = map(chance.choice, (whos, deeds, places))
        return chance.choice(_PATTERNS).format(
            who=who, did=did, it=word or it, what=what, where=where
        )

    def piece(year: int, paper: str) -> str:
        return "\n".join(" ".join(sentence(year, paper) for _ in range(5)) for _ in range(6))

    return "\n".join(
        json.dumps({"year": year, "paper": paper, "text": piece(year, paper)})
        for year in range(1960, 2020)
        for paper in _BANK
    )


SAMPLES = {
    "News": Sample("Australian news from about 2001 (the Lee corpus), cut into passages.", _news),
    "Wikipedia": Sample(
        "About a hundred English Wikipedia articles, nearly all beginning with A.", _wikipedia
    ),
    "Countries (synthetic)": Sample(
        "Sentences generated from eight patterns, made so that country–capital arrows appear.",
        _countries,
    ),
    DATED: Sample(
        "Two made-up newspapers from 1960 to 2019, generated so that “mouse”, “cloud” and “virus” "
        "change their meaning with the years, and “bank” differs between the papers.",
        _newspapers,
    ),
}


@cached(len(SAMPLES))
def sample(name: str) -> Upload:
    return Upload(name, SAMPLES[name].text().encode())
