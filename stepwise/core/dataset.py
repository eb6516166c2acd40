"""What the readers hand to the engine: observations, or a square matrix."""

from typing import Literal, NamedTuple

from stepwise.core.scaled import Scaled

MatrixKind = Literal["distance", "similarity", "covariance", "correlation"]


class Dataset(NamedTuple):
    """A row for each observation and a column for each variable."""

    values: Scaled
    columns: tuple[str, ...]
    labels: tuple[str, ...]
    # Rows without names are numbered from 1, unless there is one variable: then each row's label
    # is its value in full, and only such labels may repeat.
    named_by: Literal["name", "number", "value"] = "name"
    source: str = ""  # the file's name, if there is one
    notes: tuple[str, ...] = ()  # sentences for the set-up: what was left out, and why
    partition: tuple[str, ...] | None = None  # each row's entry in the --partition column


class Matrix(NamedTuple):
    """A whole, symmetric matrix, however much of it was given."""

    values: Scaled
    kind: MatrixKind
    labels: tuple[str, ...]
    source: str = ""
    notes: tuple[str, ...] = ()
