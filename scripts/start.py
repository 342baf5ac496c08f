"""Install Wordscope if need be, and run it with any arguments: `make run`, without make."""

import os
import subprocess
import sys
from contextlib import suppress

from environment import BIN, prepare

if __name__ == "__main__":
    prepare("app")
    command = [str(BIN / "wordscope"), *sys.argv[1:]]
    if os.name != "nt":
        os.execv(command[0], command)
    with suppress(KeyboardInterrupt):  # Windows cannot replace a process, so this one waits
        sys.exit(subprocess.call(command))
