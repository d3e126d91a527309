"""The parts of Triple Junction."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bygones.core.box import Box, part, parts

if TYPE_CHECKING:
    from bygones.games.triple_junction.options import Setup
    from bygones.games.triple_junction.rules.state import Position


class TripleJunction(Box["Setup", "Position"]):
    @part
    def about(self) -> parts.AboutPart:
        from bygones.games import triple_junction

        return triple_junction

    @part
    def options(self) -> parts.OptionsPart[Setup]:
        from bygones.games.triple_junction import options

        return options

    @part
    def notation(self) -> parts.NotationPart:
        from bygones.games.triple_junction import notation

        return notation

    @part
    def kernel(self) -> parts.KernelPart[Setup]:
        from bygones.games.triple_junction.rules import kernel

        return kernel

    @part
    def narration(self) -> parts.NarrationPart[Position]:
        from bygones.games.triple_junction.text import narration

        return narration

    @part
    def view(self) -> parts.ViewPart[Setup, Position]:
        from bygones.games.triple_junction import view

        return view

    @part
    def standing(self) -> parts.StandingPart[Position]:
        from bygones.games.triple_junction import standing

        return standing

    @part
    def board(self) -> parts.BoardPart:
        from bygones.games.triple_junction import board

        return board

    @part
    def position(self) -> parts.PositionPart[Setup, Position]:
        from bygones.games.triple_junction import position

        return position

    @part
    def dialect(self) -> parts.DialectPart[Setup]:
        from bygones.games.triple_junction import dialect

        return dialect

    @part
    def drawing(self) -> parts.DrawingPart[Setup]:
        from bygones.games.triple_junction.display import drawing

        return drawing

    @part
    def gestures(self) -> parts.GesturesPart[Position]:
        from bygones.games.triple_junction.display import gestures

        return gestures

    @part
    def terminal(self) -> parts.TerminalPart[Setup]:
        from bygones.games.triple_junction.display import terminal

        return terminal

    @part
    def kit(self) -> parts.KitPart[Setup]:
        from bygones.games.triple_junction.display import kit

        return kit

    @part
    def rulebook(self) -> parts.RulebookPart[Setup]:
        from bygones.games.triple_junction.text import rulebook

        return rulebook

    @part
    def guide(self) -> parts.GuidePart:
        from bygones.games.triple_junction.text import guide

        return guide

    @part
    def workshop(self) -> parts.WorkshopPart:
        from bygones.games.triple_junction.display import workshop

        return workshop

    @part
    def advice(self) -> parts.AdvicePart[Position]:
        from bygones.games.triple_junction.ai import advice

        return advice

    @part
    def lookahead(self) -> parts.LookaheadPart[Setup]:
        from bygones.games.triple_junction.ai import evaluation

        return evaluation

    @part
    def endgame(self) -> parts.EndgamePart[Position]:
        from bygones.games.triple_junction.ai import endgame

        return endgame

    @part
    def tally(self) -> parts.TallyPart[Setup]:
        from bygones.games.triple_junction.ai import tally

        return tally

    @part
    def observation(self) -> parts.ObservationPart[Setup]:
        from bygones.games.triple_junction.ai import observation

        return observation


BOX = TripleJunction
