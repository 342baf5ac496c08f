"""Files as people hand them over: on disk or uploaded, loose or packed, in any encoding.

Archives are read in memory and never extracted, so a member's name is only ever a label.
"""

import bz2
import gzip
import hashlib
import io
import lzma
import os
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import IO, Any

from embeddings.core import limits
from embeddings.core.errors import InputError, quoted

_HEAD = 1 << 18
_COMPRESSED: dict[tuple[bytes, ...], Callable[[IO[bytes]], Any]] = {
    (b"\x1f\x8b\x08",): gzip.open,
    tuple(b"BZh%d1AY&SY" % level for level in range(1, 10)): bz2.open,
    (b"\xfd7zXZ\x00",): lzma.open,
}
# What the standard library raises for a damaged, encrypted or unsupported archive.
_DAMAGE = (
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
)

# A zip with one of these in it is a document: Office's, then OpenDocument's and EPUB's.
_DOCUMENT_PARTS = {"[Content_Types].xml", "META-INF/manifest.xml", "META-INF/container.xml"}

Skip = Callable[[str, InputError], None]  # is told of a member that cannot be unpacked


class TooLargeError(InputError):
    """Past a limit. Unlike damage, it stops the reading of a whole archive."""


@dataclass(frozen=True)
class Upload:
    """A file that is already in memory."""

    name: str
    data: bytes = field(repr=False)

    @cached_property
    def cache_key(self) -> tuple[str, bytes]:
        return self.name, hashlib.sha256(self.data).digest()


@dataclass(frozen=True)
class Stored:
    """A visitor's file, kept on disk. Unlike a path, it gives no way to the files beside it."""

    name: str
    path: Path


Source = str | os.PathLike[str] | Upload | Stored


@dataclass(frozen=True)
class File:
    """One unpacked file, open for reading."""

    name: str
    stream: IO[bytes]
    head: bytes  # its first bytes, which tell what it is
    fraction_read: Callable[[], float]
    path: Path | None = None  # where it is on disk, unless it was uploaded or packed
    in_archive: bool = False


def name_of(source: Source) -> str:
    return source.name if isinstance(source, Upload | Stored) else Path(source).name


def listed(sources: Source | Iterable[Source]) -> list[Source]:
    """One source or several, as a list."""
    return [sources] if isinstance(sources, str | os.PathLike | Upload | Stored) else list(sources)


@contextmanager
def unpacked(sources: Iterable[Source], skip: Skip | None = None) -> Iterator[Iterator[File]]:
    """Every file in the sources, with archives opened and their members in natural order."""

    def files(stack: ExitStack) -> Iterator[File]:
        for source in sources:
            if isinstance(source, Upload):
                yield from unpack(source.name, io.BytesIO(source.data), len(source.data), skip=skip)
                continue
            path = source.path if isinstance(source, Stored) else Path(source).expanduser()
            name = name_of(source)
            try:
                stream = stack.enter_context(path.open("rb"))
            except (OSError, ValueError) as error:
                cause = getattr(error, "strerror", error)
                raise InputError(f"{quoted([name])} cannot be opened: {cause}.") from error
            own_path = None if isinstance(source, Stored) else path
            yield from unpack(name, stream, path.stat().st_size, own_path, skip)

    with ExitStack() as stack:
        yield files(stack)


@contextmanager
def only_file(source: Source) -> Iterator[File]:
    """The file itself or, of an archive, the one that it holds."""
    with unpacked([source]) as files:
        if (file := next(files, None)) is None:
            raise InputError(f"{quoted([name_of(source)])} is empty.")
        yield file
        if another := next(files, None):  # a tar cannot say so any sooner
            raise InputError(
                f"{quoted([name_of(source)])} holds several files, such as "
                f"{quoted([file.name, another.name])}. Unpack it, and give the one that you mean."
            )


def one_at_a_time(sources: Iterable[Source], skip: Skip | None = None) -> Iterator[File]:
    """As `unpacked`, closing each source before the next: macOS allows only 256 open files."""
    for source in sources:
        with unpacked([source], skip) as files:
            yield from files


