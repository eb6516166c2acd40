"""The commands. Each declares its options, and hands them to the function of the same name."""

from typing import Any

import click

from stepwise import __version__
from stepwise.cli import options
from stepwise.cli.deliver import work
from stepwise.cli.help import Group, group, option
from stepwise.core.words import british


@click.group(
    cls=Group,
    invoke_without_command=True,
    subcommand_metavar="COMMAND [FILE] [OPTIONS]",
    options_metavar="",
    epilog="stepwise COMMAND --help lists its options; --version gives the version.",
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": british},
)
@click.version_option(__version__, message="stepwise %(version)s", help="")
@click.pass_context
def stepwise(context: click.Context) -> None:
    """Exam-style working for k-means, hierarchical clustering and PCA.

    stepwise kmeans --data 1,2,6,7,10 --centres 1,10
    stepwise hierarchical --data 13,40,60,71 --linkage average --k 2
    stepwise pca --eigenvalues 2.4,1.0,0.4,0.2 --threshold 85%
    stepwise kmeans --data 1,2,6,7,10 --centres 1,10 --check wcss=9.17
    stepwise practice kmeans
    """
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


@stepwise.command()
@options.file
@group(
    "Start",
    option("--k", "N", "The number of clusters, if the start doesn't imply it."),
    option("--centres", "POINTS", '1,10 or "2,10;5,8", in the data\'s own units.', multiple=True),
    option("--centres-at", "ROWS", "Start from these rows: A1,B1."),
    option("--partition", "LIST", "Start from clusters: 1,1,2,2, or a column's name."),
    *options.seeded,
)
@group(
    "Method",
    option("--passes", "N", "Stop after N passes; 0 only scores the start."),
    option("--metric", "euclidean|manhattan", "Default euclidean."),
    option("--update", "mean|median|medoid", "Where centres move to. Default mean."),
    option("--roots", "", "Show distances, and not their squares."),
    option("--ties", "first|last|stay", "Where a tied row goes. Default first."),
    option("--new", "POINT", "Also assign a new observation. Repeatable.", multiple=True),
)
@options.scaling
@options.data
@options.checking
@options.output
def kmeans(**settings: Any) -> int:
    """k-means: every pass, the centres and the sum of squares.

    stepwise kmeans --data 1,2,6,7,10 --k 2 --centres 1,10
    stepwise kmeans --data "A(2,10), B(2,5), C(8,4), D(5,8)" --centres-at A,C
    stepwise kmeans --data "1,3;0,4;6,2;5,2;1,6" --partition 1,1,1,2,2 --passes 1
    """
    return work("kmeans", settings)


@stepwise.command()
@options.file
@group(
    "Method",
    option(
        "--linkage",
        "NAME",
        "complete (default), single, average, weighted, centroid or ward. "
        "A comma list compares them.",
    ),
    option("--divisive", "", "Split from the top down (DIANA)."),
    options.metric,
    option("--ward-height", "increase|total|root", "Default increase; root is R's ward.D2."),
    option("--ties", "first|last", "Which tied pair is taken. Default first."),
)
@group(
    "Cut (default: at the largest jump)",
    option("--k", "N", "Into exactly N clusters."),
    option("--cut-height", "H", "Keep the merges up to height H."),
)
@options.scaling
@options.data
@options.checking
@options.output
def hierarchical(**settings: Any) -> int:
    """Merges or splits, the dendrogram and a cut. Also hclust.

    stepwise hierarchical --data 13,40,60,71 --linkage average --k 2
    stepwise hierarchical --data "0;2,0;6,5,0;10,9,4,0" --matrix distance
    stepwise hierarchical --data 1,2,6,7,10 --linkage single,complete,ward
    """
    return work("hierarchical", settings)


@stepwise.command()
@options.file
@group(
    "Given in place of data",
    option("--eigenvalues", "LIST", "Such as 2.4,1,0.4,0.2."),
    option("--sdev", "LIST", "The components' standard deviations, as R prints them."),
    option("--total", "T", "The total variance, when those are not all of them."),
    option(
        "--loadings",
        "LIST",
        'One component\'s, used as given; "0.75,?" finds the ?. Repeatable.',
        multiple=True,
    ),
)
@group(
    "Method",
    option("--threshold", "SHARE", "Count the components needed for at least 85%, say."),
    option("--components", "N", "Keep N, and rebuild the data from them."),
    option("--new", "POINT", "Also score a new observation. Repeatable.", multiple=True),
    options.standardise,
    options.divisor,
)
@options.data
@options.checking
@options.output
def pca(**settings: Any) -> int:
    """Principal components: eigenvalues, loadings and scores.

    stepwise pca --eigenvalues 2.4,1.0,0.4,0.2 --threshold 85%
    stepwise pca --data "2,1;4,5;6,3;8,7" --components 1
    stepwise pca --data "5,2;2,2" --matrix covariance
    """
    return work("pca", settings)


@stepwise.command()
@options.file
@group("Method", option("--max-k", "N", "The largest k to try. Default 8."), *options.seeded)
@options.scaling
@options.data
@options.output
def elbow(**settings: Any) -> int:
    """Choosing k: the sum of squares and the silhouette for each.

    stepwise elbow --data 0,1,2,10,11,12,20,21,22 --max-k 5
    """
    return work("elbow", settings)


@stepwise.command()
@options.file
@group(
    "Method",
    options.metric,
    option("--between", "ROWS", "One cluster: A,B."),
    option("--and and_", "ROWS", "The other: C."),
    options.standardise,
    options.divisor,
)
@options.data
@options.output_without_plot
def distances(**settings: Any) -> int:
    """A distance matrix, or the distance between two clusters.

    stepwise distances --data "A(0,0), B(3,4), C(6,0)" --metric manhattan
    stepwise distances --data "A(0,0), B(3,4), C(6,0)" --between A,B --and C
    """
    return work("distances", settings)


@stepwise.command()
@options.file
@group("Method", options.divisor)
@options.data
@options.output_without_plot
def standardise(**settings: Any) -> int:
    """Means, standard deviations and z-scores.

    stepwise standardise --data 2,4,4,4,5,5,7,9 --divisor n
    """
    return work("standardise", settings)


@stepwise.command()
@click.argument("topic", type=click.Choice(["kmeans", "hierarchical", "pca"]))
@group(
    "Question",
    option("--level", "easy|exam|hard", "Default exam."),
    option("--seed", "N", "Repeat a question. Default a fresh one."),
    option("--count", "N", "Set a paper of N questions."),
    option("--solution", "", "Add the model answer and the mark scheme."),
    options.quiz,
)
@group("Output", *options.writing)
def practice(**settings: Any) -> int:
    """A fresh question, and its model answer.

    stepwise practice kmeans
    stepwise practice hierarchical --level hard --seed 7 --solution
    stepwise practice pca --count 3 --format markdown
    """
    return work("practice", settings)
