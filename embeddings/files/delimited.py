"""CSV and TSV as rows of cells, whichever mark divides them and however loosely it is quoted."""

import csv
import io
import re
from contextlib import suppress

from embeddings.core import limits
from embeddings.files.tables import SAMPLE, TITLE_ROWS, Rows, usual_width

_SEPARATORS = "\t;,|"
csv.field_size_limit(limits.TEXT_BYTES)


def separator_of(text: str) -> str | None:
    """The mark that cuts most lines into the same number of cells, if there is one."""
    head = text[:200_000]

    def evenness(separator: str) -> tuple[float, float]:
        rows = [row for row in _parse(head, separator)[:SAMPLE] if "".join(row).strip()]
        widths = [len(row) for row in rows]
        if (width := usual_width(widths)) < 2:
            return 0, 0
        rows = rows[min(widths.index(width), TITLE_ROWS) :]
        # In prose a space follows the mark; in a table it seldom does.
        tight = sum(not cell.startswith(" ") for row in rows for cell in row[1:])
        even = sum(len(row) >= width for row in rows) + widths.count(width)
        return even / (2 * len(rows)), tight / len(rows) / (width - 1)

    scores = {separator: evenness(separator) for separator in _SEPARATORS if separator in head}
    fitting = [
        s for s, (even, tight) in scores.items() if even > 0.95 or (even > 0.6 and tight > 0.5)
    ]
    return max(fitting, key=lambda s: scores[s][0] + min(scores[s][1], 1) / 2, default=None)


def _parse(text: str, separator: str) -> Rows:
    """A line whose quotation mark is never closed is cut as it stands, and swallows no other."""
    lines = io.StringIO(text, newline=None).readlines()
    is_spaced = '" ' not in text and f'{separator} "' in text
    rows: Rows = []
    done = 0
    while done < len(lines):
        start, rest = done, (lines[at] for at in range(done, len(lines)))
        reader = csv.reader(rest, delimiter=separator, strict=True, skipinitialspace=is_spaced)
        with suppress(csv.Error):
            for row in reader:
                spans_lines = start + reader.line_num > done + 1
                if spans_lines and separator == "\t" and any("\t" in cell for cell in row):
                    break  # a TSV is often written with no thought for quotation marks
                rows.append(row)
                done = start + reader.line_num
        if done < len(lines):
            rows.append(lines[done].rstrip("\n").split(separator))
            done += 1
    return rows


def rows_of(text: str) -> Rows:
    """The rows of a CSV or TSV. Surplus cells were one with unquoted commas, and are rejoined."""
    text = re.sub(r"(?i)\A\"?sep=.\"?\r?\n", "", text.replace("\0", ""))  # Excel's hint
    separator = separator_of(text) or "\0"
    rows = _parse(text, separator)
    width = usual_width([len(row) for row in rows[:SAMPLE] if len(row) > 1]) or 1
    regular = [row for row in rows[:SAMPLE] if len(row) == width]
    at = max(range(width), key=lambda column: sum(len(row[column]) for row in regular))
    for row in rows:
        if (surplus := len(row) - width) > 0:
            row[at : at + surplus + 1] = [separator.join(row[at : at + surplus + 1])]
    return rows
