"""What happens at a tie."""

from collections.abc import Sequence
from typing import Literal, TypeVar

T = TypeVar("T")

TieRule = Literal["first", "last", "stay"]


class Ties:
    """Breaks ties by a rule. A script departs from the rule, so that every outcome can be found."""

    def __init__(self, rule: TieRule = "first", script: Sequence[int] = ()) -> None:
        self.rule = rule
        self.script = script
        self.forks: list[int] = []  # how many options each tie had

    def order(self, options: Sequence[T]) -> list[T]:
        """Options listed lowest first, in the rule's order of preference."""
        return list(reversed(options) if self.rule == "last" else options)

    def take(self, preferred: Sequence[T]) -> tuple[T, tuple[T, ...]]:
        """The option taken and the ones passed over."""
        choice = 0
        if len(preferred) > 1:
            if len(self.forks) < len(self.script):
                choice = self.script[len(self.forks)]
            self.forks.append(len(preferred))
        return preferred[choice], (*preferred[:choice], *preferred[choice + 1 :])
