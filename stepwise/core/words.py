"""Counts and lists in English, for messages and for the working."""

from collections.abc import Sequence


def count(number: int, noun: str, plural: str = "") -> str:
    """`1 row`, `2,000 rows`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listing(items: Sequence[str], last: str = "and", most: int = 12) -> str:
    """`a, b and c`, with a count in place of any items past `most`."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def british(name: str) -> str:
    """An option's or a command's name, however it was spelt."""
    return name.replace("center", "centre").replace("standardize", "standardise")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
