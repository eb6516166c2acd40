"""The plain layout on a terminal, with rich's boxes and a little colour.

rich's own Table sets some twenty thousand cells a second, which a run of matrices outgrows.
"""

from collections.abc import Iterator, Sequence

from rich import box
from rich.style import Style

from stepwise.document.blocks import Document
from stepwise.writers import Page, Written
from stepwise.writers.columns import Strip
from stepwise.writers.plain import INDENT, PlainWriter, Role

# The terminal's own palette suits its background, light or dark.
_STYLES = {
    "heading": Style(bold=True, color="cyan"),
    "note": Style(color="magenta"),
    "legend": Style(dim=True),
    "header": Style(bold=True),
    "marked": Style(bold=True, color="green"),
    "rule": Style(dim=True),
}


class TerminalWriter(PlainWriter):
    frame = 4

    def _paint(self, text: str, role: str) -> str:
        return _STYLES[role].render(text) if self.page.colour else text

    def paint(self, lines: list[str], role: Role) -> list[str]:
        return [self._paint(line, role) for line in lines]

    def underline(self, level: int, length: int) -> str:
        plain = super().underline(level, length)
        return self._paint(plain if self.page.ascii else "━─┄"[level] * length, "rule")

    def grid(self, strips: Sequence[Strip], start: int) -> Iterator[str]:
        lines = box.ASCII2 if self.page.ascii else box.ROUNDED
        widths = [strip.width + 2 for strip in strips]
        bar = self._paint(lines.mid_vertical, "rule")

        def row(cells: Sequence[str]) -> str:
            return f"{INDENT}{bar} {f' {bar} '.join(cells)} {bar}"

        columns = [strip.cells.copy() for strip in strips]
        for strip, cells in zip(strips, columns, strict=True):
            for position in strip.marked:
                cells[position] = self._paint(cells[position], "marked")
        yield INDENT + self._paint(lines.get_top(widths), "rule")
        yield row([self._paint(strip.header, "header") for strip in strips])
        yield INDENT + self._paint(lines.get_row(widths, "head"), "rule")
        yield from map(row, zip(*(cells[start:] for cells in columns), strict=True))
        yield INDENT + self._paint(lines.get_bottom(widths), "rule")


def write(document: Document, page: Page) -> Written:
    return Written(TerminalWriter(page).write(document))
