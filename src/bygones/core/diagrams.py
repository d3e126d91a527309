"""A rulebook's diagrams: positions that the engine reaches, draws and narrates."""

from dataclasses import dataclass

from bygones.core.events import Event, View
from bygones.core.scene import picture
from bygones.core.setup import Setup


@dataclass(frozen=True)
class Diagram:
    caption: str
    setup: Setup
    view: View
    events: tuple[Event, ...] = ()
    """What has just happened, to be pointed out."""

    def svg(self, *, ink: bool = False) -> str:
        """An SVG document with a `viewBox`, in presentation attributes only."""
        return picture(self.setup, self.view, ink=ink)
