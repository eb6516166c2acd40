"""Loadings as a question gives them, with ? for one that is to be found."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Literal

from stepwise.readers import typed

Loading = Fraction | Literal["?", "-?"]


def loadings(value: object) -> list[tuple[Loading, ...]]:
    """`0.6,?`, `0.6,0.8;0.8,?` or `(0.6,0.8) (0.8,?)`; a list of those; or lists of numbers."""
    if isinstance(value, str):
        rows = (re.findall(r"[^\s,]+", part) for part in re.split(r"[][();]", value))
        return [tuple(map(_loading, row)) for row in rows if row]
    items = list(value) if isinstance(value, Iterable) else [value]
    if all(isinstance(item, Iterable) and not _is_unknown(item) for item in items):
        return [row for item in items for row in loadings(item)]
    return [tuple(map(_loading, items))]


def _is_unknown(entry: object) -> bool:
    return isinstance(entry, str) and entry.strip().lstrip("-−–+") == "?"


def _loading(entry: object) -> Loading:
    if _is_unknown(entry):
        return "?" if str(entry).strip() in ("?", "+?") else "-?"
    return typed.number(entry, "--loadings")
