"""A visitor's uploads, on disk, where they outlast a lost connection, a reload and a restart.

Each place to upload is a slot, with a file SLOT.json that lists what it holds. The files themselves
are in a folder for each batch that was sent, under their numbers: a name is only ever a label.
"""

import hashlib
import json
import re
import secrets
import shutil
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from embeddings.core import limits
from embeddings.core.errors import InputError, quoted
from embeddings.files.archives import Stored
from embeddings.library import staging, store

_BATCH = re.compile(r"[0-9a-f]{16}")
_ARRIVING = "arriving.json"  # in a batch's folder, until all its files have landed
_ABANDONED = 3600  # seconds without a byte, after which a batch will never land
_lock = threading.RLock()


@dataclass(frozen=True)
class Entry:
    name: str
    size: int
    batch: str
    number: int
    is_expired: bool = False


@dataclass(frozen=True)
class Slot:
    visitor: str
    name: str

    @property
    def folder(self) -> Path:
        return _folder(self.visitor)

    @property
    def listing(self) -> Path:
        return self.folder / f"{hashlib.sha256(self.name.encode()).hexdigest()[:16]}.json"

    def entries(self) -> list[Entry]:
        """What it holds. This counts as a use, from which its age starts again."""
        with suppress(OSError):
            if time.time() - self.listing.stat().st_mtime > 3600:
                self.listing.touch()
        return _read(self.listing)

    def source(self, entry: Entry) -> Stored:
        return Stored(entry.name, self.folder / entry.batch / str(entry.number))

    def remove(self, unwanted: Sequence[Entry]) -> None:
        with _lock:
            _write(self.listing, [each for each in _read(self.listing) if each not in unwanted])

    def move_to(self, other: "Slot") -> None:
        with _lock, staging.writing():
            self.listing.replace(other.listing)

    def keep(self, name: str, data: bytes) -> None:
        """Hold something that is already in memory, in place of all else."""
        batch = self.expect([(name, len(data))])
        with staging.writing():
            self.part(batch, 0).write_bytes(data)
        self.land(batch, 0, adds=False)

    # A batch arrives in three steps.

    def expect(self, files: Sequence[tuple[str, int]]) -> str:
        """Set aside room for files of these names and sizes, and return the batch's name."""
        with _lock, staging.writing():
            mark = self.listing.stem[:8]
            for unfinished in list(self.folder.glob(f"*{mark}/{_ARRIVING}")):  # it was given up
                shutil.rmtree(unfinished.parent, ignore_errors=True)
            store.check_room(self.visitor, sum(size for _, size in files))
            batch = secrets.token_hex(4) + mark
            entries = [Entry(name, size, batch, at) for at, (name, size) in enumerate(files)]
            _write(self.folder / batch / _ARRIVING, entries)
            for entry in entries:
                with (self.folder / batch / f"{entry.number}.part").open("wb") as part:
                    part.truncate(entry.size)  # so that it counts towards the quota at once
        return batch

    def part(self, batch: str, number: int) -> Path:
        """Where one of the batch's files is to be written. It has the size that was announced."""
        path = self.folder / batch / f"{number}.part"
        if not _BATCH.fullmatch(batch) or not path.exists():
            raise InputError("That upload was interrupted or replaced. Choose the file again.")
        return path

    def has_landed(self, batch: str, number: int) -> bool:
        return bool(_BATCH.fullmatch(batch)) and (self.folder / batch / str(number)).exists()

    def land(self, batch: str, number: int, *, adds: bool) -> None:
        """That file is whole. With the last one, the slot holds the batch."""
        with _lock, staging.writing():
            part = self.part(batch, number)
            part.rename(part.with_suffix(""))
            if not any(part.parent.glob("*.part")):
                earlier = [each for each in _read(self.listing) if adds and not each.is_expired]
                _write(self.listing, earlier + _read(part.parent / _ARRIVING))
                (part.parent / _ARRIVING).unlink()


def expiry_notice(entries: Sequence[Entry]) -> str:
    return (
        f"{quoted(each.name for each in entries[:3])} had not been used for {limits.UPLOAD_DAYS} "
        "days, and was deleted. Upload it again, or remove it from the list."
    )


def visitors() -> list[str]:
    return [path.parent.name for path in staging.home().glob("visitors/*/uploads")]


def sweep(visitor: str) -> None:
    """Delete the files that have expired, or that no slot holds. No job may be reading them."""
    held = set()
    with _lock, suppress(OSError, InputError):
        for listing in _folder(visitor).glob("*.json"):
            entries = _read(listing)
            if _age(listing) > limits.UPLOAD_DAYS * limits.DAY:
                _write(listing, entries := [replace(each, is_expired=True) for each in entries])
            held |= {(each.batch, str(each.number)) for each in entries if not each.is_expired}
        for batch in filter(Path.is_dir, list(_folder(visitor).glob("*"))):
            files = list(batch.iterdir())
            if (batch / _ARRIVING).exists() and min(map(_age, files)) < _ABANDONED:
                continue
            for file in files:
                if (batch.name, file.name) not in held:
                    file.unlink()
            if not any(batch.iterdir()):
                shutil.rmtree(batch)


def _folder(visitor: str) -> Path:
    return store.visitor_folder(visitor) / "uploads"


def _age(path: Path) -> float:
    return time.time() - path.stat().st_mtime


def _read(listing: Path) -> list[Entry]:
    try:
        return [Entry(**each) for each in json.loads(listing.read_bytes())]
    except (FileNotFoundError, NotADirectoryError):
        return []


def _write(listing: Path, entries: Sequence[Entry]) -> None:
    if entries:
        staging.write_whole(listing, json.dumps([asdict(each) for each in entries]).encode())
    else:
        with staging.writing():
            listing.unlink(missing_ok=True)
