"""What every command returns: the result, which can write out its own working."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, SupportsFloat

from stepwise import writers
from stepwise.api import options
from stepwise.core.dataset import Dataset, Matrix
from stepwise.core.errors import InputError
from stepwise.document.blocks import Block, Code, Document, Figure
from stepwise.document.pen import Detail

if TYPE_CHECKING:
    from stepwise.api.checked import Checked
    from stepwise.study.quiz import Sitting
    from stepwise.study.scheme import Scheme

JSON_VERSION = 1


def floats(values: Iterable[SupportsFloat]) -> list[float]:
    return [float(value) for value in values]


def from_one(indices: Iterable[Any]) -> list[int]:
    return [int(index) + 1 for index in indices]


def fields(record: NamedTuple) -> dict[str, Any]:
    return {name: value for name, value in record._asdict().items() if value is not None}


class Working(ABC):
    """Its attributes are the keys of the JSON result. It prints as the plain working."""

    method: ClassVar[str]
    keys: ClassVar[tuple[str, ...]]

    def __init__(
        self, data: Dataset | Matrix | None, source: object, display: options.Display
    ) -> None:
        self.data = data
        self.source = source if isinstance(source, str | PathLike) else None
        self.display = display
        self.style = options.style(display)

    @abstractmethod
    def narrate(self) -> Document: ...

    @property
    def steps(self) -> Sequence[NamedTuple]:
        """A record for each step. Whole tables are in them only at full detail."""
        return []

    def figure(self) -> Figure:
        raise InputError(f"--plot would do nothing: {self.method} has no figure.")

    def r_code(self) -> list[Block]:
        raise InputError(f"--r-code would do nothing: {self.method} has no R code.")

    def scheme(self) -> Scheme:
        raise InputError("Checking is for kmeans, hierarchical and pca.")

    def sittings(self) -> list[Sitting]:
        """What --quiz asks."""
        from stepwise.study.quiz import Sitting

        scheme = self.scheme()
        return [Sitting(scheme, scheme.statement())]

    def settings(self) -> dict[str, object]:
        """The choices that the result depends on."""
        return {}

    @property
    def detail(self) -> Detail:
        return self.style.detail_for(len(self.data.labels) if self.data else 0)

    @property
    def labels(self) -> list[str] | None:
        return list(self.data.labels) if self.data else None

    @property
    def columns(self) -> list[str] | None:
        if isinstance(self.data, Matrix):
            return self.labels if self.data.kind in ("covariance", "correlation") else None
        return list(self.data.columns) if self.data else None

    @cached_property
    def document(self) -> Document:
        title, blocks = self.narrate()
        return Document(title, [*blocks, *(self.r_code() if self.display.get("r_code") else ())])

    def result(self) -> dict[str, Any]:
        values = {key: getattr(self, key) for key in ("labels", "columns", *self.keys)}
        return {key: value for key, value in values.items() if value is not None}

    def record(self) -> dict[str, Any]:
        """What `--format json` writes."""
        read: dict[str, object] = {}
        if self.data:
            kind = self.data.kind if isinstance(self.data, Matrix) else "observations"
            read = {"source": self.data.source, "kind": kind, "notes": list(self.data.notes)}
        steps = [] if self.detail == "answer" else self.steps
        record = {
            "version": JSON_VERSION,
            "method": self.method,
            "input": read | self.settings(),
            "steps": [*map(fields, steps)],
            "result": self.result(),
        }
        if self.display.get("r_code"):
            code = (block.text for block in self.r_code() if isinstance(block, Code))
            record["r_code"] = "\n".join(code)
        return record

    def written(self, format: str, **page: Any) -> writers.Written:
        if options.choice("format", format, (*writers.MODULES, "json")) == "json":
            from stepwise.writers import record

            return writers.Written(record.write(self.record()))
        settings = writers.Page(self.display.get("width") or 80, self.style.ascii)
        return writers.write(self.document, format, settings._replace(**page))

    def text(self, format: str = "plain") -> str:
        """The working as plain text, Markdown, LaTeX, HTML or JSON."""
        return self.written(format).text

    def save(self, path: str | PathLike[str], format: str | None = None) -> None:
        """Write the working to a file, in the format that its extension names."""
        from stepwise.api import files

        files.save(files.of_working(self, path, format), self.source)

    def plot(self, path: str | PathLike[str]) -> None:
        """Save the main figure as SVG, PNG or PDF."""
        from stepwise.api import files

        files.save(files.of_figure(self, path), self.source)

    def check(self, values: options.Checks | None = None, /, **named: object) -> Checked:
        """Mark a student's values: `.check(wcss="9.17")`, or `.check({"pass1.centres": ...})`."""
        from stepwise.api.checked import Checked

        return Checked(self, values or (), named)

    def __repr__(self) -> str:
        return self.text().removesuffix("\n")

    def _repr_html_(self) -> str:
        return self.written("html", fragment=True).text
