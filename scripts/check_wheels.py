"""Check that every package has a wheel for each system, so nobody needs a compiler."""

import subprocess
import sys
import tomllib

from environment import ROOT, VERSION

SYSTEMS = {
    "Windows": "x86_64-pc-windows-msvc",
    "Linux": "x86_64-manylinux_2_28",
    "Apple silicon": "aarch64-apple-darwin",
    "Intel Mac": "x86_64-apple-darwin",
}


def main() -> int:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    context = project["optional-dependencies"]["context"]
    wanted = "\n".join([(ROOT / "requirements.txt").read_text("utf-8"), *context])
    failures = 0
    for system, target in SYSTEMS.items():
        resolve = [sys.executable, "-m", "uv", "pip", "compile", "-", "--only-binary", ":all:"]
        where = ["--python-platform", target, "--python-version", VERSION]
        done = subprocess.run([*resolve, *where], input=wanted, capture_output=True, text=True)
        print(f"{system}, Python {VERSION}: {done.stderr if done.returncode else 'resolves'}")
        if done.returncode:
            failures += 1
    return failures


if __name__ == "__main__":
    sys.exit(main())
