"""Every limit on what Wordscope accepts. docs/limits.md states them for users."""

import os

MB = 1_000_000
DAY = 24 * 3600  # seconds

# What is typed
EXPRESSION_LENGTH = 1_000
EXPRESSION_DEPTH = 20
EXPRESSION_WEIGHT = 1_000_000
MULTIPLIED_WORDS = 10  # by 3CosMul
TAGGED_SENTENCE_WORDS = 100
MODEL_TITLE = 60
MODEL_NAME = 80
LIST_WORDS = 2_000
PAIRS = 200
ADDED_WORDS = 10  # on Geometry

# Maps
UMAP_WORDS = 50_000
TSNE_WORDS = 10_000
WORD_CLASSES = 200
CENTRES = 10  # words whose neighbours are drawn

# Files. A packed file may grow to the larger of the two bounds.
UNPACKED_BYTES = 200 * MB
UNPACKED_RATIO = 50
ARCHIVE_DEPTH = 3
ARCHIVE_FILES = 100_000
TEXT_BYTES = 150 * MB
TABLE_CELLS = 20_000_000
DOCUMENT_COLUMNS = 50
READING_RULES = 5_000  # words to ignore, merge or join

# Models
MODEL_WORDS = 10_000_000
DIMENSIONS = 10_000
MODEL_NUMBERS = 3_000_000_000
VECTOR_FILES = 200  # given together
VECTOR_LINE_BYTES = 1 << 20
VECTOR_WORD_BYTES = 10_000
VECTOR_NUMBER = 1e15  # squares of larger ones would overflow float32 when summed
NGRAM_LENGTH = 100
WHOLE_CARD_BYTES = 2 * MB  # the parts of a .wordscope file
WHOLE_JSON_BYTES = 250 * MB
WHOLE_HISTORY_BYTES = 1_500 * MB
DOWNLOAD_DAYS = 7  # for which an unfinished one can be resumed

# Training
FEWEST_TOKENS = 30
FEWEST_WORDS = 10  # different ones
TRAINED_NUMBERS = 50_000_000  # vocabulary × dimensions
TRAINED_WORDS = 1_000_000_000  # words of text × epochs
WATCHED_WORDS = 8

# Studying a text
PHRASE_WORDS = 10
PHRASE_LENGTH = 200
PARTS = 12
COMPARED_WORDS = 6
DOWNLOADED_USES = 200_000  # on the page; the command has no limit

# Tests and dictionaries
TEST_ITEMS = 200_000
MEASURED_PAIRS = 20_000
DICTIONARY_PAIRS = 300_000
FEWEST_ALIGNED_PAIRS = 25
FEWEST_SHARED_WORDS = 10  # for two models to be compared, or one to start from another
OTHER_MODELS = 3  # scored beside the chosen one; each has a symbol of its own
LABELS = 100
CLASSIFIED_TEXTS = 20_000  # a longer file is sampled
TAGGED_WORDS = 30_000  # likewise

# The Learn pages, where every number must fit on screen
LESSON_TOKENS = 600
LESSON_WORDS = 80  # different ones
ONE_HOT_WORDS = 30
STEPS_BY_HAND = 200
TYPED_WEIGHT = 100  # either side of zero
TYPED_WEIGHTS_LENGTH = 40_000
CONTEXT_SENTENCES = 20
CONTEXT_PIECES = 128  # in a sentence
CONTEXT_USES = 26

# Notebooks
NOTEBOOKS = 100  # for each visitor
NOTEBOOK_STEPS = 100
NOTEBOOK_TITLE = 120
NOTEBOOK_TEXT = 5_000  # in any other box
NOTEBOOK_ADDRESS = 100_000
NOTEBOOK_PIN_BYTES = 15 * MB  # in all
NOTEBOOK_FILE_MB = 40
LESSON_TEXT_BYTES = 2 * MB
STEP_MINUTES = 600
PIN_BLOCKS = 200
PIN_ROWS = 200  # of a table
PIN_CELLS = 6_000
FIGURE_DEPTH = 12

# Visitors. The disk limits are for whoever runs the server to change.
VISITOR_JOBS = 4
TRAINING_MINUTES = 10  # on a shared server, until the teacher changes it
CLASSROOM_UPLOAD_MB = 200
SMALL_UPLOAD_MB = 20  # lists, tests and dictionaries, which the server reads itself
UPLOAD_FILES = 5_000  # at a time; a zip may hold more
UPLOAD_NAME = 255  # a longer name keeps its end
UPLOAD_NAMES_BYTES = 2 * MB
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
