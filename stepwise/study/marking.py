"""Marking a student's values as an examiner does: find the first slip, and carry it forward."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from stepwise.study.answers import Claim
from stepwise.study.precision import Grade
from stepwise.study.routes import Route, Slip
from stepwise.study.scheme import Scheme


class Mark(NamedTuple):
    claim: Claim
    verdict: Literal["right", "follows", "wrong"]
    route: Route  # the one that it was held against
    remark: Literal["", "tie", "drifted", "rough"] = ""
    slips: Sequence[Slip] = ()

    @property
    def causes(self) -> list[str]:
        return list(dict.fromkeys(slip.cause for slip in self.slips))


class Examiner:
    """Marks values in the order of the working, and remembers where they have led."""

    def __init__(self, scheme: Scheme) -> None:
        self.scheme = scheme
        self.route = self._own = next(iter(scheme.sound))
        self._right: list[Claim] = []
        self._astray: list[Route] = []

    def mark_all(self, claims: Sequence[Claim]) -> list[Mark]:
        """In the order that they were given."""
        order = sorted(range(len(claims)), key=lambda at: self.scheme.position(claims[at].name))
        marks = {at: self.mark(claims[at]) for at in order}
        return [marks[at] for at in range(len(claims))]

    def mark(self, claim: Claim, carry: bool = True) -> Mark:
        if mark := self._as_right(claim):
            self._right.append(claim)
            return mark
        following = [r for r in self._astray if r.grade(claim, "following") >= Grade.DRIFTED]
        if following:
            self._astray = following
            return Mark(claim, "follows", self.route)
        held = [route for route in (self.route, *self._astray) if claim.name in route.names()]
        route = held[0] if held else self._any_with(claim.name)
        slips = [slip for slip in self.scheme.slips(claim) if self._explains(slip, claim)]
        rough = not slips and route.grade(claim) == Grade.ROUGH
        mark = Mark(claim, "wrong", route, "rough" if rough else "", slips)
        if carry:
            bases = [base for base in (*self._astray[:1], route) if claim.name in base.names()]
            onward = [each for base in bases for each in base.onward(claim)]
            self._astray = [*onward, *(slip.route for slip in mark.slips), *self._astray]
        return mark

    def _as_right(self, claim: Claim) -> Mark | None:
        if (grade := self.route.grade(claim)) >= Grade.DRIFTED:
            return Mark(claim, "right", self.route, "drifted" if grade < Grade.RIGHT else "")
        for route in self.scheme.sound:
            if all(route.grade(each) >= Grade.DRIFTED for each in (claim, *self._right)):
                self.route = route
                return Mark(claim, "right", route, "" if route is self._own else "tie")
        precise = any(figure.significant >= 3 for figure in claim.figures)
        if precise and self.route.grade(claim, "near") == Grade.RIGHT:
            for route in self.scheme.rounded_routes():
                if route.grade(claim) >= Grade.DRIFTED:
                    return Mark(claim, "right", self.route, "drifted")
        return None

    def _explains(self, slip: Slip, claim: Claim) -> bool:
        """It gives this value, and doesn't contradict those that were right."""
        earlier = [
            each for each in self._right if slip.from_start and each.name in slip.route.names()
        ]
        return all(slip.route.grade(each) >= Grade.DRIFTED for each in (claim, *earlier))

    def _any_with(self, name: str) -> Route:
        route = next((route for route in self.scheme.sound if name in route.names()), None)
        if route is None:
            raise self.scheme.unknown(name)
        return route
