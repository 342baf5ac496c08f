"""One model as one folder. docs/storage.md describes the format.

The arrays are memory-mapped, so opening is quick and every process shares one copy.
"""

import errno
import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import numpy as np

from embeddings.core.caching import cached
from embeddings.core.errors import InputError, quoted
from embeddings.library import cards, mapping
from embeddings.library.formats.rows import Block
from embeddings.library.staging import write_whole
from embeddings.space.card import Card
from embeddings.space.history import History
from embeddings.space.search import lengths
from embeddings.space.sketch import Sketch
from embeddings.space.space import Space

FORMAT = 2
CARD = "card.json"
SUFFIX_MARK = "~"  # no name holds it, so what follows it in a folder's name is not the model's
_SKETCHED = 40  # dimensions below which a sketch is no quicker to scan than the matrix
_SKETCHED_WORDS = 20_000
# An open model's words are in memory, so it is by words that the open models are bounded.
_LARGE_WORDS = 200_000
_OPEN_LARGE_WORDS, _OPEN_SMALL_WORDS = 6_000_000, 3_000_000


class OverloadedError(InputError):
    """The system is short of files or memory for now. The model itself may be sound."""


class StoredSpace(Space):
    """A space on disk. Sent to a worker, it travels as its path."""

    def __init__(self, folder: Path, card: Card) -> None:
        shape = card.words, card.dimensions
        history = None
        if card.training is not None:
            paths = (path for path in _parts(folder) if path.suffix == ".npy")
            arrays = {path.stem: mapping.saved(path) for path in paths}
            history = History.from_arrays(card.training, arrays)
        words = json.loads((folder / "words.json").read_bytes())
        super().__init__(words, mapping.raw(folder / "vectors.f32", "<f4", shape), card, history)
        self.folder = folder
        self.cache_key = card.cache_key
        self.norms = mapping.raw(folder / "norms.f32", "<f4", shape[:1])
        if card.sketch_error is not None and card.words >= _SKETCHED_WORDS:
            codes = mapping.raw(folder / "codes.i8", "i1", shape)
            steps = mapping.raw(folder / "steps.f32", "<f4", shape[:1])
            self.sketch = Sketch(codes, steps, card.sketch_error)

    def __reduce__(self) -> tuple[Any, ...]:
        return open_space, (self.folder,)


def open_space(folder: Path, card: Card | None = None) -> Space:
    card = card or read_card(folder)
    opener = _open_large if card.words >= _LARGE_WORDS else _open_small
    return opener(folder, card.created, card.title, card.shares_sentences)


def _open(folder: Path, *_version: object) -> Space:
    card = read_card(folder)
    with _reading(folder):
        return StoredSpace(folder, card)


# A class's many small models never push a large one out. No large one counts for more than half
# of the bound, so any two can be compared without opening each in turn.
_open_small = cached(_OPEN_SMALL_WORDS, lambda space: len(space) + 2_000)(_open)
_open_large = cached(_OPEN_LARGE_WORDS, lambda space: min(len(space), _OPEN_LARGE_WORDS // 2))(
    _open
)


def close_all() -> None:
    """Let go of the mapped files. Whoever is still using a space keeps it."""
    for opener in (_open_small, _open_large):
        opener.cache_clear()  # type: ignore[attr-defined]


def name_of(folder: Path) -> str:
    return folder.name.partition(SUFFIX_MARK)[0]


def owner_of(folder: Path) -> str | None:
    """Whose a model is, even if it is too damaged to open."""
    try:
        return str(json.loads((folder / CARD).read_bytes())["owner"])
    except (OSError, ValueError, TypeError, KeyError):
        return None


def read_card(folder: Path) -> Card:
    """The card of a model whose files are all there, and none of them cut short."""
    with _reading(folder):
        saved = json.loads((folder / CARD).read_bytes())
        if (version := saved.pop("format")) <= FORMAT:
            card = cards.from_json(saved)
            if sum(path.stat().st_size for path in _parts(folder)) < card.bytes:
                raise ValueError("a file is missing or cut short")
            return replace(card, name=name_of(folder))
    raise InputError(
        f"The model {quoted([name_of(folder)])} was saved by a newer Wordscope (format {version}; "
        f"this one reads {FORMAT}). Upgrade Wordscope to open it."
    )


def amend_card(folder: Path, **changes: Any) -> None:
    """Change some fields and leave the rest, so that a model stays in the format that it has."""
    saved = json.loads((folder / CARD).read_bytes())
    write_whole(folder / CARD, json.dumps(saved | changes, indent=2).encode())


def _parts(folder: Path) -> list[Path]:
    """A model's files but its card, without those that a Mac or Windows leaves beside them."""
    return [
        path
        for path in folder.iterdir()
        if path.name == "words.json" or path.suffix in (".f32", ".i8", ".npy")
        if not path.name.startswith(".")
    ]


@contextmanager
def _reading(folder: Path) -> Iterator[None]:
    """Tell damage, for which the model must go, from a failure that is no fault of the model's."""
    model = f"The model {quoted([name_of(folder)])}"
    try:
        yield
    except (FileNotFoundError, ValueError, TypeError, KeyError, AttributeError) as error:
        raise InputError(
            f"{model} is damaged and cannot be opened. Remove it and add it again."
        ) from error
    except OSError as error:
        cause = os.strerror(error.errno).lower() if error.errno else "the system refused"
        if error.errno in (errno.EMFILE, errno.ENFILE, errno.ENOMEM, None):
            raise OverloadedError(
                f"A model cannot be opened just now ({cause}). Try again in a moment."
            ) from error
        raise InputError(f"{model} cannot be read: {cause}.") from error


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
    write_whole(folder / "words.json", json.dumps(words, ensure_ascii=False).encode())
    card = replace(
        card,
        words=len(words),
        dimensions=dimensions,
        bytes=sum(path.stat().st_size for path in folder.iterdir()),
        created=datetime.now(UTC).isoformat(),
        sketch_error=max(errors, default=None),
    )
    write_whole(folder / CARD, json.dumps({"format": FORMAT, **asdict(card)}, indent=2).encode())
    return card
