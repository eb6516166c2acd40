"""How far long work has got. The engine reports; whoever cares listens."""

from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

Listener = Callable[[str, int, int], None]  # the task, the parts done, the parts in all

listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def track(task: str, parts: Sequence[T]) -> Iterator[T]:
    """Yield each part, and tell the listener."""
    tell = listener.get()
    for done, part in enumerate(parts):
        if tell:
            tell(task, done, len(parts))
        yield part
