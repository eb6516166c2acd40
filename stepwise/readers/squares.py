"""Find the square or the triangle of values in a table, and the names along its sides."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from stepwise.readers.margins import title_notes, without_foot
from stepwise.readers.names import is_counting, is_identifier
from stepwise.readers.numerals import is_number, looks_numeric
from stepwise.readers.reading import Reading
from stepwise.readers.table import DASHES, SPARE_ROWS, Table, is_missing

# Words that mark a title which spaces have split into cells.
_PROSE = frozenset(("of", "the", "for", "in", "between", "data", "matrix", "distances"))

Shape = Literal["whole", "hollow", "lower", "upper"]  # hollow: whole, but for the diagonal


class Square(NamedTuple):
    """One way to see a table as a matrix."""

    shape: Shape
    body: Table  # only the values: no names, and nothing for the missing half
    across: list[str]  # the names in the header, if any
    down: list[str]  # the names of the rows that hold values, if any
    bare: list[str]  # the name on a row with no values, as a triangle without its diagonal has


def squares(table: Table, reading: Reading) -> Iterator[Square]:
    """Each way to see the table as a matrix, the likeliest first."""
    table = _without_margin(without_foot(table))
    for top, start in _tops(table):
        header = [] if top is None else table.rows[top]
        body = table.between(start).noting(*title_notes(table, start if top is None else top))
        for named in _namings(header, body, reading):
            square = _square(header, body, named)
            if square and (table.header or not _has_values(header) or _heads(header, square)):
                yield square


def _tops(table: Table) -> list[tuple[int | None, int]]:
    """Where the header, if any, and the first row of the matrix may be."""
    rows = table.rows
    first = next((i for i, row in enumerate(rows[:SPARE_ROWS]) if _has_values(row)), None)
    if first is None:
        return []
    if table.from_frame:
        return [(0, 1)]
    start = first - 1 if first and _is_bare(rows, first - 1) else first
    if table.header is False:
        return [(None, start)]
    if start and sum(map(bool, rows[start - 1])) > 1 and _PROSE.isdisjoint(rows[start - 1][1:]):
        return [(start - 1, start)]
    headed, bare = (first, first + 1), (None, start)
    if table.header:
        return [headed]
    # A symmetric matrix's first row matches its first column, just as names would.
    corner, *others = rows[first]
    heads = not (is_number(corner) or is_missing(corner)) or (not corner and is_counting(others))
    return [headed, bare] if heads else [bare, headed]


def _without_margin(table: Table) -> Table:
    margin = min(next((i for i, cell in enumerate(row) if cell), 0) for row in table.rows)
    return table._replace(rows=[row[margin:] for row in table.rows]) if margin else table


def _has_values(row: list[str]) -> bool:
    return any(map(is_number, row))


def _is_bare(rows: list[list[str]], index: int) -> bool:
    """Whether a row with no values belongs to the matrix, and is not a title or the header."""
    name, *cells = rows[index]
    if not all(map(is_missing, cells)):
        return False
    in_header = index > 0 and name in rows[index - 1]
    like_the_next = len(name) == len(rows[index + 1][0]) and not is_number(rows[index + 1][0])
    return in_header or any(cells) or is_missing(name) or like_the_next


def _namings(header: list[str], body: Table, reading: Reading) -> list[bool]:
    """Whether the first column holds names: one answer, or both to be tried."""
    firsts = [row[0] for row in body.rows]
    if not firsts:
        return []
    if reading.labels is not None or body.named:
        return [(reading.labels or "").lower() != "none"]
    words = sum(not (is_number(c) or is_missing(c) or looks_numeric(c)) for c in firsts)
    if 2 * words > len(firsts) or (header and (not header[0] or is_identifier(header[0]))):
        return [True]
    listed = bool(header) and set(firsts[1:-1]) <= set(header)
    return [False, True] if listed or is_counting(firsts) else [False]


def _heads(header: list[str], square: Square) -> bool:
    """Whether a first row of numbers is a header."""
    if not square.down:
        return len(square.across) > 1 and is_counting(square.across)
    if any(not name or name in DASHES for name in square.down):
        return False
    corner = not header[0] or is_identifier(header[0])
    return corner or set(square.down[1:-1] or square.down[:1]) <= set(square.across)


def _square(header: list[str], body: Table, named: bool) -> Square | None:
    cells = [row[named:] for row in body.rows]
    values = [_values(row) for row in cells]
    kept = [i for i, row in enumerate(values) if row]
    bare = [i for i, row in enumerate(values) if not row]
    if not kept or bare not in ([], [0], [len(values) - 1]):
        return None
    shape = _shape([cells[i] for i in kept], [len(values[i]) for i in kept])
    if shape is None or (bare and shape in ("whole", "hollow")):
        return None
    if bare and len(kept) == 1:
        shape = "upper" if bare[0] else "lower"
    labels = [row[0] for row in body.rows] if named else []
    down = [labels[i] for i in kept] if named else []
    across = [name for name in header if name]
    if named and header and header[0] and header[0] not in labels and len(across) > len(down):
        across = across[1:]  # the corner
    body = body._replace(rows=values).only(kept)
    return Square(shape, body, across, down, [labels[i] if named else "" for i in bare])


def _values(cells: list[str]) -> list[str]:
    gaps = {cell for cell in set(cells) if is_missing(cell)}
    return [cell for cell in cells if cell not in gaps] if gaps else cells


def _shape(rows: list[list[str]], counts: list[int]) -> Shape | None:
    size = len(rows)

    def fills(row: list[str], start: int, stop: int) -> bool:
        return len(_values(row[start:stop])) == stop - start

    if counts == list(range(1, size + 1)):
        return "lower" if size == 1 or all(fills(r, 0, i + 1) for i, r in enumerate(rows)) else None
    if counts == list(range(size, 0, -1)):
        starts = [next(j for j, cell in enumerate(row) if not is_missing(cell)) for row in rows]
        unbroken = all(fills(r, s, s + n) for r, s, n in zip(rows, starts, counts, strict=True))
        return "upper" if unbroken else None
    if set(counts) == {size}:
        return "whole" if all(fills(row, 0, size) for row in rows) else None
    if set(counts) == {size - 1}:
        hollow = all(fills(r, 0, i) and fills(r, i + 1, size) for i, r in enumerate(rows))
        return "hollow" if hollow else None
    return None
