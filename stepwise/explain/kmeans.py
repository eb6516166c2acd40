"""The working for k-means: its set-up, its score and its answer."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from stepwise.core.numbers import Number, in_full, sqrt
from stepwise.core.scaled import Indices
from stepwise.core.words import count, listing
from stepwise.document.blocks import (
    Block,
    Code,
    Column,
    Document,
    Figure,
    Heading,
    Inline,
    Table,
    Text,
    say,
    show,
)
from stepwise.document.figures import Panels
from stepwise.document.maths import Equation, Expr, Name, Symbol, add, by, over
from stepwise.document.pen import Style
from stepwise.engine.kmeans import Clustering
from stepwise.engine.lloyd import members
from stepwise.engine.space import Rows
from stepwise.explain import clusters, formulas, setup
from stepwise.explain.passes import Passes
from stepwise.explain.view import View

_METHODS = {"mean": "k-means", "median": "k-medians", "medoid": "k-medoids"}
_PANELS = 6
_EXPANDED_TERMS = 12


class Narrator:
    def __init__(self, clustering: Clustering, style: Style, roots: bool = False) -> None:
        self.clustering = clustering
        self.question = clustering.question
        self.run = clustering.run
        self.space = clustering.space
        self.prepared = clustering.prepared
        self.data = self.question.data
        self.names = self.question.names
        self.rules = self.question.rules
        self.style = style
        self.pen = setup.take_pen(style, self.data)
        self.passes = Passes(self.pen, clustering, roots)
        self.groups: dict[str, Rows] = dict(zip(self.names, self.run.members, strict=True))
        self.by_means = self.rules.update == "mean"

    def document(self) -> Document:
        blocks = [*self.set_up()]
        if self.space.width > 2 or self.prepared.rescaled:
            blocks += setup.numbered_rows(self.pen, self.data)
        blocks += setup.preparation(self.pen, self.prepared)
        if self.pen.working:
            blocks += [*self._starts(), *self.passes.all(), *self._scores(), *self._new()]
            blocks += self._plots()
        title = setup.title(f"{_METHODS[self.rules.update]} clustering", self.data)
        return Document(title, [*blocks, *self._answer()])

    def set_up(self) -> Iterator[Block]:
        metric = formulas.METRICS[self.rules.metric] + ", compared as squares" * self.passes.squares
        update = {
            "mean": "",
            "median": " Each centre moves to its cluster's median, variable by variable.",
            "medoid": " Each centre moves to the row of least total distance to its cluster.",
        }[self.rules.update]
        yield Heading("Set-up")
        yield say(
            *setup.what_was_read(self.data, "group them"),
            setup.scale_choice(self.pen, self.prepared),
            setup.reduction_choice(self.pen, self.prepared),
            f"{metric}.{update}",
            [self.pen.equation(Symbol("k"), len(self.names)), *self._start()],
            setup.brief_notice(self.style, self.data),
        )

    def _start(self) -> list[Inline]:
        question = self.question
        if question.seeding:
            starts, init, seed = question.seeding
            how = "k-means++" if init == "kmeans++" else "random"
            return [f". No start was given, so try {count(starts, f'{how} start')} (seed {seed})."]
        if self.run.partition is not None:
            groups = zip(self.names, members(self.run.partition, len(self.names)), strict=True)
            sets = [f"{n} = {clusters.members(self.pen, self.data.labels, g)}" for n, g in groups]
            return [f", starting from clusters {listing(sets, most=len(sets))}."]
        lead = ", starting at "
        if question.rows and self.data.named_by != "value":
            lead += f"rows {listing([self.data.labels[row] for row in question.rows])}: "
        units = ""
        if self.prepared.rescaled:
            units = ", as scores" if self.prepared.reduction else ", as z-scores"
        return [lead, *self.centres_in_line(), f"{units}."]

    def centres_in_line(self) -> list[Inline]:
        parts: list[Inline] = []
        for cluster, centre in enumerate(self.run.start):
            symbol, position = self.passes.centre(cluster), self.passes.position(centre)
            parts += [", ", self.pen.equation(symbol, position)]
        return parts[1:]

    def _starts(self) -> Iterator[Block]:
        search, labels = self.clustering.search, self.data.labels
        if search is None:
            return
        trials = search.trials
        values = [trial.objective for trial in trials]
        best = {number for number, value in enumerate(values) if value == values[search.best]}
        firsts = [clusters.braces(labels, trial.rows, 5)[1:-1] for trial in trials]
        passes = [str(trial.passes) for trial in trials]
        yield Heading("Starts")
        yield Table(
            [
                Column("Start", [str(number) for number in range(1, len(trials) + 1)]),
                Column("First centres", firsts, "text"),
                Column("Passes", passes),
                Column(self._objective, self.pen.cells(values), marked=best),
            ],
            "lowest",
        )
        others = len(trials) - len(best)
        settled = self.by_means and all(trial.outcome == "converged" for trial in trials)
        worse = "stopped at a worse local minimum" if settled else "ended higher"
        rows = (self.data.values.row(row) for row in trials[search.best].rows)
        centres = (";" if len(self.data.columns) > 1 else ",").join(
            ",".join(map(in_full, row)) for row in rows
        )
        yield say(
            f"{count(others, 'start')} {worse}." if others else "",
            f"The working follows start {search.best + 1}. To repeat it, give:",
        )
        yield Code(f'--centres "{centres}"', "sh")
        if self.pen.full and (self.prepared.rescaled or self.data.named_by != "value"):
            yield say(["It starts at ", *self.centres_in_line(), "."])

    @property
    def _objective(self) -> str:
        return "WCSS" if self.by_means else "Cost"

    def _scores(self) -> Iterator[Block]:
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

    def pairwise_line(self) -> Equation:
        return self.pen.work(by(2, Name("WCSS")), 2 * self.run.wcss)

    def _wcss(self) -> Iterator[Block]:
        wcss, whole = self.run.wcss, self.clustering.total_sum_of_squares
        if self.space.width > 1 or self.run.scoring:
            yield say("For each cluster, add up its rows' squared distances to its mean.")
        yield show(*self.wcss_lines())
        share = self.pen.result(over(wcss, whole), wcss / whole) if whole else ""
        yield say(
            ["Pairwise within-cluster variation: ", self.pairwise_line(), "."],
            ["WCSS over the total sum of squares: ", share, "."] if whole else "",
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

    def _new(self) -> Iterator[Block]:
        placements = self.clustering.placements
        for number, (values, placement) in enumerate(
            zip(self.question.new, placements, strict=True)
        ):
            name = "new" if len(placements) == 1 else f"new{number + 1}"
            yield Heading(f"New observation {self.pen.point(values)}")
            if self.prepared.rescaled:
                position = self.pen.work(Name(name), self.passes.position(placement.point))
                yield say(["In the units clustered, ", position, "."])
            yield from self.passes.placing(name, placement)

    @cached_property
    def _view(self) -> View:
        return View(self.prepared)

    def figure(self) -> Figure:
        """Pass by pass, with the centres' moves. In text, the final clusters."""
        final = self._view.scatter(self.groups, self.run.centres)
        steps = [(n, step) for n, step in enumerate(self.run.passes, 1) if step.changed]
        if len(steps) > _PANELS:
            steps[_PANELS - 1 : -1] = []
        panels = [
            self._view.scatter(
                dict(
                    zip(self.names, members(step.assignment.clusters, len(self.names)), strict=True)
                ),
                step.after.centres,
                step.centres,
                f"Pass {number}",
            )
            for number, step in steps
        ]
        drawing = Panels(panels) if panels else final
        return Figure("clusters", self._view.caption, drawing, final)

    def _plots(self) -> list[Block]:
        return [Heading("Plot"), self.figure()]

    def _answer(self) -> Iterator[Block]:
        pen, run = self.pen, self.run
        in_line = self.space.width <= 2 and not self.prepared.rescaled
        centres = [self.space.coordinates(centre) for centre in run.centres]
        asides = [f", centre {pen.point(centre)}" for centre in centres] if in_line else []
        yield Heading("Answer")
        yield from clusters.described(
            pen, self.data.labels, self.prepared.scaling, self.groups, asides
        )
        if not in_line:
            yield from self._centre_tables(centres)
        placed = zip(self.question.new, self.clustering.placements, strict=True)
        yield say(
            self._result(),
            *(f"{pen.point(at)} goes to cluster {self.names[to.cluster]}." for at, to in placed),
            clusters.lone_rows(self.data, run.members),
            *self._drags(),
            *self._limits(),
        )

    def _centre_tables(self, centres: Sequence[Sequence[Number]]) -> Iterator[Block]:
        prepared = self.prepared
        originals = zip(self.names, self.clustering.original_centres, strict=True)
        if prepared.rescaled:
            heading = "Centre (scores)" if prepared.reduction else "Centre (z-scores)"
            clustered = dict(zip(self.names, centres, strict=True))
            yield clusters.centres_table(self.pen, heading, prepared.columns, clustered)
        heading = "Mean" if prepared.reduction else "Centre"
        heading += " (own units)" * prepared.rescaled
        own = {name: centre for name, centre in originals if centre}
        yield clusters.centres_table(self.pen, heading, self.data.columns, own)

    def _result(self) -> Text:
        pen, run, whole = self.pen, self.run, self.clustering.total_sum_of_squares
        wcss = pen.result(Name("WCSS"), run.wcss)
        after = f" after {count(len(run.passes), 'pass', 'passes')}" if run.passes else ""
        if not self.by_means:
            cost = pen.result(Name("Cost"), run.cost)
            return [cost, f"{after}. About the clusters' means, ", wcss, "."]
        if not whole:
            return [wcss, f"{after}."]
        share = pen.percent(1 - run.wcss / whole)
        return [
            wcss,
            f"{after}, so the clusters account for {share} of the total sum of squares, "
            f"{pen.number(whole)}.",
        ]

    def _drags(self) -> Iterator[str]:
        for row, cluster, without in self.clustering.drags:
            centre = self.pen.point(self.space.coordinates(without))
            yield (
                f"{setup.row_name(self.data, row, 'Row')} drags the centre of cluster "
                f"{self.names[cluster]}, which would be at {centre} without it."
            )

    def _limits(self) -> Iterator[str]:
        run = self.run
        tied = [
            str(number)
            for number, step in enumerate(run.passes, 1)
            if step.assignment.ties or any(len(rows) > 1 for rows in step.after.medoids.values())
        ]
        if tied:
            where = f"pass{'es' * (len(tied) > 1)} {listing(tied, most=5)}"
            yield f"Breaking the tie in {where} another way may change the result."
        if not run.passes:
            yield "Only the start was scored: no pass was made."
        elif run.outcome == "stopped":
            yield "--passes stopped it before it had converged: more passes may move rows."
        elif run.outcome == "cycling":
            yield "The passes cycle and never converge: these are only the last clusters reached."
        elif len(self.names) > 1 and run.objective != 0:
            lloyd = self.by_means and self.rules.metric == "euclidean"
            if lloyd and not run.passes[-1].assignment.ties:
                yield "k-means stops at a local minimum: another start may give other clusters."
            else:
                yield "Another start may give other clusters."
