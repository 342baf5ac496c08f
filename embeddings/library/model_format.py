"""One model as one folder. docs/architecture.md describes the format.

The arrays are memory-mapped, so opening is quick and every process shares one copy.
"""

import json
import math
import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import asdict, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from embeddings.core.caching import cached
from embeddings.core.errors import InputError, quoted
from embeddings.library.formats.rows import Block
from embeddings.space.card import Card
from embeddings.space.history import History, Training
from embeddings.space.search import lengths
from embeddings.space.sketch import Sketch
from embeddings.space.space import Space

FORMAT = 1
CARD = "card.json"
_SKETCHED = 40  # dimensions below which a sketch is no quicker to scan than the matrix
_SKETCHED_WORDS = 20_000


class StoredSpace(Space):
    """A space on disk. Sent to a worker, it travels as its path."""

    def __init__(self, folder: Path, card: Card) -> None:
        def mapped(name: str, dtype: str, *shape: int) -> NDArray[Any]:
            if (folder / name).stat().st_size != math.prod(shape) * np.dtype(dtype).itemsize:
                raise ValueError(f"{name} has the wrong size")
            return np.asarray(np.memmap(folder / name, dtype, "r", shape=shape))

        shape = card.words, card.dimensions
        history = None
        if card.training is not None:
            arrays = {
                path.stem: np.asarray(np.load(path, mmap_mode="r", allow_pickle=False))
                for path in folder.glob("*.npy")
            }
            history = History.from_arrays(card.training, arrays)
        words = json.loads((folder / "words.json").read_bytes())
        super().__init__(words, mapped("vectors.f32", "<f4", *shape), card, history)
        self.folder = folder
        self.cache_key = card.cache_key
        self.norms = mapped("norms.f32", "<f4", card.words)
        if card.sketch_error is not None and card.words >= _SKETCHED_WORDS:
            codes, steps = mapped("codes.i8", "i1", *shape), mapped("steps.f32", "<f4", card.words)
            self.sketch = Sketch(codes, steps, card.sketch_error)

    def __reduce__(self) -> tuple[Any, ...]:
        return open_space, (self.folder,)


def open_space(folder: Path, card: Card | None = None) -> Space:
    card = card or read_card(folder)
    return _open(folder, card.created, card.title, card.shares_sentences)


@cached(6_000_000, weigh=lambda space: min(len(space) + 20_000, 4_000_000))
def _open(folder: Path, *_version: object) -> Space:
    try:
        return StoredSpace(folder, read_card(folder))
    except (OSError, ValueError, TypeError, KeyError, EOFError) as error:
        raise _damaged(folder) from error


def close_all() -> None:
    """Let go of the mapped files. Whoever is still using a space keeps it."""
    _open.cache_clear()  # type: ignore[attr-defined]


def read_card(folder: Path) -> Card:
    try:
        saved = json.loads((folder / CARD).read_bytes())
        if (version := saved.pop("format")) <= FORMAT:
            card, blank = Card(**saved), vars(Card())
            if any(
                blank[key] is not None and type(saved[key]) is not type(blank[key]) for key in blank
            ):
                raise TypeError("a field is of the wrong kind")
            training = None if saved["training"] is None else Training.from_json(saved["training"])
            return replace(card, name=folder.name, training=training)
    except (OSError, ValueError, TypeError, KeyError, AttributeError) as error:
        raise _damaged(folder) from error
    raise InputError(
        f"The model {quoted([folder.name])} was saved by a newer Wordscope (format {version}; this "
        f"one reads {FORMAT}). Upgrade Wordscope to open it."
    )


def write_card(folder: Path, card: Card) -> None:
    partial = folder / f"{CARD}.partial"
    _write_through(partial, json.dumps({"format": FORMAT, **asdict(card)}, indent=2).encode())
    partial.replace(folder / CARD)


def write(
    folder: Path,
    blocks: Iterable[Block],
    card: Card,
    history: History | None,
    check_size: Callable[[int], None],
) -> Card:
    """Fill an empty folder, one block at a time. `check_size` may refuse the bytes so far."""
    words: list[str] = []
    errors: list[float] = []
    kept = {} if history is None else history.to_arrays()
    dimensions, size = 0, sum(array.nbytes for array in kept.values())
    with ExitStack() as stack:
        files = {}
        for block, vectors in blocks:
            words += block
            dimensions = vectors.shape[1]
            arrays = {
                "vectors.f32": vectors.astype("<f4"),
                "norms.f32": lengths(vectors).astype("<f4"),
            }
            if dimensions >= _SKETCHED:
                sketch = Sketch.of(vectors)
                errors.append(sketch.error)
                arrays |= {"codes.i8": sketch.codes, "steps.f32": sketch.steps.astype("<f4")}
            size += sum(array.nbytes for array in arrays.values())
            check_size(size)
            for name, array in arrays.items():
                if name not in files:
                    files[name] = stack.enter_context((folder / name).open("wb"))
                files[name].write(np.ascontiguousarray(array).data)
        for name, array in kept.items():
            files[name] = stack.enter_context((folder / f"{name}.npy").open("wb"))
            np.save(files[name], array, allow_pickle=False)
        for file in files.values():
            file.flush()
            os.fsync(file.fileno())
    _write_through(folder / "words.json", json.dumps(words, ensure_ascii=False).encode())
    card = replace(
        card,
        words=len(words),
        dimensions=dimensions,
        bytes=sum(path.stat().st_size for path in folder.iterdir()),
        created=datetime.now(UTC).isoformat(),
        sketch_error=max(errors, default=None),
    )
    write_card(folder, card)
    return card


def _write_through(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _damaged(folder: Path) -> InputError:
    return InputError(
        f"The model {quoted([folder.name])} is damaged and cannot be opened. Remove it and add it "
        "again."
    )
