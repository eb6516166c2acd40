"""Python data to cells: lists, dicts of columns, arrays and data frames.

Each number is written out as Python would show it, so the float 0.1 is read as one tenth.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.readers.names import numbered
from stepwise.readers.numerals import looks_numeric
from stepwise.readers.reading import Reading, check_variables
from stepwise.readers.table import SPARE_ROWS, Table, excerpt, is_missing

_TOO_LONG = 10**limits.DIGITS


def table_of(data: Any, reading: Reading) -> Table:
    if isinstance(data, Mapping):
        return _from_columns(list(data.items()), None, reading)
    if hasattr(data, "columns"):
        pairs = data.items() if hasattr(data, "items") else ((c, data[c]) for c in data.columns)
        return _from_columns(list(pairs), getattr(data, "index", None), reading)
    if hasattr(data, "to_numpy"):
        name = getattr(data, "name", None)
        return _from_columns([(name or "", data)], getattr(data, "index", None), reading)
    if isinstance(data, np.matrix):  # whose rows are matrices again
        data = np.asarray(data)
    if not _is_sequence(data):
        raise InputError(
            f"Data of type {type(data).__name__} can't be read. "
            "Give a path, a list, a dict of columns, an array or a data frame."
        )
    reading.check_rows(len(data) - 1)
    if len(data) and _is_sequence(data[0]):
        _check_width(len(data), len(data[0]), reading)
        rows = [row or ["NA"] for row in cells_of(data, "The data")]
        header = not (any(map(looks_numeric, rows[0])) or is_missing(rows[0][-1]))
    else:
        rows, header = [[cell] for cell in _cells(data, "The data")], False
    return Table(rows, range(1, len(rows) + 1), header=header)


def cells_of(value: Any, subject: str) -> list[list[str]]:
    """A number, a list of them or a list of lists, as rows of cells."""
    if not _is_sequence(value):
        return [[_cell(value, subject)]]
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    if len(value) and all(map(_is_sequence, value)):
        return [_cells(row, subject) for row in value]
    return [_cells(value, subject)]


def _from_columns(pairs: list[tuple[Any, Any]], index: Any, reading: Reading) -> Table:
    if not all(_is_sequence(column) for _, column in pairs):
        raise InputError("Each entry of a dict must be a column: a list of values.")
    lengths = sorted({len(column) for _, column in pairs}) or [0]
    if len(lengths) > 1:
        raise InputError(f"The columns must be of one length, not {lengths[0]} and {lengths[-1]}.")
    reading.check_rows(lengths[0] - 1)
    _check_width(lengths[0], len(pairs), reading)
    header = [str(name).strip() for name, _ in pairs]
    if header == numbered(len(header), 0):  # pandas' own numbering
        header = [""] * len(header)
    columns = [_cells(column, f"Column {excerpt(str(name))}") for name, column in pairs]
    labels = [] if index is None else [str(label).strip() for label in index]
    named = labels != numbered(len(labels), 0)
    if named:
        header, columns = ["", *header], [labels, *columns]
    rows = list(map(list, zip(*columns, strict=True)))
    if rows and any(header):
        return Table([header, *rows], range(len(rows) + 1), header=True, named=named)
    return Table(rows, range(1, len(rows) + 1), header=False, named=named)


def _check_width(rows: int, width: int, reading: Reading) -> None:
    """Refuse a table that is far too wide before the work of writing it out."""
    if rows == 1:
        reading.check_rows(width - 1)
    elif not reading.takes_wide(rows, width):
        check_variables(width - SPARE_ROWS)  # some may be text


def _is_sequence(value: Any) -> bool:
    return isinstance(value, list | tuple | range) or len(getattr(value, "shape", ())) > 0


def _cells(values: Any, subject: str) -> list[str]:
    if hasattr(values, "to_numpy"):
        # With a gap in it, a column of pandas' integers would become floats and lose digits.
        values = list(values) if str(values.dtype).startswith("Int") else values.to_numpy()
    if type(values) is np.ndarray and values.ndim == 1 and values.dtype in (np.float64, np.int64):
        return list(map(repr, values.tolist()))
    return [repr(value) if type(value) is float else _cell(value, subject) for value in values]


def _cell(value: Any, subject: str) -> str:
    if _is_sequence(value):
        raise InputError(f"{subject} must be a list of numbers, or a list of rows of numbers.")
    if isinstance(value, int | Fraction) and max(map(abs, value.as_integer_ratio())) >= _TOO_LONG:
        raise InputError(f"{subject} holds a number of more than {limits.DIGITS} digits. Round it.")
    return str(value).strip() or "NA"  # None, NaN and a masked value all print as missing
