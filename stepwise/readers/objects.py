"""Python data to cells: lists, dicts of columns, arrays and data frames.

Each number is written out as Python would show it, so the float 0.1 is read as one tenth.
"""

from collections.abc import Mapping
from numbers import Rational
from typing import Any

import numpy as np

from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.readers.names import numbered
from stepwise.readers.numerals import is_number, looks_numeric
from stepwise.readers.reading import Reading, check_variables
from stepwise.readers.table import Table, inert, is_missing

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
    if not _is_sequence(data):
        raise InputError(
            f"Data of type {type(data).__name__} can't be read. "
            "Give a path, a list, a dict of columns, an array or a data frame."
        )
    reading.check_rows(len(data) - 1)
    if len(data) and _is_sequence(data[0]):
        _check_width(len(data), len(data[0]), reading)
        rows = cells_of(data, "The data")
    else:
        rows = [[cell] for cell in _cells(data, "The data")]
    worded = bool(rows) and not any(is_number(c) or looks_numeric(c) for c in rows[0])
    header = worded and len(rows[0]) > 1 and not all(map(is_missing, rows[0]))
    return Table([row or ["NA"] for row in rows], range(1, len(rows) + 1), header=header)


def cells_of(value: Any, subject: str) -> list[list[str]]:
    """A number, a list of them or a list of lists, as rows of cells."""
    if not _is_sequence(value):
        return [[_cell(value, subject)]]
    if hasattr(value, "__array__"):
        value = np.asanyarray(value) if np.ma.isMaskedArray(value) else np.asarray(value)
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
    columns = [_cells(column, f"Column {inert(str(name))}") for name, column in pairs]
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
    elif not reading.columns and not ("distance" in reading.kinds and abs(rows - width) <= 1):
        check_variables(width // 2)


def _is_sequence(value: Any) -> bool:
    return isinstance(value, list | tuple | range) or len(getattr(value, "shape", ())) > 0


def _cells(values: Any, subject: str) -> list[str]:
    if hasattr(values, "to_numpy"):
        values = values.to_numpy()
    if type(values) is np.ndarray and values.ndim == 1:
        if values.dtype == np.float64 or values.dtype.kind in "iu":
            return list(map(repr, values.tolist()))
    return [repr(value) if type(value) is float else _cell(value, subject) for value in values]


def _cell(value: Any, subject: str) -> str:
    if value is None or value is np.ma.masked:
        return "NA"
    if _is_sequence(value):
        raise InputError(f"{subject} must be a list of numbers, or a list of rows of numbers.")
    if (
        isinstance(value, Rational)
        and max(abs(int(value.numerator)), value.denominator) >= _TOO_LONG
    ):
        raise InputError(f"{subject} holds a number of more than {limits.DIGITS} digits. Round it.")
    return str(value).strip() or "NA"
