"""Work that stands still at a known point, so that a test never races it to its end.

Run as a module, this is the wordscope command, with workers that `held` can stop.
"""

import json
import os
import re
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import asdict

from embeddings.core.progress import report
from embeddings.jobs.worker import Channel
from embeddings.library import staging

FOREVER = 3600  # seconds
COMMAND = [sys.executable, "-m", "tests.support.holding", "--no-browser", "--port", "{port}"]


def stand_still():
    """In a job: report which process this is, and never end or notice being cancelled."""
    report(0, "Standing still", os.getpid())
    time.sleep(FOREVER)


@contextmanager
def held(server, pattern="."):
    """Meanwhile, each of the server's jobs stops after a report of progress that matches."""
    staging.write_whole(server.home / "hold", pattern.encode())
    try:
        yield
    finally:
        (server.home / "hold").unlink()


def let_workers_be_held():
    """For a worker to call as it imports the main module, which it knows as __mp_main__."""
    post = Channel.post

    def post_and_wait(channel, progress):
        post(channel, progress)
        with suppress(FileNotFoundError):
            while re.search((staging.home() / "hold").read_text(), json.dumps(asdict(progress))):
                time.sleep(0.02)

    Channel.post = post_and_wait


if __name__ == "__mp_main__":
    let_workers_be_held()
elif __name__ == "__main__":
    from embeddings.cli import commands

    commands.main()
