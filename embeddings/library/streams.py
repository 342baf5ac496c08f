"""Files that are made a few megabytes at a time, for a browser or for the disk."""

import os
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from embeddings.core.errors import InputError, quoted


def zipped(members: Mapping[str, Iterable[bytes]], compression: int) -> Iterator[bytes]:
    """A zip of the members, each given by its name and its chunks."""
    written: list[bytes] = []

    def write(data: bytes) -> int:
        written.append(data)
        return len(data)

    # Given something that cannot seek, zipfile writes as it goes.
    sink: Any = SimpleNamespace(write=write, flush=lambda: None)
    with zipfile.ZipFile(sink, "w", compression, compresslevel=1) as archive:
        for name, chunks in members.items():
            with archive.open(name, "w", force_zip64=True) as member:
                for chunk in chunks:
                    member.write(chunk)
                    yield b"".join(written)
                    written.clear()
    yield b"".join(written)


def write_new(path: Path, chunks: Iterable[bytes]) -> None:
    """Write a file that is not there yet, whole or not at all."""
    if path.exists():
        raise InputError(
            f"{quoted([path.name])} already exists. Remove it, or choose another name."
        )
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as out:
            out.writelines(chunks)
        partial.replace(path)
    except OSError as error:
        raise InputError(f"{quoted([path.name])} cannot be written: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            partial.unlink()
