"""A table's columns: what each holds, and which are the row names and the variables."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Literal, NamedTuple

from stepwise.core.errors import InputError
from stepwise.core.words import count, listing
from stepwise.readers import names
from stepwise.readers.numerals import all_plain, is_number, looks_numeric
from stepwise.readers.reading import Reading, check_variables
from stepwise.readers.table import DASHES, SAMPLE, Table, excerpt, is_missing, quoted

# These would read as numbers, but a whole column of them is dates or the labels of a list.
_NOT_NUMBERS = r"(?:19|20)\d\d/\d\d?(?:\d\d)?|\d\d?/(?:19|20)\d\d|\(\d\d?\)"
_DATE = r"(?:19|20)\d\d[01]\d[0-3]\d|[0-3]\d\.[0-3]\d"  # under a heading that says so
_RAGGED = {
    " ": "Write NA for a missing value. If a value holds a space, put commas between columns.",
    ",": 'Put a value that holds a comma in quotes, as in "1,200".',
}

Kind = Literal["numbers", "gaps", "typo", "text", "empty"]  # gaps: numbers, but some are missing


class Column(NamedTuple):
    position: int
    header: str
    cells: Sequence[str]
    kind: Kind

    @property
    def numeric(self) -> bool:
        return self.kind in ("numbers", "gaps", "typo")

    @property
    def name(self) -> str:
        return excerpt(self.header) or str(self.position + 1)


def columns_of(header: list[str] | None, body: Table) -> list[Column]:
    """The columns that hold anything."""
    header, rows = header or [], body.rows
    width = len(rows[0])
    if {len(header) or width, *map(len, rows)} != {width}:
        width = _width(header, body)
        rows = [row[:width] + [""] * (width - len(row)) for row in rows]
    cells = list(chain.from_iterable(rows))
    pairs = [(name, cells[i::width]) for i, name in enumerate(header or [""] * width)]
    pairs = [(name, column) for name, column in pairs if name or any(column)]
    if body.separator == " " and any(DASHES.issuperset(column) for _, column in pairs[:-1]):
        raise InputError(
            f"{body.place(0)}: a dash in {body.quote(0)} could be a minus sign.\n"
            "Join it to its number, or delete it, in every row."
        )
    return [Column(i, name, column, _kind(name, column)) for i, (name, column) in enumerate(pairs)]


def _width(header: list[str], body: Table) -> int:
    """The number of columns. Refuse a row whose values may have slid into the wrong ones."""
    lengths = [len(row) for row in body.rows[:SAMPLE]]
    width = len(header) or max(lengths, key=lengths.count)
    may_be_short = body.separator not in ("", " ", "  ")
    for i, row in enumerate(body.rows):
        if any(row[width:]) or (len(row) < width and not may_be_short):
            others = "the header has" if header else "other rows have"
            fix = _RAGGED.get(body.separator[:1], "Give every row one value for each column.")
            raise InputError(
                f"{body.place(i)}: {body.quote(i)} has {count(len(row), 'cell')}, "
                f"but {others} {width}.\n{fix}"
            )
    return width


def _kind(header: str, cells: Sequence[str]) -> Kind:
    if "date" in header.lower().replace("_", " ").split() and all(
        re.fullmatch(_DATE, cell) for cell in cells
    ):
        return "text"
    if all_plain(cells) or ("," in cells[0] + cells[-1] and all_plain(cells, "comma")):
        return "numbers"
    present = [cell for cell in cells if not is_missing(cell)]
    if not present:
        return "empty"
    if all(("/" in cell or "(" in cell) and re.fullmatch(_NOT_NUMBERS, cell) for cell in present):
        return "text"
    odd = set() if all_plain(present) else {cell for cell in set(present) if not is_number(cell)}
    if not odd:
        return "numbers" if len(present) == len(cells) else "gaps"
    words = [cell for cell in present if cell in odd]
    if len(words) == len(present):
        return "text"
    return "typo" if 2 * sum(not looks_numeric(word) for word in words) <= len(present) else "text"


def roles(
    columns: list[Column], body: Table, reading: Reading
) -> tuple[Column | None, Column | None, list[Column], list[Column]]:
    """The row names, the partition, the other columns, and the variables among those."""
    asked = [_chosen(name, columns, "--columns") for name in reading.columns or ()]
    partition = _chosen(reading.partition, columns, "--partition") if reading.partition else None
    free = [column for column in columns if column is not partition]
    if reading.labels is None:
        labels = free[0] if free and free[0] not in asked and _names_rows(free, body) else None
    elif reading.labels.lower() == "none":
        labels = None
    else:
        labels = _chosen(reading.labels, columns, "--labels")
    others = [column for column in free if column is not labels]
    return labels, partition, others, asked or [column for column in others if column.numeric]


def _chosen(name: str, columns: list[Column], option: str) -> Column:
    headers = [column.header for column in columns]
    if not any(headers):
        numeric = [column.position for column in columns if column.numeric]
        for position, default in zip(numeric, names.variable_names(len(numeric)), strict=True):
            headers[position] = default
    shown = [header or column.name for header, column in zip(headers, columns, strict=True)]
    return columns[names.find(name, shown, option)]


def _names_rows(columns: list[Column], body: Table) -> bool:
    """Whether the first of the columns holds the names of the rows."""
    first, *rest = columns
    if body.named or not first.numeric:
        return first.kind != "empty"
    blank = not first.header and any(column.header for column in rest)
    return (blank or names.is_identifier(first.header)) and any(column.numeric for column in rest)


def check_usable(variables: list[Column], others: list[Column], body: Table) -> None:
    check_variables(len(variables))
    if not variables:
        left = f" ({listing([column.name for column in others])}: not numbers)" if others else ""
        raise InputError(f"No column of numbers is left to work on{left}.")
    for index, column in enumerate(variables):
        if column in variables[:index]:
            raise InputError(f"--columns names {column.name} twice. Name each column once.")
        if column not in others:
            raise InputError(f"--columns: {column.name} already names the rows or the clusters.")
        if column.kind in ("typo", "text"):
            odd = (i for i, c in enumerate(column.cells) if not (is_number(c) or is_missing(c)))
            row = next(odd, 0)
            raise InputError(
                f"{body.place(row, column.name)}: {quoted(column.cells[row])} is not a number.\n"
                "Correct it, or choose other columns with --columns or --labels."
            )


def column_notes(labels: Column | None, others: list[Column], reading: Reading) -> Iterator[str]:
    if labels and labels.numeric and reading.labels is None and not names.is_counting(labels.cells):
        yield f"Column {labels.name} names the rows; --labels none makes it a variable."
    for kind, reason in (("text", "not numbers"), ("empty", "empty")):
        if left := [column.name for column in others if column.kind == kind]:
            yield f"Left out as {reason}: {the_columns(left)}."
    for column in others:
        first = column.position == 0 and len(others) > 2 and len(column.cells) > 3
        counts = first and names.is_counting(column.cells)
        if column.numeric and (counts or names.is_identifier(column.header)) and len(others) > 1:
            yield f"Column {column.name} is a variable; --columns can leave it out."


def the_columns(columns: list[str]) -> str:
    return f"column{'s' * (len(columns) > 1)} {listing(columns)}"
