"""Neighbours' folded settings: how many words to find, among which, and by what measure."""

from dataclasses import dataclass

from embeddings.space.space import Query, Space
from embeddings.ui import address, asking, layout

MEASURES = {"cosine": "Cosine similarity", "dot": "Dot product", "euclidean": "Euclidean"}


@dataclass(frozen=True)
class Search:
    n: int
    metric: str
    within: int | None

    def run(self, space: Space, typed: str) -> tuple[Query, list[tuple[str, float]]]:
        query = asking.query(space, typed, unit=self.metric == "cosine")
        found = space.nearest(
            query.vector, self.n, exclude=query.words, metric=self.metric, within=self.within
        )
        return query, found

    def code(self, typed: str) -> str:
        arguments = f"{typed!r}, n={self.n}"
        if self.metric != "cosine":
            arguments += f", metric={self.metric!r}"
        if self.within:
            arguments += f", within={self.within}"
        return f"space.similar({arguments})"


def settings(space: Space) -> Search:
    with layout.settings():
        n = address.slider("How many", "n", 12, (1, 100))
        metric = address.choice("Measure", "metric", MEASURES)
        span = 1, len(space)
        top = address.number("Among the most frequent", "within", len(space), span, step=1000)
    return Search(n, metric, top if top < len(space) else None)
