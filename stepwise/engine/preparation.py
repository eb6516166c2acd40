"""What is clustered: the data as given, its z-scores, or its scores on the first components."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from stepwise.core.dataset import Dataset
from stepwise.core.errors import InputError
from stepwise.core.numbers import Number, absolute, rational
from stepwise.engine.scaling import Divisor, Scaling
from stepwise.engine.space import Point, Space

if TYPE_CHECKING:
    from stepwise.engine.pca import Analysis

_FARTHEST = 10**150  # beyond this, a squared distance overflows a float


class Preparation(NamedTuple):
    standardise: bool = False
    divisor: Divisor = "n-1"
    components: int | None = None


class Prepared:
    def __init__(self, data: Dataset, how: Preparation) -> None:
        self.data = data
        self.how = how
        self.scaling = Scaling(data, how.divisor)
        self.reduction: Analysis | None = None
        self.columns = data.columns
        self.space = self.scaling.standardised if how.standardise else self.scaling.raw
        if how.components:
            from stepwise.engine import pca

            self.reduction = pca.solve(pca.Question(data, how))
            self.columns = tuple(f"PC{m}" for m in range(1, how.components + 1))
            self.space = Space.of_floats(self.reduction.projection.scores)

    @property
    def rescaled(self) -> bool:
        """Whether the units clustered differ from the data's own."""
        return self.how.standardise or self.reduction is not None

    def locate(self, values: Sequence[Fraction]) -> Point:
        """Where a point, given in the data's own units, lies in the space that is clustered."""
        if self.reduction is None:
            point = self.scaling.locate(values)
        else:
            point = self.at(self.reduction.projection.score(values))
        if any(absolute(z) > _FARTHEST for z in self.space.coordinates(point)):
            raise InputError(
                "A point that was given lies too many standard deviations from the data to work "
                "with.\nCheck --centres and --new: they are in the data's own units."
            )
        return point

    def at(self, coordinates: Sequence[Number]) -> Point:
        """The point with these coordinates in the units clustered."""
        parts = zip(coordinates, self.space.steps, self.space.origins, strict=True)
        return Point.of([rational(value / step) + origin for value, step, origin in parts])
