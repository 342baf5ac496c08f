"""How the server is started, and how a class finds it."""

import ipaddress
import os
import re
import socket
from contextlib import suppress
from pathlib import Path

from embeddings.core import limits
from embeddings.core.errors import InputError

_FIRST_PORT = 8501
_VIRTUAL = re.compile(
    r"(?i)docker|br-|bridge|veth|virbr|vbox|virtualbox|vmnet|vmware|u?tun|wg|tailscale"
)


def app_script() -> Path:
    """app.py: inside the package in a wheel, and beside it in a clone."""
    package = Path(__file__).parents[1]
    packed = package / "site" / "app.py"
    return packed if packed.exists() else package.parent / "app.py"


def streamlit_arguments(port: int | None, *, browser: bool, classroom: bool) -> list[str]:
    """What to run Streamlit with. For a classroom, this also prints how to join."""
    address = "0.0.0.0" if classroom else "localhost"  # noqa: S104 (that is what was asked for)
    port = _free_port(address, port)
    options: dict[str, object] = {"server.port": port, "server.address": address}
    if not browser:
        options["server.headless"] = "true"
    if classroom:
        import segno

        options["server.maxUploadSize"] = limits.CLASSROOM_UPLOAD_MB
        options["logger.hideWelcomeMessage"] = "true"  # it would ask another site for our address
        link = f"http://{local_address()}:{port}/"
        segno.make_qr(link).terminal(compact=True)
        print(  # noqa: T201
            f"\nThe class can join at {link}\nOn this machine: http://localhost:{port}/\n",
            flush=True,
        )
    arguments = [f"--{name}={value}" for name, value in options.items()]
    if not classroom:
        # Otherwise any web page could reach the app by pointing its own name at this machine.
        named = os.environ.get("STREAMLIT_SERVER_ALLOWED_HOSTS", "").split()
        hosts = "localhost", "127.0.0.1", "::1", *named
        arguments += [f"--server.allowedHosts={host}" for host in hosts]
    return ["run", str(app_script()), *arguments]


def _free_port(address: str, wanted: int | None) -> int:
    for port in [wanted] if wanted else range(_FIRST_PORT, _FIRST_PORT + 100):
        if not _is_answered(port):
            with suppress(OSError), socket.create_server((address, port)):
                return port
    raise InputError(
        f"Port {wanted or _FIRST_PORT} is in use or not allowed. Choose another with --port."
    )


def _is_answered(port: int) -> bool:
    """macOS and Windows let one server listen on 127.0.0.1 and another on 0.0.0.0, at one port."""
    with socket.socket() as probe:
        probe.settimeout(0.1)
        return probe.connect_ex(("127.0.0.1", port)) == 0


def local_address() -> str:
    """This machine's address on the local network: on a real interface, if it has one."""
    import psutil

    is_up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (bool(_VIRTUAL.match(name)) or each.address.startswith("169.254."), each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in is_up and each.family == socket.AF_INET and not is_loopback(each.address)
    ]
    chosen = os.environ.get("WORDSCOPE_ADDRESS")
    return chosen or min(found, key=lambda each: each[0], default=(True, "localhost"))[1]


def is_loopback(host: str | None) -> bool:
    try:
        return ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return host == "localhost"
