"""Files, typed values and Python data, read exactly or refused with the reason.

Every source becomes a `Table` of text, which is then read as a matrix or as observations.
"""

import os
from pathlib import PurePath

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
        name = "" if path == "-" else printable(PurePath(path).name)
    else:
        table = _given(source, reading)
    if not table.rows:
        raise InputError(f"{name or 'The input'} is empty: there is no data to read.")
    if reading.matrix != "none" and (reading.matrix or _may_be_square(table)):
        from stepwise.readers.matrices import matrix_of

        if matrix := matrix_of(table, reading):
            return matrix._replace(source=name)
    return dataset_of(table, reading)._replace(source=name)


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
