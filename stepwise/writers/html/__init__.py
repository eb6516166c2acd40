"""One self-contained page, or a fragment for a notebook: no scripts and no network."""

from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files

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
from stepwise.writers import Page, Written, drawn
from stepwise.writers.characters import inert
from stepwise.writers.html import svg
from stepwise.writers.html.tabular import Tabulator
from stepwise.writers.mathml import MathmlNotation, elements
from stepwise.writers.sketches import sketch

# The widest piece of a formula, in ems.
_WIDE = MathmlNotation(30, display=True)
_NARROW = MathmlNotation(16, display=True)
_INLINE = MathmlNotation(17, display=False)
_LONGEST_LEAD = 8

_PAGE = """<!DOCTYPE html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<main class="stepwise">
{body}
</main>
</body>
</html>
"""
# The other two classes stop a notebook from reading a label's dollars as TeX.
_FRAGMENT = """<div class="stepwise tex2jax_ignore mathjax_ignore">
<style>
{style}</style>
{body}
</div>
"""


class HtmlWriter:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.tabulator = Tabulator(_text, _INLINE.extent)
        self.figures = 0

    def write(self, document: Document) -> Written:
        title = _text(document.title)
        chunks = [chunk for block in document.blocks for chunk in self.block(block)]
        body = "\n".join([f"<h1>{title}</h1>"] * bool(title) + chunks)
        sheets = ["style.css"] if self.page.fragment else ["style.css", "page.css"]
        style = "".join((files(__name__) / sheet).read_text("utf-8") for sheet in sheets)
        frame = _FRAGMENT if self.page.fragment else _PAGE
        return Written(frame.format(title=title or "Working", style=style, body=body))

    def block(self, block: Block) -> Iterator[str]:
        match block:
            case Heading(text, level):
                yield f"<h{level + 1}>{_text(text)}</h{level + 1}>"
            case Paragraph(sentences, note):
                start = '<p class="note">' if note else "<p>"
                yield start + "\n".join(map(_text, sentences)) + "</p>"
            case Bullets(items):
                yield from ("<ul>", *(f"<li>{_text(item)}</li>" for item in items), "</ul>")
            case Equations(lines):
                yield from ('<div class="working">', *map(_equation, lines), "</div>")
            case Table():
                yield from self.tabulator.table(block)
            case Figure():
                yield from self.figure(block)
            case Code(text, language):
                code = _lines(text.split("\n"))
                yield f'<pre><code class="language-{language}">{code}</code></pre>'

    def figure(self, figure: Figure) -> Iterator[str]:
        self.figures += 1
        if drawn.available():
            picture = svg.inline(figure, self.figures)
        elif figure.sketch:
            picture = (
                f"<pre>{_lines(sketch(figure.sketch, self.page.width, self.page.ascii))}</pre>"
            )
        else:
            return
        yield f"<figure>\n{picture}<figcaption>{_text(figure.caption)}</figcaption>\n</figure>"


def _text(text: Text) -> str:
    return "".join(
        escape(inert(part), quote=False)
        if isinstance(part, str)
        else elements(_INLINE.inline(part))
        for part in parts(text)
    )


def _lines(lines: Iterable[str]) -> str:
    return "\n".join(_text(line.rstrip()) for line in lines)


def _equation(equation: Equation) -> str:
    """Twice over if a phone needs it in smaller pieces. The style sheet shows one of them."""
    wide, narrow = _sides(_WIDE, equation), _sides(_NARROW, equation)
    if wide == narrow:
        return f'<div class="equation">{wide}</div>'
    return f'<div class="equation wide">{wide}</div>\n<div class="equation narrow">{narrow}</div>'


def _sides(notation: MathmlNotation, equation: Equation) -> str:
    """Each side is a box, so that a line breaks before a relation if it can."""
    lead, sides = notation.set(equation.sides[0]), notation.continuations(equation)
    if notation.width(lead) > _LONGEST_LEAD:
        lead, sides = "", [lead, *sides]
    boxes = "".join(f'<span class="side">{elements(side, display=True)}</span>' for side in sides)
    start = f'<span class="lead">{elements(lead, display=True)}</span>'
    return f'{start}<span class="sides">{boxes}</span>'


def write(document: Document, page: Page) -> Written:
    return HtmlWriter(page).write(document)
