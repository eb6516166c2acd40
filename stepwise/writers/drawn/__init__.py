"""Figures drawn by matplotlib, which is loaded only to draw."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from stepwise.core.errors import InputError
from stepwise.document.figures import Drawing


def available() -> bool:
    return find_spec("matplotlib") is not None


def picture(drawing: Drawing, kind: str) -> bytes:
    """An svg, png or pdf file. The same drawing always gives the same bytes."""
    if not available():
        raise InputError(
            "Drawing a figure needs matplotlib.\n"
            'Run pip install ".[plots]" in the project\'s folder.'
        )
    with _quiet():
        from stepwise.writers.drawn.sheet import render

        return render(drawing, kind)


@contextmanager
def _quiet() -> Iterator[None]:
    """A letter that no font has is drawn as a box, which says enough."""
    log = logging.getLogger("matplotlib")
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
            yield
    finally:
        log.setLevel(level)
