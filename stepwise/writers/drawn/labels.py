"""Labels on points, each put where it covers least."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Annotation
from matplotlib.transforms import Bbox

from stepwise.document.figures import Position
from stepwise.writers.drawn.style import short

# Around the point, best first. The outer ring is for points that coincide.
_SIDES = ((1, 1), (1, 0), (0, 1), (-1, 1), (1, -1), (-1, 0), (0, -1), (-1, -1))
_GAPS = (4, 13)  # in points
_CROWD = 200  # among more points than this, a label will cover some wherever it goes


def add(axes: Axes, text: str, at: Position, **style: Any) -> None:
    label = axes.annotate(short(text, 10), at, (0, 0), textcoords="offset points", **style)
    label.set(horizontalalignment="center", verticalalignment="center", in_layout=False, zorder=6)


def spread(figure: Figure) -> None:
    labelled = [axes for axes in figure.axes if axes.texts]
    if labelled:
        figure.draw_without_rendering()  # which settles where everything is
    for axes in labelled:
        taken = _marks(axes)
        for label in axes.texts:
            assert isinstance(label, Annotation)
            taken.append(_place(axes, label, taken))


def _marks(axes: Axes) -> list[Bbox]:
    """A box on each point, and along each line."""
    spots = []
    for line in axes.lines:
        places = line.get_transform().transform(line.get_xydata())
        if len(places) <= _CROWD:
            spots += list(places)
        if line.get_linestyle() != "None":
            spots += list(np.linspace(places[:-1], places[1:], 16).reshape(-1, 2))
    return [Bbox([spot - 4, spot + 4]) for spot in spots]


def _place(axes: Axes, label: Annotation, taken: list[Bbox]) -> Bbox:
    box, pixels = label.get_window_extent(), axes.figure.dpi / 72
    offsets = [
        np.multiply(side, np.divide(box.size, 2) + gap * pixels / np.hypot(*side))
        for gap in _GAPS
        for side in _SIDES
    ]

    def cost(offset: Any) -> int:
        moved = box.translated(*offset)
        outside = sum(not axes.bbox.contains(*corner) for corner in moved.corners())
        return moved.count_overlaps(taken) + 3 * outside

    best = min(offsets, key=cost)
    label.xyann = tuple(best / pixels)
    return box.translated(*best)
