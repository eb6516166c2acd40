"""The options that commands share, checked and turned into what the layers below take."""

from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from operator import index
from typing import Any, Literal, ParamSpec, TypedDict, TypeVar, cast, get_args

from stepwise.core import limits
from stepwise.core.dataset import Dataset, Matrix, MatrixKind
from stepwise.core.errors import InputError
from stepwise.core.words import british, listing
from stepwise.document.pen import Detail, Style
from stepwise.engine.metrics import Metric
from stepwise.engine.preparation import Preparation
from stepwise.engine.scaling import Divisor
from stepwise.engine.seeding import Init, Seeding
from stepwise.readers import Reading, read

P = ParamSpec("P")
T = TypeVar("T")

Checks = str | Sequence[str] | Mapping[str, object]


class Display(TypedDict, total=False):
    detail: Detail | None
    decimals: int | None
    fractions: bool
    ascii: bool
    width: int | None
    r_code: bool


class Options(Display, total=False):
    columns: str | Sequence[str | int] | None
    labels: str | int | None
    header: bool | None
    decimal_mark: Literal["point", "comma"] | None
    drop_missing: bool
    sheet: str | None
    matrix: MatrixKind | Literal["none"] | None
    divisor: Divisor | None


READING = ("columns", "labels", "header", "decimal_mark", "drop_missing", "sheet", "matrix")


def command(function: Callable[P, T]) -> Callable[P, T]:
    """Accept American spellings, and refuse a keyword that is not an option."""
    known = {*function.__annotations__, *Options.__optional_keys__}

    @wraps(function)
    def respelt(*arguments: P.args, **keywords: P.kwargs) -> T:
        options = {british(name): value for name, value in keywords.items()}
        for name in options.keys() - known:
            raise TypeError(f"{function.__name__}() has no option {name!r}")
        return cast("Callable[..., T]", function)(*arguments, **options)

    return respelt


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def given(**options: object) -> list[str]:
    """The flags of the options that were set."""
    return [flag(name) for name, v in options.items() if v is not None and v is not False]


def refuse(why: str, **options: object) -> None:
    """Refuse any of these options that was set, since it would do nothing."""
    if flags := given(**options):
        it = "it" if len(flags) == 1 else "them"
        raise InputError(f"{listing(flags)} would do nothing: {why}.\nLeave {it} out.")


def at_most_one(what: str, **options: object) -> None:
    if len(flags := given(**options)) > 1:
        raise InputError(f"{listing(flags)} each set {what}. Give only one.")


def whole(name: str, value: Any, low: int, high: int) -> int | None:
    if value is None:
        return None
    if isinstance(value, bool) or not hasattr(value, "__index__") or not low <= value <= high:
        raise InputError(f"{flag(name)} must be a whole number from {low} to {high:,}.")
    return index(value)


def choice(name: str, value: T | None, choices: Any) -> T | None:
    """`choices` is a Literal type, or a tuple."""
    allowed = get_args(choices) or choices
    if value is not None and value not in allowed:
        raise InputError(f"{flag(name)} must be {listing(allowed, 'or')}, not {value!r}.")
    return value


def style(options: Display) -> Style:
    whole("width", options.get("width"), *limits.WIDTH)
    return Style(
        choice("detail", options.get("detail"), Detail),
        whole("decimals", options.get("decimals"), 0, limits.DECIMALS),
        options.get("fractions", False),
        options.get("ascii", False),
    )


def load(source: object, options: Options, reading: Reading) -> Dataset | Matrix:
    """Read the data. `reading` says what the command can work from, and how much of it."""
    if isinstance(source, Dataset | Matrix):
        return source
    if source is None:
        raise InputError("There is no data. Give a file, or type it in: --data 1,2,6,7,10")
    matrix = choice("matrix", options.get("matrix"), (*get_args(MatrixKind), "none"))
    if matrix not in (None, "none", *reading.kinds):
        also = f" or a {listing(reading.kinds, 'or')} matrix" * bool(reading.kinds)
        fix = (
            "Give it to stepwise pca."
            if matrix in ("covariance", "correlation")
            else "Give it to stepwise hierarchical."
        )
        if matrix == "correlation" and "similarity" in reading.kinds:
            fix = "To cluster by these correlations, use --matrix similarity."
        raise InputError(
            f"--matrix {matrix} doesn't suit {reading.task}, which needs observations{also}.\n{fix}"
        )
    columns, labels = options.get("columns"), options.get("labels")
    if columns is not None:
        from stepwise.readers.rows import names

        reading = reading._replace(columns=tuple(names(columns)))
    data = read(
        source,
        reading._replace(
            labels=None if labels is None else str(labels),
            header=options.get("header"),
            decimal_mark=choice("decimal_mark", options.get("decimal_mark"), ("point", "comma")),
            drop_missing=options.get("drop_missing", False),
            sheet=options.get("sheet"),
            matrix=matrix,
        ),
    )
    if len(data.labels) < 2:
        raise InputError(f"The data has only one row, and {reading.task} needs at least 2.")
    return data


def observations(source: object, options: Options, reading: Reading) -> Dataset:
    data = load(source, options, reading)
    assert isinstance(data, Dataset), "no kind of matrix was allowed"
    return data


def preparation(
    data: Dataset | Matrix, options: Options, standardise: bool, components: int | None = None
) -> Preparation:
    """How data is made ready for clustering."""
    divisor = choice("divisor", options.get("divisor"), Divisor)
    components = whole("components", components, 1, limits.VARIABLES)
    if isinstance(data, Matrix):
        why = f"a {data.kind} matrix has no variables"
        refuse(why, standardise=standardise, divisor=divisor, components=components)
    if not standardise and not components:
        refuse("without --standardise, no variance is used", divisor=divisor)
    return Preparation(standardise, divisor or "n-1", components)


def seeding(starts: int | None, init: Init | None, seed: int | None) -> Seeding:
    default = Seeding()
    return Seeding(
        whole("starts", starts, 1, limits.STARTS) or default.starts,
        choice("init", init, Init) or default.init,
        whole("seed", seed, 0, limits.SEED) or default.seed,
    )


def metric_for(data: Dataset | Matrix, metric: Metric | None) -> Metric:
    if isinstance(data, Matrix):
        refuse(f"the {data.kind} matrix is given", metric=metric)
    return choice("metric", metric, Metric) or "euclidean"
