"""What the Markdown, LaTeX and HTML writers do alike with a table."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, cast

from stepwise.document.blocks import Column, Table
from stepwise.writers.columns import column_blocks, split_at_point


class SetColumn(NamedTuple):
    """A column in a format's own markup. A blank cell is an empty string."""

    header: str
    cells: list[str]
    width: float
    layout: str  # how the format is told to align it


class Part(NamedTuple):
    columns: list[SetColumn]
    start: int  # the first row to show

    def rows(self) -> Iterator[tuple[str, ...]]:
        return zip(*(column.cells[self.start :] for column in self.columns), strict=True)


def split(columns: Sequence[SetColumn], room: float, gap: float) -> Iterator[Part]:
    """Parts that fit the room, each led by the first column and without its blank top rows."""
    for block in column_blocks([column.width for column in columns], room, gap):
        shown = [columns[position] for position in block]
        start = min(map(_first_filled, shown)) if len(shown) < len(columns) - 1 else 0
        yield Part([columns[0], *shown], start)


def _first_filled(column: SetColumn) -> int:
    return next((row for row, cell in enumerate(column.cells) if cell), 0)


def numerals(column: Column) -> Sequence[str]:
    return cast("Sequence[str]", column.cells)


_ZEROS = str.maketrans("123456789", "0" * 9)


def shape(number: str) -> tuple[str, str]:
    """What is on each side of the point, with every digit a 0. A column has few shapes."""
    return split_at_point(number.translate(_ZEROS))


def with_marks(column: Column, cells: list[str], mark: Callable[[str], str]) -> list[str]:
    for row in column.marked:
        cells[row] = mark(cells[row])
    return cells


def legend(table: Table) -> str:
    """Empty unless a cell is marked."""
    return table.legend if any(column.marked for column in table.columns) else ""
