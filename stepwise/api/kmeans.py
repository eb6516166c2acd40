"""`stepwise.kmeans`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple, Unpack

from stepwise.api import options
from stepwise.api.working import Working, floats, from_one
from stepwise.core import limits
from stepwise.core.dataset import Dataset
from stepwise.core.errors import InputError
from stepwise.core.words import count
from stepwise.document.blocks import Block, Document, Figure
from stepwise.engine import kmeans as engine
from stepwise.engine.lloyd import Centres, Rules
from stepwise.engine.seeding import Init
from stepwise.engine.ties import TieRule
from stepwise.explain.kmeans.narrator import Narrator
from stepwise.readers import Reading, typed

if TYPE_CHECKING:
    from stepwise.study.scheme import Scheme


@options.command
def kmeans(
    data: object = None,
    k: int | None = None,
    *,
    centres: object = None,
    centres_at: object = None,
    partition: object = None,
    starts: int | None = None,
    init: Init | None = None,
    seed: int | None = None,
    passes: int | None = None,
    metric: Literal["euclidean", "manhattan"] | None = None,
    update: Literal["mean", "median", "medoid"] | None = None,
    roots: bool = False,
    ties: TieRule | None = None,
    new: object = None,
    standardise: bool = False,
    components: int | None = None,
    **shared: Unpack[options.Options],
) -> KMeans:
    """Work k-means on a path, lists, an array or a data frame. The options are the command's."""
    rules = Rules(
        options.choice("metric", metric, ("euclidean", "manhattan")) or "euclidean",
        options.choice("update", update, ("mean", "median", "medoid")) or "mean",
        options.choice("ties", ties, TieRule) or "first",
        options.whole("passes", passes, 0, limits.PASSES),
    )
    k = options.whole("k", k, 1, limits.CLUSTERS)
    options.at_most_one("the start", centres=centres, centres_at=centres_at, partition=partition)
    start = options.given(centres=centres, centres_at=centres_at, partition=partition)
    if start:
        options.refuse(f"{start[0]} gives the start", starts=starts, init=init, seed=seed)
    if rules.metric == "manhattan":
        options.refuse("Manhattan distances are never squared", roots=roots)
    column = partition if isinstance(partition, str) and not {*partition} & {*",{;"} else None
    reading = Reading(task="k-means", partition=column)
    if rules.update == "medoid":
        reading = reading._replace(task="k-medoids", most_rows=limits.PAIRWISE_ROWS)
    dataset = options.observations(data, shared, reading)
    width = len(dataset.columns)
    question = engine.Question(
        dataset, (), options.preparation(dataset, shared, standardise, components), rules
    )
    if centres is not None:
        question = question._replace(centres=tuple(typed.points(centres, "--centres", width)))
    elif centres_at is not None:
        from stepwise.readers.rows import RowFinder

        question = question._replace(rows=(*RowFinder(dataset, "--centres-at").rows(centres_at),))
    elif partition is not None:
        names, clusters = _partition(dataset, partition)
        question = question._replace(names=names, partition=clusters)
    elif k is None:
        raise InputError("Say how many clusters with --k, or give --centres or --partition.")
    else:
        question = question._replace(seeding=options.seeding(starts, init, seed))
    implied = len(question.centres or question.rows or question.names)
    _require_agreement(k, implied, "".join(start), width)
    question = question._replace(
        names=question.names or tuple(str(c + 1) for c in range(implied or k or 0)),
        new=() if new is None else tuple(typed.points(new, "--new", width)),
    )
    return KMeans(engine.solve(question), data, shared, roots)


def _require_agreement(k: int | None, implied: int, start: str, width: int) -> None:
    if implied > limits.CLUSTERS:
        raise InputError(f"{start} makes {implied:,} clusters; the limit is {limits.CLUSTERS}.")
    if k and implied and k != implied:
        fix = "Leave --k out, or make them agree."
        if start == "--centres" and width > 1:
            fix = 'A shell cuts a command at a semicolon, so quote the centres: "2,10;5,8".'
        raise InputError(f"--k is {k}, but {start} gives {count(implied, 'cluster')}.\n{fix}")


