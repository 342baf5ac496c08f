"""CSV and TSV as rows of cells."""

from embeddings.files.tables import Rows, from_text, separator_of

__all__ = ["rows_of", "separator_of"]


def rows_of(text: str) -> Rows:
    table = from_text(text)
    return [table.columns, *table.rows] if table.guess.has_header else table.rows
