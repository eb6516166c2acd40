"""`stepwise.pca`."""

from __future__ import annotations

from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

from stepwise.api import options
from stepwise.api.working import Working, floats
from stepwise.core import limits
from stepwise.core.dataset import Dataset, Matrix
from stepwise.core.errors import InputError
from stepwise.core.words import count
from stepwise.document.blocks import Block, Document, Figure
from stepwise.engine import pca as engine
from stepwise.engine.loadings import Given
from stepwise.engine.preparation import Preparation
from stepwise.engine.scaling import Divisor
from stepwise.explain.pca.narrator import Narrator
from stepwise.readers import Reading, typed

if TYPE_CHECKING:
    from stepwise.study.scheme import Scheme


@options.command
def pca(
    data: object = None,
    *,
    eigenvalues: object = None,
    sdev: object = None,
    total: object = None,
    loadings: object = None,
    threshold: object = None,
    components: int | None = None,
    new: object = None,
    standardise: bool = False,
    **shared: Unpack[options.Options],
) -> PCA:
    """Work PCA on data, a matrix, eigenvalues or loadings. The options are the command's."""
    options.at_most_one("the variances", eigenvalues=eigenvalues, sdev=sdev)
    variances = options.given(eigenvalues=eigenvalues, sdev=sdev)
    divisor = options.choice("divisor", shared.get("divisor"), Divisor)
    if variances and data is not None:
        raise InputError(f"{variances[0]} and the data each give the variances. Give only one.")
    if not variances:
        options.refuse("it goes with --eigenvalues or --sdev", total=total)
    table = None
    if data is None and (variances or loadings is not None):
        reading = {name: shared.get(name) for name in options.READING}
        unused = (
            standardise and loadings is None
        )  # with loadings, it says that they are of z-scores
        options.refuse("there is no data", standardise=unused, divisor=divisor, **reading)
        if not variances:
            options.refuse("loadings alone give no variances", threshold=threshold)
    else:
        table = options.load(data, shared, Reading(kinds=("covariance", "correlation"), task="PCA"))
    if isinstance(table, Matrix):
        options.refuse(f"the {table.kind} matrix is given", divisor=divisor)
        if table.kind == "correlation":
            options.refuse("correlations are standardised already", standardise=standardise)
    given = () if loadings is None else _loadings(loadings, table)
    width = len(table.values.numerators[0]) if table else len(given[0]) if given else 0
    if not width:
        options.refuse("a score needs loadings, which eigenvalues don't give", new=new)
    question = engine.Question(
        table,
        Preparation(
            standardise,
            divisor or "n-1",
            options.whole("components", components, 1, limits.VARIABLES),
        ),
        _variances(eigenvalues, "--eigenvalues"),
        _variances(sdev, "--sdev"),
        None if total is None else typed.number(total, "--total"),
        given,
        None if threshold is None else _share(threshold),
        () if new is None else tuple(typed.points(new, "--new", width)),
    )
    return PCA(engine.solve(question), data, shared)


def _variances(value: object, option: str) -> tuple[Fraction, ...]:
    values = () if value is None else tuple(typed.numbers(value, option))
    if any(value < 0 for value in values):
        raise InputError(f"{option} can't be negative: each measures a component's spread.")
    if len(values) > limits.VARIABLES:
        raise InputError(f"{option} has {len(values):,} values; the limit is {limits.VARIABLES}.")
    return values


def _share(value: object) -> Fraction:
    """0.85, 85 and 85% are all the same."""
    figure = typed.figure(str(value), "--threshold")
    share = figure.value / 100 if figure.percent or figure.value > 1 else figure.value
    if not 0 < share <= 1:
        raise InputError("--threshold must be above 0 and at most 100%, such as 85% or 0.85.")
    return share


