"""Ways through a question, sound or not, and the values that they give."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from stepwise.document.blocks import Block
from stepwise.engine.ties import TieRule, Ties
from stepwise.study.answers import Claim, Form, Leeway
from stepwise.study.precision import Grade

T = TypeVar("T")

_TIE_OUTCOMES = 200


def step_of(name: str) -> tuple[int | None, str]:
    """`pass2.centres` is (2, "centres"), and `wcss` is (None, "wcss")."""
    step, _, part = name.rpartition(".")
    number = re.fullmatch(r"[a-z]+([0-9]{1,6})", step)
    return int(number[1]) if number else None, part


class Route(ABC):
    @abstractmethod
    def names(self) -> list[str]:
        """In the order of the working."""

    @abstractmethod
    def forms(self, claim: Claim) -> Sequence[Form]:
        """What this route gives for a name, the usual form first."""

    def onward(self, claim: Claim) -> Iterable[Route]:
        """Where sound work leads from a wrong value."""
        return ()

    def arithmetic(self, name: str, item: int, entry: int = 0) -> Iterable[Block]:
        """The line of the working that gives one item of a value."""
        return ()

    def form(self, name: str) -> Form:
        return self.forms(Claim(name, ""))[0]

    def grade(self, claim: Claim, leeway: Leeway = "none") -> Grade:
        forms = self.forms(claim) if claim.name in self.names() else ()
        graded = (min(form.grades(claim, leeway), default=Grade.WRONG) for form in forms)
        return max(graded, default=Grade.WRONG)


class Amended(Route):
    """A route with some of its values replaced."""

    def __init__(self, base: Route, values: Mapping[str, Callable[[], Sequence[Form]]]) -> None:
        self.base = base
        self.values = values

    def names(self) -> list[str]:
        return self.base.names()

    def forms(self, claim: Claim) -> Sequence[Form]:
        replaced = self.values.get(claim.name)
        return replaced() if replaced else self.base.forms(claim)

    def onward(self, claim: Claim) -> Iterable[Route]:
        return self.base.onward(claim)


class Slip(NamedTuple):
    """A classic mistake, and the route that it takes."""

    cause: str
    story: str  # completes "You get that if ..."
    route: Route
    from_start: bool = True  # whether its early steps are worth comparing


def tie_outcomes(solve: Callable[[Ties], T], rule: TieRule) -> Iterator[T]:
    """The results of breaking each tie in each way, those nearest to the rule first."""
    scripts: list[tuple[int, ...]] = [()]
    for script in scripts:
        ties = Ties(rule, script)
        yield solve(ties)
        for fork, options in enumerate(ties.forks[len(script) : _TIE_OUTCOMES], len(script)):
            lead = script + (0,) * (fork - len(script))
            scripts += [(*lead, choice) for choice in range(1, options)]
        del scripts[_TIE_OUTCOMES:]
