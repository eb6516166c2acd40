"""Distances as a question of their own: the extremes, and those between two clusters."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from stepwise.core.dataset import Dataset, Matrix
from stepwise.core.estimates import DOUBT
from stepwise.core.numbers import Approx, Number, sqrt
from stepwise.engine.hierarchy import Source
from stepwise.engine.linkages import LINKAGES, LinkageName
from stepwise.engine.metrics import Metric
from stepwise.engine.preparation import Preparation


class Question(NamedTuple):
    data: Dataset | Matrix
    preparation: Preparation = Preparation()
    metric: Metric = "euclidean"
    one: tuple[int, ...] = ()  # the rows of two clusters
    other: tuple[int, ...] = ()


class Measurement:
    def __init__(self, question: Question) -> None:
        self.question = question
        self.source = Source.of(question.data, question.preparation, question.metric)

    @cached_property
    def between(self) -> dict[LinkageName, Number]:
        """Under each linkage that needs no record of earlier merges."""
        question = self.question
        names: list[LinkageName] = ["single", "complete", "average"] if question.one else []
        if names and self.source.prepared and question.metric == "euclidean":
            names += ["centroid", "ward"]
        one, other = ([(row, 0) for row in rows] for rows in (question.one, question.other))
        values = {name: LINKAGES[name].between(self.source.distances, one, other) for name in names}
        return {name: sqrt(v) if name == "centroid" else v for name, v in values.items()}

    def extreme(self, farthest: bool) -> tuple[int, int, int]:
        """The first of the nearest or farthest pairs, and how many others equal it."""
        distances = self.source.distances
        matrix, above = distances.matrix, ~np.tri(distances.size, dtype=bool)
        best = matrix.max() if farthest else matrix.min(where=above, initial=np.inf)
        near = (matrix >= best * (1 - DOUBT)) & (matrix <= best * (1 + DOUBT))
        rows, columns = np.nonzero(near & above)
        readings = distances.readings(rows, columns)
        equal = np.flatnonzero(readings == (readings.max() if farthest else readings.min()))
        if isinstance(distances.unit, Approx):
            equal = np.arange(len(rows))  # rounded readings can't tell these apart
        return int(rows[equal[0]]), int(columns[equal[0]]), len(equal) - 1
