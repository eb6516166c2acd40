"""Redraw the README's pictures from real runs: `python docs/pictures.py`."""

import io
import os
import re
import subprocess
import sys
from pathlib import Path

from rich.console import Console
from rich.text import Text

DOCS = Path(__file__).parent
MERGES = "hierarchical fixtures/distances.csv --linkage average --k 2"
PASSES = "kmeans fixtures/policyholders.csv --columns age,premium --standardise --centres-at P1,P2"


def stepwise(line: str) -> str:
    command = [sys.executable, "-m", "stepwise", *line.split()]
    environment = os.environ | {"FORCE_COLOR": "1", "NO_COLOR": ""}
    return subprocess.check_output(command, cwd=DOCS.parent, env=environment, encoding="utf-8")


def terminal() -> str:
    """From the first matrix to the second merge."""
    lines = stepwise(f"{MERGES} --format rich").splitlines()
    start = next(at for at, line in enumerate(lines) if "Distances" in line)
    end = next(at for at, line in enumerate(lines) if "Merge 2" in line)
    console = Console(record=True, width=80, file=io.StringIO())
    console.print(Text.from_ansi("\n".join(lines[start : end - 1])))
    svg = console.export_svg(title=f"stepwise {MERGES}", unique_id="terminal")
    return re.sub(r"\s*@font-face \{[^}]*\}", "", svg)  # these would fetch a font


if __name__ == "__main__":
    (DOCS / "terminal.svg").write_text(terminal(), encoding="utf-8")
    stepwise(f"{PASSES} --plot docs/passes.png")
