"""Tell the rows of data from the titles, header, units, totals and footnotes around them."""

import re
from collections import Counter
from itertools import pairwise

from stepwise.core.errors import InputError
from stepwise.core.words import count
from stepwise.readers.names import is_counting, is_identifier, numbered
from stepwise.readers.numerals import is_number, looks_numeric
from stepwise.readers.table import SAMPLE, Table, is_missing

_UNITS = frozenset(
    "unit units year years yr yrs month months week weeks day days h hr hrs hours min s sec "
    "mm cm m km in ft miles mg g kg lb lbs t ml l count number n pct percent thousands millions "
    "gbp usd eur inr rs pounds dollars euros rupees k bn per pa c f".split()
)
_TOTALS = frozenset(("total", "totals", "grand total", "subtotal", "sum", "σ", "∑"))
_SUMMARIES = _TOTALS | {"mean", "average", "avg", "variance", "std dev", "standard deviation"}
_FOOTNOTES = ("source", "note", "# ", "*", "[", "dtype:", "name:")


def header_and_body(table: Table) -> tuple[list[str] | None, Table]:
    """The names of the columns, if there are any, and the rows of data alone."""
    numeric = _numeric_positions(table.rows[:SAMPLE])
    if not numeric:
        raise InputError(
            f"There is no column of numbers. {table.place(len(table.rows[:2]) - 1)} reads "
            f"{table.quote(len(table.rows[:2]) - 1)}.\n"
            "Give a table with a row for each observation, and units only in the header."
        )
    top, start = _header_and_start(table, numeric)
    body = _without_totals(without_footnotes(table.between(start)))
    header = None if top is None else _fitted(table.rows[top], body)
    above = start if top is None or header is None else top
    body = body._replace(
        notes=table.notes + title_notes(table, above) + body.notes[len(table.notes) :]
    )
    if top is not None and header is not None and start > top + 1:
        body = body.noting(f"{table.place(top + 1)} gives units, and is left out.")
    if not body.rows:
        raise InputError("There is no data below the header.")
    return header, body


def title_notes(table: Table, titles: int) -> tuple[str, ...]:
    if not titles:
        return ()
    if titles == 1:
        return (f"{table.place(0)}, {table.quote(0)}, is left out as a title.",)
    return (
        f"The {count(titles, table.unit)} above the table, from {table.quote(0)}, are left out.",
    )


def _numeric_positions(rows: list[list[str]]) -> list[int]:
    found = [[i for i, cell in enumerate(row) if is_number(cell)] for row in rows]
    tally = Counter(position for positions in found for position in positions)
    most = max(tally.values(), default=0)
    return sorted(position for position, times in tally.items() if 2 * times > most)


def _header_and_start(table: Table, numeric: list[int]) -> tuple[int | None, int]:
    """Which row is the header, if any, and which is the first row of data."""
    if table.header is not None and not table.separator and table.lines[0] == 0:
        return 0, 1
    cells = [[row[i] if i < len(row) else "" for i in numeric] for row in table.rows[:SAMPLE]]
    full = next((i for i, row in enumerate(cells) if _is_data(row, table.rows[i])), len(cells) - 1)
    wordy = [i for i in range(full) if not any(map(looks_numeric, cells[i]))]
    top = wordy[-1] if wordy else -1
    above = top - 1
    if full > 1 and _is_units(table.rows[full - 1], cells[full - 1]) and all(cells[full - 2]):
        if table.header is not False and not any(map(is_number, cells[full - 2])):
            return full - 2, full
    if top > 0 and table.header is not False and _heads(table, above, numeric):
        return above, top
    narrow = top >= 0 and len(numeric) > 1 and sum(map(bool, table.rows[top])) == 1
    if top >= 0 and not narrow:
        return (None, top) if table.header is False else (top, top + 1)
    first = top + 1
    if table.header or (table.header is None and _is_header(table, first, cells[first:])):
        return first, first + 1
    return (top if narrow and table.header is None else None), first


def _is_data(cells: list[str], row: list[str]) -> bool:
    """Whether the cells in the columns of numbers are all numbers, or marked as missing."""
    if not all(is_number(cell) or is_missing(cell) for cell in cells):
        return False
    return any(cells) and (len(row) > 1 or len(cells) == 1 or is_number(row[0]))


def _is_units(row: list[str], cells: list[str]) -> bool:
    def is_unit(cell: str) -> bool:
        words = set(re.findall(r"[a-z]+", cell.lower()))
        figures = is_number(cell) or (looks_numeric(cell) and "000" not in cell)
        return not figures and (cell.startswith(("(", "[")) or words <= _UNITS)

    return any(cells) and all(map(is_unit, row))


