"""A published file's bytes, over the networks that schools have: filtered, proxied and unsteady.

What arrives is also added to a part file, from which a later try carries on, in any process.
"""

import hashlib
import math
import os
import ssl
import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, suppress
from email.utils import parsedate_to_datetime
from itertools import chain
from pathlib import Path
from urllib.request import getproxies, proxy_bypass

import certifi
import httpx
import socksio
import truststore

from embeddings.core import limits
from embeddings.core.errors import InputError
from embeddings.core.progress import report
from embeddings.library.catalogue import DownloadError, Entry, is_web_page

Chunks = Generator[bytes]

PAUSES = (1, 2, 4, 8, 15, 30)  # seconds between tries, starting again whenever more has arrived
_OFFLINE_PAUSES = 2  # where the server has never answered, waiting seldom helps
_LONGEST_PAUSE = 300  # that a server may ask for
_TIMEOUT = httpx.Timeout(30, connect=10)
_CHUNK = 1 << 20


def part_of(entry: Entry) -> Path:
    return entry.kept_path.with_name(f"{entry.file_name}.part")


def fetch(entry: Entry) -> Chunks:
    """The whole file: what earlier tries left in its part, then the rest. It is checked last."""
    part = part_of(entry)
    try:
        part.parent.mkdir(parents=True, exist_ok=True)
        part.touch()
        with closing(_from_disk(entry, part)) as earlier, closing(_rest(entry, part)) as rest:
            is_right = yield from _checked(entry, chain(earlier, rest))
    except OSError as error:  # which whoever is unpacking these bytes would take for damage
        raise DownloadError.of(entry, f"it cannot be saved ({error.strerror})") from error
    if not is_right:
        part.unlink()
        raise DownloadError.of(entry, "its checksum is wrong, so it is not the published file")


def kept(entry: Entry) -> Chunks:
    """The same of a file that is already in its place."""
    if not (yield from _checked(entry, _from_disk(entry, entry.kept_path))):
        raise InputError("its checksum is wrong")


def _checked(entry: Entry, chunks: Iterable[bytes]) -> Generator[bytes, None, bool]:
    """Pass the chunks on, and return whether they made the published file."""
    kind = "md5" if len(entry.checksum or "") == 32 else "sha256"
    digest = hashlib.new(kind, usedforsecurity=False)
    for chunk in chunks:
        digest.update(chunk)
        yield chunk
    return entry.checksum in (None, digest.hexdigest())


def _from_disk(entry: Entry, path: Path) -> Chunks:
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK):
            report(file.tell() / entry.bytes, "Reading what is already here")
            yield chunk


def _rest(entry: Entry, part: Path) -> Chunks:
    """What the part lacks. It keeps trying for as long as the tries bring something."""
    failures, has_answered = 0, False
    with _client(entry) as client, part.open("ab") as file:
        while True:
            try:
                for chunk in _one_try(client, entry, file.tell()):
                    failures, has_answered = 0, True
                    file.write(chunk)
                    file.flush()
                    yield chunk
                return
            except (httpx.HTTPError, httpx.InvalidURL, socksio.SOCKSError) as error:
                has_answered = has_answered or isinstance(error, httpx.HTTPStatusError)
                pauses = PAUSES if has_answered else PAUSES[:_OFFLINE_PAUSES]
                cause, asked = _cause(error, entry, has_answered), _retry_after(error)
                if failures >= len(pauses) or asked > _LONGEST_PAUSE or not _may_pass(error):
                    if file.tell():
                        cause += f" (the {limits.size(file.tell())} that arrived are kept)"
                    raise DownloadError.of(entry, cause) from error
                _pause(max(pauses[failures], asked), file.tell() / entry.bytes, cause)
                failures += 1


def _client(entry: Entry) -> httpx.Client:
    """It trusts the system's certificates, where a school that inspects TLS has put its own."""
    try:
        trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        trust.load_verify_locations(os.environ.get("SSL_CERT_FILE") or certifi.where())
        return httpx.Client(verify=trust, follow_redirects=True, timeout=_TIMEOUT)
    except OSError as error:
        cause = "the certificates that SSL_CERT_FILE names cannot be read"
        raise DownloadError.of(entry, cause) from error
    except (ValueError, httpx.InvalidURL) as error:
        cause = "this machine's proxy setting is not an http, https or socks5 address"
        raise DownloadError.of(entry, cause) from error


def _one_try(client: httpx.Client, entry: Entry, have: int) -> Iterator[bytes]:
    """The bytes that follow the first `have`."""
    headers = {"Accept-Encoding": "identity"}
    if have:
        headers["Range"] = f"bytes={have}-"
    with client.stream("GET", entry.url, headers=headers) as response:
        if have and response.status_code == 416:  # nothing follows them
            return
        response.raise_for_status()
        at = have if response.status_code == 206 else 0  # a server may ignore Range
        length = response.headers.get("Content-Length")
        total = at + int(length) if length else entry.bytes
        for chunk in response.iter_raw():
            if at == 0 and is_web_page(chunk):
                cause = "a web page came instead, perhaps from a filter or a Wi-Fi sign-in"
                raise DownloadError.of(entry, cause)
            fresh = chunk[max(0, have - at) :]
            at += len(chunk)
            report(at / max(total, 1), f"Downloaded {limits.size(at)} of {limits.size(total)}")
            if fresh:
                yield fresh
        if entry.checksum and at < total:  # with no length promised, a cut looks like the end
            raise httpx.ReadError("The file ended early.")


def _is_untrusted(error: BaseException | None) -> bool:
    while error is not None and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None


def _may_pass(error: Exception) -> bool:
    if isinstance(error, httpx.HTTPStatusError):
        return error.response.is_server_error or error.response.status_code in (408, 429)
    passing = httpx.NetworkError | httpx.TimeoutException | httpx.RemoteProtocolError
    return isinstance(error, passing) and not _is_untrusted(error)


def _cause(error: Exception, entry: Entry, has_answered: bool) -> str:
    if isinstance(error, httpx.HTTPStatusError):
        return f"the server answered {error.response.status_code} {error.response.reason_phrase}"
    if _is_untrusted(error):
        return (
            "this machine does not trust the server's certificate. If your network inspects secure "
            "traffic, its certificate must be installed here"
        )
    if isinstance(error, httpx.ProxyError | socksio.SOCKSError):
        return f"the proxy refused ({str(error).rstrip('.')})"
    if isinstance(error, httpx.InvalidURL | httpx.UnsupportedProtocol):
        return "its address is not valid (see WORDSCOPE_MIRROR)"
    if has_answered or not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
        return "the connection was cut"
    url = httpx.URL(entry.url)
    if getproxies().keys() & {url.scheme, "all"} and not proxy_bypass(url.host):
        return "the proxy that this machine is set to use cannot be reached"
    return "the server cannot be reached (is this machine offline?)"


def _retry_after(error: Exception) -> float:
    """The pause that a server asks for, in seconds or as a date (RFC 9110, 10.2.3)."""
    if isinstance(error, httpx.HTTPStatusError):
        asked = error.response.headers.get("Retry-After", "")
        with suppress(ValueError):
            if asked.isdigit():
                return int(asked)
            return parsedate_to_datetime(asked).timestamp() - time.time()
    return 0


def _pause(seconds: float, fraction: float, cause: str) -> None:
    """A second at a time, since it is at a report that work can be cancelled."""
    for left in range(math.ceil(seconds), 0, -1):
        report(fraction, f"Trying again in {left} s: {cause}")
        time.sleep(1)
