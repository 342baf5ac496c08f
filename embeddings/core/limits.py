"""Every limit on what Wordscope accepts. docs/limits.md states them for users."""

import os

MB = 1_000_000
DAY = 24 * 3600  # seconds

# What is typed
EXPRESSION_LENGTH = 1_000
EXPRESSION_DEPTH = 20
LIST_WORDS = 2_000
PAIRS = 200

# Files. A packed file may grow to the larger of the two bounds.
UNPACKED_BYTES = 200 * MB
UNPACKED_RATIO = 50
ARCHIVE_DEPTH = 3
ARCHIVE_FILES = 100_000
TEXT_BYTES = 150 * MB
TABLE_CELLS = 20_000_000
CLASSROOM_UPLOAD_MB = 200
SMALL_UPLOAD_MB = 20  # lists, tests and dictionaries, which the server reads itself

# Models
MODEL_WORDS = 10_000_000
DIMENSIONS = 10_000
MODEL_NUMBERS = 3_000_000_000

# Training
TRAINED_NUMBERS = 50_000_000  # vocabulary × dimensions
TRAINED_WORDS = 1_000_000_000  # words of text × epochs

# Visitors. The disk limits are for whoever runs the server to change.
VISITOR_JOBS = 4
TRAINING_MINUTES = 10  # in a classroom, until the teacher changes it
UPLOAD_FILES = 5_000  # at a time; a zip may hold more
UPLOAD_DAYS = 7  # since it was last used
VIEW_DAYS = 400  # likewise, for a view too long for its address
VIEWS_BYTES = 1000 * MB
VISITOR_BYTES = int(os.environ.get("WORDSCOPE_VISITOR_MB", "2000")) * MB
ALL_VISITORS_BYTES = int(os.environ.get("WORDSCOPE_TOTAL_MB", "20000")) * MB


def size(count: float) -> str:
    """A number of bytes as people say it.

    >>> size(134_300_434), size(1_743_563_840), size(291)
    ('134 MB', '1.7 GB', '1 kB')
    """
    if count >= 1000 * MB:
        return f"{count / (1000 * MB):.1f} GB"
    return f"{count / MB:.0f} MB" if count >= MB else f"{max(1, count / 1000):.0f} kB"
