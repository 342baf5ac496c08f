"""Files to texts: which of them are writing, what their documents are, and what is left out."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from embeddings.core import limits
from embeddings.core.errors import InputError, quoted, some_of
from embeddings.core.names import spelt
from embeddings.files import annotated
from embeddings.files.archives import File, Source, TooLargeError, one_at_a_time
from embeddings.files.documents import read_writing
from embeddings.files.extraction import Extract, Layout, check_size
from embeddings.files.tables import Shape, Table
from embeddings.text.corpus import Choice, LeftOut
from embeddings.text.file_names import FileNames
from embeddings.text.options import SEPARATORS, Reading

_EXAMPLES = 20
_READ_ME = re.compile(r"(?i)0*_?(read_?-?me|licen[cs]e|copying|citation)|(?-i:CONTENTS)")
# What scraping leaves in a table's cells.
_BREAK = re.compile(r"<(br ?/?|/p)>")
_TAG = re.compile(r"</?([abipu]|em|strong|span|div)( [^<>]{0,500})?>")


@dataclass(frozen=True)
class Text:
    """The writing of one file or sheet."""

    choice: Choice
    path: PurePosixPath  # with the folders that it was in
    documents: list[str]
    columns: dict[str, list[str]]  # what is known of each document
    layout: Layout
    headings: frozenset[str] = frozenset()


@dataclass
class Gathered:
    texts: list[Text] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    pieces: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def left_out(self) -> list[LeftOut]:
        found = []
        for what, pieces in self.pieces.items():
            distinct = list(dict.fromkeys(filter(None, pieces)))[:_EXAMPLES]
            if pieces:
                found.append(
                    LeftOut(what, len(pieces), [" ".join(each[:300].split()) for each in distinct])
                )
        return found

    def name(self, title: str, names: list[str]) -> None:
        """Note some things by name."""
        if names:
            self.notes.append(f"{title}: {some_of(names)}.")


@dataclass(frozen=True)
class _Read:
    name: str
    path: PurePosixPath
    in_archive: bool
    extract: Extract


def gather(sources: list[Source], reading: Reading) -> Gathered:
    gathered = Gathered()
    files = _read_files(sources, reading, gathered)
    files = _without_read_mes(files, gathered)
    files = _described_by_a_table(files, gathered)
    files = _without_other_sheets(files, reading.column, gathered)
    for file in files:
        for what, pieces in file.extract.left_out.items():
            gathered.pieces[what] += pieces
        gathered.texts.append(_text_of(file, reading.column, gathered))
    return gathered


def _read_files(sources: list[Source], reading: Reading, gathered: Gathered) -> list[_Read]:
    """A file in an archive that cannot be read is skipped and named, unless none can be."""
    files: list[_Read] = []
    skipped: dict[str, InputError] = {}
    shape = Shape(SEPARATORS.get(reading.separator or ""), reading.header)
    size = 0
    for file in one_at_a_time(sources, skipped.__setitem__):
        try:
            extracts = read_writing(file, reading.encoding, shape)
        except InputError as error:
            if not file.in_archive or isinstance(error, TooLargeError):
                raise
            skipped[file.name] = error
            continue
        check_size(size := size + sum(each.size() for each in extracts))
        files += [_Read(file.name, _path_of(file), file.in_archive, each) for each in extracts]
    if skipped and not files:
        raise next(iter(skipped.values()))
    gathered.name("Skipped, as damaged or not text", list(skipped))
    gathered.pieces["files that could not be read"] += map(str, skipped.values())
    return files


def _path_of(file: File) -> PurePosixPath:
    return PurePosixPath(
        file.path.absolute().as_posix() if file.path else file.name.replace("\\", "/")
    )


def _without_read_mes(files: list[_Read], gathered: Gathered) -> list[_Read]:
    """An archive's README is about its texts, unless it is an archive of READMEs."""
    texts, others = [], []
    for file in files:
        if file.in_archive and _READ_ME.fullmatch(file.path.stem):
            others.append(file.name)
        else:
            texts.append(file)
    if not texts or len(others) > max(len(texts), 3):
        return files
    gathered.name("Skipped, as being about the texts", others)
    return texts


