"""What tests, benchmarks and the screenshot script share."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
BUILD = ROOT / "build"  # large inputs that are made or fetched once
FETCHED = BUILD / "fetched"  # a data folder that holds MiniLM
