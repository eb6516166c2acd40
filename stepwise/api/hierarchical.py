"""`stepwise.hierarchical`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Unpack

from stepwise.api import options
from stepwise.api.working import Working, floats, from_one
from stepwise.core import limits
from stepwise.core.dataset import Matrix
from stepwise.core.errors import InputError
from stepwise.document.blocks import Block, Document, Figure
from stepwise.engine import hierarchy as engine
from stepwise.engine.agglomerative import Agglomeration
from stepwise.engine.linkages import LINKAGES, LinkageName
from stepwise.engine.metrics import Metric
from stepwise.explain.hierarchical.narrator import Narrator
from stepwise.readers import Reading, typed

if TYPE_CHECKING:
    from stepwise.study.scheme import Scheme


@options.command
def hierarchical(
    data: object = None,
    linkage: str | Sequence[LinkageName] | None = None,
    *,
    divisive: bool = False,
    metric: Metric | None = None,
    k: int | None = None,
    cut_height: object = None,
    ward_height: engine.WardHeight | None = None,
    ties: Literal["first", "last"] | None = None,
    standardise: bool = False,
    components: int | None = None,
    **shared: Unpack[options.Options],
) -> Hierarchical:
    """Work hierarchical clustering on observations or a matrix. The options are the command's."""
    options.at_most_one("the cut", k=k, cut_height=cut_height)
    reading = Reading(
        kinds=("distance", "similarity"),
        most_rows=limits.DIVISIVE_ROWS if divisive else limits.PAIRWISE_ROWS,
        task="divisive clustering" if divisive else "hierarchical clustering",
    )
    if divisive:
        options.refuse("--divisive splits clusters and links none", linkage=linkage)
    linkages = [None] if divisive else _linkages(linkage or "complete")
    if "ward" not in linkages:
        options.refuse("the linkage is not ward", ward_height=ward_height)
    table = options.load(data, shared, reading)
    question = engine.Question(
        table,
        options.preparation(table, shared, standardise, components),
        options.metric_for(table, metric),
        ward_height=options.choice("ward_height", ward_height, engine.WardHeight) or "increase",
        ties=options.choice("ties", ties, ("first", "last")) or "first",
        k=options.whole("k", k, 1, limits.PAIRWISE_ROWS),
        cut_height=None if cut_height is None else typed.number(cut_height, "--cut-height"),
    )
    for name in linkages:
        _require_sense(question._replace(linkage=name))
    source = engine.Source.of(table, question.preparation, question.metric)
    solved = [engine.solve(question._replace(linkage=name), source=source) for name in linkages]
    return Hierarchical(solved, data, shared)


def _linkages(value: str | Sequence[str]) -> list[Any]:
    names = [
        name.strip().lower() for name in (value.split(",") if isinstance(value, str) else value)
    ]
    return [options.choice("linkage", name, tuple(LINKAGES)) for name in dict.fromkeys(names)]


def _require_sense(question: engine.Question) -> None:
    similarity = isinstance(question.data, Matrix) and question.data.kind == "similarity"
    method = f"--linkage {question.linkage}" if question.linkage else "--divisive"
    on_means = question.linkage in ("ward", "centroid")
    if on_means and question.metric != "euclidean":
        raise InputError(
            f"{method} works on Euclidean distances, so it can't take --metric {question.metric}."
        )
    if similarity and (on_means or question.linkage is None):
        raise InputError(
            f"{method} needs distances, and this is a similarity matrix.\n"
            "Use single, complete, average or weighted linkage."
        )
    if not similarity and (question.cut_height or 0) < 0:
        raise InputError("--cut-height can't be negative: no distance is.")


class MergeStep(NamedTuple):
    """A merge, or a split. Clusters go by their first rows."""

    number: int
    clusters: list[int]
    height: float
    size: int
    tied: bool
    members: list[list[int]] | None  # the rows of the two clusters
    distances: dict[str, float] | None  # the new cluster's row of the matrix
    splinter: list[int] | None  # rows, in the order that they left


