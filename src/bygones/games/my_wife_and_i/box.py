"""The parts of My Wife and I."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bygones.core.box import Box, part, parts

if TYPE_CHECKING:
    from bygones.games.my_wife_and_i.options import Setup
    from bygones.games.my_wife_and_i.rules.state import Position


class MyWifeAndI(Box["Setup", "Position"]):
    @part
    def about(self) -> parts.AboutPart:
        from bygones.games import my_wife_and_i

        return my_wife_and_i

    @part
    def options(self) -> parts.OptionsPart[Setup]:
        from bygones.games.my_wife_and_i import options

        return options

    @part
    def notation(self) -> parts.NotationPart:
        from bygones.games.my_wife_and_i import notation

        return notation

    @part
    def kernel(self) -> parts.KernelPart[Setup]:
        from bygones.games.my_wife_and_i.rules import kernel

        return kernel

    @part
    def narration(self) -> parts.NarrationPart[Position]:
        from bygones.games.my_wife_and_i.text import narration

        return narration

    @part
    def view(self) -> parts.ViewPart[Setup, Position]:
        from bygones.games.my_wife_and_i import view

        return view

    @part
    def board(self) -> parts.BoardPart:
        from bygones.games.my_wife_and_i import board

        return board

    @part
    def position(self) -> parts.PositionPart[Setup, Position]:
        from bygones.games.my_wife_and_i import position

        return position

    @part
    def drawing(self) -> parts.DrawingPart[Setup]:
        from bygones.games.my_wife_and_i.display import drawing

        return drawing

    @part
    def gestures(self) -> parts.GesturesPart[Position]:
        from bygones.games.my_wife_and_i.display import gestures

        return gestures

    @part
    def terminal(self) -> parts.TerminalPart[Setup]:
        from bygones.games.my_wife_and_i.display import terminal

        return terminal

    @part
    def kit(self) -> parts.KitPart[Setup]:
        from bygones.games.my_wife_and_i.display import kit

        return kit

    @part
    def rulebook(self) -> parts.RulebookPart[Setup]:
        from bygones.games.my_wife_and_i.text import rulebook

        return rulebook

    @part
    def guide(self) -> parts.GuidePart:
        from bygones.games.my_wife_and_i.text import guide

        return guide

    @part
    def workshop(self) -> parts.WorkshopPart:
        from bygones.games.my_wife_and_i.display import workshop

        return workshop

    @part
    def advice(self) -> parts.AdvicePart[Position]:
        from bygones.games.my_wife_and_i.ai import advice

        return advice

    @part
    def expectimax(self) -> parts.ExpectimaxPart[Setup]:
        from bygones.games.my_wife_and_i.ai import evaluation

        return evaluation

    @part
    def solving(self) -> parts.SolvingPart[Setup]:
        from bygones.games.my_wife_and_i.ai import solving

        return solving

    @part
    def tally(self) -> parts.TallyPart[Setup]:
        from bygones.games.my_wife_and_i.ai import tally

        return tally

    @part
    def observation(self) -> parts.ObservationPart[Setup]:
        from bygones.games.my_wife_and_i.ai import observation

        return observation


BOX = MyWifeAndI