def _described_by_a_table(files: list[_Read], gathered: Gathered) -> list[_Read]:
    """A table that names the other files is not text: its rows are facts about them."""
    writings = [at for at, file in enumerate(files) if isinstance(file.extract.content, str)]
    names = FileNames({at: files[at].path for at in writings})
    kept = dict(enumerate(files))
    for place, file in enumerate(files):
        table = file.extract.content
        if isinstance(table, str) or not (rows := names.facts_in(table)):
            continue
        del kept[place]
        for at, facts in rows.items():
            extract = kept[at].extract
            kept[at] = replace(kept[at], extract=replace(extract, facts=extract.facts | facts))
        gathered.notes.append(f"{quoted([file.name])} describes {len(rows):,} of the files.")
        gathered.name("It has no row for", [files[at].name for at in writings if at not in rows])
        if spare := len(table.rows) - len(rows):
            gathered.notes.append(f"Its rows that name no other file: {spare:,}.")
    return list(kept.values())


def _without_other_sheets(
    files: list[_Read], column: str | None, gathered: Gathered
) -> list[_Read]:
    """Of a workbook, every sheet that has its text column is read."""
    workbooks = defaultdict(list)
    for file in files:
        if file.extract.kind == "workbook" and isinstance(file.extract.content, Table):
            workbooks[file.path].append((file, file.extract.content))
    dropped, settled = [], {}
    for path, sheets in workbooks.items():
        fullest = max(sheets, key=lambda sheet: sheet[0].extract.size())[1]
        wanted = column or fullest.text_column()
        lacking = [file for file, table in sheets if not _has_column(table, wanted)]
        if len(lacking) < len(sheets):
            dropped += lacking
            settled[path] = wanted
    names = [file.extract.facts.get("sheet", file.name) for file in dropped]
    gathered.name("Sheets without the text column were not read", names)
    kept = []
    for file in files:
        if file.path not in settled:
            kept.append(file)
        elif not any(file is each for each in dropped):
            kept.append(
                replace(file, extract=replace(file.extract, text_column=settled[file.path]))
            )
    return kept


def _has_column(table: Table, name: str) -> bool:
    return spelt(name, table.columns) in table.columns


def _text_of(file: _Read, column: str | None, gathered: Gathered) -> Text:
    extract, table = file.extract, file.extract.content
    choice = Choice(file.name, extract.kind, extract.encoding)
    if isinstance(table, str):
        facts = {name: [fact] for name, fact in extract.facts.items()}
        return Text(choice, file.path, [table], facts, extract.layout, extract.headings)

    if extract.text_column and not _has_column(table, column or ""):
        column = extract.text_column  # the one that was asked for is in another file
    wanted = spelt(column or table.text_column(), table.columns)
    cells = table.column(wanted)
    if extract.kind == "workbook" or wanted != extract.text_column:  # there was a choice to make
        choice = replace(choice, columns=table.columns, column=wanted)
    if extract.kind in ("table", "workbook"):
        choice = replace(choice, table=str(table.guess))
    if words := annotated.from_cells(cells, table):
        return Text(choice, file.path, [str(words.content)], {}, words.layout)
    cells = [_TAG.sub(" ", _BREAK.sub("\n\n", cell)) if "<" in cell else cell for cell in cells]
    others = _other_columns(table, wanted, gathered)
    facts = {name: [fact] * len(cells) for name, fact in extract.facts.items()}
    return Text(choice, file.path, cells, facts | others, extract.layout)


def _other_columns(table: Table, text_column: str, gathered: Gathered) -> dict[str, list[str]]:
    """Of a very wide table, such as tweets, those that are nested least."""
    others = [name for name in table.columns if name != text_column]
    by_depth = sorted(others, key=lambda name: name.count("."))
    gathered.pieces[f"columns past the first {limits.DOCUMENT_COLUMNS}"] += by_depth[
        limits.DOCUMENT_COLUMNS :
    ]
    return {
        name: table.column(name) for name in others if name in by_depth[: limits.DOCUMENT_COLUMNS]
    }
