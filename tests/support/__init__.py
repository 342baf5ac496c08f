"""What tests, benchmarks and the screenshot script share."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
BUILD = ROOT / "build"  # large inputs that are made or fetched once
FETCHED = BUILD / "fetched"  # a data folder that holds MiniLM

# Seconds to wait for what must happen. It only ends a test that has failed, so it is generous:
# workers run at idle priority, and on a busy machine get next to no time.
PATIENCE = 240
