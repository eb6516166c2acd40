"""`stepwise.elbow`."""

from __future__ import annotations

from typing import NamedTuple, Unpack

from stepwise.api import options
from stepwise.api.working import Working, floats, from_one
from stepwise.core import limits
from stepwise.document.blocks import Block, Document, Figure
from stepwise.engine import elbow as engine
from stepwise.engine.seeding import Init
from stepwise.explain.elbow import Narrator
from stepwise.readers import Reading


@options.command
def elbow(
    data: object = None,
    max_k: int | None = None,
    *,
    starts: int | None = None,
    init: Init | None = None,
    seed: int | None = None,
    standardise: bool = False,
    components: int | None = None,
    **shared: Unpack[options.Options],
) -> Elbow:
    """Compare values of k by their WCSS and silhouettes. The options are the command's."""
    reading = Reading(most_rows=limits.PAIRWISE_ROWS, task="choosing k")
    dataset = options.observations(data, shared, reading)
    question = engine.Question(
        dataset,
        options.preparation(dataset, shared, standardise, components),
        options.whole("max_k", max_k, 2, limits.ELBOW_K),
        options.seeding(starts, init, seed),
    )
    return Elbow(engine.Elbow(question), data, shared)


class FitStep(NamedTuple):
    k: int
    wcss: float
    clusters: list[list[int]] | None  # the rows of each
    silhouettes: list[float] | None  # of each row


class Elbow(Working):
    method = "elbow"
    keys = ("k", "wcss", "silhouette", "suggested_k", "elbow")

    def __init__(self, solved: engine.Elbow, source: object, display: options.Display) -> None:
        super().__init__(solved.question.data, source, display)
        self._solved = solved
        self._narrator = Narrator(solved, self.style)

    def narrate(self) -> Document:
        return self._narrator.document()

    def figure(self) -> Figure:
        return self._narrator.figure()

    def r_code(self) -> list[Block]:
        from stepwise.explain.r.elbow import blocks

        return blocks(self._solved)

    def settings(self) -> dict[str, object]:
        question = self._solved.question
        return question.preparation._asdict() | question.seeding._asdict()

    @property
    def steps(self) -> list[FitStep]:
        full = self.detail == "full"
        return [
            FitStep(
                fit.k,
                float(fit.wcss),
                [from_one(rows) for rows in fit.members] if full else None,
                fit.widths.tolist() if full and fit.widths is not None else None,
            )
            for fit in self._solved.fits
        ]

    @property
    def k(self) -> list[int]:
        return [fit.k for fit in self._solved.fits]

    @property
    def wcss(self) -> list[float]:
        return floats(fit.wcss for fit in self._solved.fits)

    @property
    def silhouette(self) -> list[float | None]:
        return [None, *floats(self._solved.silhouettes.floats)]

    @property
    def suggested_k(self) -> int:
        return self._solved.favoured[0]

    @property
    def elbow(self) -> int | None:
        """The k at which the WCSS bends, if it clearly does."""
        return self._solved.bend
