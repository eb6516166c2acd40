"""Curves and scree plots."""

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from stepwise.document.figures import Curve, Scree
from stepwise.writers.drawn import labels
from stepwise.writers.drawn.style import BLUE, GREY, RED, short

_TICKS = 10


def curve(axes: Axes, plot: Curve) -> None:
    axes.plot(plot.x, plot.y, color=BLUE, marker="o", markersize=4.5 if len(plot.x) < 16 else 3)
    if plot.marked is not None and plot.marked in plot.x:
        at = plot.marked, plot.y[plot.x.index(plot.marked)]
        axes.plot(*at, color=RED, marker="o", markersize=11, fillstyle="none", markeredgewidth=1.5)
        labels.add(axes, plot.mark_label, at, color=RED)
    axes.set(xlabel=short(plot.x_label), ylabel=short(plot.y_label))
    axes.xaxis.set_major_locator(MaxNLocator(_TICKS, integer=True, min_n_ticks=1, steps=[1, 2, 5]))
    axes.update_datalim([(0, 0)], updatex=False)
    axes.margins(0.07, 0.12)
    axes.set_ylim(bottom=None if min(plot.y, default=0) < 0 else 0)
    axes.grid(axis="y")


def scree(axes: Axes, plot: Scree) -> None:
    places, step = range(len(plot.names)), 1 + (len(plot.names) - 1) // _TICKS
    axes.bar(places, plot.variances, width=0.55, color=BLUE, label=short(plot.y_label))
    axes.set_xticks(places[::step], [short(name) for name in plot.names[::step]])
    # The line starts at the top of the first bar, unless that would leave the bars too low to read.
    top = plot.variances[0] / max(plot.cumulative[0], 0.4) or 1
    axes.set(xlabel="Component", ylabel=short(plot.y_label), ylim=(0, 1.05 * top))
    axes.set_xlim(-0.8, len(places) - 0.2)
    shares = axes.twinx()
    assert isinstance(shares, Axes)
    line = shares.plot(places, plot.cumulative, color=RED, marker="o", label="Cumulative share")[0]
    line.set(markersize=6 if len(places) < 16 else 4.5, markeredgecolor="white")
    if plot.threshold is not None:
        name = f"Threshold, {100 * plot.threshold:.10g}%"
        shares.axhline(plot.threshold, color=GREY, linestyle="--", linewidth=1, label=name)
    shares.set(ylabel="Cumulative share of variance", ylim=(0, 1.05))
    shares.yaxis.set_major_formatter(PercentFormatter(1))
    shares.spines["right"].set_visible(True)
