"""What is written around a table: titles above it, and totals and footnotes below."""

from stepwise.core.words import count
from stepwise.readers.numerals import is_number, looks_numeric
from stepwise.readers.table import SAMPLE, Table, is_missing

_TOTALS = {"total", "totals", "grand total", "subtotal", "sum", "σ", "∑"}
_TOTALS |= {"overall total", "summe", "gesamt", "somme", "suma", "totale", "totaal"}
_SUMMARIES = _TOTALS | {"mean", "average", "avg", "variance", "std dev", "standard deviation"}
_SUMMARIES |= {"mittelwert", "moyenne", "stdev"}
_SEQUELS = frozenset(("sd", "std", "var", "min", "max", "median", "count", "n"))  # or else names
_FOOTNOTES = ("source", "note", "# ", "*", "[")


def title_notes(table: Table, titles: int) -> tuple[str, ...]:
    """A note on the rows above the table, if there are any."""
    if titles <= 1:
        return (table.left_out(0, "a title"),) * titles
    return (f"Left out as titles: {count(titles, table.unit)}, from {table.quote(0)}.",)


def without_foot(table: Table) -> Table:
    return _without_totals(_without_footnotes(table)) if table.margins else table


def _without_footnotes(table: Table) -> Table:
    stop = len(table.rows)
    while stop > max(1, len(table.rows) - SAMPLE) and _is_footnote(table, stop - 1):
        stop -= 1
    notes = [table.left_out(row, "a footnote") for row in range(stop, len(table.rows))]
    return table.between(0, stop).noting(*notes)


def _is_footnote(table: Table, row: int) -> bool:
    cells = table.rows[row]
    text = " ".join(cells).strip().lower()
    if text.startswith(("source:", "note:", "notes:")):
        return True
    if " " not in text or looks_numeric(text) or is_number(text):
        return False
    alone, spaced = not any(cells[1:]), table.separator == " "
    if text.startswith(_FOOTNOTES):
        return alone or (spaced and not (is_number(cells[-1]) or is_missing(cells[-1])))
    words = spaced and not any(is_missing(cell) or looks_numeric(cell) for cell in cells)
    return (alone or words) and table.lines[row] > table.lines[row - 1] + 1


def _without_totals(table: Table) -> Table:
    """Leave out totals anywhere, and means and the like at the foot."""
    labels = [(row[0] or next(filter(None, row))).lower().rstrip(": ") for row in table.rows]
    stop = len(labels)
    for row in range(stop - 1, 0, -1):
        if labels[row] in _SUMMARIES or labels[row].startswith("total "):
            stop = row
        elif labels[row] not in _SEQUELS:
            break
    if stop == len(labels) and _TOTALS.isdisjoint(labels):
        return table
    totals = {i for i, label in enumerate(labels) if i >= stop or (i and label in _TOTALS)}
    notes = [
        table.left_out(i, "a total" if "total" in labels[i] else "a summary of the other rows")
        for i in sorted(totals)[:SAMPLE]
    ]
    return table.only([i for i in range(stop) if i not in totals]).noting(*notes)
