"""A text file to cells: find the separator, and split the lines at it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise

from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.readers.names import is_counting, is_identifier
from stepwise.readers.numerals import INVISIBLE, NARROW_SPACES, is_number, reads
from stepwise.readers.reading import Reading, check_variables
from stepwise.readers.table import SAMPLE, SPARE_ROWS, Table, is_missing, quoted

SPACES, GAPS, NOTHING = " ", "  ", "\n"  # separators: any spaces, two or more, one column only

_FILLED = r"[^\s,;|][^\n]*"  # matches once in each line that is not blank
_FENCE = r"(?m)^ {0,3}(?:```|~~~)[^\n]*"
_RULE = r"(?m)^[ |+:]*+(?:[-=]{3}|(?<=[|:])-++:?\|)[-=|+: ]*+$"
_TYPES = r"(?m)^(?: ++<[a-z]++>)++ *+$"  # under a tibble's header
# A narrow space within 1 200 groups thousands. A quoted name may hold any space.
_WORD = rf'"([^"]*+)"|((?:\S|(?<=[0-9])[{NARROW_SPACES}](?=[0-9]{{3}}(?![0-9])))++)'
_CROWDED = r"\S  ++\S|[0-9] [-−.0-9]"  # more than one cell
_CAPTIONS = ("question", "table", "exercise", "example", "problem", "figure", "chapter")
_SAMPLE_WIDTH = 2_000


def table_of(text: str, reading: Reading) -> Table:
    text, declared = _undecorated(text)
    filled = sum(1 for _ in islice(re.finditer(_FILLED, text), reading.most_rows + SAMPLE))
    reading.check_rows(filled - SPARE_ROWS)
    if not filled:
        return Table([], [])
    lines = text.split("\n")
    nonblank = (
        (number, line) for number, line in enumerate(lines, 1) if line and re.search(_FILLED, line)
    )
    sample = dict(islice(nonblank, SAMPLE))
    separator = declared or _separator(sample, reading)
    _check_width(lines, filled, separator, reading)
    if separator in (SPACES, GAPS, NOTHING) and (tabbed := _aligned(lines)):
        lines, separator = tabbed, "\t"
    found = {number: row for number, row in _records(lines, separator, text) if any(row)}
    rows = list(found.values())
    return Table(_with_names_joined(rows) if separator == SPACES else rows, list(found), separator)


def _undecorated(text: str) -> tuple[str, str]:
    """The text with fences, rules and Excel's `sep=` line blanked, and that line's separator."""
    if "\0" in text:
        raise InputError("The file is not a table of text. Save it as CSV (UTF-8) or as .xlsx.")
    for unseen in INVISIBLE + "\x1a":
        text = text.replace(unseen, "")
    for end in ("\r\r\n", "\r\n", "\r", "\u2028", "\x85"):
        text = text.replace(end, "\n")
    for pattern, signs in ((_FENCE, "``` ~~~"), (_RULE, "--- === -| -:"), (_TYPES, "<")):
        if any(sign in text for sign in signs.split()):
            text = re.sub(pattern, "", text)
    if text.lstrip().startswith("[1] "):  # a vector, which R prints over as many lines as it needs
        text = re.sub(r"\n? ?\[[0-9]++\] ", " ", re.sub(r"\n ++", "\n", text))
    first, _, rest = text.partition("\n")
    if first[:5].lower().lstrip('"').startswith("sep=") and (declared := first.strip('"')[4:5]):
        return f"\n{rest.rstrip()}", declared
    return text.rstrip("\n"), ""


def _separator(sample: dict[int, str], reading: Reading) -> str:
    """The separator under which the most digits belong to numbers."""
    lines = [line.strip()[:_SAMPLE_WIDTH] for line in sample.values()]
    body = [line for line in lines if any(map(str.isdigit, line))] or lines
    firm = [mark for mark in "\t;|" if 2 * sum(mark in line for line in body) >= len(body) > 0]
    if firm:
        return max([*firm, ","], key=lambda separator: _digits_read(body, separator))
    if any("," in line for line in body) and _commas_separate(lines, list(sample), reading):
        return ","
    return _spacing(lines)


def _digits_read(lines: list[str], separator: str) -> int:
    numbers = (cell for line in lines for cell in _cells(line, separator) if is_number(cell))
    return sum(map(str.isdigit, "".join(numbers)))


def _commas_separate(lines: list[str], numbers: list[int], reading: Reading) -> bool:
    """Whether commas come between cells, and not within numbers such as 1,5 and 1,200."""
    rows = [_cells(line, ",") for line in lines]
    start = next((i for i, line in enumerate(lines) if _holds_number(line, rows[i])), 0)
    body, width = lines[start:], max(map(len, rows[start:]))
    if width == 1 or any(len(row) == width for row in rows[:start]):
        return True  # every comma is in quotes, or the header has a cell for each
    spacing = _spacing(lines)
    by_line = [[cell for cell in _cells(line, spacing) if "," in cell] for line in body]
    doubts = [cell for cells in by_line for cell in cells]
    if not doubts or not all(map(is_number, doubts)):
        return _digits_read(body, ",") >= _digits_read(body, SPACES)
    if reading.decimal_mark == "comma" or max(map(len, by_line)) > 1:
        return False
    if len(rows) == 1 or reading.matrix not in (None, "none"):
        return True
    priced = any(not cell.lstrip("+-−")[0].isdigit() for cell in doubts)
    even = not start and not priced and all(len(row) == width for row in rows)
    grouped = all(reads(cell, "point") for cell in doubts)
    if reading.decimal_mark == "point" or (even and width > 2):
        return even or not grouped
    if not even and (priced or (start and spacing != NOTHING) or not reads(doubts[0], "comma")):
        return False  # one column, whose cells or neighbours settle the mark
    line = numbers[start + next(i for i, cells in enumerate(by_line) if cells)]
    point = "thousands" if grouped and not even else "two columns"
    raise InputError(
        f"Line {line}: the comma in {quoted(doubts[0])} could be read in two ways.\n"
        f"Add --decimal-mark comma for decimals, or --decimal-mark point for {point}."
    )


def _holds_number(line: str, cells: list[str]) -> bool:
    return not _is_caption(line) and any(map(is_number, cells + _cells(line, SPACES)[-1:]))


def _spacing(lines: list[str]) -> str:
    """How spaces divide the lines. A name may hold single spaces, and so may a lone number."""
    lines = [line for line in lines if not _is_caption(line)]
    start = next((i for i, line in enumerate(lines) if any(map(is_number, line.split()))), 0)
    header, body = lines[start - 1] if start else "", lines[start:]
    words, heading = [_words(line) for line in body], len(_words(header))
    widths = set(map(len, words))
    if widths <= {1}:
        return NOTHING
    indexed = len(widths) == 1 and is_counting([row[0] for row in words])
    if all(map(is_number, body)) and not indexed and (len(widths) > 1 or heading == 1):
        return NOTHING
    # Copying may lose the indent of pandas' header, whose words then seem to cover its index.
    unindented = indexed and words[0][0] == "0" and not is_identifier(header.partition(" ")[0])
    if widths == {heading + 1} or (widths == {heading} and not unindented):
        return SPACES
    rows = [_cells(line, GAPS) for line in body]
    crowded = any(sum(map(is_number, _words(cell))) > 1 for row in rows for cell in row)
    width = len(rows[0])
    even = width > 1 and all(len(row) == width for row in rows)
    headed = len(_cells(header, GAPS)) in (width, width - 1)
    grouped = len(widths) > 1 and heading == width  # only as 1 200 do the values fit the header
    return GAPS if even and (grouped or (not crowded and (headed or len(widths) > 1))) else SPACES


def _aligned(lines: list[str]) -> list[str] | None:
    """The lines with tabs between cells, if they are laid out as R and pandas print a table.

    There each value ends where its heading does, and nothing is written above the row names.
    """
    top = next((i for i, line in enumerate(lines[:SAMPLE]) if re.match(r" +\S", line)), None)
    above = (t.split() for t in lines[:top] if not (_is_caption(t) or t.startswith(("#", ">"))))
    if top is None or any(words and is_number(words[-1]) for words in above):
        return None
    header, body = lines[top].rstrip(), [line.rstrip() for line in lines[top + 1 :]]
    indent = len(header) - len(header.lstrip())
    ends = {word.end() for line in body[:SAMPLE] for word in re.finditer(r"\S+", line)}
    edges = [word.end() for word in re.finditer(r"\S+", header) if word.end() in ends]
    if len(header) not in edges:
        return None
    rows = [["", *(header[a:b].strip() for a, b in pairwise([0, *edges]))]]
    for line in body:
        first, *cells = (line[a:b] for a, b in pairwise([0, *edges]))
        name, _, value = first.rpartition(" ") if len(line) > indent else (line, "", "")
        name = name.rstrip()
        spills = len(line) > len(header) or any(cell[:1].strip() for cell in cells)
        crowded = any(re.search(_CROWDED, cell) for cell in (name, *cells))
        split = " " in name and value and is_number(first[name.rindex(" ") + 1 :])  # P 1 200
        if line and (spills or crowded or split or not 0 < len(name) <= indent):
            return None
        rows.append([name, value, *cells])
    if not any(rows[1][1:]) and rows[1][0] not in rows[0]:  # the name of pandas' index
        rows[1] = []
    return lines[:top] + ["\t".join(row) for row in rows]


def _is_caption(line: str) -> bool:
    """`Question 4` is no row of data, though it splits into a name and a number."""
    word, _, rest = line.lstrip("#* ").partition(" ")
    return word.lower() in _CAPTIONS and rest[:1].isdigit()


def _check_width(lines: list[str], rows: int, separator: str, reading: Reading) -> None:
    """Refuse a table that is far too wide before the work of splitting all of it."""
    longest = max(lines, key=len)
    cut = None if separator in (SPACES, GAPS) else separator
    cells = longest.rstrip(" \t,;").split(cut, reading.most_rows + SPARE_ROWS)
    if rows <= 2:  # one row of values is a variable
        reading.check_rows(len(cells) - 1)
    elif len(cells) > reading.most_rows + SPARE_ROWS:
        check_variables(len(cells))
    elif len(cells) > limits.VARIABLES and not reading.takes_wide(rows, len(cells)):
        check_variables(sum(is_number(cell.strip()) for cell in cells) - 2)


def _cells(line: str, separator: str) -> list[str]:
    """One line's cells, whatever state its quotes are in."""
    try:
        return next(_records([line], separator, line))[1]
    except InputError:
        return [line]


