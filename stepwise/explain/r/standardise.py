"""Z-scores in R."""

from stepwise.document.blocks import Block
from stepwise.engine.preparation import Preparation
from stepwise.engine.scaling import Scaling
from stepwise.explain.r import data, preparation
from stepwise.explain.r.script import Script


def blocks(scaling: Scaling) -> list[Block]:
    script = Script()
    data.observations(script, scaling.data)
    preparation.scale(script, Preparation(True, scaling.divisor), others=True)
    script.section()
    script.show("means", "each variable's mean")
    script.show("sds", "and its standard deviation")
    script.show("z[, ]", "the z-scores", scaling.raw.size)
    script.note(
        "scale(x) alone gives z-scores with divisor n - 1. It attaches the means and standard "
        "deviations to them, and z[, ] leaves those out."
    )
    return script.blocks()
