"""Plain text, for pipes and notes."""

from collections.abc import Iterator, Sequence
from typing import Literal

from stepwise.document.blocks import (
    Block,
    Bullets,
    Code,
    Document,
    Equations,
    Figure,
    Heading,
    Paragraph,
    Table,
    Text,
    parts,
)
from stepwise.document.maths import Equation
from stepwise.writers import Page, Written
from stepwise.writers.characters import inert, width
from stepwise.writers.columns import MARK, Aligner, Strip, column_blocks
from stepwise.writers.notation import GLUE, TextNotation
from stepwise.writers.sketches import sketch

Role = Literal["heading", "note", "legend"]

INDENT = "  "


class PlainWriter:
    gap = 3  # between columns
    frame = 0  # beside a table

    def __init__(self, page: Page) -> None:
        self.page = page
        self.notation = TextNotation(page.ascii, min(30, page.width * 3 // 8))
        self.aligner = Aligner(lambda text: unglue(self.text(text)), "-" if page.ascii else "−")

    def write(self, document: Document) -> str:
        title = [self.heading(document.title, 0)] if document.title else []
        chunks = ["\n".join(lines) + "\n" for lines in title]
        tight = False
        for block in document.blocks:
            if lines := self.block(block):
                chunks += ["\n"] * bool(chunks and not tight) + ["\n".join(lines), "\n"]
                tight = isinstance(block, Heading)
        return "".join(chunks)

    def block(self, block: Block) -> list[str]:
        match block:
            case Heading(text, level):
                return self.heading(text, level)
            case Paragraph(sentences, note):
                lines = [line for each in sentences for line in self.wrap(self.text(each))]
                return self.paint(lines, "note") if note else lines
            case Bullets(items):
                bullet, hang = INDENT + "- ", INDENT + "  "
                return [line for item in items for line in self.wrap(self.text(item), bullet, hang)]
            case Equations(equations):
                return [line for equation in equations for line in self.equation(equation)]
            case Table():
                return self.table(block)
            case Figure(sketch=None):
                return []
            case Figure(_, caption, _, drawing):
                assert drawing is not None
                lines = sketch(drawing, self.page.width - len(INDENT), self.page.ascii)
                return [(INDENT + line).rstrip() for line in lines] + self.legend(caption)
            case Code(text):
                return [(INDENT + inert(line)).rstrip() for line in text.split("\n")]

    def paint(self, lines: list[str], role: Role) -> list[str]:
        return lines

    def heading(self, text: str, level: int) -> list[str]:
        lines = self.wrap(inert(text))
        return [*self.paint(lines, "heading"), self.underline(level, max(map(width, lines)))]

    def underline(self, level: int, length: int) -> str:
        return "=-."[level] * length

    def legend(self, text: str) -> list[str]:
        return self.paint(self.wrap(inert(text), INDENT, INDENT), "legend") if text else []

    def text(self, text: Text) -> str:
        return "".join(
            inert(part) if isinstance(part, str) else _bound(self.notation.inline(part))
            for part in parts(text)
        )

    def wrap(self, text: str, indent: str = "", hang: str = "") -> list[str]:
        if width(indent + text) <= self.page.width:
            return [unglue(indent + text).rstrip()]
        first, *words = text.split(" ")
        lines, used = [indent + first], width(indent + first)
        for word in words:
            used += 1 + width(word)
            if used <= self.page.width:
                lines[-1] += " " + word
            else:
                lines.append(hang + word)
                used = width(lines[-1])
        return [unglue(line).rstrip() for line in lines]

    def equation(self, equation: Equation) -> list[str]:
        """On one line if it fits, and otherwise broken before a relation where it can be."""
        lead = self.notation.set(equation.sides[0])
        short = width(lead) < min(16, self.page.width // 5)
        margin = INDENT + " " * (width(lead) + 1 if short else 2)
        lines = self.wrap(lead, INDENT, margin)
        for position, side in enumerate(self.notation.continuations(equation)):
            if width(lines[-1] + side) <= self.page.width:
                lines[-1] += unglue(side)
            elif position == 0 and short:
                lines = self.wrap(lead + GLUE + side[1:], INDENT, margin + "  ")
            else:
                lines += self.wrap(side[1:], margin, margin + "  ")
        return lines

    def table(self, table: Table) -> list[str]:
        strips = [self.aligner.strip(column) for column in table.columns]
        room = self.page.width - len(INDENT) - self.frame
        lines: list[str] = []
        for block in column_blocks([strip.width for strip in strips], room, self.gap):
            shown = [strips[0], *(strips[column] for column in block)]
            # Only a part of a table leaves out its blank rows.
            start = min(strip.start for strip in shown[1:]) if len(shown) < len(strips) else 0
            lines += [""] * bool(lines)
            lines += self.grid(shown, start)
        marked = any(strip.marked for strip in strips)
        return lines + self.legend(f"{MARK} {table.legend}" if marked else "")

    def grid(self, strips: Sequence[Strip], start: int) -> Iterator[str]:
        join = (" " * self.gap).join
        yield (INDENT + join(strip.header for strip in strips)).rstrip()
        yield INDENT + join(("-" if s.header.strip() else " ") * s.width for s in strips)
        keys = [INDENT + cell for cell in strips[0].cells[start:]]
        rows = zip(keys, *(strip.cells[start:] for strip in strips[1:]), strict=True)
        yield from map(str.rstrip, map(join, rows))


def unglue(text: str) -> str:
    return text.replace(GLUE, " ")


def _bound(maths: str) -> str:
    """A short formula in a sentence stays on one line."""
    return maths.replace(" ", GLUE) if len(maths) < 30 else maths


def write(document: Document, page: Page) -> Written:
    return Written(PlainWriter(page).write(document))
