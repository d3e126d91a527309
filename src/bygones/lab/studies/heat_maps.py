"""Heat maps: a game's own drawing, with a disc on each spot whose area is the count there."""

import math
from collections import defaultdict
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from bygones.core.drawing.scene import Panel, Spot
from bygones.lab.studies.figures import VariantResult
from bygones.lab.studies.measures import own_part


class HeatMap(NamedTuple):
    title: str
    panels: list[str]
    """SVG elements."""
    most: float
    """The hottest spot's count for a game."""


class HeatMaps:
    """Draws the maps of one page, on which each backdrop is kept once however many maps use it."""

    def __init__(self) -> None:
        self._backdrops: dict[str, str] = {}

    def definitions(self) -> str:
        return "".join(f'<g id="{name}">{svg}</g>' for svg, name in self._backdrops.items())

    def maps(self, measured: VariantResult) -> Iterator[HeatMap]:
        setup = measured.variant.setup
        part = own_part(setup)
        if not part or not setup.box.has("drawing"):
            return
        drawing = setup.box.drawing
        panels = drawing.panels(setup)
        for title, row in zip(part.MAPS, measured.heat.tolist(), strict=True):
            rates = [count / measured.games for count in row]
            counts = defaultdict(float, zip(part.spots(setup), rates, strict=True))
            if most := max(rates):
                used = [panel for panel in panels if any(counts[spot.id] for spot in panel.spots)]
                drawn = [self._drawn(panel, title, counts, most) for panel in used]
                yield HeatMap(title, drawn, most)

    def _drawn(self, panel: Panel, title: str, counts: dict[str, float], most: float) -> str:
        backdrop = self._backdrops.setdefault(panel.backdrop, f"board-{len(self._backdrops)}")
        discs = "".join(
            self._disc(spot, counts[spot.id], most) for spot in panel.spots if counts[spot.id]
        )
        return (
            f'<svg viewBox="0 0 {panel.width:g} {panel.height:g}" role="img" '
            f'aria-label="{escape(title)}: {escape(panel.title)}">'
            f'<use href="#{backdrop}"/><g class="heat">{discs}</g></svg>'
        )

    def _disc(self, spot: Spot, count: float, most: float) -> str:
        radius = min(spot.width, spot.height) / 2 * math.sqrt(count / most)
        return (
            f'<circle cx="{spot.x:g}" cy="{spot.y:g}" r="{radius:.3g}" '
            f'opacity="{0.3 + 0.55 * count / most:.2f}">'
            f"<title>{escape(spot.label)}: {count:.3g} a game</title></circle>"
        )
