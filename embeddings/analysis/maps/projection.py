"""Many dimensions to two or three. A way of doing it is a function, and a row of `METHODS`.

Every method works on unit vectors, since it is direction that similarity measures.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from embeddings.analysis.maps.linear import Axis, Projection, own_axes, pca
from embeddings.analysis.maps.manifolds import tsne, umap
from embeddings.analysis.maps.settings import Axes, Components, Number, Setting
from embeddings.core import limits
from embeddings.core.arrays import Floats, Ints
from embeddings.core.caching import cached, key_of
from embeddings.core.errors import InputError, check_choice, check_options, check_range
from embeddings.space.space import Space

if TYPE_CHECKING:
    import pandas as pd

STARTER_MAP_WORDS = 5_000
# Past either of these, PCA takes more than about a second.
_MANY_NUMBERS, _MANY_PRODUCTS = 25_000_000, 5_000_000_000


@dataclass(frozen=True)
class Method:
    title: str
    run: Callable[..., Projection]  # takes the space, the rows, the dimensions and its settings
    settings: tuple[Setting, ...]
    most: int | None = None  # words
    is_iterative: bool = False  # and so slow however few the words, and pointless for three
    is_to_scale: bool = False  # its axes share a unit, so the picture must not be stretched
    seeks_neighbours: bool = True  # so it is fair to ask how many it keeps


_SEED = Number("seed", "seed", "Seed", 0, (0, 2**31 - 1))
_NEIGHBOURS = Number("n_neighbors", "neighbours", "Neighbours", 10, (2, 100), step=1)
_GAP = Number("min_dist", "gap", "Minimum distance", 0.1, (0.0, 1.0), step=0.05)
_PERPLEXITY = Number("perplexity", "perplexity", "Perplexity", 30.0, (1.0, 100.0), step=1.0)

METHODS = {
    "umap": Method("UMAP", umap, (_NEIGHBOURS, _GAP, _SEED), limits.UMAP_WORDS, is_iterative=True),
    "pca": Method("PCA", pca, (Components(),), is_to_scale=True),
    "tsne": Method("t-SNE", tsne, (_PERPLEXITY, _SEED), limits.TSNE_WORDS, is_iterative=True),
    "axes": Method("Own axes", own_axes, (Axes(),), seeks_neighbours=False),
}


@dataclass(frozen=True)
class Options:
    method: str = "pca"
    dimensions: int = 2
    given: Mapping[str, Any] = field(default_factory=dict)  # settings, by their names

    @property
    def settings(self) -> dict[str, Any]:
        """All the method's settings, with the default for any that was not given."""
        own = METHODS[self.method].settings
        return {each.name: self.given.get(each.name, each.default) for each in own}

    @property
    def axes(self) -> list[Axis]:
        """What the axes measure, if the method lets the visitor say."""
        return list(self.settings.get(Axes.name, ()))

    @property
    def cache_key(self) -> Hashable:
        return key_of(self.method, self.dimensions, repr(self.settings))


def project(
    space: Space,
    words: Iterable[str] | None = None,
    method: str = "pca",
    *,
    dimensions: int = 2,
    **settings: Any,
) -> "pd.DataFrame":
    """Words as points: a table of word, x, y and perhaps z. The settings are those in `METHODS`.

    With no words, it is the whole vocabulary.
    """
    import pandas as pd

    check_options(settings, (each.name for way in METHODS.values() for each in way.settings))
    if isinstance(words, str):
        raise InputError("Give the words as a list, such as ['king', 'queen'].")
    rows: Ints = np.arange(len(space))
    if words is not None:
        rows = np.array(list(dict.fromkeys(space.rows(words))), int)
    points = lay_out(space, rows, Options(method, dimensions, settings)).points
    return pd.DataFrame(
        {"word": [space.words[row] for row in rows], **dict(zip("xyz", points.T, strict=False))}
    )


def lay_out(space: Space, rows: Ints, options: Options) -> Projection:
    check(len(rows), options)
    if (ready := ready_made(space, rows, options)) is not None:
        return ready
    method = METHODS[options.method]
    if method.is_iterative and len(rows) <= options.dimensions + 1:
        return pca(space, rows, options.dimensions)  # so few points fit exactly
    return method.run(space, rows, options.dimensions, **options.settings)


def check(count: int, options: Options) -> None:
    check_choice("way to draw a map", options.method, METHODS)
    check_range("The number of dimensions", options.dimensions, 2, 3)
    method = METHODS[options.method]
    for setting in method.settings:
        if isinstance(setting, Number):
            setting.check(options.settings[setting.name])
    if not count:
        raise InputError("There are no words to draw.")
    if method.most is not None and count > method.most:
        raise InputError(
            f"{method.title} takes at most {method.most:,} words, not {count:,}. PCA takes any "
            "number."
        )


def is_large(space: Space, count: int) -> bool:
    """Whether even plain algebra on so many of a model's words is work for a worker."""
    numbers = count * space.dimensions
    return numbers > _MANY_NUMBERS or numbers * min(count, space.dimensions) > _MANY_PRODUCTS


def ready_made(space: Space, rows: Ints, options: Options) -> Projection | None:
    """The starter's default map, which ships with it so as not to wait for UMAP to compile."""
    if space.ready_map is None or options.cache_key != Options("umap").cache_key:
        return None
    return _shipped(space.ready_map) if np.array_equal(rows, range(STARTER_MAP_WORDS)) else None


@cached(1)
def _shipped(points: Floats) -> Projection:
    return Projection(points)


def warm_up() -> None:
    """Have numba compile UMAP, which takes a minute the first time on a machine."""
    vectors = np.random.default_rng(0).normal(size=(60, 8))
    lay_out(Space([str(n) for n in range(60)], vectors), np.arange(60), Options("umap"))
