import json

import embeddings
from embeddings.files.archives import Upload


def model_of(rows, **options):
    """A quick model of a table, each row a dict with its `text`. A string is one row."""
    rows = [{"text": rows}] if isinstance(rows, str) else rows
    table = Upload("rows.jsonl", "\n".join(map(json.dumps, rows)).encode())
    options = {"min_count": 1, "dimensions": 2, "column": "text", **options}
    return embeddings.train([table], "svd", **options)
