"""Fetch an entry of the catalogue. A gzip file is imported as it arrives, and never stored."""

import hashlib
import io
import shutil
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, closing
from pathlib import Path
from typing import Any

import httpx
import stamina

from embeddings.core import limits
from embeddings.core.errors import InputError
from embeddings.core.progress import report
from embeddings.files.archives import unpack, unpacked
from embeddings.library import formats, staging, store
from embeddings.library.catalogue import Entry
from embeddings.library.formats.rows import Block
from embeddings.space.card import Card

_ATTEMPTS = 4
_TIMEOUT = httpx.Timeout(30, connect=10)
stamina.instrumentation.set_on_retry_hooks([])  # a retry is no news; only the last failure is


def get(entry: Entry, limit: int | None = None) -> Card:
    """Add a model to the shared library. With `limit`, only its first words, under another name."""
    limit = None if limit is not None and limit >= entry.words else limit
    name = entry.name if limit is None else f"{entry.name}-first-{limit}"
    title = entry.title if limit is None else f"{entry.title}, first {limit:,}"
    with staging.lock(f"download-{name}"):
        if name in store.listing().cards:  # perhaps someone else has just fetched it
            return store.listing().cards[name]
        card = store.new_card(name, title=title, source=entry.source, licence=entry.licence)
        is_zip = entry.file_name.endswith(".zip")
        _check_disk(5 * (limit or entry.words) * entry.dimensions + entry.bytes * is_zip)
        if not is_zip:
            return store.save(_stream_rows(entry, card.notes, limit), card)
        with staging.staging() as staged, unpacked([_copy(entry, staged)]) as files:
            return store.save(formats.read(files, card.notes, limit=limit), card)


def keep(entries: list[Entry]) -> None:
    """Fetch files that are not models, such as a corpus, unless they are already here."""
    for entry in entries:
        path = entry.kept_path
        with staging.lock(f"download-{entry.name}"):
            if not path.exists():
                _check_disk(entry.bytes)
                with staging.staging() as staged:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    _copy(entry, staged).replace(path)


def _check_disk(needed: int) -> None:
    free = shutil.disk_usage(staging.home()).free
    if needed > free:
        raise InputError(
            f"This needs {limits.size(needed)} of disk, and only {limits.size(free)} is free."
        )


def _copy(entry: Entry, folder: Path) -> Path:
    path = folder / entry.file_name
    with closing(_chunks(entry)) as chunks, path.open("wb") as file:
        file.writelines(chunks)
    return path


def _stream_rows(entry: Entry, notes: list[str], limit: int | None) -> Iterator[Block]:
    with closing(_chunks(entry)) as chunks:
        stream = io.BufferedReader(_Stream(chunks))
        try:
            yield from formats.read(
                unpack(entry.file_name, stream, entry.bytes), notes, limit=limit
            )
        except InputError as error:
            if isinstance(error, _FailedError):
                raise
            raise _FailedError.of(entry, f"what arrived is not the model ({error})") from error


class _FailedError(InputError):
    @classmethod
    def of(cls, entry: Entry, cause: str) -> "_FailedError":
        then = f"run: wordscope add {entry.file_name} --name {entry.name}"
        if not entry.dimensions:
            then = f"put it in downloads/{entry.name} in Wordscope's data folder."
        return cls(
            f"{entry.title} could not be downloaded: {cause}. Try again, or save {entry.url} "
            f"yourself and {then}"
        )


def _worth_retrying(error: BaseException) -> bool:
    if isinstance(error, httpx.HTTPStatusError):
        return error.response.is_server_error or error.response.status_code == 429
    return isinstance(error, httpx.TransportError)


def _request(url: str, start: int) -> AbstractContextManager[httpx.Response]:
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
    return httpx.stream("GET", url, headers=headers, follow_redirects=True, timeout=_TIMEOUT)


def _chunks(entry: Entry) -> Generator[bytes, None, None]:
    """The file's bytes. After a failure it carries on where it stopped; at the end it checks."""
    digest, received = hashlib.md5(usedforsecurity=False), 0
    try:
        for attempt in stamina.retry_context(_worth_retrying, attempts=_ATTEMPTS, timeout=None):
            with attempt, _request(entry.url, received) as response:
                response.raise_for_status()
                at = received if response.status_code == 206 else 0  # a server may ignore Range
                total = at + int(response.headers.get("Content-Length", entry.bytes - at))
                for chunk in response.iter_raw():
                    fresh = chunk[max(0, received - at) :]
                    at, received = at + len(chunk), received + len(fresh)
                    digest.update(fresh)
                    so_far = f"Downloaded {limits.size(received)} of {limits.size(total)}"
                    report(received / max(total, 1), so_far)
                    yield fresh
    except httpx.HTTPStatusError as error:
        status = f"{error.response.status_code} {error.response.reason_phrase}"
        raise _FailedError.of(entry, f"the server answered {status}") from error
    except httpx.HTTPError as error:
        cause = (
            "the connection was cut"
            if received
            else "the server cannot be reached (is this machine offline?)"
        )
        raise _FailedError.of(entry, cause) from error
    if entry.md5 and digest.hexdigest() != entry.md5:
        raise _FailedError.of(entry, "its checksum is wrong, so it is not the published file")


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
