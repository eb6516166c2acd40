"""Cells of text: what a file, a workbook, `--data` and Python data all become."""

from collections.abc import Sequence
from typing import NamedTuple

SAMPLE = 60  # rows that are enough to show a table's layout
SPARE_ROWS = 50  # titles, headers and totals, which don't count towards the limit on rows

DASHES = frozenset(("-", "--", "---", "–", "—", "−"))
_MISSING = DASHES | {"", ".", "?", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "none"}


class Table(NamedTuple):
    """Rows that are not blank, of cells with no space around them. Their lengths may differ."""

    rows: list[list[str]]
    lines: Sequence[int]  # where each row is in the source
    separator: str = ""  # none, unless the source is a text file
    header: bool | None = None  # whether the first row names the columns, if that is known
    named: bool = False  # the first column is known to name the rows
    margins: bool = True  # there may be totals and footnotes
    notes: tuple[str, ...] = ()

    @property
    def unit(self) -> str:
        return "line" if self.separator else "row"

    @property
    def from_frame(self) -> bool:
        """Whether the header is a data frame's own, which comes before its row 1."""
        return self.lines[0] == 0

    def place(self, row: int, column: str = "") -> str:
        """`Line 4, column age`, to start a message."""
        line = f"{self.unit.title()} {self.lines[row]}"
        return f"{line}, column {excerpt(column)}" if column else line

    def quote(self, row: int) -> str:
        cells = self.rows[row]
        return quoted(("," if self.separator == "," else " ").join(filter(None, cells)))

    def left_out(self, row: int, reason: str) -> str:
        return f"{self.place(row)}, {self.quote(row)}, is left out as {reason}."

    def only(self, rows: Sequence[int]) -> "Table":
        return self._replace(rows=[self.rows[i] for i in rows], lines=[self.lines[i] for i in rows])

    def between(self, start: int, stop: int | None = None) -> "Table":
        return self._replace(rows=self.rows[start:stop], lines=self.lines[start:stop])

    def noting(self, *notes: str) -> "Table":
        return self._replace(notes=self.notes + notes)


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING


def printable(text: str) -> str:
    """The text on one line, with nothing that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in " ".join(text.split()))


def excerpt(text: str, most: int = 50) -> str:
    """A user's text, made safe and short enough for a message."""
    return printable(text if len(text) <= most else f"{text[: most - 3]}...")


def quoted(text: str) -> str:
    return f'"{excerpt(text)}"'
