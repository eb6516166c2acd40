"""`stepwise.standardise`."""

from __future__ import annotations

from typing import Unpack

from stepwise.api import options
from stepwise.api.working import Working, floats
from stepwise.document.blocks import Block, Document
from stepwise.engine.scaling import Scaling
from stepwise.explain.standardise import Narrator
from stepwise.readers import Reading


@options.command
def standardise(data: object = None, **shared: Unpack[options.Options]) -> Standardised:
    """Work means, standard deviations and z-scores. The options are the command's."""
    dataset = options.observations(data, shared, Reading(task="standardising"))
    divisor = options.preparation(dataset, shared, standardise=True).divisor
    return Standardised(Scaling(dataset, divisor), data, shared)


class Standardised(Working):
    method = "standardise"
    keys = ("means", "sds", "z")

    def __init__(self, scaling: Scaling, source: object, display: options.Display) -> None:
        super().__init__(scaling.data, source, display)
        self._scaling = scaling
        self._space = scaling.standardised

    def narrate(self) -> Document:
        return Narrator(self._scaling, self.style).document()

    def r_code(self) -> list[Block]:
        from stepwise.explain.r.standardise import blocks

        return blocks(self._scaling)

    def settings(self) -> dict[str, object]:
        return {"divisor": self._scaling.divisor}

    @property
    def means(self) -> list[float]:
        return floats(self._scaling.means)

    @property
    def sds(self) -> list[float]:
        return floats(self._scaling.sds)

    @property
    def z(self) -> list[list[float]]:
        return list(self._space.table().tolist())
