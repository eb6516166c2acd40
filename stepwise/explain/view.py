"""Where to plot clustered points."""

from collections.abc import Mapping, Sequence

import numpy as np

from stepwise.core.limits import FULL_DETAIL_ROWS
from stepwise.core.scaled import Floats
from stepwise.document.figures import Group, Position, Scatter
from stepwise.engine.preparation import Prepared
from stepwise.engine.space import Point, Rows


class View:
    """A plane to plot clusters in: the variables clustered, or else the first two components."""

    def __init__(self, prepared: Prepared) -> None:
        self.prepared = prepared
        space = prepared.space
        self.axes = list(prepared.columns[:2])
        if prepared.how.standardise and not prepared.reduction:
            self.axes = [f"z({name})" for name in self.axes]
        self._mean, self._basis = np.zeros(space.width), np.eye(space.width)[:, :2]
        points = space.table()
        self.projected = space.width > 2 and not prepared.reduction
        if self.projected:
            self.axes = ["PC1", "PC2"]
            self._mean, self._basis = points.mean(axis=0), self._components()
        self._points = (points - self._mean) @ self._basis

    def _components(self) -> Floats:
        from stepwise.engine import pca

        if not any(self.prepared.scaling.variances):
            return self._basis
        analysis = pca.solve(pca.Question(self.prepared.data, self.prepared.how))
        return np.array(analysis.vectors[:2], dtype=float).T

    def scatter(
        self,
        clusters: Mapping[str, Rows],
        centres: Sequence[Point] = (),
        before: Sequence[Point] = (),
        title: str = "",
    ) -> Scatter:
        data, flat = self.prepared.data, len(self.axes) == 1
        labelled = len(data.labels) <= FULL_DETAIL_ROWS and data.named_by != "value"
        groups = []
        for cluster, (name, rows) in enumerate(clusters.items()):
            points = self._points[rows]
            y = np.full(len(rows), float(cluster)) if flat else points[:, 1]
            labels = [data.labels[row] for row in rows] if labelled else []
            ends = (self._at(c[cluster], cluster) if c else None for c in (centres, before))
            groups.append(Group(name, points[:, 0], y, labels, *ends))
        return Scatter(self.axes[0], "" if flat else self.axes[1], groups, title=title)

    def _at(self, point: Point, cluster: int) -> Position:
        coordinates = np.array(self.prepared.space.coordinates(point), dtype=float)
        at = (coordinates - self._mean) @ self._basis
        return float(at[0]), float(at[1] if len(at) > 1 else cluster)

    @property
    def caption(self) -> str:
        on_components = self.projected or (self.prepared.reduction and len(self.axes) > 1)
        plane = ", on the first two principal components" if on_components else ""
        return f"Each row is marked by its cluster{plane}."
