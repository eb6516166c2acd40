"""Markdown that GitHub, Obsidian and pandoc read alike."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from stepwise.document.blocks import (
    Block,
    Bullets,
    Code,
    Column,
    Document,
    Equations,
    Figure,
    Heading,
    Paragraph,
    Table,
    Text,
    parts,
)
from stepwise.document.maths import Equation, Expr
from stepwise.writers import Page, Written, tables
from stepwise.writers.attachments import Attachments
from stepwise.writers.characters import inert, left, right, width
from stepwise.writers.notation import GLUE, TextNotation
from stepwise.writers.sketches import sketch
from stepwise.writers.tables import Part, SetColumn
from stepwise.writers.tex import TexNotation, aligned, tidy
from stepwise.writers.typeset import whole

_LINE = 36  # ems: an equation that fits Word's page and Obsidian's column
_TABLE = 88  # characters, likewise

# Only what one of the readers would act on is escaped, so that the source stays readable.
_MARKUP = re.compile(
    r"""
      [\\`*\[<|$~^#@"]
    | (?<![^\W_]) [_'] | _ (?![^\W_])      # harmless within a word
    | &(?=\#?\w+;)                         # an entity
    | \{(?=\s*[-#.}]|[^}]*=)               # pandoc's attributes
    | :(?=\S) | (?<=www)\.                 # emoji and bare links
    | (?P<twin>[-=%.])(?=(?P=twin))        # dashes and dots; Obsidian's highlights and comments
    """,
    re.VERBOSE,
)
# What would start a list, a quotation, a rule or a table's caption. The escape goes after it.
_OPENER = re.compile(
    r"^(?=[-+>:=])|^Table(?=:)|^\(?(?:\d+|[a-zA-Z]|[ivxlcdm]+|[IVXLCDM]+)(?=[.)](?: |$))"
)
# MathJax reads no commands within \text, so these are set as symbols between runs of text.
_SYMBOLS = {
    **{character: "\\" + character for character in "#$%&_"},
    **{character: f"{{{character}}}" for character in "<>|*"},
    "{": r"\lbrace ",
    "}": r"\rbrace ",
    "\\": r"\backslash ",
    "~": r"{\sim}",
    "^": r"{\wedge}",
    "`": r"{\backprime}",
}
_SYMBOL = re.compile(f"([{re.escape(''.join(_SYMBOLS))}])|(?<=-)(?=-)")
_FRAGILE = re.compile(r"\\[#$%&_]|[<|*\[]|\\wedge|\\sim|\\back")


def escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", inert(text))


def _upright(text: str) -> str:
    runs = filter(None, _SYMBOL.split(text))
    return "".join(_SYMBOLS.get(run) or rf"\text{{{run}}}" for run in runs)


def _display(equations: Sequence[Equation]) -> str:
    rows = aligned(equations, _LINE, _upright)
    if "\n" in rows:
        return f"\\begin{{aligned}}\n{rows}\n\\end{{aligned}}"
    return re.sub(r"(?<!\\)&", "", rows)


def _fenced(lines: list[str], language: str) -> str:
    text = "\n".join(inert(line).rstrip() for line in lines)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"


class MarkdownWriter:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.notation = TexNotation(_LINE, _upright)
        self.attachments = Attachments(page.stem, "png")
        self.numeral = cache(lambda text: text if page.ascii else text.replace("-", "−"))
        self.label = cache(escape)

    def write(self, document: Document) -> Written:
        title = [f"# {escape(document.title)}"] if document.title else []
        chunks = [*title, *(chunk for block in document.blocks for chunk in self.block(block))]
        text = "\n\n".join(filter(None, chunks)) + "\n"
        return Written(text, tuple(self.attachments.files.items()))

    def block(self, block: Block) -> Iterator[str]:
        match block:
            case Heading(text, level):
                yield f"#{'#' * level} {escape(text)}"
            case Paragraph(sentences, note):
                yield "\n".join("> " * note + self.line(sentence) for sentence in sentences)
            case Bullets(items):
                yield "\n".join(f"- {self.line(item)}" for item in items)
            case Equations(lines) if lines:
                yield f"$$\n{_display(lines)}\n$$"
            case Table():
                yield from self.table(block)
            case Figure():
                yield from self.figure(block)
            case Code(text, language):
                yield _fenced(text.split("\n"), language)

    def line(self, text: Text) -> str:
        """Text that starts a line, where it could be taken for a list or a quotation."""
        return _OPENER.sub(r"\g<0>\\", self.text(text).strip())

    def text(self, text: Text) -> str:
        markup = ""
        for part in parts(text):
            piece = self.label(part) if isinstance(part, str) else self.maths(part)
            if markup.endswith("$") and piece[:1].isdigit():
                markup += "<!-- -->"  # or pandoc takes the dollar for a price
            markup += piece
        return markup

    def maths(self, maths: Expr | Equation) -> str:
        tex = tidy(whole(self.notation.inline(maths))).replace(r"\,", r"\text{ }")
        if _FRAGILE.search(tex):
            # GitHub reads inline maths as Markdown first, so a label such as 50% would break it.
            return escape(TextNotation(self.page.ascii).inline(maths).replace(GLUE, " "))
        return f"${tex}$"

    def figure(self, figure: Figure) -> Iterator[str]:
        caption = escape(figure.caption)
        if name := self.attachments.add(figure):
            yield "![{}]({})".format(caption.replace("]", r"\]"), name)
        elif figure.sketch:
            yield _fenced(sketch(figure.sketch, self.page.width, self.page.ascii), "text")
            yield f"*{caption}*"

    def table(self, table: Table) -> Iterator[str]:
        columns = list(map(self.column, table.columns))
        yield from map(_grid, tables.split(columns, _TABLE, gap=3))
        if legend := tables.legend(table):
            yield f"**Bold**: {escape(legend)}"

    def column(self, column: Column) -> SetColumn:
        numeric = column.kind == "number"
        if numeric:
            cells = list(map(self.numeral, tables.numerals(column)))
        else:
            cells = [self.text(cell).strip() for cell in column.cells]
        cells = tables.with_marks(column, cells, "**{}**".format)
        header = self.text(column.header)
        room = max(3, width(header), *map(len if numeric else width, cells))
        return SetColumn(header, cells, room, "-" * (room - 1) + (":" if numeric else "-"))


def _grid(part: Part) -> str:
    strips = []
    for header, cells, _, rule in part.columns:
        room, body = len(rule), cells[part.start :]
        if rule.endswith(":"):
            strips.append([right(header, room), rule, *(cell.rjust(room) for cell in body)])
        else:
            strips.append([left(header, room), rule, *(left(cell, room) for cell in body)])
    return "\n".join(f"| {' | '.join(row)} |" for row in zip(*strips, strict=True))


def write(document: Document, page: Page) -> Written:
    return MarkdownWriter(page).write(document)
