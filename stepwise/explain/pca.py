"""The working for principal component analysis."""

from collections.abc import Iterator
from fractions import Fraction

from stepwise.core.dataset import Matrix
from stepwise.core.errors import InputError
from stepwise.core.numbers import Number, absolute
from stepwise.core.words import count, listing
from stepwise.document.blocks import (
    Block,
    Bullets,
    Column,
    Document,
    Figure,
    Heading,
    Table,
    Text,
    note,
    say,
    show,
)
from stepwise.document.maths import (
    Equation,
    Name,
    Symbol,
    add,
    by,
    call,
    minus,
    over,
    root,
    squared,
)
from stepwise.document.pen import Style
from stepwise.engine.pca import Analysis, Spectrum
from stepwise.explain import components, loadings, matrix, scores, setup
from stepwise.explain.components import pc
from stepwise.explain.eigen import ByHand, eigenvalue

_BRIEF_COMPONENTS = 6


class Narrator:
    def __init__(self, analysis: Analysis, style: Style) -> None:
        self.analysis = analysis
        self.question = analysis.question
        self.spectrum = analysis.spectrum
        self.style = style
        largest = self.spectrum.variances[0] if self.spectrum else None
        self.pen = setup.take_pen(style, self.question.data, largest)
        self.standardised = self.question.preparation.standardise
        self.shown = self._components_shown()

    def _components_shown(self) -> int:
        """Those kept, but of several with no variance none, since they are arbitrary."""
        analysis = self.analysis
        shown = min(analysis.kept, len(analysis.vectors))
        if self.question.preparation.components or not analysis.system or not self.spectrum:
            return shown
        if self.spectrum.rank < shown - 1:
            shown = self.spectrum.rank
        return shown if self.pen.full else min(shown, max(_BRIEF_COMPONENTS, analysis.needed or 0))

    def document(self) -> Document:
        analysis, pen = self.analysis, self.pen
        blocks = list(self.set_up())
        if pen.working:
            blocks += [*self._centring(), *self._decomposition(), *loadings.missing(pen, analysis)]
        if (self.spectrum and analysis.system) or (self.spectrum and not analysis.matrix):
            blocks += self._variance(self.spectrum)
        if analysis.vectors:
            blocks += self._components()
        if analysis.scaling and pen.working:
            blocks += scores.scores(pen, analysis, self.shown)
            if self.shown > 1:
                blocks.append(components.biplot(analysis))
        if self.spectrum and analysis.matrix and not analysis.system:
            blocks += self._variance(self.spectrum)
        if analysis.scaling and self.question.preparation.components and pen.working:
            blocks += scores.reconstruction(pen, analysis)
        if pen.working:
            blocks += scores.new_points(pen, analysis, self.shown)
        title = setup.title("Principal component analysis", self.question.data)
        return Document(title, [*blocks, *self._answer()])

    def figure(self) -> Figure:
        if self.spectrum is None:
            raise InputError("--plot draws the scree plot, which loadings alone don't give.")
        return components.scree(self.analysis)

    def set_up(self) -> Iterator[Block]:
        question, analysis = self.question, self.analysis
        task = "sum up the variables in fewer dimensions"
        lines: list[Text] = []
        if question.data:
            lines += [*setup.what_was_read(question.data, task), self._scale()]
        elif self.spectrum:
            lines += self._given_variances(self.spectrum, task)
        if analysis.completions:
            names = listing([pc(m) for m in range(len(analysis.completions))])
            lines.append(f"The loadings of {names} are given, and are used as they stand.")
        yield Heading("Set-up")
        yield say(*lines, setup.brief_notice(self.style, question.data))

    def _scale(self) -> str:
        analysis, data = self.analysis, self.question.data
        assert analysis.matrix
        if analysis.scaling and self.standardised:
            return setup.standardised(self.pen, analysis.scaling, "components")
        if matrix.kind(analysis) == "correlation":
            given = isinstance(data, Matrix) and data.kind == "correlation"
            lead = "Correlations are for standardised variables" if given else "Standardised"
            return f"{lead}, so no variable dominates the components through its units."
        variances = analysis.matrix.variances
        choice = setup.not_standardised(self.pen, analysis.variables, variances, "components")
        return choice + (
            f" Divisor {setup.divisor(self.pen, analysis.scaling)}." if analysis.scaling else ""
        )

    def _given_variances(self, spectrum: Spectrum, task: str) -> Iterator[str]:
        size, given = len(spectrum.variances), self.question.eigenvalues or self.question.sdev
        what = count(size, "standard deviation" if self.question.sdev else "eigenvalue")
        yield f"{what}, with no response variable: the task is to {task}."
        if list(given) != sorted(given, reverse=True):
            yield "They are put in order, largest first."
        if not spectrum.whole:
            whole = self.pen.number(spectrum.total)
            yield f"The total variance is {whole}; those not given are taken to be smaller."
            return
        if self.question.total is None:
            yield "The list is taken to hold all of them; if there are more, give --total."
        gap = absolute(spectrum.total - size)
        if size > 1 and gap <= Fraction(size, 200):
            yield (
                f"The eigenvalues sum to {'nearly ' * (gap != 0)}{size}, their number, which shows "
                "that the variables were standardised. That gives each a variance of 1, so that "
                "none dominates through its units."
            )

    def _centring(self) -> Iterator[Block]:
        scaling = self.analysis.scaling
        if scaling:
            yield Heading("Standardising" if self.standardised else "Means")
            yield from setup.moments(self.pen, scaling, sds=self.standardised)
            if self.standardised and self.pen.full:
                yield from setup.z_scores(self.pen, scaling)
            elif self.pen.full:
                setup.require_printable(scaling.raw.size * scaling.raw.width)
                names = zip(self.analysis.variables, scaling.means, strict=True)
                headings = [self.pen.formula(minus(Name(name), mean)) for name, mean in names]
                centred = setup.coordinates(self.pen, scaling.centred, headings)
                yield Table([setup.row_names(scaling.data), *centred])

    def _decomposition(self) -> Iterator[Block]:
        analysis = self.analysis
        if analysis.matrix and (analysis.system or not analysis.scaling):
            yield from matrix.blocks(self.pen, analysis)
        if analysis.matrix and analysis.system and analysis.matrix.size <= 3:
            letter = matrix.letter(analysis)
            yield from ByHand(self.pen, analysis.matrix, analysis.system, letter).blocks()

    def _variance(self, spectrum: Spectrum) -> Iterator[Block]:
        analysis, pen = self.analysis, self.pen
        yield Heading("Variance explained")
        if pen.working:
            yield from self._variance_working(spectrum)
        yield components.variance_table(pen, analysis)
        if remarks := list(self._remarks(spectrum)):
            yield note(*remarks)
        if pen.working and len(spectrum.variances) > 1:
            yield components.scree(analysis)

    def squared_sds(self) -> list[Equation]:
        sds = sorted(self.question.sdev, reverse=True)
        return [self.pen.work(eigenvalue(m), squared(sd), sd * sd) for m, sd in enumerate(sds)]

    def _variance_working(self, spectrum: Spectrum) -> Iterator[Block]:
        analysis, pen = self.analysis, self.pen
        if analysis.system and len(spectrum.variances) > 3:
            yield say("Beyond 3 variables, eigenvalues and eigenvectors are computed numerically.")
        lines = self.squared_sds()
        terms: list[Number] = spectrum.variances if spectrum.whole else []
        if analysis.matrix and not analysis.system:
            lines = [loadings.variance(pen, analysis, m) for m in range(len(analysis.vectors))]
            terms = [analysis.matrix.entry(j, j) for j in range(analysis.matrix.size)]
        steps = [add(terms)] if 0 < len(terms) <= setup.LONGEST_SUM else []
        yield show(*lines, pen.work(Name("Total variance"), *steps, spectrum.total))

    def _remarks(self, spectrum: Spectrum) -> Iterator[str]:
        analysis, size = self.analysis, len(spectrum.variances)
        if analysis.rounded_away and not analysis.scaling:
            values = listing([self.pen.number(value) for value in analysis.rounded_away])
            yield (
                f"A variance can't be negative, but {values} is within what rounding the matrix's "
                "entries can cause, so it is taken as 0, in the total too."
            )
        if analysis.completions and spectrum.cumulative[-1] > 1:
            yield "Shares pass 100% only because the loadings given are rounded, or not true ones."
        if not analysis.system:
            return
        rows = analysis.scaling.raw.size if analysis.scaling else None
        if rows and rows <= size:
            yield (
                f"With {rows} rows and {size} variables, the centred rows span at most "
                f"{count(rows - 1, 'dimension')}, so any further eigenvalue is 0."
            )
        elif spectrum.rank < size - len(analysis.rounded_away):
            yield (
                "An eigenvalue of 0 means that some combination of the variables never varies, so "
                f"{count(spectrum.rank, 'component')} can hold all the variance."
            )
        for group in analysis.system.repeats:
            if spectrum.variances[group[0]] != 0:
                yield (
                    f"{listing([pc(m) for m in group])} share an eigenvalue, so their directions "
                    "are not unique: any perpendicular axes for the space they span would do."
                )

    def _components(self) -> Iterator[Block]:
        analysis, pen = self.analysis, self.pen
        centred = not analysis.scaling and not (
            analysis.matrix and matrix.kind(analysis) == "correlation"
        )
        yield Heading("Components")
        yield components.definitions(pen, analysis, self.shown)
        if remarks := say(
            "Each variable is measured from its mean." if centred else "",
            "The loadings are the eigenvectors, at unit length. The largest in each is made "
            "positive; reversing all of a component's signs is as right." * bool(analysis.system),
        ).sentences:
            yield say(*remarks)
        if doubts := list(loadings.doubts(pen, analysis)):
            yield note(*doubts)
        if analysis.system and pen.working:
            yield from self._correlations()

    def _correlations(self) -> Iterator[Block]:
        analysis, pen = self.analysis, self.pen
        assert self.spectrum and analysis.matrix
        variables = range(len(analysis.variables))
        shown = range(min(self.shown, self.spectrum.rank))
        table = [[analysis.correlation(m, j) for j in variables] for m in shown]
        j, value = next(((j, r) for j, r in enumerate(table[0]) if r is not None), (0, None))
        if value is None:
            return
        ratio = over(self.spectrum.variances[0], analysis.matrix.entry(j, j))
        general = by(Name("loading"), root(over(Symbol("λ"), Name("variance"))))
        put_in = by(analysis.vectors[0][j], root(ratio))
        columns = [
            Column(pc(m), ["" if r is None else pen.cell(r) for r in table[m]]) for m in shown
        ]
        yield Heading("Correlations of components with variables")
        yield show(pen.work(call("r", "PC1", analysis.variables[j]), general, put_in, value))
        yield Table([Column("", analysis.variables, "text"), *columns])

    def _answer(self) -> Iterator[Block]:
        analysis, pen = self.analysis, self.pen
        yield Heading("Answer")
        if self.spectrum:
            yield say(*self._how_many(self.spectrum))
        if analysis.vectors:
            yield Bullets([self._reading(m) for m in range(self._components_read())])
        placed = zip(self.question.new, analysis.new_scores, strict=True)
        scored = [
            f"{pen.point(at)} scores {pen.point(found[: self.shown])}." for at, found in placed
        ]
        limit = "A component is a linear mix of the variables, not a choice among them."
        mixed = any(sum(entry != 0 for entry in vector) > 1 for vector in analysis.vectors)
        if scored or (mixed and analysis.system):
            yield say(*scored, limit if mixed and analysis.system else "")

    def _components_read(self) -> int:
        analysis, spectrum = self.analysis, self.spectrum
        if not analysis.system or not spectrum:
            return self.shown
        asked = self.question.preparation.components or analysis.needed
        return min(
            asked or max(2, spectrum.above_mean), spectrum.rank, self.shown, _BRIEF_COMPONENTS
        )

    def _reading(self, component: int) -> str:
        analysis, spectrum = self.analysis, self.spectrum
        known = spectrum and component < len(spectrum.proportions)
        share = (
            f" ({self.pen.percent(spectrum.proportions[component])})" if spectrum and known else ""
        )
        if analysis.system and any(component in group for group in analysis.system.repeats):
            return f"{pc(component)}{share} has no one direction to interpret."
        return f"{pc(component)}{share} {components.reading(analysis, component)}."

    def _how_many(self, spectrum: Spectrum) -> Iterator[str]:
        threshold, needed = self.question.threshold, self.analysis.needed
        kept = self.question.preparation.components
        size = len(spectrum.variances)
        if threshold:
            goal = f"{self.pen.given(threshold * 100)}%"
            if needed is None:
                yield f"More components are needed for {goal}: {self._explain(spectrum, size)}."
            else:
                are = "component is" if needed == 1 else "components are"
                yield f"{needed} {are} needed for {goal}: {self._explain(spectrum, needed)}."
        if kept and kept != needed:
            yield f"Keep {count(kept, 'component')}: {self._explain(spectrum, kept)}."
        if spectrum.whole and size > 1:
            yield self._kaiser(spectrum, told=(needed, kept))
        elif not threshold and not kept:
            yield f"Of the total variance, {self._explain(spectrum, size)}."

    def _kaiser(self, spectrum: Spectrum, told: tuple[int | None, ...]) -> str:
        above, mean = spectrum.above_mean, self.pen.number(spectrum.mean)
        if not above:
            return f"Every eigenvalue is {mean}, so no component explains more than another."
        level = [pc(m) for m, value in enumerate(spectrum.variances) if value == spectrum.mean]
        edge = f" {listing(level)} just {'misses' if len(level) == 1 else 'miss'}." * bool(level)
        share = "" if above in told else f": {self._explain(spectrum, above)}"
        rule = f"Kaiser's rule (eigenvalues above their mean, {mean})"
        return f"{rule} keeps {count(above, 'component')}{share}.{edge}"

    def _explain(self, spectrum: Spectrum, number: int) -> str:
        share, threshold = spectrum.cumulative[number - 1], self.question.threshold
        exactly = "exactly " * (isinstance(share, Fraction) and share == threshold)
        percent = self.pen.percent(share, [threshold] if threshold else [])
        subject = "PC1 explains" if number == 1 else f"the first {number} explain"
        return f"{subject} {exactly}{percent}"