def _loadings(value: object, data: Dataset | Matrix | None) -> tuple[Given, ...]:
    from stepwise.readers.loadings import loadings

    given = loadings(value)
    width = len(data.values.numerators[0]) if data else len(given[0]) if given else 0
    if not 0 < len(given) <= width <= limits.VARIABLES:
        raise InputError(
            f"--loadings gives {count(len(given), 'component')} for {count(width, 'variable')}.\n"
            "Give each component as a list, such as 0.6,0.8, and no more of them than variables."
        )
    for number, row in enumerate(given, 1):
        if len(row) != width:
            raise InputError(
                f"--loadings: PC{number} has {count(len(row), 'loading')} for "
                f"{count(width, 'variable')}.\nGive one for each, with ? for one to be found."
            )
        if sum(isinstance(entry, str) for entry in row) > 1 or not any(row):
            raise InputError(f"--loadings: PC{number} may have one ?, and can't be all zeros.")
    return tuple(given)


class PCAStep(NamedTuple):
    name: str
    values: list[float] | list[list[float]]


class PCA(Working):
    method = "pca"
    keys = (
        "eigenvalues",
        "total_variance",
        "pve",
        "cumulative",
        "components_needed",
        "kaiser",
        "loadings",
        "correlations",
        "scores",
        "reconstruction",
        "reconstruction_error",
        "new",
    )

    def __init__(self, analysis: engine.Analysis, source: object, display: options.Display) -> None:
        super().__init__(analysis.question.data, source, display)
        self._analysis = analysis
        self._spectrum = analysis.spectrum
        self._rebuilt = analysis.scaling and analysis.question.preparation.components
        self._narrator = Narrator(analysis, self.style)

    def narrate(self) -> Document:
        return self._narrator.document()

    def figure(self) -> Figure:
        return self._narrator.figure()

    def r_code(self) -> list[Block]:
        from stepwise.explain.r.pca import blocks

        return blocks(self._analysis)

    def scheme(self) -> Scheme:
        from stepwise.study.pca.scheme import PCAScheme

        return PCAScheme(self._narrator)

    def settings(self) -> dict[str, object]:
        question = self._analysis.question
        threshold = question.threshold and float(question.threshold)
        return {**question.preparation._asdict(), "threshold": threshold}

    @cached_property
    def steps(self) -> list[PCAStep]:
        scaling, matrix = self._analysis.scaling, self._analysis.matrix
        steps: dict[str, Any] = {}
        if scaling:
            steps |= {"means": floats(scaling.means), "sds": floats(scaling.sds)}
        if matrix:
            steps["matrix"] = matrix.floats.tolist()
        steps |= {"eigenvalues": self.eigenvalues, "pve": self.pve, "loadings": self.loadings}
        return [PCAStep(name, values) for name, values in steps.items() if values]

    @property
    def eigenvalues(self) -> list[float] | None:
        """With given loadings, the variance of each component's scores."""
        return floats(self._spectrum.variances) if self._spectrum else None

    @property
    def total_variance(self) -> float | None:
        return float(self._spectrum.total) if self._spectrum else None

    @property
    def pve(self) -> list[float] | None:
        return floats(self._spectrum.proportions) if self._spectrum else None

    @property
    def cumulative(self) -> list[float] | None:
        return floats(self._spectrum.cumulative) if self._spectrum else None

    @property
    def components_needed(self) -> int | None:
        return self._analysis.needed

    @property
    def kaiser(self) -> int | None:
        """How many eigenvalues are above their mean."""
        return self._spectrum.above_mean if self._spectrum and self._spectrum.whole else None

    @property
    def loadings(self) -> list[list[float]] | None:
        return [floats(vector) for vector in self._analysis.vectors] or None

    @property
    def correlations(self) -> list[list[float | None]] | None:
        """A row for each component kept, and a column for each variable."""
        analysis = self._analysis
        if not analysis.system:
            return None
        variables = range(len(analysis.variables))
        table = ([analysis.correlation(m, j) for j in variables] for m in range(analysis.kept))
        return [[None if r is None else float(r) for r in row] for row in table]

    @cached_property
    def scores(self) -> list[list[float]] | None:
        return self._analysis.projection.scores.tolist() if self._analysis.scaling else None

    @cached_property
    def reconstruction(self) -> list[list[float]] | None:
        return self._analysis.projection.reconstruction.tolist() if self._rebuilt else None

    @property
    def reconstruction_error(self) -> float | None:
        """The sum of squared errors, in the units analysed."""
        return float(self._analysis.squared_error) if self._rebuilt else None

    @property
    def new(self) -> list[list[float]] | None:
        return [floats(scores) for scores in self._analysis.new_scores] or None
