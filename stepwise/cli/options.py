"""The options that commands share."""

import click

from stepwise.cli.help import group, option

file = click.argument("file", required=False, type=click.Path(readable=False, allow_dash=True))

data = group(
    "Data (FILE is a table, or - for stdin)",
    option("--data", "TEXT", 'Type it in: 1,2,6 or "2,10;5,8" or "A(2,10), B(5,8)".'),
    option("--columns", "A,B", "The variables to use, by name or position."),
    option("--labels", "COLUMN", "The column that names the rows, or none."),
    option("--header/--no-header", "", "Whether the first row names the columns.", default=None),
    option("--decimal-mark", "point|comma", "Settle whether 1,200 is 1200 or 1.2."),
    option("--drop-missing", "", "Leave out rows with an empty cell."),
    option("--sheet", "NAME", "The sheet of a workbook."),
    option(
        "--matrix",
        "distance|similarity|covariance|correlation|none",
        "The table is such a matrix; none says it is observations.",
    ),
)

divisor = option("--divisor", "n-1|n", "For every variance. Default n-1.")
standardise = option("--standardise", "", "Work on z-scores.")
components = option("--components", "N", "Cluster the scores on the first N principal components.")
scaling = group("Scaling", standardise, divisor, components)

seeded = (
    option("--starts", "N", "Seeded starts to try. Default 10."),
    option("--init", "kmeans++|random", "How they are drawn. Default kmeans++."),
    option("--seed", "N", "Default 0, so a command always repeats."),
)

metric = option(
    "--metric", "euclidean|squared|manhattan|chebyshev|correlation", "Default euclidean."
)

quiz = option("--quiz", "", "Answer each step at the prompt.")
checking = group(
    "Checking your own working",
    option(
        "--check",
        "NAME=VALUE",
        "Mark a value, and find the slip if it is wrong. Repeatable.",
        multiple=True,
    ),
    quiz,
)

plot = option("--plot", "FILE", "Save the main figure as .svg, .png or .pdf.", type=click.Path())
r_code = option("--r-code", "", "Add R code that gives the same answer.")
writing = (
    option(
        "--format",
        "rich|plain|markdown|latex|html|json",
        "Default rich on a terminal, and plain otherwise.",
    ),
    option(
        "-o --output", "FILE", "Write a file: .txt, .md, .tex, .html or .json.", type=click.Path()
    ),
    option("--detail", "full|brief|answer", "Default full up to 30 rows, then brief."),
    option("--decimals", "N", "Places shown. Default 3."),
    option("--fractions", "", "Exact values in the tables too: 400/9."),
    option("--ascii", "", "Plain ASCII symbols."),
    option("--width", "N", "Line width. Default the terminal's, or 80."),
)
output = group("Output", *writing, plot, r_code)
output_without_plot = group("Output", *writing, r_code)
