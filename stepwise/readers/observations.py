"""A table to a dataset: choose the row names and the variables, and read their values."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import zip_longest
from typing import Literal, NamedTuple

from stepwise.core.dataset import Dataset
from stepwise.core.errors import InputError
from stepwise.core.numbers import in_full
from stepwise.core.scaled import Scaled
from stepwise.core.words import count, listing
from stepwise.readers import names
from stepwise.readers.layout import header_and_body
from stepwise.readers.numerals import all_plain, is_number, looks_numeric
from stepwise.readers.reading import Reading, check_variables
from stepwise.readers.table import Table, inert, is_missing, printable, quoted
from stepwise.readers.values import decimal_mark, read_values, side_by_side

# These would read as numbers, but a whole column of them is dates or the labels of a list.
_NOT_NUMBERS = r"(?:19|20)\d\d/\d\d?(?:\d\d)?|\d\d?/(?:19|20)\d\d|\(\d\d?\)"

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
        return inert(self.header) or str(self.position + 1)


def dataset_of(table: Table, reading: Reading) -> Dataset:
    header, body = header_and_body(table)
    if header is None and len(body.rows) == 1 and not (reading.columns or reading.labels):
        header, body = _stood_on_end(body)
    reading.check_rows(len(body.rows))
    columns = _columns(header, body)
    partition = _chosen(reading.partition, columns, "--partition") if reading.partition else None
    others = [column for column in columns if column is not partition]
    asked = [_chosen(name, columns, "--columns") for name in reading.columns or ()]
    labels = _label_column(others, columns, asked, reading, body.named)
    others = [column for column in others if column is not labels]
    variables = asked or [column for column in others if column.numeric]
    _check_variables(variables, others, body)
    kept = _complete_rows(body, [*variables, *filter(None, [partition])], columns, reading)
    values, remarks = _values(variables, others, body, kept, reading)

    defaults = names.variable_names(len(variables))
    headers = [column.header or name for column, name in zip(variables, defaults, strict=True)]
    headings, repeats = names.distinct(headers, "column")
    dataset = Dataset(
        values,
        headings,
        (),
        notes=(*body.notes, *_column_notes(labels, others, asked, reading), *repeats, *remarks),
        partition=tuple(printable(partition.cells[i]) for i in kept) if partition else None,
    )
    return _with_labels(dataset, labels, body, kept)


def _stood_on_end(body: Table) -> tuple[list[str] | None, Table]:
    """One row of values is one variable, and may start with its name."""
    cells = list(body.rows[0])
    while not cells[-1]:
        cells.pop()
    while not cells[0]:
        cells.pop(0)
    if len(cells) == 1:
        return None, body
    named = not (is_number(cells[0]) or looks_numeric(cells[0]) or is_missing(cells[0]))
    rows = [[cell] for cell in cells[named:]]
    body = body._replace(rows=rows, lines=[body.lines[0]] * len(rows), named=False)
    return cells[:1] if named else None, body.noting("The one row is read as one variable.")


def _columns(header: list[str] | None, body: Table) -> list[Column]:
    """The columns that hold anything."""
    _check_lengths(header, body)
    cells = zip_longest(*body.rows, fillvalue="")
    pairs = [
        (name or "", column or ("",) * len(body.rows))
        for name, column in zip_longest(header or (), cells)
        if name or any(column or ())
    ]
    return [Column(i, name, column, _kind(column)) for i, (name, column) in enumerate(pairs)]


def _check_lengths(header: list[str] | None, body: Table) -> None:
    """A row with a cell too many, or a gap that spaces hide, has values in the wrong columns."""
    lengths = list(map(len, body.rows))
    width = len(header) if header else max(lengths[:99], key=lengths[:99].count)
    spaced = body.separator.startswith(" ")
    strict = spaced or not body.separator
    if set(lengths) == {width}:
        return
    for i, row in enumerate(body.rows):
        if any(row[width:]) or (strict and len(row) < width):
            if spaced:
                fix = "Write NA for a missing value, and put two spaces or a tab between columns."
            elif body.separator == ",":
                fix = 'Put a value that holds a comma in quotes, as in "1,200".'
            else:
                fix = "Give every row one value for each column."
            others = "the header has" if header else "other rows have"
            raise InputError(
                f"{body.place(i)}: {body.quote(i)} has {count(len(row), 'cell')}, "
                f"but {others} {width}.\n{fix}"
            )


def _kind(cells: Sequence[str]) -> Kind:
    if all_plain(cells):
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


def _chosen(name: str, columns: list[Column], option: str) -> Column:
    headers = [column.header for column in columns]
    if not any(headers):
        numeric = [column.position for column in columns if column.numeric]
        for position, default in zip(numeric, names.variable_names(len(numeric)), strict=True):
            headers[position] = default
    shown = [header or column.name for header, column in zip(headers, columns, strict=True)]
    return columns[names.find(name, shown, option)]


def _label_column(
    free: list[Column],
    columns: list[Column],
    asked: list[Column],
    reading: Reading,
    named: bool,
) -> Column | None:
    if reading.labels is not None:
        none = reading.labels.lower() == "none"
        return None if none else _chosen(reading.labels, columns, "--labels")
    if not free or free[0] in asked or free[0].kind == "empty":
        return None
    first, *rest = free
    if named or first.kind == "text":
        return first
    blank = not first.header and any(column.header for column in rest)
    identifies = blank or names.is_identifier(first.header)
    return first if identifies and any(column.numeric for column in rest) else None


def _check_variables(variables: list[Column], others: list[Column], body: Table) -> None:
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


def _complete_rows(
    body: Table, used: list[Column], columns: list[Column], reading: Reading
) -> Sequence[int]:
    """The rows with every value that is needed."""
    gaps = {
        row: column
        for column in reversed(used)
        if column.kind != "numbers"
        for row, cell in enumerate(column.cells)
        if (is_missing(cell) if column.kind != "text" else not cell)
    }
    # In a row that stops short, there is no telling which value was left out.
    last = [column for column in columns if column.numeric][-1:]
    for column in (column for column in last if column.kind != "numbers"):
        width = max(map(len, body.rows))
        short = (i for i, row in enumerate(body.rows) if len(row) < width and not column.cells[i])
        gaps = dict.fromkeys(short, column) | gaps
    if gaps and not reading.drop_missing:
        row, column = min(gaps.items(), key=lambda gap: gap[0])
        cell = column.cells[row]
        raise InputError(
            f"{body.place(row, column.name)}: "
            f"{f'{quoted(cell)} marks a missing value' if cell else 'the cell is empty'}.\n"
            f"Fill it in, or add --drop-missing to leave out {count(len(gaps), 'such row')}."
        )
    if len(gaps) == len(body.rows):
        raise InputError("Every row has a missing value. Choose fuller columns with --columns.")
    rows = range(len(body.rows))
    return [row for row in rows if row not in gaps] if gaps else rows


def _values(
    variables: list[Column],
    others: list[Column],
    body: Table,
    kept: Sequence[int],
    reading: Reading,
) -> tuple[Scaled, list[str]]:
    def place(column: Column, row: int) -> str:
        return body.place(kept[row], column.name)

    read = []
    remarks: dict[str, list[str]] = {}
    for column in variables:
        cells = column.cells if len(kept) == len(body.rows) else [column.cells[i] for i in kept]
        where = partial(place, column)
        evidence = (other.cells for other in others if other.numeric)
        mark = reading.decimal_mark or decimal_mark(cells, where, body.separator, evidence)
        read.append(read_values(cells, mark, where))
        for remark in read[-1].remarks:
            remarks.setdefault(remark, []).append(column.name)
    notes = [f"In {_the_columns(columns)}, {remark}." for remark, columns in remarks.items()]
    if len(read) > 1 and len(kept) > 3 and all(sum(tops) == 2 * tops[-1] for tops, _, _ in read):
        notes.append(f"{body.place(kept[-1])} is the sum of the rest: delete it if it is a total.")
    if len(body.rows[0]) == 1 and 0 < (blank := _blank_rows(body)) < len(body.rows) - 1:
        notes.append(f"Skipped among the values: {count(blank, f'blank {body.unit}')}.")
    return side_by_side(read), notes


def _blank_rows(body: Table) -> int:
    return body.lines[-1] - body.lines[0] + 1 - len(body.rows)


def _the_columns(columns: list[str]) -> str:
    return f"column{'s' * (len(columns) > 1)} {listing(columns)}"


def _column_notes(
    labels: Column | None, others: list[Column], asked: list[Column], reading: Reading
) -> list[str]:
    notes = []
    if labels and labels.numeric and reading.labels is None and not names.is_counting(labels.cells):
        notes.append(f"Column {labels.name} names the rows; --labels none makes it a variable.")
    if asked:
        return notes
    for kind, reason in (("text", "not numbers"), ("empty", "empty")):
        if left := [column.name for column in others if column.kind == kind]:
            notes.append(f"Left out as {reason}: {_the_columns(left)}.")
    for column in others:
        if column.numeric and names.is_identifier(column.header) and len(others) > 1:
            notes.append(f"Column {column.name} is a variable; --columns can leave it out.")
    return notes


def _with_labels(
    dataset: Dataset, column: Column | None, body: Table, kept: Sequence[int]
) -> Dataset:
    """Name the rows, and say which were dropped."""
    cells = column.cells if column else names.numbered(len(body.rows))
    notes = []
    if dropped := sorted(set(range(len(cells))) - set(kept) if len(kept) < len(cells) else ()):
        places = [f"{body.unit} {body.lines[i]}" for i in dropped]
        if column:
            places = [f"{inert(cells[i])} ({at})" for i, at in zip(dropped, places, strict=True)]
        notes.append(f"Left out for a missing value: {listing(places, most=30)}.")
        cells = [cells[i] for i in kept]
    if column:
        if not all(cells):
            blank = [f"{body.unit} {body.lines[i]}" for i in kept if not column.cells[i]]
            notes.append(f"A row with no name is called by its place: {listing(blank)}.")
            cells = [column.cells[i] or f"{body.unit} {body.lines[i]}" for i in kept]
        labels, repeats = names.distinct(cells, "row")
        return dataset._replace(labels=labels, notes=(*dataset.notes, *notes, *repeats))
    dataset = dataset._replace(notes=(*dataset.notes, *notes))
    if len(dataset.columns) > 1:
        return dataset._replace(labels=tuple(cells), named_by="number")
    tops, bottom = dataset.values.numerators[:, 0].tolist(), dataset.values.denominator
    written = {top: in_full(Fraction(top, bottom)) for top in set(tops)}
    return dataset._replace(labels=tuple(written[top] for top in tops), named_by="value")
