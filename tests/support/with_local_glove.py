"""The wordscope command, with the recommended GloVe standing for the local copy of GloVe 50d.

Only its size and checksum differ from the catalogue's: the download itself is the real code.
"""

import hashlib
from dataclasses import replace

from embeddings.cli import commands
from embeddings.library import catalogue
from tests.support import glove, holding

if __name__ == "__mp_main__":
    holding.let_workers_be_held()
elif __name__ == "__main__":
    data = glove.packed()
    entry = catalogue.MODELS[catalogue.RECOMMENDED]
    catalogue.MODELS[entry.name] = replace(
        entry, bytes=len(data), checksum=hashlib.md5(data).hexdigest()
    )
    del data
    commands.main()
