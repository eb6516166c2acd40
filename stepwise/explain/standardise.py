"""The working for z-scores."""

from stepwise.document.blocks import Block, Document, Heading, say
from stepwise.document.pen import Style
from stepwise.engine.scaling import Scaling
from stepwise.explain import setup


class Narrator:
    def __init__(self, scaling: Scaling, style: Style) -> None:
        self.scaling = scaling
        self.pen = setup.take_pen(style, scaling.data)

    def document(self) -> Document:
        pen, scaling = self.pen, self.scaling
        blocks: list[Block] = [
            Heading("Set-up"),
            say(*setup.what_was_read(scaling.data), f"Divisor {setup.divisor(pen, scaling)}."),
            Heading("Means and standard deviations"),
            *setup.moments(pen, scaling),
            Heading("z-scores"),
            *setup.z_scores(pen, scaling),
            say("Each variable now has mean 0 and standard deviation 1, and no units."),
        ]
        return Document(setup.title("Standardisation", scaling.data), blocks)