def unpack(
    name: str, stream: IO[bytes], size: int, path: Path | None = None, skip: Skip | None = None
) -> Iterator[File]:
    """The files in one stream of `size` bytes."""
    budget = _Budget(name, stream.tell)

    def walk(name: str, raw: IO[bytes], depth: int, in_archive: bool) -> Iterator[File]:
        if depth > limits.ARCHIVE_DEPTH:
            raise TooLargeError(
                f"{quoted([name])} is packed more than {limits.ARCHIVE_DEPTH} deep."
            )
        reader = io.BufferedReader(_Guarded(raw, budget, name), _HEAD)
        head = reader.peek(_HEAD)
        for marks, decompress in _COMPRESSED.items():
            if head.startswith(marks):
                inner = PurePosixPath(name).stem if name.endswith((".gz", ".bz2", ".xz")) else name
                yield from walk(inner, decompress(reader), depth + 1, in_archive)
                return
        if head[257:263] in (b"ustar\0", b"ustar "):
            yield from walk_tar(name, reader, depth + 1)
            return
        whole: IO[bytes] = reader
        if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            whole = raw if depth == 0 and raw.seekable() else io.BytesIO(reader.read())
            if depth == 0:
                budget.packed = lambda: size  # a zip is not read from start to end
            with _guarding(name):
                archive = zipfile.ZipFile(whole)
            members = _members(archive, budget)
            if _DOCUMENT_PARTS.isdisjoint(archive.namelist()):
                yield from walk_zip(archive, members, depth + 1)
                return
            whole.seek(0)
        on_disk = path if depth == 0 else None
        yield File(name, whole, head, lambda: stream.tell() / max(size, 1), on_disk, in_archive)

    def walk_zip(
        archive: zipfile.ZipFile, members: list[zipfile.ZipInfo], depth: int
    ) -> Iterator[File]:
        for member in members:
            try:
                with _guarding(member.filename):
                    opened = archive.open(member)
                yield from walk(member.filename, opened, depth, True)
            except InputError as error:
                if skip is None or isinstance(error, TooLargeError):
                    raise
                skip(member.filename, error)

    def walk_tar(name: str, raw: IO[bytes], depth: int) -> Iterator[File]:
        """A tar can only be read from start to end, so its members come in its own order."""
        with _guarding(name), tarfile.open(fileobj=raw, mode="r|") as archive:
            for member in archive:
                budget.count_files(1)
                is_wanted = member.isfile() and _is_meant(member.name)
                if is_wanted and (opened := archive.extractfile(member)):
                    yield from walk(member.name.removeprefix("./"), opened, depth, True)

    return walk(name, stream, 0, False)


def _members(archive: zipfile.ZipFile, budget: "_Budget") -> list[zipfile.ZipInfo]:
    from natsort import natsorted

    members = archive.infolist()
    budget.count_files(len(members))
    budget.check(sum(member.file_size for member in members))
    meant = (member for member in members if _is_meant(member.filename))
    return natsorted(meant, key=lambda member: member.filename)


def _is_meant(name: str) -> bool:
    """Whether it is a file that someone meant to pack, not one that macOS or Windows slips in."""
    path = PurePosixPath(name)
    hidden = path.name.startswith(".") or path.name in ("Thumbs.db", "desktop.ini")
    return not (name.endswith("/") or hidden or {"__MACOSX", ".git"} & {*path.parts})


@contextmanager
def _guarding(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(
            f"{quoted([name])} cannot be unpacked: it is damaged, cut short or protected by a "
            "password."
        ) from error


@dataclass
class _Budget:
    """How much one source may unpack to."""

    name: str
    packed: Callable[[], int]  # bytes read so far, so that a bomb is found out at its start
    spent: int = 0
    files: int = 0

    def check(self, more: int) -> None:
        if self.spent + more > max(limits.UNPACKED_BYTES, limits.UNPACKED_RATIO * self.packed()):
            raise TooLargeError(
                f"{quoted([self.name])} unpacks to more than {limits.size(limits.UNPACKED_BYTES)} "
                f"and {limits.UNPACKED_RATIO} times its own size, which is the limit. "
                "Unpack it first."
            )

    def count_files(self, more: int) -> None:
        self.files += more
        if self.files > limits.ARCHIVE_FILES:
            raise TooLargeError(
                f"{quoted([self.name])} holds more than {limits.ARCHIVE_FILES:,} files."
            )


class _Guarded(io.RawIOBase):
    """A stream that counts against a budget, and whose failures are InputErrors."""

    def __init__(self, inner: IO[bytes], budget: _Budget, name: str) -> None:
        self.inner, self.budget, self.name = inner, budget, name

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _guarding(self.name):
            count: int = self.inner.readinto(buffer)  # type: ignore[attr-defined]
        self.budget.check(count)
        self.budget.spent += count
        return count
