"""What the caller says about the data."""

from typing import Literal, NamedTuple

from stepwise.core import limits
from stepwise.core.dataset import MatrixKind
from stepwise.core.errors import InputError

Mark = Literal["point", "comma"]


class Typed(NamedTuple):
    """The value of `--data`."""

    text: str


class Reading(NamedTuple):
    """The reading options, and what the command can take."""

    columns: tuple[str, ...] | None = None  # names in any case, or positions from 1
    labels: str | None = None  # a column, or "none"
    header: bool | None = None
    decimal_mark: Mark | None = None
    drop_missing: bool = False
    sheet: str | None = None
    matrix: MatrixKind | Literal["none"] | None = None
    partition: str | None = None  # a column of cluster names
    kinds: tuple[MatrixKind, ...] = ()  # the matrices that the command can work from
    most_rows: int = limits.ROWS
    task: str = ""  # named when there are too many rows

    def check_rows(self, rows: int) -> None:
        if rows > self.most_rows:
            raise InputError(
                f"The data has more than {self.most_rows:,} rows, "
                f"the limit for {self.task or 'this command'}. Use a sample of them."
            )


def check_variables(variables: int) -> None:
    if variables > limits.VARIABLES:
        raise InputError(
            f"The data has more than {limits.VARIABLES} variables, which is the limit. "
            "Choose some with --columns."
        )
