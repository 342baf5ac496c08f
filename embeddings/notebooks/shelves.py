"""Notebooks on disk. A shelf is a folder with a file for each notebook, and their pins in `pins/`.

Pins are large and never change, so they lie apart from the words, which are saved as they are
typed. Pins are written first and every file is written whole, so a crash breaks no notebook.
"""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from embeddings.core import limits
from embeddings.core.errors import InputError
from embeddings.library import staging, store
from embeddings.notebooks.pins import Pin, packed
from embeddings.notebooks.steps import ID, GoneError, Notebook, Step

_TOO_LONG = f"A view's address may have {limits.NOTEBOOK_ADDRESS:,} characters. Shorten its lists."
_BLOCK = 4_096  # a file takes whole blocks, so the quota is asked only when it needs another
_LOCKS = [threading.RLock() for _ in range(256)]


class Removed(msgspec.Struct):
    """What was last deleted: a whole notebook, or one step and where it stood."""

    notebook: Notebook
    step: Step | None = None
    index: int = 0

    @property
    def pins(self) -> set[str]:
        return (Notebook(title="", steps=[self.step]) if self.step else self.notebook).pins


class Desk(msgspec.Struct):
    """Where a visitor has got to."""

    pinning_to: str | None = None
    following: str | None = None
    removed: Removed | None = None


@dataclass(frozen=True)
class Shelf:
    """What is on it counts towards the quota of its `owner`."""

    folder: Path
    owner: str | None = None

    @property
    def lock(self) -> threading.RLock:
        return _LOCKS[hash(self.folder) % len(_LOCKS)]

    def find(self, notebook_id: str | None) -> Notebook | None:
        if notebook_id and ID.fullmatch(notebook_id):
            with suppress(FileNotFoundError):
                return msgspec.json.decode(self._read(self._path(notebook_id)), type=Notebook)
        return None

    def get(self, notebook_id: str) -> Notebook:
        if found := self.find(notebook_id):
            return found
        raise GoneError("That notebook is not here. It was deleted, or is in another browser.")

    def all(self) -> list[Notebook]:
        """The latest first."""
        found = filter(None, (self.find(path.stem) for path in self.folder.glob("*.json")))
        return sorted(found, key=lambda notebook: -notebook.saved)

    def save(self, notebook: Notebook) -> None:
        if len(notebook.steps) > limits.NOTEBOOK_STEPS:
            raise InputError(f"A notebook holds {limits.NOTEBOOK_STEPS} steps. Start another.")
        if any(len(step.view) > limits.NOTEBOOK_ADDRESS for step in notebook.steps):
            raise InputError(_TOO_LONG)
        path = self._path(notebook.id)
        with self.lock:
            if not path.exists() and len(list(self.folder.glob("*.json"))) >= limits.NOTEBOOKS:
                raise InputError(
                    f"There is room for {limits.NOTEBOOKS} notebooks. Delete one first."
                )
            notebook.revision += 1
            notebook.saved = time.time()
            self._write(path, msgspec.json.encode(notebook))

    @contextmanager
    def editing(self, notebook_id: str) -> Iterator[Notebook]:
        """A notebook to change. It is saved afterwards, unless the change fails."""
        with self.lock:
            notebook = self.get(notebook_id)
            pins_before = notebook.pins
            yield notebook
            if notebook.pins == pins_before:
                self.save(notebook)
            else:
                self.put(notebook)

    def put(self, notebook: Notebook, pins: Iterable[Pin] = ()) -> None:
        """Save a notebook whose pins have changed, with any that are not on this shelf yet."""
        with self.lock:
            try:
                for pin in pins:
                    self.keep(pin)
                # A pin counts each time it is used, since it is drawn each time.
                used = (digest for step in notebook.steps for digest in {step.pin, step.finding})
                size = sum(self._pin_path(digest).stat().st_size for digest in used if digest)
                if size > limits.NOTEBOOK_PIN_BYTES:
                    raise InputError(
                        f"A notebook's pins may take {limits.size(limits.NOTEBOOK_PIN_BYTES)}, and "
                        "these "
                        f"would take {limits.size(size)}. Pin a smaller map, or start another."
                    )
                self.save(notebook)
            finally:
                self.sweep()

    def remove(self, notebook_id: str) -> None:
        with self.lock:
            self._path(self.get(notebook_id).id).unlink()
            self.sweep()

    def pin(self, digest: str) -> Pin:
        try:
            return msgspec.json.decode(self._read(self._pin_path(digest)), type=Pin)
        except FileNotFoundError:
            raise GoneError("That pinned view has just been deleted.") from None

    def pins_of(self, notebook: Notebook) -> dict[str, Pin]:
        return {digest: self.pin(digest) for digest in sorted(notebook.pins)}

    def keep(self, pin: Pin) -> str:
        """Store a pin and return its digest. Hold the lock until a saved notebook names it."""
        if len(pin.view) > limits.NOTEBOOK_ADDRESS:
            raise InputError(_TOO_LONG)
        digest, data = packed(pin)
        if not self._pin_path(digest).exists():
            self._write(self._pin_path(digest), data)
        return digest

    def sweep(self) -> None:
        """Delete the pins that nothing names."""
        with self.lock:
            wanted = {digest for notebook in self.all() for digest in notebook.pins}
            if removed := self.desk().removed:
                wanted |= removed.pins
            for path in self.folder.glob("pins/*.json"):
                if path.stem not in wanted:
                    path.unlink()

    def desk(self) -> Desk:
        try:
            return msgspec.json.decode(self._read(self.folder / "desk"), type=Desk)
        except FileNotFoundError:
            return Desk()

    @contextmanager
    def at_desk(self) -> Iterator[Desk]:
        """The desk, to change. No quota is asked, or a visitor with no room could not delete."""
        with self.lock:
            desk = self.desk()
            yield desk
            staging.write_whole(self.folder / "desk", msgspec.json.encode(desk))

    def _path(self, notebook_id: str) -> Path:
        return self.folder / f"{notebook_id}.json"

    def _pin_path(self, digest: str) -> Path:
        return self.folder / "pins" / f"{digest}.json"

    def _read(self, path: Path) -> bytes:
        with self.lock:  # Windows cannot replace a file while it is being read
            return path.read_bytes()

    def _write(self, path: Path, data: bytes) -> None:
        before = path.stat().st_size if path.exists() else 0
        if not before or len(data) // _BLOCK > before // _BLOCK:
            store.check_room(self.owner, len(data) - before)
        staging.write_whole(path, data)


def own(visitor: str) -> Shelf:
    return Shelf(store.visitor_folder(visitor) / "notebooks", visitor)
