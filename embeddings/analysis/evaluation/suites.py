"""Sets of test items: the published ones that ship with gensim, and a visitor's own."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from embeddings import data
from embeddings.core.caching import cached
from embeddings.files.archives import Source, name_of
from embeddings.files.tables import UNKNOWN, Shape
from embeddings.text.questions import Item, read_questions

_PUBLISHED = [
    ("analogies", "Google analogies", "questions-words.txt"),
    ("wordsim353", "WordSim-353", "wordsim353.tsv"),
    ("simlex999", "SimLex-999", "simlex999.txt"),
]
_SYNTACTIC = re.compile(r"gram\d+-")  # how the Google set and its translations mark such sections


@dataclass(frozen=True)
class Suite:
    name: str
    title: str
    kind: str  # "analogies", "similarity" or "categories"
    items: list[Item] = field(repr=False)
    notes: list[str] = field(default_factory=list)  # how its file was read

    @cached_property
    def cache_key(self) -> int:
        return hash((self.name, *self.items))

    @cached_property
    def sections(self) -> Counter[str]:
        """How many items each section has, in the order of the file."""
        return Counter(item.section for item in self.items)

    @cached_property
    def families(self) -> dict[str, list[str]]:
        """The semantic and the syntactic sections, if the set is divided as Google's is."""
        syntactic = [section for section in self.sections if _SYNTACTIC.match(section)]
        semantic = [section for section in self.sections if not _SYNTACTIC.match(section)]
        return {"semantic": semantic, "syntactic": syntactic} if semantic and syntactic else {}


@cached(1)
def standard_suites() -> list[Suite]:
    suites = []
    for name, title, file in _PUBLISHED:
        questions = read_questions(data.gensim_file(file))
        suites.append(Suite(name, title, questions.kind, questions.items))
    topics = [Item((word,), topic) for topic, words in data.TOPICS.items() for word in words]
    return [*suites, Suite("purity", "Cluster purity", "categories", topics)]


def own_suite(source: Source, shape: Shape = UNKNOWN) -> Suite:
    questions, name = read_questions(source, shape), name_of(source)
    return Suite(name, name, questions.kind, questions.items, questions.notes)
