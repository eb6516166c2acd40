"""The covariance or correlation matrix of a PCA."""

from collections.abc import Iterator

from stepwise.core.dataset import Matrix
from stepwise.core.numbers import in_full
from stepwise.document.blocks import Block, Column, Heading, Table, show
from stepwise.document.maths import Equation, add, call, minus, over, root, squared, times
from stepwise.document.pen import Pen
from stepwise.engine.pca import Analysis
from stepwise.explain import components, setup


def kind(analysis: Analysis) -> str:
    data = analysis.question.data
    if isinstance(data, Matrix) and not analysis.question.preparation.standardise:
        return data.kind
    return "correlation" if analysis.question.preparation.standardise else "covariance"


def letter(analysis: Analysis) -> str:
    return "R" if kind(analysis) == "correlation" else "S"


def blocks(pen: Pen, analysis: Analysis) -> Iterator[Block]:
    matrix, names = analysis.matrix, analysis.variables
    assert matrix
    lines = list(_entries(pen, analysis))
    tabulated = pen.full or matrix.size <= components.LONGEST_FORMULA
    if lines or tabulated:
        yield Heading(f"{kind(analysis).capitalize()} matrix {letter(analysis)}")
    if lines:
        yield show(*lines)
    if tabulated:
        cells = [
            pen.cells(matrix.column(j)) if lines else [*map(in_full, matrix.values.row(j))]
            for j in range(matrix.size)
        ]
        yield Table([Column("", names, "text"), *map(Column, names, cells)])


def _entries(pen: Pen, analysis: Analysis) -> Iterator[Equation]:
    """The first variance and covariance worked in full, and from them the first correlation."""
    matrix, scaling = analysis.matrix, analysis.scaling
    assert matrix
    x, y = analysis.variables[:2]
    covariance = matrix.values.at(0, 1)
    if scaling:
        rows = range(scaling.raw.size) if scaling.raw.size <= setup.LONGEST_SUM and pen.full else ()
        gaps = [
            [minus(scaling.data.values.at(r, j), scaling.means[j]) for r in rows] for j in (0, 1)
        ]
        entries = [(call("cov", x, y), [*map(times, *gaps)], covariance)]
        if not matrix.standardised:
            entries.insert(0, (call("var", x), [*map(squared, gaps[0])], matrix.variances[0]))
        for name, terms, value in entries:
            in_terms = [over(add(terms), scaling.degrees)] if terms else []
            yield pen.work(name, *in_terms, over(value * scaling.degrees, scaling.degrees), value)
    if matrix.standardised:
        spread = times(*scaling.sds[:2]) if scaling else root(times(*matrix.variances[:2]))
        general = over(call("cov", x, y), times(call("sd", x), call("sd", y)))
        yield pen.work(call("r", x, y), general, over(covariance, spread), matrix.entry(0, 1))
