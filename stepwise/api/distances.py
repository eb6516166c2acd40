"""`stepwise.distances`."""

from __future__ import annotations

from typing import Unpack

from stepwise.api import options
from stepwise.api.working import Working, floats
from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.document.blocks import Block, Document
from stepwise.engine.measurement import Measurement, Question
from stepwise.engine.metrics import Metric
from stepwise.explain.distances import Narrator
from stepwise.readers import Reading
from stepwise.readers.rows import RowFinder


@options.command
def distances(
    data: object = None,
    *,
    metric: Metric | None = None,
    between: object = None,
    and_: object = None,
    standardise: bool = False,
    **shared: Unpack[options.Options],
) -> Distances:
    """Work a distance matrix, or the distance `between` one cluster `and_` another."""
    if (between is None) != (and_ is None):
        raise InputError("--between and --and go together, as in --between A,B --and C.")
    reading = Reading(
        kinds=("distance",), most_rows=limits.PAIRWISE_ROWS, task="measuring distances"
    )
    table = options.load(data, shared, reading)
    preparation = options.preparation(table, shared, standardise)
    question = Question(table, preparation, options.metric_for(table, metric))
    if between is not None:
        finder = RowFinder(table, "--between with --and")
        question = question._replace(one=(*finder.rows(between),), other=(*finder.rows(and_),))
    return Distances(Measurement(question), data, shared)


class Distances(Working):
    method = "distances"
    keys = ("matrix", "between")

    def __init__(self, solved: Measurement, source: object, display: options.Display) -> None:
        super().__init__(solved.question.data, source, display)
        self._solved = solved

    def narrate(self) -> Document:
        return Narrator(self._solved, self.style).document()

    def r_code(self) -> list[Block]:
        from stepwise.explain.r.distances import blocks

        return blocks(self._solved)

    def settings(self) -> dict[str, object]:
        question = self._solved.question
        chosen = {"metric": question.metric, **question.preparation._asdict()}
        return chosen if self._solved.source.prepared else {}

    @property
    def matrix(self) -> list[list[float]]:
        distances = self._solved.source.distances
        if distances.size > limits.FULL_DETAIL_ROWS:
            return list(distances.matrix.tolist())
        rows = list(range(distances.size))
        return [floats(distances.column(row, rows).all()) for row in rows]

    @property
    def between(self) -> dict[str, float] | None:
        return {name: float(value) for name, value in self._solved.between.items()} or None
