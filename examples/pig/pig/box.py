"""The parts of Pig."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bygones.core.box import Box, part, parts

if TYPE_CHECKING:
    from pig.kernel import Position
    from pig.options import Setup


class Pig(Box["Setup", "Position"]):
    @part
    def about(self) -> parts.AboutPart:
        import pig

        return pig

    @part
    def options(self) -> parts.OptionsPart[Setup]:
        from pig import options

        return options

    @part
    def notation(self) -> parts.NotationPart:
        from pig import notation

        return notation

    @part
    def kernel(self) -> parts.KernelPart[Setup]:
        from pig import kernel

        return kernel

    @part
    def narration(self) -> parts.NarrationPart[Position]:
        from pig import narration

        return narration

    @part
    def view(self) -> parts.ViewPart[Setup, Position]:
        from pig import view

        return view


BOX = Pig
