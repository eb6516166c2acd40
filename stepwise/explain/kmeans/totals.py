"""How good k-means clusters are: their sums of squares, and their cost."""

from collections.abc import Iterator

import numpy as np

from stepwise.core.numbers import sqrt
from stepwise.core.scaled import Indices
from stepwise.document.blocks import (
    Block,
    Heading,
    say,
    show,
)
from stepwise.document.maths import Equation, Expr, Name, Symbol, add, by, over
from stepwise.explain import formulas, setup
from stepwise.explain.kmeans.passes import Passes

_EXPANDED_TERMS = 12


class Totals:
    def __init__(self, passes: Passes) -> None:
        self.passes = passes
        self.pen, self.clustering, self.space = passes.pen, passes.clustering, passes.space
        self.names, self.rules, self.run = passes.names, passes.rules, passes.clustering.run
        self.by_means = self.rules.update == "mean"

    def blocks(self) -> Iterator[Block]:
        if not self.by_means or self.rules.metric == "manhattan":
            yield Heading("Cost")
            yield say("The cost is the total distance from each row to its centre.")
            yield show(*self.cost_lines())
        if self.by_means:
            yield Heading("Within-cluster sum of squares")
            yield from self._wcss()

    def cost_lines(self) -> Iterator[Equation]:
        costs, filled = self.run.costs, self._filled
        for cluster, rows in filled:
            terms = []
            if self.pen.full and len(rows) <= setup.LONGEST_SUM:
                exact = self.clustering.lloyd.distances(self.run.centres[cluster]).exact
                lengths = [exact(row) for row in rows]
                terms = [add(map(sqrt, lengths) if self.rules.metric == "euclidean" else lengths)]
            yield self.pen.work(Symbol("D", self.names[cluster]), *terms, costs[cluster])
        yield self.pen.work(Name("Cost"), add(costs[c] for c, _ in filled), self.run.cost)

    @property
    def _filled(self) -> list[tuple[int, Indices]]:
        return [(cluster, rows) for cluster, rows in enumerate(self.run.members) if len(rows)]

    def wcss_lines(self) -> Iterator[Equation]:
        pen, sums = self.pen, self.run.sums_of_squares
        for cluster, rows in self._filled:
            name = self.names[cluster]
            if self.run.scoring or not self.by_means:
                mean = self.passes.position(self.space.mean(rows))
                yield pen.work(Symbol("m", name), formulas.mean_point(self.space, rows), mean)
            yield pen.work(Symbol("W", name), *self._squares(rows), sums[cluster])
        yield pen.work(Name("WCSS"), add(sums[c] for c, _ in self._filled), self.run.wcss)

    def _whole_line(self) -> Equation:
        """The total sum of squares: by rows for one variable, and otherwise by variables."""
        rows = np.arange(self.space.size)
        steps = self._squares(rows)
        if self.space.width > 1:
            parts = zip(self.space.sums_of_squares(rows), self.space.squared_steps, strict=True)
            steps = [add(step * part / len(rows) for part, step in parts)] * self.pen.full
        return self.pen.work(Name("TSS"), *steps, self.clustering.total_sum_of_squares)

    def pairwise_line(self) -> Equation:
        return self.pen.work(by(2, Name("WCSS")), 2 * self.run.wcss)

    def _wcss(self) -> Iterator[Block]:
        wcss, whole = self.run.wcss, self.clustering.total_sum_of_squares
        if self.space.width > 1 or self.run.scoring:
            yield say(
                "Each W adds up a cluster's squared distances to its mean. The total sum of "
                "squares, TSS, adds up each variable's squares about its overall mean."
            )
        yield show(*self.wcss_lines(), self._whole_line())
        share = self.pen.result(over(wcss, whole), wcss / whole) if whole else ""
        yield say(
            ["Pairwise within-cluster variation: ", self.pairwise_line(), "."],
            ["The WCSS as a share of the total sum of squares: ", share, "."] if whole else "",
        )

    def _squares(self, rows: Indices) -> list[Expr]:
        if not self.pen.full or not 1 < len(rows) <= setup.LONGEST_SUM:
            return []
        mean = self.space.mean(rows)
        distances = add(self.space.distance("squared", self.space.point(r), mean) for r in rows)
        tabulated = self.run.outcome == "converged" and self.passes.squares
        if self.space.width > 1 and tabulated:
            return [distances]
        at = self.space.coordinates(mean)
        terms = add(formulas.distance("squared", self.space.row(row), at) for row in rows)
        if self.space.width == 1:
            return [terms]
        return [terms, distances] if len(rows) * len(at) <= _EXPANDED_TERMS else [distances]
