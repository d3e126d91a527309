"""The parts of PA-KA."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bygones.core.box import Box, part, parts

if TYPE_CHECKING:
    from bygones.games.pa_ka.options import Setup
    from bygones.games.pa_ka.rules.state import Position


class PaKa(Box["Setup", "Position"]):
    @part
    def about(self) -> parts.AboutPart:
        from bygones.games import pa_ka

        return pa_ka

    @part
    def options(self) -> parts.OptionsPart[Setup]:
        from bygones.games.pa_ka import options

        return options

    @part
    def notation(self) -> parts.NotationPart:
        from bygones.games.pa_ka import notation

        return notation

    @part
    def kernel(self) -> parts.KernelPart[Setup]:
        from bygones.games.pa_ka.rules import kernel

        return kernel

    @part
    def narration(self) -> parts.NarrationPart[Position]:
        from bygones.games.pa_ka.text import narration

        return narration

    @part
    def view(self) -> parts.ViewPart[Setup, Position]:
        from bygones.games.pa_ka import view

        return view

    @part
    def secrets(self) -> parts.SecretsPart[Position]:
        from bygones.games.pa_ka import secrets

        return secrets

    @part
    def board(self) -> parts.BoardPart:
        from bygones.games.pa_ka import board

        return board

    @part
    def position(self) -> parts.PositionPart[Setup, Position]:
        from bygones.games.pa_ka import position

        return position

    @part
    def dealing(self) -> parts.DealingPart[Setup]:
        from bygones.games.pa_ka import dealing

        return dealing

    @part
    def drawing(self) -> parts.DrawingPart[Setup]:
        from bygones.games.pa_ka.display import drawing

        return drawing

    @part
    def gestures(self) -> parts.GesturesPart[Position]:
        from bygones.games.pa_ka.display import gestures

        return gestures

    @part
    def terminal(self) -> parts.TerminalPart[Setup]:
        from bygones.games.pa_ka.display import terminal

        return terminal

    @part
    def kit(self) -> parts.KitPart[Setup]:
        from bygones.games.pa_ka.display import kit

        return kit

    @part
    def rulebook(self) -> parts.RulebookPart[Setup]:
        from bygones.games.pa_ka.text import rulebook

        return rulebook

    @part
    def guide(self) -> parts.GuidePart:
        from bygones.games.pa_ka.text import guide

        return guide

    @part
    def workshop(self) -> parts.WorkshopPart:
        from bygones.games.pa_ka.display import workshop

        return workshop

    @part
    def advice(self) -> parts.AdvicePart[Position]:
        from bygones.games.pa_ka.ai import advice

        return advice

    @part
    def sampling(self) -> parts.SamplingPart:
        from bygones.games.pa_ka.ai import evaluation

        return evaluation

    @part
    def tally(self) -> parts.TallyPart[Setup]:
        from bygones.games.pa_ka.ai import tally

        return tally

    @part
    def observation(self) -> parts.ObservationPart[Setup]:
        from bygones.games.pa_ka.ai import observation

        return observation


BOX = PaKa
