"""Whether a number that a student typed is right, to the precision that it was typed."""

import re
from collections.abc import Iterable
from enum import IntEnum
from fractions import Fraction

from stepwise.core.numbers import Number, absolute, magnitude, round_to, sqrt
from stepwise.readers import typed
from stepwise.readers.typed import Figure

_SURD = (
    r"(?:(?P<whole>[-+]?[\d.]+)(?=[-+]))?(?P<sign>[-+]?)(?P<times>[\d.]*)[*×]?(?P<under>/?)"
    r"√(?P<square>[\d.]+)(?:/(?P<bottom>[\d.]+))?"
)


class Grade(IntEnum):
    WRONG = 0
    ROUGH = 1  # rounded to a single figure, which is too few to count
    DRIFTED = 2  # right, but for truncation or rounding along the way
    RIGHT = 3


def figures(text: str, option: str) -> list[Figure]:
    """Every number in a list, whatever its brackets, and with labels such as c1 = left out."""
    text = re.sub(r"(?:sqrt|√)\s*(?:\(([\d.]+)\)|([\d.]+))", r"√\1\2", text)
    text = re.sub(r"[^\W\d][\w.]*\s*[=≈:]|\band\b|[≈~]", " ", re.sub("[−–]", "-", text))
    text = re.sub(r"\s+(?=[%/])|(?<=/)\s+|\s+(?=[-+]\s)", "", text)
    words = re.findall(r"[^\s,;(){}\[\]]+", re.sub(r"(?<=[-+])\s+", "", text))
    return [_surd(word, option) or typed.figure(word, option) for word in words or [text]]


def _surd(word: str, option: str) -> Figure | None:
    """Such as √13, 1/√2, √2/2 or 3+2√2."""
    if not (found := re.fullmatch(_SURD, word)):
        return None
    whole = typed.number(found["whole"] or "0", option)
    times, square, bottom = (
        typed.number(found[p] or "1", option) for p in ("times", "square", "bottom")
    )
    if not square or not bottom:
        return None
    term = sqrt(1 / square if found["under"] else square) * times / bottom
    value = whole - term if found["sign"] == "-" else whole + term
    if isinstance(value, Fraction):
        return Figure(value, False, None, 0)
    return Figure(_rounded(value, 10), False, 10, 10)


def grade(figure: Figure, truth: Number) -> Grade:
    value, places = figure.value, figure.places
    if truth == value:
        return Grade.RIGHT
    if places is None or truth == 0:
        return Grade.WRONG
    error, unit = absolute(truth - value), Fraction(10) ** -places
    if 2 * error <= unit and figure.significant >= 2:
        return Grade.RIGHT
    # 1200 may be 1234 to two figures, and 8 may be 7.98.
    second = 1 - magnitude(truth)
    for kept in {second, *range(second, places)}:
        coarse = Fraction(10) ** -kept
        if value % coarse == 0 and 2 * error <= coarse:
            return Grade.RIGHT
    if figure.significant < 3:
        return Grade.ROUGH if error < unit and figure.significant < 2 else Grade.WRONG
    truncated = error < unit and (places > 0 or abs(value) < absolute(truth))
    drifted = places >= 2 and error <= 5 * unit and 1000 * error <= absolute(truth)
    return Grade.DRIFTED if truncated or drifted else Grade.WRONG


def _rounded(value: Number, places: int) -> Fraction:
    return round_to(value, places) * Fraction(10) ** -places


def rounded(values: Iterable[Number], places: int) -> list[Fraction]:
    return [_rounded(value, places) for value in values]


def readings(figure: Figure, largest_denominator: int) -> tuple[Fraction, Fraction]:
    """What a student may have carried on with: the digits, or the fraction that they round."""
    simple = figure.value.limit_denominator(largest_denominator)
    return figure.value, simple if grade(figure, simple) >= Grade.DRIFTED else figure.value


def as_share(figure: Figure, bare_percentages: bool) -> Figure:
    if not figure.percent and not bare_percentages:
        return figure
    places = None if figure.places is None else figure.places + 2
    return Figure(figure.value / 100, False, places, figure.significant)
