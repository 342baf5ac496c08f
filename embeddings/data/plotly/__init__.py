"""plotly.js's cartesian bundle, by Plotly, Inc., under the MIT licence beside it.

It draws every figure that we have, and is a third of the size of the whole library that comes with
Python's plotly. `make plotly` fetches it again, unchanged but for gzip.
"""

import gzip
from pathlib import Path

PACKED = Path(__file__).with_name("plotly-cartesian.min.js.gz")


def script() -> bytes:
    return gzip.decompress(PACKED.read_bytes())
