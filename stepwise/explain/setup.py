"""What every working opens with: the data that was read, and how it is scaled."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from stepwise.core import limits
from stepwise.core.dataset import Dataset, Matrix
from stepwise.core.errors import InputError
from stepwise.core.numbers import Number, in_full
from stepwise.core.scaled import largest
from stepwise.core.words import count, listing
from stepwise.document.blocks import Block, Column, Heading, Table, Text, say, show
from stepwise.document.maths import Equation, Name, Symbol, add, call, minus, over, root, squared
from stepwise.document.pen import Pen, Style
from stepwise.engine.preparation import Prepared
from stepwise.engine.scaling import Scaling
from stepwise.engine.space import Space

LONGEST_SUM = limits.FULL_DETAIL_ROWS  # a longer sum is shown as its total
_DOMINANT = 5  # the ratio of standard deviations at which scale is worth a warning


def take_pen(style: Style, data: Dataset | Matrix | None, spread: Number | None = None) -> Pen:
    """A pen with the detail settled, and with places to suit the data's scale."""
    if data is not None:
        numerators, denominator = data.values
        if isinstance(data, Dataset):
            numerators = numerators.max(axis=0) - numerators.min(axis=0)
        spread = Fraction(largest(numerators), denominator)
    return Pen(style._replace(detail=style.detail_for(len(data.labels) if data else 0)), spread)


def brief_notice(style: Style, data: Dataset | Matrix | None) -> str:
    if style.detail or not data or style.detail_for(len(data.labels)) == "full":
        return ""
    return f"Above {limits.FULL_DETAIL_ROWS} rows the working is brief: --detail full shows it all."


def require_printable(cells: int, fix: str = "Use --detail brief") -> None:
    if cells > limits.PRINTED_CELLS:
        raise InputError(
            f"This working would print about {cells:,} numbers, and the limit is "
            f"{limits.PRINTED_CELLS:,}.\n{fix}, or fewer rows."
        )


def title(method: str, data: Dataset | Matrix | None, link: str = "of") -> str:
    return f"{method} {link} {data.source}" if data and data.source else method


def what_was_read(data: Dataset | Matrix, task: str = "") -> list[Text]:
    if isinstance(data, Dataset):
        read = f"{count(len(data.labels), 'observation')} of {listing(data.columns)}"
    elif data.kind in ("distance", "similarity"):
        read = f"A {data.kind} matrix for {count(len(data.labels), 'observation')}"
    else:
        read = f"The {data.kind} matrix of {listing(data.labels)}"
    aim = f", with no response variable, so the task is to {task}" if task else ""
    return [f"{read}{aim}.", *data.notes]


def scale_choice(pen: Pen, prepared: Prepared) -> str:
    """Whether the data to be clustered is standardised, and what follows from that."""
    columns = prepared.data.columns
    if prepared.how.standardise:
        return standardised(pen, prepared.scaling, "distances")
    if len(columns) == 1:
        return "Not standardised: with one variable, scale changes no comparison of distances."
    return not_standardised(pen, columns, prepared.scaling.variances, "distances")


def standardised(pen: Pen, scaling: Scaling, what: str) -> str:
    why = f", so that no variable dominates the {what} through its units"
    return f"Standardised (divisor {divisor(pen, scaling)}){why if scaling.raw.width > 1 else ''}."


def divisor(pen: Pen, scaling: Scaling) -> str:
    return pen.signed(f"{scaling.divisor.replace('-', ' - ')} = {scaling.degrees:,}")


def not_standardised(
    pen: Pen, columns: Sequence[str], variances: Sequence[Fraction], what: str
) -> str:
    most, least = max(variances), min(filter(None, variances), default=0)
    if not most or most < _DOMINANT**2 * least:
        return "Not standardised: each variable counts in its own units."
    share = most / sum(variances)
    if share > Fraction(1, 2):
        effect = f"{columns[variances.index(most)]} dominates the {what}"
    else:
        share = least / sum(variances, Fraction(0))
        effect = f"{columns[variances.index(least)]} counts for little in the {what}"
    return (
        f"Not standardised, so {effect}: it has {pen.percent(share)} of the total variance. "
        "--standardise weighs the variables equally."
    )


def row_name(data: Dataset | Matrix, row: int, word: str = "row") -> str:
    """For a sentence, in which a bare row number would look like a value."""
    label = data.labels[row]
    by_value = isinstance(data, Dataset) and data.named_by == "value"
    return f"{word} {label}" if label.isdigit() and not by_value else label