def _records(lines: list[str], separator: str, text: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's line number and cells."""
    if separator == SPACES:
        return enumerate(map(_words, lines), 1)
    if separator == GAPS:
        lines, separator = [re.sub(r"\s{2,}|\t", "\t", line.strip()) for line in lines], "\t"
    elif separator == "|":
        lines = [line.strip().removeprefix("|").replace("**", "") for line in lines]
        lines = [line.removesuffix("|").replace("`", "") for line in lines]
    elif separator == NOTHING:
        return enumerate(([line.strip().strip('"').strip()] for line in lines), 1)
    if '"' in text and separator != '"':
        return _quoted_records(lines, separator)
    if separator == "," and text.isascii() and " " not in text and "\t" not in text:
        return enumerate((line.split(",") for line in lines), 1)  # nothing to strip
    return enumerate(([*map(str.strip, line.split(separator))] for line in lines), 1)


def _words(line: str) -> list[str]:
    if line.isascii() and '"' not in line:
        return line.split()
    return [within or bare for within, bare in re.findall(_WORD, line)]


def _quoted_records(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    import csv

    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for row in reader:
            # A cell may run over lines, but one that holds further cells has swallowed a row.
            if "\n" in "".join(row) and any(_swallows(cell, separator) for cell in row):
                raise csv.Error
            yield number, [cell.strip() for cell in row]
            number = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"Line {number}: a quotation mark in {quoted(lines[number - 1])} is not closed. "
            "Close it or remove it."
        ) from None


def _swallows(cell: str, separator: str) -> bool:
    pieces = cell.replace("\n", separator).split(separator)
    return "\n" in cell and any(is_number(piece.strip()) for piece in pieces[1:])


def _with_names_joined(rows: list[list[str]]) -> list[list[str]]:
    """Mend `New York 11.1 254`, `Policy 1 25 3` and `Question 4`, which were split too finely."""
    top = sum(not any(map(is_number, row)) for row in rows[:SAMPLE])
    body = rows[top:]
    alike = len(body) > 2 and all(len(row) > 2 and row[0] == body[0][0] for row in body)
    headed = top and len(rows[top - 1]) == len(rows[-1])
    if alike and not headed and body[0][0].isalpha() and is_counting([row[1] for row in body]):
        return rows[:top] + [[" ".join(row[:2]), *row[2:]] for row in body]
    lengths = Counter(len(row) for row in rows[:SAMPLE] if any(map(is_number, row)))
    width = min(lengths, key=lambda length: (-lengths[length], length), default=0)
    if len(rows) > 1 and _is_caption(" ".join(rows[0])) and rows[0][0] != rows[1][0]:
        rows[0] = [" ".join(rows[0])]
    for row in rows:
        name = row[: len(row) - width + 1]
        words = len(row) > width > 1 and not any(is_number(w) or is_missing(w) for w in name)
        if words and any(map(is_number, row)):
            row[: len(name)] = [" ".join(name)]
    return rows
