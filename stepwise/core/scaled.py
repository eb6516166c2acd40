"""Arrays of exact numbers, held as integers so that numpy can work on them."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple, TypeAlias

import numpy as np

Integers: TypeAlias = np.ndarray[Any, np.dtype[Any]]  # int64, or Python ints where that overflows
Floats: TypeAlias = np.ndarray[Any, np.dtype[np.float64]]
Indices: TypeAlias = np.ndarray[Any, np.dtype[np.signedinteger[Any]]]
Mask: TypeAlias = np.ndarray[Any, np.dtype[np.bool_]]

_INT64_ROOM = 2**62  # so that any two values can be added or subtracted


def integers(values: Any) -> Integers:
    """Python ints, nested in lists or in an array, in the fastest type that holds them."""
    array = np.asarray(values, dtype=object)
    return array.astype(np.int64) if largest(array) < _INT64_ROOM else array


def largest(array: Integers) -> int:
    return max(int(array.max(initial=0)), -int(array.min(initial=0)))


def with_room(array: Integers, bound: int) -> Integers:
    """The array, in a type that will hold results as large as `bound`."""
    return array if bound < _INT64_ROOM else array.astype(object, copy=False)


class Scaled(NamedTuple):
    """The exact values `numerators / denominator`."""

    numerators: Integers
    denominator: int

    @classmethod
    def of(cls, rows: Sequence[Sequence[Fraction]]) -> Scaled:
        common = lcm(*{value.denominator for row in rows for value in row})
        tops = [[value.numerator * (common // value.denominator) for value in row] for row in rows]
        return cls(integers(tops), common)

    def at(self, row: int, column: int) -> Fraction:
        return Fraction(int(self.numerators[row, column]), self.denominator)

    def row(self, row: int) -> tuple[Fraction, ...]:
        return tuple(Fraction(top, self.denominator) for top in self.numerators[row].tolist())

    def floats(self) -> Floats:
        exact = with_room(self.numerators, self.denominator)
        return np.asarray(exact / self.denominator, dtype=float)


def gram(array: Integers) -> Integers:
    """The exact product of the array's transpose with itself, as Python ints."""
    # Cut the integers into limbs so short that floating point multiplies and sums them exactly.
    bits = (52 - len(array).bit_length()) // 2
    shifts = range(0, max(largest(array).bit_length(), 1), bits)
    limbs = [
        (array >> shift if shift == shifts[-1] else (array >> shift) & (2**bits - 1)).astype(float)
        for shift in shifts
    ]
    product: Integers = np.zeros((array.shape[1],) * 2, dtype=object)
    for shift, limb in zip(shifts, limbs, strict=True):
        for other_shift, other in zip(shifts, limbs, strict=True):
            product += (limb.T @ other).astype(np.int64).astype(object) << (shift + other_shift)
    return product
