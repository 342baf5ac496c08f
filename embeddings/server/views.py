"""Long views, kept on the server so that their addresses stay short.

Servers and proxies refuse an address of a few thousand characters, and a QR code of a few hundred
will not scan across a room. So the long parameters go in a file that is named by its content, and
the address holds `kept=NAME` in their place.
"""

import hashlib
import json
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote_plus, urlencode

from cachetools.func import ttl_cache

from embeddings.core import limits
from embeddings.core.errors import InputError
from embeddings.library import staging

KEPT = "kept"
LONGEST_ADDRESS = 600  # characters of parameters
LONGEST_FOR_QR = 120
_SHORT_VALUE = 60
_NAME = re.compile(r"[0-9a-f]{24}")


def shortened(view: Mapping[str, str], longest: int = LONGEST_ADDRESS) -> dict[str, str]:
    """The parameters for a view's address. Where the view cannot be kept, they are all there."""
    if _fits(view, longest):
        return dict(view)
    # Links that differ in one word then share a file.
    plain = {name: value for name, value in view.items() if _is_short(value)}
    if not _fits(plain, longest - len(KEPT) - 26):
        plain = {name: value for name, value in plain.items() if name == "model"}
    rest = tuple(sorted((name, value) for name, value in view.items() if name not in plain))
    try:
        return plain | {KEPT: _keep(_folder(), rest)}
    except InputError:
        return dict(view)


def expanded(parameters: Mapping[str, str]) -> dict[str, str]:
    """The whole view that an address stands for."""
    plain = {name: value for name, value in parameters.items() if name != KEPT}
    if KEPT not in parameters:
        return plain
    if _NAME.fullmatch(name := parameters[KEPT]):
        with suppress(FileNotFoundError, NotADirectoryError, ValueError):
            return _read(_folder() / name) | plain
    raise InputError(
        "This link is to a long view that is not kept here: it was made on another server, or has "
        f"not been opened for {limits.VIEW_DAYS} days."
    )


def sweep() -> None:
    for path in _folder().glob("*"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > limits.VIEW_DAYS * limits.DAY:
                path.unlink()


def _folder() -> Path:
    return staging.home() / "views"


def _fits(view: Mapping[str, str], longest: int) -> bool:
    return sum(map(len, view.values())) <= longest and len(urlencode(view)) <= longest


def _is_short(value: str) -> bool:
    return len(value) <= _SHORT_VALUE and len(quote_plus(value)) <= _SHORT_VALUE


@ttl_cache(maxsize=128, ttl=600)
def _keep(folder: Path, parameters: tuple[tuple[str, str], ...]) -> str:
    data = json.dumps(dict(parameters)).encode()
    name = hashlib.sha256(data).hexdigest()[:24]
    if not (folder / name).exists():
        if _recent_size(folder) > limits.VIEWS_BYTES:
            raise InputError("There is no room for more views.")
        staging.write_whole(folder / name, data)
    return name


@ttl_cache(maxsize=128, ttl=600)
def _read(path: Path) -> dict[str, str]:
    parameters: dict[str, str] = json.loads(path.read_bytes())
    with suppress(OSError):
        path.touch()  # its age counts from its last use
    return parameters


@ttl_cache(maxsize=1, ttl=10)
def _recent_size(folder: Path) -> int:
    return staging.bytes_in(folder)
