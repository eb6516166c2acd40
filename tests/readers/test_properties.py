"""Random tables in every form read back exactly, and nothing at all ends in a traceback."""

import random
import re
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepwise.core.errors import InputError
from stepwise.readers import Typed
from stepwise.readers.typed import figure, points

SEPARATORS = [",", ", ", ";", "\t", " ", "   ", " | "]
KINDS = ("distance", "similarity", "covariance", "correlation")
SPELLINGS = [
    lambda value: f"{float(value):.2f}",
    lambda value: f"{float(value):.2f}".replace("-", "−"),
    lambda value: f"{float(value):.9e}",
    lambda value: f"{float(value):.2f}%",
    lambda value: f"£{float(value):,.2f}",
    lambda value: f"{float(value):.2f}".replace(".", ","),
    lambda value: f"{float(value):,.2f}".translate(str.maketrans(",.", ".,")),
    lambda value: f"{float(value):,.2f}".replace(",", "\u202f"),
    str,
]


def saved(rows, rng):
    separator = rng.choice(SEPARATORS)
    edge = "|" if "|" in separator else ""
    lines = [
        edge + separator.join(f'"{c}"' if "," in c and "," in separator else c for c in row) + edge
        for row in rows
    ]
    if rng.random() < 0.3:
        lines = ["Results of the survey", "", *lines]
    if rng.random() < 0.3:
        lines.insert(rng.randrange(len(lines)), "")
    text = rng.choice(["\n", "\r\n", "\r"]).join(lines)
    return text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))


def rows_of(data):
    return [list(data.values.row(row)) for row in range(len(data.labels))]


@pytest.mark.parametrize("seed", range(10))
def test_tables_read_back(load, seed):
    rng = random.Random(seed)
    for _ in range(40):
        width, height, top = rng.randint(1, 4), rng.randint(5, 8), 10 ** rng.randint(3, 8)
        values = [
            [Fraction(rng.randint(-top, top), 100) for _ in range(width)] for _ in range(height)
        ]
        spellings = rng.choices(SPELLINGS, k=width)
        header = [f"v{column}" for column in range(width)]
        rows = [[spell(v) for spell, v in zip(spellings, row, strict=True)] for row in values]
        rows = [header, *rows]
        if rng.random() < 0.5:
            rows = [[f"P{i}" if i else "id", *row] for i, row in enumerate(rows)]
        content = saved(rows, rng)
        lone = len(rows[0]) == 1 and re.search(r"\d,\d\d$", rows[1][0])  # could be two columns
        data = load(content, decimal_mark="comma" if lone else None)
        assert (rows_of(data), list(data.columns)) == (values, header), content


@pytest.mark.parametrize("seed", range(10))
def test_matrices_read_back(load, seed):
    rng = random.Random(seed)
    for _ in range(30):
        size = range(rng.randint(3, 7))
        below = {(i, j): rng.randint(1, 9) for i in size for j in range(i)}
        values = [[below.get((max(i, j), min(i, j)), 0) for j in size] for i in size]
        sides = rng.choice([(-1, 0, 1), (-1, 1), (0, 1), (1,), (-1, 0), (-1,)])  # of the diagonal
        rows = [
            [str(values[i][j]) if (i > j) - (i < j) in sides else "-" for j in size] for i in size
        ]
        names = [rng.choice("PQ") + str(i) for i in size]
        across, down = rng.random() < 0.5, rng.random() < 0.5
        rows = [[name] * down + row for name, row in zip(names, rows, strict=True)]
        content = saved([["id"] * down + names] * across + rows, rng)
        matrix = load(content, kinds=KINDS, matrix="distance")
        assert rows_of(matrix) == values, content
        assert list(matrix.labels) == (names if across or down else [str(i + 1) for i in size])


@pytest.mark.parametrize("seed", range(5))
def test_one_typo_is_always_refused(refusal, seed):
    rng = random.Random(seed)
    for _ in range(40):
        width = rng.randint(1, 3)
        rows = [[str(rng.randint(10, 99)) for _ in range(width)] for _ in range(rng.randint(4, 6))]
        typo = rng.choice(["4y", "l2", "O", "1..5", "3-", "#REF!"])
        rng.choice(rows)[rng.randrange(width)] = typo
        header = [f"v{column}" for column in range(width)]
        separator = rng.choice(SEPARATORS)
        assert typo in refusal("\n".join(map(separator.join, [header, *rows])))


PIECES = [*'0011225,,,;;\t  \n\n\n\n|"-.()%/=AB', "id", "NA", "Total", "2020", "1,200", "sep="]
PIECES += ["```", "---", "e9", "£", "\x1b", "\u00a0", "Table 1", "kg", "\r", "²", "\f", " " * 3000]
OPTIONS = {
    "header": [True, False],
    "decimal_mark": ["point", "comma"],
    "drop_missing": [True],
    "labels": ["none", "1", "2"],
    "columns": [("1",), ("2", "A")],
    "partition": ["2"],
    "matrix": [*KINDS, "none"],
}


def read_or_refuse(load, source, **options):
    try:
        data = load(source, kinds=KINDS, **options)
    except InputError as error:
        lines = str(error).split("\n")
        assert len(lines) <= 2 and all(line.isprintable() for line in lines)
    else:
        assert len(data.labels) == len(data.values.numerators) > 0
        assert all(text and text.isprintable() for text in data.labels + data.notes)


@pytest.mark.parametrize("seed", range(10))
def test_table_like_text_is_read_or_refused(load, seed):
    rng = random.Random(seed)
    for _ in range(300):
        text = "".join(rng.choices(PIECES, k=rng.randint(1, 25)))
        options = {name: rng.choice(some) for name, some in OPTIONS.items() if rng.random() < 0.15}
        read_or_refuse(load, text, **options)
        read_or_refuse(load, Typed(text), **options)


@given(text=st.text(), content=st.binary())
def test_any_text_or_bytes_is_read_or_refused(load, text, content):
    for source in (text, content, b"PK\x03\x04" + content, Typed(text)):
        read_or_refuse(load, source)
    with suppress(InputError):
        assert all(len(point) == 2 for point in points(text, "--centres", 2))
    with suppress(InputError):
        assert figure(text, "--check").significant > 0
