"""Find a table's header, if it has one, and where its rows of data start."""

import re
from collections import Counter
from itertools import pairwise

from stepwise.core.errors import InputError
from stepwise.readers.margins import title_notes, without_foot
from stepwise.readers.names import is_counting, is_identifier, numbered
from stepwise.readers.numerals import is_number, looks_numeric
from stepwise.readers.table import SAMPLE, Table, is_missing

_UNITS = (
    "unit units year years yr yrs month months week weeks day days h hr hrs hours min s sec "
    "mm cm m km in ft miles mg g kg lb lbs ml count number pct percent per cent pa k bn "
    "thousands millions gbp usd eur inr rs pounds dollars euros rupees °c °f mmhg"
)

Rows = list[list[str]]


def header_and_body(table: Table) -> tuple[list[str] | None, Table]:
    """The names of the columns, if there are any, and the rows of data alone."""
    top, start = (0, 1) if table.from_frame else _header_and_start(table)
    if start == len(table.rows):
        raise InputError("There is no data below the header.")
    body = table.between(start)
    header = None if top is None else _fitted(table.rows[top], body)
    if top is None or header is None:
        return None, without_foot(body.noting(*title_notes(table, start)))
    notes = [*title_notes(table, top), *(table.left_out(i, "units") for i in range(top + 1, start))]
    if len(header) > len(table.rows[top]) and is_number(body.rows[0][0]):
        notes.append("The header is one cell short, so the first column names the rows.")
    return header, without_foot(body.noting(*notes))


def _header_and_start(table: Table) -> tuple[int | None, int]:
    """Which row is the header, if any, and which is the first row of data."""
    rows = table.rows[:SAMPLE]
    numeric = _numeric_positions(table)
    figures = [[row[i] if i < len(row) else "" for i in numeric] for row in rows]
    data = next((i for i, row in enumerate(rows) if _is_data(row, figures[i])), len(rows) - 1)
    # The last row of words before the data: a title, the header or its units.
    last = max((i for i in range(data) if _is_words(figures[i])), default=-1)
    alone = last >= 0 and rows[last][0] and _filled(rows[last]) == 1 < _filled(rows[last + 1])
    if table.header is False:
        return None, last + 1 if alone or last < 0 else last
    unnamed = last > 0 and numeric[0] > 0 and not rows[last][0] and rows[last - 1][0]
    if last > 0 and (unnamed or _is_units(rows[last], figures[last])) and all(figures[last - 1]):
        return last - 1, last + 1
    if last > 0 and _heads(table, last - 1, labelled=numeric[0] > 0):
        return last - 1, last
    if last >= 0 and not alone:
        return last, last + 1
    if table.header or _is_header(table.between(last + 1, SAMPLE), figures[last + 1 :]):
        return last + 1, last + 2
    return (last if alone else None), last + 1


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")


def _numeric_positions(table: Table) -> list[int]:
    """Where along the first rows the numbers mostly are."""
    rows = table.rows[:SAMPLE]
    tally = Counter(i for row in rows for i, cell in enumerate(row) if is_number(cell))
    if not tally:
        example = min(1, len(rows) - 1)
        raise InputError(
            f"There is no column of numbers. {table.place(example)} reads {table.quote(example)}.\n"
            "Give a table with a row for each observation, and units only in the header."
        )
    most = max(tally.values())
    return sorted(position for position, times in tally.items() if 2 * times > most)


def _is_data(row: list[str], figures: list[str]) -> bool:
    if not all(is_number(cell) or is_missing(cell) for cell in figures):
        return False
    return any(figures) and not _is_units(row, figures)


def _is_words(figures: list[str]) -> bool:
    return not any(looks_numeric(cell) and not _is_scale(cell) for cell in figures)


def _is_scale(cell: str) -> bool:
    """`£000`, `('000s)`."""
    return cell.strip("()[]£$€₹'’ s") == "000" != cell


def _is_units(row: list[str], figures: list[str]) -> bool:
    def is_unit(cell: str) -> bool:
        if is_number(cell) or looks_numeric(cell) or _is_scale(cell):
            return _is_scale(cell)
        words = re.findall(r"°?[^\W²³]+", cell[:50].lower())
        return cell.startswith(("(", "[")) or set(words) <= set(_UNITS.split())

    return all(map(is_unit, figures)) and not all(map(is_missing, figures)) and is_unit(row[0])


def _heads(table: Table, row: int, labelled: bool) -> bool:
    """Whether this row is the header, so that the words on the next are a mistake."""
    header, below = table.rows[row], table.rows[row + 1]
    if len(header) != len(below) or not all(header[1:]):
        return False
    if is_identifier(below[0]) or table.lines[row + 1] > table.lines[row] + 1:
        return False
    if len(header) == 1:
        return header[0].isidentifier()  # a title is longer than one word
    return is_identifier(header[0]) or (labelled and table.separator != " " and bool(below[0]))


def _is_header(table: Table, figures: Rows) -> bool:
    """Whether a first row with figures in it names the columns. Refuse if there is no telling."""
    if len(table.rows) == 1:
        return False
    corner, *others = (row[0] for row in table.rows)
    first = [cell for cell in figures[0] if cell]
    below = [cell for row in figures[1:] for cell in row]
    if not corner and all(others) and is_counting(first):
        return True
    if all(map(_is_year, first)) and len(set(first)) == len(first):
        doubtful = len(first) > 1 or not any(len(cell) == 4 and cell.isdigit() for cell in below)
    elif is_identifier(corner) and not is_identifier(others[0]):
        return True
    elif len(first) > 1 and first == numbered(len(first), 0):  # as pandas heads an array
        doubtful = all("." in cell for cell in below)
    else:
        doubtful = not all(is_number(cell) or is_missing(cell) for cell in first)
    # Numbers may head a table: over a Markdown rule, or beside a corner that is no row's name.
    steps = [late - early for early, late in pairwise(table.lines[:3])]
    ruled = table.separator == "|" and steps == [2, 1]
    unlike = corner == "i" or all(len(name) != len(corner) for name in others)
    counts = not corner or (len(first) > 2 and is_counting(first))
    named = all(name and not (is_number(name) or is_missing(name)) for name in others)
    if doubtful or ruled or (named and unlike and counts):
        raise InputError(
            f"{table.place(0)}: {table.quote(0)} could be a header or a row of data.\n"
            "Add --header if it names the columns. If not, add --no-header and correct any typo."
        )
    return False


def _is_year(cell: str) -> bool:
    return len(cell) == 4 and cell.isdigit() and "1900" <= cell <= "2100"


def _fitted(header: list[str], body: Table) -> list[str] | None:
    """The header, with a blank over the row names where R leaves none. None if it is a title."""
    rows = body.rows[:SAMPLE]
    title = header[0] and _filled(header) == 1 < _filled(rows[0])
    if all(len(row) == len(header) + 1 and row[-1] for row in rows):
        firsts = [row[0] for row in rows]
        names = not any(map(is_number, firsts)) or is_counting(firsts)
        numbers = not title and all(map(str.isdigit, firsts))
        # Between commas, the extra cell may be half of a number such as 1,200.
        unsafe = body.separator == "," and (title or all(_may_be_split(row[1:]) for row in rows))
        if (names or numbers) and not unsafe and not is_identifier(header[0]):
            return ["", *header]
    return None if title else header


def _may_be_split(row: list[str]) -> bool:
    return any(is_number(f"{left},{right}") for left, right in pairwise(row))
