"""A table to a dataset: read the variables' values, name the rows and say what was left out."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Literal

from stepwise.core import limits
from stepwise.core.dataset import Dataset
from stepwise.core.errors import InputError
from stepwise.core.numbers import in_full
from stepwise.core.scaled import Scaled
from stepwise.core.words import count, listing
from stepwise.readers import names
from stepwise.readers.columns import (
    Column,
    check_usable,
    column_notes,
    columns_of,
    roles,
    the_columns,
)
from stepwise.readers.layout import header_and_body
from stepwise.readers.numerals import is_number, looks_numeric
from stepwise.readers.reading import Reading, check_variables
from stepwise.readers.table import SAMPLE, Table, excerpt, is_missing, printable, quoted
from stepwise.readers.values import decimal_mark, read_values, side_by_side


def dataset_of(table: Table, reading: Reading) -> Dataset:
    header, body = header_and_body(table)
    if header is None and len(body.rows) == 1 and not (reading.columns or reading.labels):
        header, body = _stood_on_end(body)
    reading.check_rows(len(body.rows))
    if len(body.rows[0]) > limits.VARIABLES:  # refuse before the work of reading every row
        check_variables(len(roles(columns_of(header, body.between(0, SAMPLE)), body, reading)[-1]))
    columns = columns_of(header, body)
    labels, partition, others, variables = roles(columns, body, reading)
    check_usable(variables, others, body)
    kept = _complete_rows(body, [*variables, *filter(None, [partition])], columns, reading)
    values, remarks = _values(variables, others, body, kept, reading)

    defaults = names.variable_names(len(variables))
    headers = [column.header or name for column, name in zip(variables, defaults, strict=True)]
    headings, repeats = names.distinct(headers, "column")
    row_names, named_by, renamed = _row_names(labels, values, body, kept)
    notes = (
        *body.notes,
        *column_notes(labels, [] if reading.columns else others, reading),
        *_dropped(labels, body, kept),
        *repeats,
        *renamed,
        *remarks,
        *_warnings(values, row_names, body),
    )
    clusters = tuple(printable(partition.cells[row]) for row in kept) if partition else None
    return Dataset(values, headings, row_names, named_by, notes=notes, partition=clusters)


def _stood_on_end(body: Table) -> tuple[list[str] | None, Table]:
    """One row of values is one variable, and may start with its name: `x,1,2` or `x = 1, 2`."""
    filled = [i for i, cell in enumerate(body.rows[0]) if cell]
    first, *rest = body.rows[0][filled[0] : filled[-1] + 1]
    if not rest:
        return None, body
    name, _, value = (part.strip() for part in first.replace(":", "=").partition("="))
    if is_missing(first) or any(is_number(word) or looks_numeric(word) for word in name.split()):
        name, value = "", first
    rows = [[cell] for cell in ([value, *rest] if value else rest)]
    body = body._replace(rows=rows, lines=[body.lines[0]] * len(rows), named=False)
    return [name] if name else None, body.noting("The one row is read as one variable.")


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
        values, said = read_values(cells, mark, where)
        read.append(values)
        for remark in said:
            remarks.setdefault(remark, []).append(column.name)
    notes = [f"In {the_columns(columns)}, {remark}." for remark, columns in remarks.items()]
    return side_by_side(read), notes


def _warnings(values: Scaled, labels: Sequence[str], body: Table) -> Iterator[str]:
    """What may be a table on its side, a total with no label, or a gap in a lone column."""
    rows, variables = values.numerators.shape
    if variables > rows > 1 and [name.lower() for name in labels[:2]] in (["x", "y"], ["x1", "x2"]):
        yield f"Each row is an observation: if {listing(labels)} are variables, make them columns."
    sums = (sum(column.tolist()) == 2 * int(column[-1]) for column in values.numerators.T)
    if rows > 3 and variables > 1 and all(sums):
        yield "The last row is the sum of the others: delete it if it is a total."
    blank = body.lines[-1] - body.lines[0] + 1 - len(body.rows)
    if len(body.rows[0]) == 1 and 0 < blank < rows - 1:
        yield f"Skipped among the values: {count(blank, f'blank {body.unit}')}."


def _dropped(labels: Column | None, body: Table, kept: Sequence[int]) -> Iterator[str]:
    if len(kept) < len(body.rows):
        rows = sorted(set(range(len(body.rows))) - set(kept))
        places = [f"{body.unit} {body.lines[row]}" for row in rows]
        if labels:
            places = [
                f"{excerpt(labels.cells[i])} ({p})" for i, p in zip(rows, places, strict=True)
            ]
        yield f"Left out for a missing value: {listing(places, most=30)}."


def _row_names(
    labels: Column | None, values: Scaled, body: Table, kept: Sequence[int]
) -> tuple[tuple[str, ...], Literal["name", "number", "value"], tuple[str, ...]]:
    """The names, where they come from, and notes on any that were made up."""
    if labels:
        blank = {row: f"{body.unit} {body.lines[row]}" for row in kept if not labels.cells[row]}
        distinct, notes = names.distinct([labels.cells[row] or blank[row] for row in kept], "row")
        if blank:
            notes += (f"A row with no name is called by its place: {listing([*blank.values()])}.",)
        return distinct, "name", notes
    if values.numerators.shape[1] > 1:
        return tuple([str(row + 1) for row in kept]), "number", ()
    tops = values.numerators[:, 0].tolist()
    written = {top: in_full(Fraction(top, values.denominator)) for top in set(tops)}
    return tuple(written[top] for top in tops), "value", ()