def _heads(table: Table, row: int, numeric: list[int]) -> bool:
    """Whether this row is the header, though the next has no numbers either."""
    header, below = table.rows[row], table.rows[row + 1]
    if len(header) != len(below) or not all(header[1:]) or len(header) == 1:
        return False
    if is_identifier(below[0]) or table.lines[row + 1] > table.lines[row] + 1:
        return False
    return is_identifier(header[0]) or (
        numeric[0] > 0 and table.separator != " " and bool(below[0])
    )


def _is_header(table: Table, row: int, cells: list[list[str]]) -> bool:
    """Whether a first row with figures in it names the columns. Refuse if it may or may not."""
    corner, (first, *rest) = table.rows[row][0], cells
    figures = [cell for cell in first if cell]
    if not rest:
        return False
    if not corner and len(figures) < len(table.rows[row]) and is_counting(figures):
        if all(other[0] for other in table.rows[row + 1 : SAMPLE]):
            return True
    below = [cell for other in rest for cell in other]
    years = all(len(cell) == 4 and "1900" <= cell <= "2100" and cell.isdigit() for cell in figures)
    if years and len(set(figures)) == len(figures):
        doubtful = len(figures) > 1 or not any(len(cell) == 4 and cell.isdigit() for cell in below)
    elif is_identifier(corner) and not is_identifier(table.rows[row + 1][0]):
        return True
    elif len(figures) > 2 and figures == numbered(len(figures), 0):
        doubtful = any("." in cell for cell in below)
    else:
        doubtful = not all(is_number(cell) or is_missing(cell) for cell in figures)
    if doubtful:
        raise InputError(
            f"{table.place(row)}: {table.quote(row)} could be a header or a row of data.\n"
            "Add --header if it names the columns. If not, add --no-header and correct any typo."
        )
    return False


def _fitted(header: list[str], body: Table) -> list[str] | None:
    """The header, with a blank over row names where R leaves none. None if it is a title."""
    rows = body.rows[:SAMPLE]
    width = max((max(i for i, cell in enumerate(row) if cell) + 1 for row in rows), default=0)
    filled = sum(map(bool, header))
    if len(header) == width - 1 and all(len(row) == width for row in rows):
        firsts = [row[0] for row in rows]
        names = not any(map(is_number, firsts)) or is_counting(firsts)
        if filled == 1 and (body.separator == "," or not names):
            return None
        # With commas, the extra cell may be half of a number such as 1,200.
        split = body.separator == "," and all(_may_be_split(row[1:]) for row in rows)
        if not split and (names or all(map(str.isdigit, firsts))) and not is_identifier(header[0]):
            return ["", *header]
    elif filled == 1 and header[0] and min(map(len, rows), default=0) > 1:
        return None if sum(map(bool, rows[0])) > 1 else header
    return header


def _may_be_split(row: list[str]) -> bool:
    return any(is_number(f"{left},{right}") for left, right in pairwise(row))


def without_footnotes(table: Table) -> Table:
    stop = len(table.rows)
    while stop > max(1, len(table.rows) - SAMPLE) and _is_footnote(table, stop - 1):
        stop -= 1
    below = range(stop, len(table.rows))
    notes = [f"{table.place(i)}, {table.quote(i)}, is left out as a footnote." for i in below]
    return table.between(0, stop).noting(*notes)


def _is_footnote(table: Table, row: int) -> bool:
    cells = table.rows[row]
    text = " ".join(cells).strip().lower()
    if " " not in text or looks_numeric(text):
        return False
    if text.startswith(("source:", "note:", "notes:")):
        return True
    apart = table.lines[row] > table.lines[row - 1] + 1
    alone = not any(cells[1:]) or (table.separator == " " and not is_number(cells[-1]))
    return alone and (apart or text.startswith(_FOOTNOTES))


def _without_totals(table: Table) -> Table:
    """Leave out totals anywhere, and means and the like at the foot."""
    labels = [(row[0] or next(filter(None, row))).lower().rstrip(": ") for row in table.rows]
    stop = len(labels)
    while stop > 1 and (labels[stop - 1] in _SUMMARIES or labels[stop - 1].startswith("total ")):
        stop -= 1
    if stop == len(labels) and _TOTALS.isdisjoint(labels):
        return table
    totals = [i for i, label in enumerate(labels) if i >= stop or label in _TOTALS]
    notes = [
        f"{table.place(i)} is labelled {labels[i]!a}, so it is left out.".replace("'", '"')
        for i in totals[:SAMPLE]
    ]
    return table.only(sorted(set(range(stop)) - set(totals))).noting(*notes)
