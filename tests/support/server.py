"""The real server, as a process of its own."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from tests.support import PATIENCE, ROOT

WORDSCOPE = str(Path(sys.executable).with_name("wordscope"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def get(url, **options):
    """By itself httpx gives up after five seconds, and loads certificates for plain HTTP."""
    return httpx.get(url, timeout=PATIENCE, verify=False, **options)


def wait_for(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"{condition} did not come true"
        time.sleep(0.02)
    return found


def is_gone(process):
    """An orphan that has ended stays a zombie for as long as the system likes."""
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Server:
    """`command` may hold {port}."""

    def __init__(self, home, *arguments, command=None, base="", cwd=ROOT, **env):
        self.home, self.port, self.cwd = Path(home), free_port(), cwd
        self.url = f"http://127.0.0.1:{self.port}/{base}"
        command = command or [WORDSCOPE, "--no-browser", "--port", "{port}"]
        self.command = [str(part).format(port=self.port) for part in (*command, *arguments)]
        self.env = {**os.environ, "WORDSCOPE_HOME": str(home), **env}
        self.log = self.home / "server.log"

    def __enter__(self):
        self.home.mkdir(parents=True, exist_ok=True)
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, env=self.env, cwd=self.cwd, stdout=log, stderr=log
            )
        wait_for(self._is_up)
        return self

    def _is_up(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(httpx.TransportError):
            return get(f"{self.url}_stcore/health").is_success

    @property
    def teacher_secret(self):
        return wait_for(lambda: re.findall(r"\?teacher=(\S+)", self.log.read_text()))[-1]

    @property
    def teacher_url(self):
        return f"{self.url}?teacher={self.teacher_secret}"

    def family(self):
        return [root := psutil.Process(self.process.pid), *root.children(recursive=True)]

    def __exit__(self, *_):
        with suppress(psutil.NoSuchProcess):
            family = self.family()
            self.process.terminate()
            deadline = time.monotonic() + 5
            wait_for(lambda: all(map(is_gone, family)) or time.monotonic() > deadline)
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self.process.wait()
