"""What files' names tell of them: by themselves, and through a table that lists them."""

import re
from pathlib import PurePosixPath

from embeddings.files.tables import Table

_YEAR = re.compile(r"(?<!\d)(?:1\d|20)\d\d(?!\d)")
_DAY = re.compile(r"(?<!\d)((?:1\d|20)\d\d)[-_.]?(0[1-9]|1[0-2])[-_.]?([0-3]\d)(?!\d)")


def facts_of(paths: list[PurePosixPath]) -> dict[str, list[str]]:
    """What files' folders and names tell of them, as in democrats/1945-Truman.txt."""
    if len(set(paths)) < 2:
        return {}
    folders = [path.parent.parts for path in paths]
    columns: dict[str, list[str]] = {}
    for depth in range(min(max(map(len, folders)), 30)):
        names = [each[depth] if depth < len(each) else "" for each in folders]
        if len(set(names)) > 1:
            columns[f"folder {len(columns) + 1}" if columns else "folder"] = names

    def are_usual(cells: list[str]) -> bool:
        return sum(map(bool, cells)) >= 0.6 * len(cells)

    stems = [path.stem for path in paths]
    days = ["-".join(found.groups()) if (found := _DAY.search(stem)) else "" for stem in stems]
    years = [
        day[:4] or "".join(_YEAR.findall(stem)[:1]) for day, stem in zip(days, stems, strict=True)
    ]
    if are_usual(days):
        columns["date"] = days
    if are_usual(years):
        columns["year"] = years
    names = [" ".join(re.sub(r"[\d_.-]", " ", stem).split()) for stem in stems]
    if are_usual(years) and len(set(names)) > 1:
        columns["name"] = names
    return columns


class FileNames:
    """Some files, each with a number, under every name that a table might call them by."""

    def __init__(self, paths: dict[int, PurePosixPath]) -> None:
        self._count = len(paths)
        self._numbers = {name: at for at, path in paths.items() for name in _spellings(path)}

    def facts_in(self, table: Table) -> dict[int, dict[str, str]]:
        """The rest of each file's row, by its number; nothing if no column lists the files."""
        if not self._count:
            return {}
        for key in range(len(table.columns)):
            rows = self._rows_by_file(table, key)
            is_mostly_files = 2 * len(rows) >= len(table.rows)
            # It may list far more files than were given; but so would any column that counts rows.
            is_counter = all(row[key].isdigit() for row in rows.values())
            is_list = 2 * len(rows) >= self._count and not is_counter
            if rows and (is_mostly_files or is_list):
                others = [at for at in range(len(table.columns)) if at != key]
                return {
                    file: {table.columns[at]: row[at] for at in others}
                    for file, row in rows.items()
                }
        return {}

    def _rows_by_file(self, table: Table, key: int) -> dict[int, list[str]]:
        """Nothing, if files come again and again: then the column is of something else."""
        rows: dict[int, list[str]] = {}
        repeats = 0
        for row in table.rows:
            cell = row[key].replace("\\", "/").casefold()
            file = self._numbers.get(cell, self._numbers.get(cell.rpartition("/")[2]))
            if file in rows:
                repeats += 1
            elif file is not None:
                rows[file] = row
        return rows if 2 * repeats < len(rows) else {}


def _spellings(path: PurePosixPath) -> list[str]:
    """The path from each of its folders on, with and without its suffix."""
    endings = ["/".join(path.parts[at:]).casefold() for at in range(len(path.parts))]
    return endings + [each.removesuffix(path.suffix.casefold()) for each in endings]
