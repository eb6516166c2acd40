"""Choosing k: the WCSS and the mean silhouette at each k."""

from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from stepwise.core.dataset import Dataset
from stepwise.core.errors import InputError
from stepwise.core.estimates import Estimates
from stepwise.core.numbers import ZERO, Number, computed_share, total
from stepwise.core.progress import track
from stepwise.core.scaled import Floats, Indices
from stepwise.engine.distances import Distances, PointDistances
from stepwise.engine.divisive import mean_distance
from stepwise.engine.kmeans import require_points
from stepwise.engine.lloyd import Lloyd, Rules, Run
from stepwise.engine.preparation import Preparation, Prepared
from stepwise.engine.seeding import Seeding
from stepwise.engine.ties import Ties
from stepwise.engine.transfers import improvements

DEFAULT_MAX_K = 8
_FEW = 200  # rows
SHARP = 3  # at a clear elbow, the WCSS falls this many times as far as it does next
WORTHWHILE = 20  # and by at least one part in this many of the total


class Question(NamedTuple):
    data: Dataset
    preparation: Preparation = Preparation()
    max_k: int | None = None
    seeding: Seeding = Seeding()


class Silhouette(NamedTuple):
    """One row's mean distance to each cluster, and what follows from them."""

    means: list[Number]
    own: int
    neighbour: int
    width: Number


class Fit(NamedTuple):
    """The best clustering found for one k."""

    k: int
    members: list[Indices]
    wcss: Number
    widths: Floats | None  # each row's silhouette


def silhouette(distances: Distances, members: list[Indices], row: int) -> Silhouette:
    means = [mean_distance(distances, row, rows) for rows in members]
    own = next(cluster for cluster, rows in enumerate(members) if row in rows)
    neighbour = min((c for c in range(len(members)) if c != own), key=lambda c: means[c])
    a, b = means[own], means[neighbour]
    return Silhouette(means, own, neighbour, (b - a) / max(a, b) if len(members[own]) > 1 else ZERO)


def widths(distances: Distances, members: list[Indices]) -> Floats:
    """Every row's silhouette, in floats."""
    if distances.floor:
        exact = (silhouette(distances, members, row) for row in range(distances.size))
        return np.array([float(each.width) for each in exact])
    belongs = np.zeros((distances.size, len(members)), dtype=bool)
    for cluster, rows in enumerate(members):
        belongs[rows, cluster] = True
    sums, sizes = distances.matrix @ belongs.astype(float), belongs.sum(axis=0)
    others = belongs @ sizes - 1
    a = sums[belongs] / np.maximum(others, 1)
    b = np.where(belongs, np.inf, sums / sizes).min(axis=1)
    return np.where(others > 0, (b - a) / np.maximum(a, b), 0.0)


class Elbow:
    def __init__(self, question: Question) -> None:
        self.question = question
        self.prepared = Prepared(question.data, question.preparation)
        space = self.prepared.space
        self.distances = PointDistances(space, "euclidean")
        if space.size < 3 or space.distinct(2) < 2:
            raise InputError("Choosing k needs at least 3 rows, at 2 or more distinct points.")
        max_k = question.max_k or min(space.distinct(DEFAULT_MAX_K), space.size - 1)
        require_points(space, max_k, f"--max-k {max_k}")
        self._lloyd = Lloyd(space, Rules())
        everything = np.arange(space.size)
        self.fits = [Fit(1, [everything], space.sum_of_squares(everything), None)]
        for k in range(2, max_k + 1):
            run = self._best(k)
            while not all(map(len, run.members)):
                run = self._split_off(Fit(k, run.members, run.wcss, None))
            members = sorted(run.members, key=lambda rows: int(rows[0]))
            self.fits.append(Fit(k, members, run.wcss, widths(self.distances, members)))

    def _best(self, k: int) -> Run:
        space = self.prepared.space
        draws = list(dict.fromkeys(self.question.seeding.draws(space, k)))
        runs = [self._split_off(self.fits[-1])]
        for rows in track(f"Trying starts for k = {k}", draws):
            runs.append(Run(self._lloyd, tuple(map(space.point, rows)), Ties()))
        ends = sorted({frozenset(run.centres): run for run in runs}.values(), key=lambda r: r.wcss)
        # One row matters most among few, which is also where trying every run is cheap.
        hopeful = ends[: None if space.size <= _FEW else 1]
        return min((r for run in hopeful for r in (run, *improvements(run))), key=lambda r: r.wcss)

    def _split_off(self, fit: Fit) -> Run:
        """Start from a fit's centres and the row farthest from its own, which lowers the WCSS."""
        space = self.prepared.space
        groups = [rows for rows in fit.members if len(rows)]
        centres = [space.mean(rows) for rows in groups]
        k = fit.k + (len(groups) == fit.k)
        while len(centres) < k:
            centres.append(space.point(self._lloyd.farthest(tuple(centres))))
        return Run(self._lloyd, tuple(centres), Ties())

    @cached_property
    def silhouettes(self) -> Estimates:
        """The mean silhouette for k = 2, 3 and so on."""
        fits, size = self.fits[1:], self.distances.size
        floats = np.array([fit.widths.mean() for fit in fits if fit.widths is not None])

        def exact(position: int) -> Number:
            if size > _FEW:
                return computed_share(floats[position])
            members = fits[position].members
            return total(silhouette(self.distances, members, r).width for r in range(size)) / size

        return Estimates(floats, exact)

    @cached_property
    def favoured(self) -> list[int]:
        """Each k with the highest mean silhouette. The first is suggested."""
        return [position + 2 for position in self.silhouettes.greatest(1.0)]

    def fall(self, k: int) -> Number:
        """How far the WCSS falls from k − 1 to k."""
        return self.fits[k - 2].wcss - self.fits[k - 1].wcss

    def _sharp(self, k: int) -> Fraction:
        """With no clusters the WCSS still bends, going as k^(−2/d) in d dimensions."""
        variances = self.prepared.space.floats.var(axis=1)
        dimensions = 1 / ((variances / variances.sum()) ** 2).sum()
        before, at, after = (each ** (-2 / dimensions) for each in (k - 1, k, k + 1))
        return max(Fraction(SHARP), Fraction(2 * (before - at) / (at - after)))

    @cached_property
    def bend(self) -> int | None:
        """The k after which the fall in the WCSS slows most, if it clearly does."""
        clear = [
            k
            for k in range(2, len(self.fits))
            if self.fall(k) >= self._sharp(k) * self.fall(k + 1)
            and self.fall(k) * WORTHWHILE >= self.fits[0].wcss
        ]
        return min(clear, key=lambda k: self.fall(k + 1) / self.fall(k), default=None)
