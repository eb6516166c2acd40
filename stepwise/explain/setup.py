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
from stepwise.document.maths import Name, Symbol, add, call, minus, over, root, squared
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
        return standardised(prepared.scaling, "distances")
    if len(columns) == 1:
        return "Not standardised: with one variable, scale changes no comparison of distances."
    return not_standardised(pen, columns, prepared.scaling.variances, "distances")


def standardised(scaling: Scaling, what: str) -> str:
    why = f", so that no variable dominates the {what} through its units"
    return f"Standardised (divisor {divisor(scaling)}){why if scaling.raw.width > 1 else ''}."


def divisor(scaling: Scaling) -> str:
    return f"{scaling.divisor.replace('-', ' - ')} = {scaling.degrees:,}"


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


def row_heading(data: Dataset) -> str:
    return data.columns[0] if data.named_by == "value" else "Row"


def row_names(data: Dataset, rows: Sequence[int] | None = None) -> Column:
    labels = data.labels if rows is None else [data.labels[row] for row in rows]
    return Column(row_heading(data), labels, "text" if data.named_by == "name" else "number")


def coordinates(pen: Pen, space: Space, columns: Sequence[Text]) -> list[Column]:
    return [Column(name, pen.cells(space.column(j))) for j, name in enumerate(columns)]


def as_given(data: Dataset) -> list[Column]:
    rows = [data.values.row(row) for row in range(len(data.labels))]
    return [Column(name, [in_full(r[j]) for r in rows]) for j, name in enumerate(data.columns)]


def z_names(columns: Sequence[str]) -> list[Text]:
    return [call("z", name) for name in columns]


def moments(pen: Pen, scaling: Scaling, sds: bool = True) -> Iterator[Block]:
    """The means, and perhaps the standard deviations, with the first variable's worked in full."""
    data = scaling.data
    name, size = data.columns[0], len(data.labels)
    if pen.full:
        values = [data.values.at(row, 0) for row in range(size)] if size <= LONGEST_SUM else []
        mean = scaling.means[0]
        lines = [pen.work(call("mean", name), over(add(values or [mean * size]), size), mean)]
        if sds:
            squares = scaling.sums_of_squares[0]
            terms = [root(over(add(squared(minus(v, mean)) for v in values), scaling.degrees))]
            sums = root(over(squares, scaling.degrees))
            lines.append(pen.work(call("sd", name), *terms * bool(values), sums, scaling.sds[0]))
        yield show(*lines)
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
        from stepwise.explain.components import reduction

        yield from reduction(pen, prepared.reduction)


def reduction_choice(pen: Pen, prepared: Prepared) -> str:
    analysis = prepared.reduction
    if not analysis or not analysis.spectrum:
        return ""
    share = pen.percent(analysis.spectrum.cumulative[analysis.kept - 1])
    return f"Reduced first to the scores on {listing(prepared.columns)}: {share} of the variance."
