"""Get an entry of the catalogue. A gzip file of vectors is imported while it arrives."""

import io
import shutil
import time
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from typing import Any

from embeddings.core import limits
from embeddings.core.errors import InputError
from embeddings.files.archives import Stored, unpack, unpacked
from embeddings.library import formats, staging, store, transfer
from embeddings.library.catalogue import DownloadError, Entry
from embeddings.library.formats.rows import Block
from embeddings.library.transfer import Chunks
from embeddings.space.card import Card


def get(entry: Entry, limit: int | None = None) -> Card:
    """Add a model to the shared library. With `limit`, only its first words, under another name."""
    limit = None if limit is not None and limit >= entry.words else limit
    name = entry.name if limit is None else f"{entry.name}-first-{limit}"
    title = entry.title if limit is None else f"{entry.title}, first {limit:,}"
    with staging.lock(f"download-{entry.name}"):
        if name in store.listing().cards:  # perhaps someone else has just fetched it
            return store.listing().cards[name]
        card = store.new_card(name, title=title, source=entry.source, licence=entry.licence)
        words = limit or entry.words
        share = 1 if _is_zip(entry) else words / entry.words
        _make_room(entry, share * entry.bytes + 5 * words * entry.dimensions)
        with closing(_rows(entry, card.notes, limit)) as rows:
            card = store.save(rows, card)
        transfer.part_of(entry).unlink(missing_ok=True)
        return card


def keep(entries: list[Entry]) -> None:
    """Fetch files that are not models, such as a corpus, unless they are here and are right."""
    for entry in entries:
        with staging.lock(f"download-{entry.name}"):
            with suppress(FileNotFoundError, InputError):
                _drain(transfer.kept(entry))
                continue
            _make_room(entry, entry.bytes)
            _drain(transfer.fetch(entry))
            transfer.part_of(entry).replace(entry.kept_path)


def _is_zip(entry: Entry) -> bool:
    return entry.file_name.endswith(".zip")


def _drain(chunks: Chunks) -> None:
    for _ in chunks:
        pass


def _make_room(entry: Entry, needed: float) -> None:
    """Clear away downloads given up long ago, and refuse one that the disk cannot hold."""
    for part in (staging.home() / "downloads").glob("*/*.part"):
        with suppress(OSError):
            if time.time() - part.stat().st_mtime > limits.DOWNLOAD_DAYS * 24 * 3600:
                part.unlink()
    needed -= staging.bytes_in(entry.kept_path.parent) if entry.dimensions else 0
    free = shutil.disk_usage(staging.home()).free
    if needed > free:
        raise InputError(
            f"This needs {limits.size(needed)} of disk, and only {limits.size(free)} is free."
        )


def _rows(entry: Entry, notes: list[str], limit: int | None) -> Generator[Block]:
    """From the file that was put in its place by hand, if there is one, or else from the web."""
    by_hand = entry.is_kept
    path = entry.kept_path if by_hand else transfer.part_of(entry)
    try:
        with closing(transfer.kept(entry) if by_hand else transfer.fetch(entry)) as chunks:
            if _is_zip(entry):  # which is read from its end
                _drain(chunks)
                with unpacked([Stored(entry.file_name, path)]) as files:
                    yield from formats.read(files, notes, limit=limit)
            else:
                files = unpack(entry.file_name, io.BufferedReader(_Stream(chunks)), entry.bytes)
                yield from formats.read(files, notes, limit=limit)
    except DownloadError:
        raise
    except InputError as error:
        why = str(error).rstrip(".")
        if by_hand:
            raise InputError(f"{path} is not {entry.title}: {why}. Delete it.") from error
        path.unlink(missing_ok=True)
        raise DownloadError.of(entry, f"what arrived is not the model ({why})") from error


class _Stream(io.RawIOBase):
    """Chunks as a file that can be read."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self.chunks, self.rest, self.position = filter(None, chunks), b"", 0

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self.position

    def readinto(self, buffer: Any) -> int:
        data = self.rest or next(self.chunks, b"")
        count = min(len(buffer), len(data))
        buffer[:count], self.rest = data[:count], data[count:]
        self.position += count
        return count
