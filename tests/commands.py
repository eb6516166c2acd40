"""Running the command line from a test."""

import io
import json
import shlex
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from stepwise.cli.main import run

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "stepwise"]


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def prose(self):
        """The output, however its lines were wrapped."""
        return " ".join(self.out.split())


def stepwise(line, *more):
    """In this process. `fixtures/` is the project's, wherever the test is run from."""
    words = [str(ROOT / w) if w.startswith("fixtures/") else w for w in shlex.split(line)]
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8") for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err):
        status = run([*words, *map(str, more)])
    out.seek(0)
    err.seek(0)
    return Outcome(status, out.read(), err.read())


def result(line, *more):
    outcome = stepwise(line, *more, "--format", "json")
    assert outcome.status in (0, 1), outcome.err
    return json.loads(outcome.out)["result"]


def process(line, **settings):
    """As a process of its own."""
    settings = {"cwd": ROOT, "capture_output": True, "timeout": 60} | settings
    return subprocess.run([*COMMAND, *shlex.split(line)], check=False, **settings)