class Hierarchical(Working):
    """With several linkages, the attributes are the first one's, and `linkages` has them all."""

    method = "hierarchical"
    keys = (
        "heights",
        "merges",
        "assignments",
        "suggested_k",
        "cophenetic_correlation",
        "divisive_coefficient",
    )

    def __init__(
        self, solved: Sequence[engine.Hierarchy], source: object, display: options.Display
    ) -> None:
        super().__init__(solved[0].question.data, source, display)
        self._solved = solved
        self._first = solved[0]
        self._narrator = Narrator(solved, self.style)

    def narrate(self) -> Document:
        return self._narrator.document()

    def figure(self) -> Figure:
        self._require_one("--plot")
        return self._narrator.figure()

    def r_code(self) -> list[Block]:
        from stepwise.explain.r.hierarchical import blocks

        return blocks(self._solved)

    def scheme(self) -> Scheme:
        from stepwise.study.hierarchical.scheme import HierarchyScheme

        self._require_one("Checking")
        return HierarchyScheme(self._narrator)

    def _require_one(self, what: str) -> None:
        if len(self._solved) > 1:
            raise InputError(f"{what} is for one tree at a time. Give one --linkage.")

    def settings(self) -> dict[str, object]:
        question = self._first.question
        chosen: dict[str, object] = {"linkage": question.linkage, "ties": question.ties}
        if self._first.prepared:
            chosen |= {"metric": question.metric, **question.preparation._asdict()}
        if any(hierarchy.question.linkage == "ward" for hierarchy in self._solved):
            chosen["ward_height"] = question.ward_height
        cut = None if question.cut_height is None else float(question.cut_height)
        return chosen | {"divisive": self._first.divisive, "k": question.k, "cut_height": cut}

    def result(self) -> dict[str, Any]:
        if len(self._solved) == 1:
            return super().result()
        return super().result() | {"linkages": {n: h.result() for n, h in self.linkages.items()}}

    @cached_property
    def linkages(self) -> dict[str, Hierarchical]:
        return {
            each.question.linkage: Hierarchical([each], self.source, self.display)
            for each in self._solved
            if each.question.linkage
        }

    @cached_property
    def steps(self) -> list[MergeStep]:
        hierarchy, full = self._first, self.detail == "full"
        tree, work, tied = hierarchy.tree, hierarchy.work, set(hierarchy.tied_steps)
        merging = isinstance(work, Agglomeration)
        rows = [
            dict(zip(map(str, from_one(others)), row.floats.tolist(), strict=True))
            for others, row in (hierarchy.new_rows() if full and merging else ())
        ]
        return [
            MergeStep(
                step + 1,
                pair,
                height,
                tree.sizes[hierarchy.node(step)],
                step in tied,
                [from_one(tree.rows(part)) for part in hierarchy.parts(step)] if full else None,
                rows[step] if rows else None,
                None
                if isinstance(work, Agglomeration)
                else from_one(move.row for move in work.splits[step].moves),
            )
            for step, (pair, height) in enumerate(zip(self.merges, self.heights, strict=True))
        ]

    @cached_property
    def heights(self) -> list[float]:
        heights = self._first.heights
        short = len(heights.floats) < limits.FULL_DETAIL_ROWS
        return floats(heights.all() if short else heights.floats)

    @cached_property
    def merges(self) -> list[list[int]]:
        tree = self._first.tree
        parts = map(self._first.parts, range(tree.size - 1))
        return [[tree.first[left] + 1, tree.first[right] + 1] for left, right in parts]

    @property
    def assignments(self) -> list[int] | None:
        """At the cut that was asked for, or else at the largest jump."""
        numbers = {row: n for n, rows in enumerate(self._first.clusters, 1) for row in rows}
        return [numbers[row] for row in sorted(numbers)] or None

    @property
    def suggested_k(self) -> int | None:
        """The number of clusters at the largest jump in height."""
        return next(iter(self._first.largest_jumps), None)

    @property
    def cophenetic_correlation(self) -> float | None:
        value = self._first.cophenetic_correlation
        return None if value is None else float(value)

    @property
    def divisive_coefficient(self) -> float | None:
        value = self._first.divisive_coefficient
        return None if value is None else float(value)
