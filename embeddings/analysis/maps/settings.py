"""The kinds of setting that a projection can have. The Map page draws a control for each kind."""

from dataclasses import dataclass

from embeddings.core.errors import check_range


@dataclass(frozen=True)
class Number:
    name: str  # as the projection's function and `embeddings.project` take it
    parameter: str  # in the page's address
    label: str
    default: float  # an int here, and in the span, allows only whole numbers
    span: tuple[float, float]
    step: float | None = None  # of its slider; with none, the number is typed

    def check(self, value: float) -> None:
        check_range(self.label, value, *self.span)


@dataclass(frozen=True)
class Components:
    """Which principal component goes on each axis, counting from 1."""

    name: str = "components"
    default: tuple[int, ...] = (1, 2, 3)


@dataclass(frozen=True)
class Axes:
    """What each axis measures: see `linear.Axis`."""

    name: str = "axes"
    default: tuple[()] = ()


Setting = Number | Components | Axes
