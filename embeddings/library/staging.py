"""The data folder: where it is, its locks, and the staging area in which work is done."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from embeddings.core.errors import InputError


def home() -> Path:
    chosen = os.environ.get("WORDSCOPE_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("wordscope", False)


@contextmanager
def lock(name: str, *, wait: bool = True) -> Iterator[None]:
    """Write under a lock between processes, which the system releases if its holder dies."""
    from filelock import FileLock

    with writing():
        (home() / "locks").mkdir(parents=True, exist_ok=True)
        with FileLock(home() / "locks" / name, blocking=wait):
            yield


@contextmanager
def staging() -> Iterator[Path]:
    """A folder to work in, which goes when the work ends, or at the next sweep if it is killed."""
    sweep()
    name = f"staging-{secrets.token_hex(8)}"
    staged = home() / "staging" / name
    try:
        with lock(name):
            staged.mkdir(parents=True)
            yield staged
    finally:
        _discard(staged)


def sweep() -> None:
    """Clear away what killed processes left in staging."""
    for staged in (home() / "staging").glob("staging-*"):
        with suppress(InputError):  # it is in use, or the library is read-only
            with lock(staged.name, wait=False):
                pass  # nobody holds it, and nobody will again
            _discard(staged)


def _discard(staged: Path) -> None:
    shutil.rmtree(staged, ignore_errors=True)
    with suppress(OSError):
        (home() / "locks" / staged.name).unlink()


def write_whole(path: Path, data: bytes) -> None:
    """Write a file, and any folders above it. A crash leaves the old content or the new.

    Until it is whole it lies beside its place, under a name that starts with a dot.
    """
    partial = path.with_name(f".{secrets.token_hex(8)}.partial")
    with writing():
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def bytes_in(folder: Path | str) -> int:
    """The size of all that is in a folder, which others may be changing meanwhile."""
    total = 0
    with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                total += bytes_in(entry.path)
            else:
                with suppress(FileNotFoundError):
                    total += entry.stat().st_size
    return total


@contextmanager
def writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = (
            "the disk is full"
            if error.errno == errno.ENOSPC
            else error.strerror or "a write failed"
        )
        raise InputError(
            f"The library cannot be written to: {cause}. Nothing was changed."
        ) from error