def _partition(data: Dataset, value: object) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """The clusters' names in order, and each row's cluster."""
    from stepwise.readers.rows import RowFinder, names

    entries: Sequence[str]
    if isinstance(value, str) and {*value} & {*"{;"}:
        groups = enumerate(RowFinder(data, "--partition").clusters(value), 1)
        placed = {row: str(number) for number, rows in groups for row in rows}
        entries = [placed[row] for row in sorted(placed)]
    else:
        entries = data.partition or names(value)
    if len(entries) != len(data.labels):
        raise InputError(
            f"--partition places {count(len(entries), 'row')}, but the data has "
            f"{len(data.labels):,}.\nGive a cluster for each row in turn, or a column's name."
        )
    numeric = all(entry.isascii() and entry.isdigit() for entry in entries)
    ordered = sorted(
        {*entries}, key=lambda name: (name.zfill(40) if numeric else name.lower(), name)
    )
    numbers = {name: cluster for cluster, name in enumerate(ordered)}
    return tuple(ordered), tuple(numbers[entry] for entry in entries)


class PassStep(NamedTuple):
    number: int
    centres: list[list[float]]  # to which the rows were assigned
    distances: list[list[float]] | None  # a row for each observation; squared, if Euclidean
    assignments: list[int] | None
    moved: int | None  # how many rows changed cluster
    tied: list[int]  # rows
    empty: list[int]  # clusters
    new_centres: list[list[float]]


class KMeans(Working):
    method = "kmeans"
    keys = (
        "cluster_names",
        "assignments",
        "centres",
        "original_centres",
        "sizes",
        "wcss",
        "cluster_wcss",
        "total_sum_of_squares",
        "pairwise_variation",
        "cost",
        "passes",
        "converged",
        "starts",
        "new",
    )

    def __init__(
        self, clustering: engine.Clustering, source: object, display: options.Display, roots: bool
    ) -> None:
        super().__init__(clustering.question.data, source, display)
        self._clustering = clustering
        self._run = clustering.run
        self._narrator = Narrator(clustering, self.style, roots)

    def narrate(self) -> Document:
        return self._narrator.document()

    def figure(self) -> Figure:
        return self._narrator.figure()

    def r_code(self) -> list[Block]:
        from stepwise.explain.r.kmeans import blocks

        return blocks(self._clustering)

    def scheme(self) -> Scheme:
        from stepwise.study.kmeans.scheme import KMeansScheme

        return KMeansScheme(self._narrator)

    def settings(self) -> dict[str, object]:
        question = self._clustering.question
        seeded = question.seeding._asdict() if question.seeding else {}
        chosen = question.preparation._asdict() | question.rules._asdict() | seeded
        return {"k": len(question.names), **chosen}

    def _points(self, centres: Centres) -> list[list[float]]:
        return [floats(self._clustering.space.coordinates(centre)) for centre in centres]

    @cached_property
    def steps(self) -> list[PassStep]:
        lloyd, full = self._clustering.lloyd, self.detail == "full"
        steps = []
        for number, step in enumerate(self._run.passes, 1):
            table = [lloyd.distances(centre).floats.tolist() for centre in step.centres * full]
            steps.append(
                PassStep(
                    number,
                    self._points(step.centres),
                    [list(row) for row in zip(*table, strict=True)] or None,
                    (step.assignment.clusters + 1).tolist() if full else None,
                    None if step.moved is None else len(step.moved),
                    from_one(step.assignment.ties),
                    from_one(step.after.empty),
                    self._points(step.after.centres),
                )
            )
        return steps

    @property
    def cluster_names(self) -> list[str]:
        return list(self._clustering.question.names)

    @property
    def assignments(self) -> list[int]:
        return list((self._run.clusters + 1).tolist())

    @property
    def centres(self) -> list[list[float]]:
        return self._points(self._run.centres)

    @property
    def original_centres(self) -> list[list[float] | None]:
        return [floats(centre) if centre else None for centre in self._clustering.original_centres]

    @property
    def sizes(self) -> list[int]:
        return [len(rows) for rows in self._run.members]

    @property
    def wcss(self) -> float:
        return float(self._run.wcss)

    @property
    def cluster_wcss(self) -> list[float]:
        return floats(self._run.sums_of_squares)

    @property
    def total_sum_of_squares(self) -> float:
        return float(self._clustering.total_sum_of_squares)

    @property
    def pairwise_variation(self) -> float:
        return 2 * self.wcss

    @property
    def cost(self) -> float:
        return float(self._run.cost)

    @property
    def passes(self) -> int:
        return len(self._run.passes)

    @property
    def converged(self) -> bool:
        return self._run.outcome == "converged"

    @property
    def starts(self) -> list[float] | None:
        """The WCSS, or the cost, that each seeded start reached."""
        search = self._clustering.search
        return floats(trial.objective for trial in search.trials) if search else None

    @property
    def new(self) -> list[int] | None:
        return from_one(placement.cluster for placement in self._clustering.placements) or None
