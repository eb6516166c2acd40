"""Files, typed values and Python data, read exactly or refused with the reason.

Every source becomes a `Table` of text, which is then read as a matrix or as observations.
"""

import os

from stepwise.core.dataset import Dataset, Matrix
from stepwise.core.errors import InputError
from stepwise.readers.numerals import is_number
from stepwise.readers.observations import dataset_of
from stepwise.readers.reading import Reading, Typed
from stepwise.readers.table import SPARE_ROWS, Table, printable

__all__ = ["Reading", "Typed", "read"]


def read(source: object, reading: Reading) -> Dataset | Matrix:
    """Read a `Typed`, a path (`-` is stdin), or a list, dict, array or data frame."""
    name = ""
    if isinstance(source, str | os.PathLike):
        from stepwise.readers import files

        path = os.fsdecode(source)
        table = files.table_of(path, reading)._replace(header=reading.header)
        name = "" if path == "-" else printable(os.path.split(path)[1])
    else:
        table = _given(source, reading)
    if not table.rows:
        raise InputError(f"{name or 'The input'} is empty: there is no data to read.")
    return _contents(table, reading)._replace(source=name)


def _contents(table: Table, reading: Reading) -> Dataset | Matrix:
    unsaid = not (reading.matrix or reading.columns or reading.partition)
    if reading.matrix not in (None, "none") or (unsaid and _may_be_square(table)):
        from stepwise.readers.matrices import matrix_of

        if matrix := matrix_of(table, reading):
            return matrix
    dataset = dataset_of(table, reading)
    if unsaid:
        _check_not_matrix(dataset, reading)
    return dataset


def _given(source: object, reading: Reading) -> Table:
    """The table in typed or Python data, which leaves none of a file's questions open."""
    subject = "--data" if isinstance(source, Typed) else "Python data"
    if reading.sheet is not None:
        raise InputError(f"--sheet is for workbooks, not {subject}. Leave it out.")
    if reading.decimal_mark == "comma":
        raise InputError(f"--decimal-mark comma is for files, not {subject}. Write 1.5 for 1,5.")
    if isinstance(source, Typed):
        from stepwise.readers import typed

        table = typed.table_of(source.text)
    else:
        from stepwise.readers import objects

        table = objects.table_of(source, reading)
    if reading.header not in (None, table.header):
        option = "--header" if reading.header else "--no-header"
        raise InputError(f"{option} is for files, not {subject}. Leave it out.")
    return table


def _may_be_square(table: Table) -> bool:
    widest = max(map(len, table.rows))
    if widest < 2 or len(table.rows) > widest + SPARE_ROWS:
        return False
    return sum(any(map(is_number, row)) for row in table.rows) <= widest + 2


def _check_not_matrix(dataset: Dataset, reading: Reading) -> None:
    """Catch a matrix that a stray column or a gap has put out of shape."""
    values = dataset.values.numerators
    if min(values.shape) < 2:
        return
    if values.shape == values.T.shape and (values == values.T).all():
        raise reading.may_be_matrix("is square and symmetric in its numbers")
    shared = set(dataset.columns).intersection(dataset.labels)
    if sum(not is_number(name) for name in shared) >= max(2, max(values.shape) - 1):
        raise InputError(
            "The rows and the columns have the same names, but the table is not a whole matrix.\n"
            "Complete it, or add --matrix none if its rows are observations."
        )
