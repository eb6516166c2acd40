"""What a practice question is made of."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Literal, NamedTuple, TypeVar

from stepwise.core.dataset import Dataset, Matrix, MatrixKind
from stepwise.core.numbers import Number, in_full
from stepwise.core.scaled import Scaled

T = TypeVar("T")

Topic = Literal["kmeans", "hierarchical", "pca"]
Level = Literal["easy", "exam", "hard"]

LETTERS = "ABCDEFGH"


class Task(NamedTuple):
    """One run of the topic's command."""

    data: Dataset | Matrix | None
    options: Mapping[str, str | int | bool]

    def arguments(self) -> list[str]:
        words = []
        if self.data:
            rows = (
                ",".join(map(in_full, self.data.values.row(row)))
                for row in range(len(self.data.labels))
            )
            named = zip(self.data.labels, rows, strict=True)
            words = ["--data", ", ".join(f"{label}({row})" for label, row in named)]
        if isinstance(self.data, Matrix):
            words += ["--matrix", self.data.kind]
        for name, value in self.options.items():
            words += ["--" + name.replace("_", "-"), *[str(value)] * (value is not True)]
        return words


class Part(NamedTuple):
    text: str
    marks: int
    names: Sequence[str] = ()  # the values that it asks for, as --check knows them
    task: int = 0
    points: Sequence[str] = ()  # of a discussion part: a mark for each, up to `marks`


class Problem(NamedTuple):
    story: str
    tasks: Sequence[Task]  # the first is the question's own
    parts: Sequence[Part]
    lesson: str  # what its numbers were chosen to show


class Dice:
    """Draws made from `random()` alone, so that a seed sets the same question in every Python."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def roll(self, low: int, high: int) -> int:
        return low + int(self._random() * (high - low + 1))

    def pick(self, options: Sequence[T]) -> T:
        return options[self.roll(0, len(options) - 1)]

    def sample(self, options: Iterable[T], size: int) -> list[T]:
        return sorted(options, key=lambda _: self._random())[:size]

    def points(self, size: int, width: int) -> list[tuple[int, ...]]:
        """Different points with small whole coordinates."""
        if width == 1:
            return [(value,) for value in sorted(self.sample(range(1, 25), size))]
        return [(cell // 10 + 1, cell % 10 + 1) for cell in self.sample(range(100), size)]

    def deviations(self, size: int, reach: int) -> list[int]:
        """Whole numbers that sum to zero."""
        while True:
            values = [self.roll(-reach, reach) for _ in range(size - 1)]
            if abs(sum(values)) <= reach and any(values):
                return [*values, -sum(values)]


def dataset(rows: Sequence[Sequence[int]], columns: Sequence[str]) -> Dataset:
    values = Scaled.of([[*map(Fraction, row)] for row in rows])
    return Dataset(values, tuple(columns[: len(rows[0])]), tuple(LETTERS[: len(rows)]))


def matrix(rows: Sequence[Sequence[int]], kind: MatrixKind, labels: Sequence[str]) -> Matrix:
    return Matrix(
        Scaled.of([[*map(Fraction, row)] for row in rows]), kind, tuple(labels[: len(rows)])
    )


def tidy(values: Iterable[Number], denominator: int = 20) -> bool:
    """Whether each is a whole number of these parts."""
    return all(isinstance(v, Fraction) and denominator % v.denominator == 0 for v in values)
