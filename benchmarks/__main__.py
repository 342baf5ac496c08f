"""Print a Markdown table of the benchmarks, or of those named as MODULE or MODULE.FUNCTION."""

import os
import sys
import warnings
from importlib import import_module

from benchmarks.measure import HOME, Row

MODULES = [
    "visits",
    "pages",
    "classroom",
    "answers",
    "queueing",
    "training",
    "usage",
    "reading",
    "searching",
    "maps",
    "examining",
    "interfaces",
    "endurance",
]


def main():
    os.environ["WORDSCOPE_HOME"] = str(HOME)
    warnings.simplefilter("ignore")
    print(Row.HEADER, flush=True)
    missed = 0
    for name in sys.argv[1:] or MODULES:
        module, _, function = name.partition(".")
        for row in getattr(import_module(f"benchmarks.{module}"), function or "rows")():
            print(row, flush=True)
            missed += not row.holds
    print(f"\n{missed} targets missed.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
