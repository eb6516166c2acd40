"""Figures as files beside a document."""

import re
from zlib import crc32

from stepwise.document.blocks import Figure
from stepwise.writers import drawn


class Attachments:
    def __init__(self, stem: str | None, kind: str) -> None:
        self.stem = _safe(stem) if stem is not None and drawn.available() else None
        self.kind = kind
        self.files: dict[str, bytes] = {}

    def add(self, figure: Figure) -> str | None:
        """Draw the figure and return its file's name, or None if it has to stay in the text."""
        if self.stem is None:
            return None
        base = f"{self.stem}-{_safe(figure.name)}"
        name, copy = f"{base}.{self.kind}", 1
        while name in self.files:
            copy += 1
            name = f"{base}-{copy}.{self.kind}"
        self.files[name] = drawn.picture(figure.drawing, self.kind)
        return name


def _safe(name: str) -> str:
    """A name that needs no escape in any format. A checksum keeps changed names apart."""
    words = re.findall("[A-Za-z0-9_]+", name[:80])
    if words and "-".join(words) == name:
        return name
    return "-".join([*words, f"{crc32(name.encode(errors='backslashreplace')):08x}"[:6]])
