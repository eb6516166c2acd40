"""Running many scripts in one R process, and reading back what each would print."""

import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from tests.programs import need

# Base R writes no JSON. Text goes as code points, so that no locale or quoting can change it.
HARNESS = r"""
pdf(NULL)
array_of <- function(items) paste0("[", paste(items, collapse = ","), "]")
texts <- function(all) array_of(vapply(paste(all), function(s) array_of(utf8ToInt(s)), ""))
numbers <- function(v) array_of(ifelse(is.finite(v), sprintf("%.17g", as.double(v)), "NaN"))
run <- function(path) {
  scope <- new.env()
  printed <- warned <- failed <- character()
  steps <- parse(path, keep.source = TRUE)
  for (i in seq_along(steps)) {
    result <- tryCatch(
      withCallingHandlers(withVisible(eval(steps[[i]], scope)), warning = function(w) {
        warned <<- c(warned, conditionMessage(w))
        invokeRestart("muffleWarning")
      }),
      error = function(e) { failed <<- conditionMessage(e); NULL })
    if (is.null(result)) break
    if (!result$visible) next
    v <- if (inherits(result$value, "dist")) as.matrix(result$value) else result$value
    printed <- c(printed, array_of(c(
      texts(as.character(attr(steps, "srcref")[[i]])), numbers(v), array_of(dim(v)),
      texts(if (is.matrix(v)) rownames(v) else names(v)), texts(colnames(v)))))
  }
  cat(array_of(c(array_of(printed), texts(warned), texts(failed))), "\n")
}
for (path in sort(list.files(pattern = "^[0-9]+$"))) run(path)
"""


class Printed(NamedTuple):
    expression: str
    value: np.ndarray
    rows: list
    columns: list


class Outcome(NamedTuple):
    printed: list
    warnings: list
    error: str

    @property
    def values(self):
        assert not self.error
        return [each.value for each in self.printed]


def run(*scripts):
    """An outcome for each script."""
    with TemporaryDirectory() as folder:
        for number, script in enumerate(scripts):
            Path(folder, f"{number:06}").write_text(script + "\n", encoding="utf-8")
        Path(folder, "harness.R").write_text(HARNESS)
        command = [need("Rscript"), "--vanilla", "harness.R"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    outcomes = [_outcome(*json.loads(line)) for line in done.stdout.splitlines()]
    assert len(outcomes) == len(scripts)
    return outcomes


def matrix(rows):
    """R source for a table of numbers."""
    return "rbind(" + ",\n".join(f"c({', '.join(map(str, row))})" for row in rows) + ")"


def _outcome(printed, warnings, error):
    return Outcome([_printed(*each) for each in printed], _texts(warnings), "".join(_texts(error)))


def _printed(source, values, shape, rows, columns):
    value = np.array(values, dtype=float).reshape(shape or -1, order="F")
    return Printed("\n".join(_texts(source)), value, _texts(rows), _texts(columns))


def _texts(points):
    return ["".join(map(chr, text)) for text in points]
