"""What the caller says about the data."""

from typing import Literal, NamedTuple

from stepwise.core import limits
from stepwise.core.dataset import MatrixKind
from stepwise.core.errors import InputError
from stepwise.core.words import listing
from stepwise.readers.table import SPARE_ROWS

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

    def takes_wide(self, rows: int, width: int) -> bool:
        """Whether more columns than the limit on variables may yet be in order."""
        square = width - 2 <= rows <= width + SPARE_ROWS
        return bool(self.columns) or (square and "distance" in self.kinds)

    def may_be_matrix(self, reason: str) -> InputError:
        options = listing([f"--matrix {kind}" for kind in self.kinds], "or")
        fix = f"Add {options}, or" if options else "This command needs observations: add"
        return InputError(
            f"The table {reason}, so it may be a matrix.\n"
            f"{fix} --matrix none if its rows are observations."
        )


def check_variables(variables: int) -> None:
    if variables > limits.VARIABLES:
        raise InputError(
            f"The data has more than {limits.VARIABLES} variables, which is the limit. "
            "Choose some with --columns."
        )
