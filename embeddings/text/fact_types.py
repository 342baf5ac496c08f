"""A column of facts about documents, as numbers or dates where that is what it holds."""

import pandas as pd

from embeddings.core.errors import quoted
from embeddings.files.cells import MISSING, numbers

_MOST = 0.75  # the share of its cells that makes a column one of numbers, or of dates
_SAMPLE = 200  # cells, by which a long column is first judged
# An identifier has a leading 0 or is very long. A date has a mark or a letter inside it.
_NO_NUMBER = r"^-?0[0-9]|^-?[0-9]{16,}$|[0-9]-|[:/A-DF-Za-df-z]"
_DATE_FORMATS = ("%a %b %d %H:%M:%S %z %Y", "%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y")
_NUMERIC_DATE = (
    r"^(?P<first>[0-9]{1,4})[./-] ?(?P<second>[0-9]{1,2})[./-] ?(?P<third>[0-9]{1,4})\.?"
    r"(?:,? +(?P<hours>[0-9]{1,2}):(?P<minutes>[0-9]{2})(?::(?P<seconds>[0-9]{2})[.0-9]*)?"
    r" ?(?:(?P<half>[APap])\.?[Mm]\.?)?)?$"
)
_ORDERS = {"day/month/year": "%d/%m/", "month/day/year": "%m/%d/"}


def typed(cells: pd.Series, name: str, notes: list[str]) -> pd.Series:
    """A few odd cells among numbers or dates, such as "n.d.", become blank, with a note."""
    given = cells[~cells.str.fullmatch(MISSING)]
    likely = given[given.str.contains("[0-9０-９]") & (given.str.len() <= 40)]
    if given.empty or len(likely) < _MOST * len(given):
        return cells
    values, kind = _numbers(likely), "numbers"
    if len(values) < _MOST * len(given):
        sample = likely.iloc[:: 1 + len(likely) // _SAMPLE]
        if 2 * len(_dates(sample, name, [])) < len(sample):
            return cells
        values, kind = _dates(likely, name, notes), "dates"
    odd = given.drop(values.index)
    are_identifiers = kind == "numbers" and odd.str.isdigit().any()
    if len(values) < _MOST * len(given) or are_identifiers:
        return cells
    if len(odd):
        notes.append(
            f"Cells of {quoted([name])} that are not {kind}, and count as blank: {len(odd):,}, "
            f"such as {quoted(odd.unique()[:5])}."
        )
    return values.reindex(cells.index)


def _numbers(cells: pd.Series) -> pd.Series:
    """Those that are numbers, and not identifiers. Plain whole ones need no careful reading."""
    cells = cells[~cells.str.contains(_NO_NUMBER)]
    is_plain = cells.str.fullmatch(r"-?[0-9]+")
    others = cells[~is_plain].unique().tolist()
    found = dict(zip(others, numbers(others, None) or [], strict=False))
    parts = cells[is_plain].astype(float), cells[~is_plain].map(found).astype(float)
    values = pd.concat(parts).dropna()
    are_whole = ((values % 1 == 0) & (values.abs() < 1e15)).all()
    return values.astype("int64") if are_whole else values


def _dates(cells: pd.Series, name: str, notes: list[str]) -> pd.Series:
    """Those that are dates, each in whichever style it has."""
    is_iso = cells.str.match(r"\d{4}-\d\d-\d\d")
    found = [_parsed(cells[is_iso], "ISO8601"), _numeric_dates(cells[~is_iso], name, notes)]
    named = cells[~is_iso].str.replace(r"(\d)(?:st|nd|rd|th)\b", r"\1", regex=True)
    named = named.str.replace("[,.]", "", regex=True).drop(found[-1].index)
    for format_ in _DATE_FORMATS:
        found.append(_parsed(named, format_))
        named = named.drop(found[-1].index)
    return pd.Series(pd.concat(found))


def _parsed(cells: pd.Series, format_: str) -> pd.Series:
    dates = pd.to_datetime(cells, format=format_, utc=True, errors="coerce")
    return dates.dt.tz_localize(None).dt.as_unit("us").dropna()


def _numeric_dates(cells: pd.Series, name: str, notes: list[str]) -> pd.Series:
    """Those such as 3/4/24 9:10 PM, all read the same way round."""
    parts = cells.str.extract(_NUMERIC_DATE).dropna(subset="first")
    plain = parts["first"] + "/" + parts["second"] + "/" + parts["third"]
    year = "%Y" if (parts["third"].str.len() == 4).mean() >= 0.5 else "%y"
    formats = {order: start + year for order, start in _ORDERS.items()}
    formats["year/month/day"] = "%Y/%m/%d"
    readings = {order: _parsed(plain, format_) for order, format_ in formats.items()}
    most = max(map(len, readings.values()))
    fitting = {order: days for order, days in readings.items() if len(days) == most}
    # Read the wrong way round, dates that were close together are months apart.
    order = min(fitting, key=lambda each: fitting[each].diff().abs().sum())
    if most and len(fitting) > 1:
        notes.append(f"The dates in {quoted([name])} were taken to be {order}.")
    return (fitting[order] + _time_of_day(parts)).dropna()


def _time_of_day(parts: pd.DataFrame) -> pd.Series:
    clock = parts[["hours", "minutes", "seconds"]].fillna("0").astype(int)
    half = parts["half"].str.lower()
    hours = clock["hours"].mask(half == "a", clock["hours"] % 12)
    hours = hours.mask(half == "p", hours % 12 + 12)
    return pd.to_timedelta(3600 * hours + 60 * clock["minutes"] + clock["seconds"], unit="s")
