"""Install what the tests need besides Python packages: Chromium, WordNet and CJK fonts."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.browser import find_chromium


def main():
    wanted = {
        "chromium": find_chromium(),
        "wordnet-base": Path("/usr/share/wordnet/data.noun").exists(),
        "fonts-noto-cjk": any(Path("/usr/share/fonts").rglob("NotoSansCJK*")),
    }
    missing = [package for package, is_here in wanted.items() if not is_here]
    if missing and shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(
            ["apt-get", "install", "-y", "-qq", "--no-install-recommends", *missing], check=True
        )
    if not find_chromium():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    main()