def row_names(data: Dataset, rows: Sequence[int] | None = None) -> Column:
    heading = data.columns[0] if data.named_by == "value" else "Row"
    labels = data.labels if rows is None else [data.labels[row] for row in rows]
    return Column(heading, labels, "text" if data.named_by == "name" else "number")


def coordinates(pen: Pen, space: Space, columns: Sequence[Text]) -> list[Column]:
    return [Column(name, pen.cells(space.column(j))) for j, name in enumerate(columns)]


def as_given(data: Dataset) -> list[Column]:
    rows = [data.values.row(row) for row in range(len(data.labels))]
    return [Column(name, [in_full(r[j]) for r in rows]) for j, name in enumerate(data.columns)]


def data_table(data: Dataset | Matrix) -> Table:
    if isinstance(data, Matrix):
        rows = (data.values.row(row) for row in range(len(data.labels)))
        cells = [list(map(in_full, row)) for row in rows]
        return Table([Column("", data.labels, "text"), *map(Column, data.labels, cells)])
    return Table([row_names(data), *(as_given(data) if data.named_by != "value" else ())])


def numbered_rows(pen: Pen, data: Dataset | Matrix) -> Iterator[Block]:
    """The data, where the reader would otherwise not know which row has which number."""
    if pen.full and isinstance(data, Dataset) and data.named_by == "number":
        yield data_table(data)


def z_names(columns: Sequence[str]) -> list[Text]:
    return [call("z", name) for name in columns]


def moment_lines(pen: Pen, scaling: Scaling, column: int, sds: bool) -> Iterator[Equation]:
    """One variable's mean, and perhaps its standard deviation."""
    data, mean = scaling.data, scaling.means[column]
    name, size = data.columns[column], len(data.labels)
    values = [data.values.at(row, column) for row in range(size)] if size <= LONGEST_SUM else []
    yield pen.work(call("mean", name), over(add(values or [mean * size]), size), mean)
    if sds:
        sums = [add(squared(minus(value, mean)) for value in values)] if values else []
        steps = (root(over(s, scaling.degrees)) for s in (*sums, scaling.sums_of_squares[column]))
        yield pen.work(call("sd", name), *steps, scaling.sds[column])


def moments(pen: Pen, scaling: Scaling, sds: bool = True) -> Iterator[Block]:
    """The means, and perhaps the standard deviations, with the first variable's worked in full."""
    data = scaling.data
    if pen.full:
        yield show(*moment_lines(pen, scaling, 0, sds))
    if len(data.columns) > 1 or not pen.full:
        table = [Column("Variable", data.columns, "text"), Column("Mean", pen.cells(scaling.means))]
        yield Table(table + [Column("Standard deviation", pen.cells(scaling.sds))] * sds)


def z_scores(pen: Pen, scaling: Scaling) -> Iterator[Block]:
    data, space = scaling.data, scaling.standardised
    require_printable(space.size * space.width)
    if pen.working:
        general = over(minus(Symbol("x"), Name("mean")), Name("sd"))
        put_in = over(minus(data.values.at(0, 0), scaling.means[0]), scaling.sds[0])
        whose = data.labels[0] if space.width == 1 else f"{data.columns[0]} in row {data.labels[0]}"
        yield say(f"For {whose}:")
        yield show(pen.work(Symbol("z"), general, put_in, space.row(0)[0]))
    yield Table([row_names(data), *coordinates(pen, space, z_names(data.columns))])


def preparation(pen: Pen, prepared: Prepared) -> Iterator[Block]:
    """Whatever is done to the data before it is clustered."""
    if not pen.working:
        return
    if prepared.how.standardise:
        yield Heading("Standardising")
        yield from moments(pen, prepared.scaling)
        if pen.full:
            yield from z_scores(pen, prepared.scaling)
    if prepared.reduction:
        from stepwise.explain.pca.components import reduction

        yield from reduction(pen, prepared.reduction)


def reduction_choice(pen: Pen, prepared: Prepared) -> str:
    analysis = prepared.reduction
    if not analysis or not analysis.spectrum:
        return ""
    share = pen.percent(analysis.spectrum.cumulative[analysis.kept - 1])
    return f"Reduced first to the scores on {listing(prepared.columns)}: {share} of the variance."
