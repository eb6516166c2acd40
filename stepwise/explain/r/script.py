"""A script as it is being written, with what its reader should be told."""

from stepwise.core.limits import FULL_DETAIL_ROWS
from stepwise.document.blocks import Block, Bullets, Code, Heading
from stepwise.explain.r.syntax import WIDTH

_COMMENT_COLUMN = 24
_PASTED_LINES = 200


class Script:
    def __init__(self) -> None:
        self._lines: list[str] = []
        self._notes: list[str] = []

    def add(self, *lines: str) -> None:
        self._lines += lines

    def section(self, comment: str = "") -> None:
        if self._lines and self._lines[-1]:
            self.add("")
        if comment:
            self.add(f"# {comment}")

    def show(self, expression: str, meaning: str, rows: int = 0) -> None:
        """Print a value and say what it is. Of a value with many rows, print the first few."""
        if rows > FULL_DETAIL_ROWS:
            expression, meaning = f"head({expression})", f"{meaning} (first 6)"
        line = f"{expression:{_COMMENT_COLUMN}}  # {meaning}"
        self.add(line if len(line) <= WIDTH else f"# {meaning}\n{expression}")

    def note(self, text: str) -> None:
        if text not in self._notes:
            self._notes.append(text)

    def blocks(self) -> list[Block]:
        code = "\n".join(self._lines)
        if code.count("\n") > _PASTED_LINES:
            self.note(
                "The code holds all of the data, so it is long to paste. Save it as working.R "
                'and run source("working.R", print.eval = TRUE).'
            )
        return [Heading("In R"), Code(code, "r"), Bullets(self._notes)]
