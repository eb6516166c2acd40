"""The values that were read, written into the script so that it needs no file."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from stepwise.core.dataset import Dataset, Matrix
from stepwise.core.scaled import Scaled, largest
from stepwise.explain.r.script import Script
from stepwise.explain.r.syntax import is_name, number, stack, string, vector

_DIGITS = 15


def observations(script: Script, data: Dataset) -> None:
    """As the matrix `x`. Unlike a data frame's, its row names may repeat."""
    columns = Scaled(data.values.numerators.T, data.values.denominator)
    _table(script, "x", "col", columns, data.columns)
    if data.labels != tuple(str(row + 1) for row in range(len(data.labels))):
        script.add(vector(map(string, data.labels), "rownames(x) <- "))


def square(script: Script, name: str, matrix: Matrix) -> None:
    _table(script, name, "row", matrix.values, matrix.labels)
    script.add(f"colnames({name}) <- rownames({name})")


def points(rows: Iterable[Sequence[Fraction]]) -> str:
    """A matrix with a row for each point."""
    return stack("rbind", [_point(row) for row in rows])


def _point(row: Sequence[Fraction]) -> str:
    return vector(map(number, row)) if len(row) > 1 else number(row[0])


def _table(script: Script, name: str, axis: str, values: Scaled, names: Sequence[str]) -> None:
    bare = all(map(is_name, names))
    vectors = [
        vector(map(number, values.row(position)), f"{label} = " if bare else "")
        for position, label in enumerate(names)
    ]
    script.add(f"{name} <- " + stack(f"{axis[0]}bind", vectors))
    if not bare:
        script.add(vector(map(string, names), f"{axis}names({name}) <- "))
    if largest(values.numerators) >= 10**_DIGITS:
        script.note(
            f"R keeps about {_DIGITS} significant digits, so it may lose differences in this "
            "data that the working keeps."
        )
