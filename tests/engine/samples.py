"""Seeded data that is full of ties, near ties and awkward scales."""

from fractions import Fraction

from stepwise.core.dataset import Dataset, Matrix
from stepwise.core.numbers import rational
from stepwise.core.scaled import Scaled

TEN = Fraction(10)

VALUES = {
    "tenths": lambda r: r.randint(0, 6) / TEN,
    "binary": lambda r: Fraction(r.randint(0, 1)),
    "offset": lambda r: TEN**18 + r.randint(0, 6) / TEN,
    "far apart": lambda r: r.randint(0, 2) * TEN**9 + r.randint(0, 3) / TEN,
    "15 digits": lambda r: r.randrange(10**15) / TEN**14,
    "near ties": lambda r: r.randint(0, 3) + r.randint(0, 2) / TEN**12,
    "40 digits": lambda r: r.randint(0, 3) + r.randint(0, 2) / TEN**39,
    "mixed scales": lambda r: r.randint(0, 3) * TEN ** r.choice([-100, -100, 0, 100]),
}
# Sums of roots are compared to 30 digits, which the last two kinds go beyond.
WITHIN_30_DIGITS = list(VALUES)[:-2]


def kind(random, exact=True):
    return random.choice(list(VALUES) if exact else WITHIN_30_DIGITS)


def size(random):
    """Mostly exam-sized, and sometimes past the size at which less is recorded."""
    return random.randint(31, 36) if random.random() < 0.08 else random.randint(3, 10)


def points(random, kind, size, width):
    """Rows in which every variable varies."""
    while True:
        rows = [tuple(VALUES[kind](random) for _ in range(width)) for _ in range(size)]
        if all(len(set(column)) > 1 for column in zip(*rows, strict=True)):
            return rows


def _names(count):
    return tuple(f"x{number}" for number in range(count))


def dataset(rows):
    rows = [[Fraction(value) for value in row] for row in rows]
    return Dataset(Scaled.of(rows), _names(len(rows[0])), _names(len(rows)))


def matrix(rows, kind):
    return Matrix(dataset(rows).values, kind, _names(len(rows)))


def close(got, expected, digits=25):
    got = Fraction(got) if isinstance(got, float) else rational(got)
    return abs(got - expected) <= abs(expected) / TEN**digits
