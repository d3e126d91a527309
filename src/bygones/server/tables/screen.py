"""What one connection sees of a table, and so where hidden hands are guarded."""

from collections.abc import Iterator, Sequence
from typing import Any

from bygones.core.errors import BygonesError
from bygones.core.play.showing import gestures
from bygones.core.seats import CHANCE, REFEREE, Viewer
from bygones.server import frames
from bygones.server.errors import ForbiddenError
from bygones.server.tables import actions, proposals
from bygones.server.tables.news import News
from bygones.server.tables.table import Table

MAX_STEPS = 500


class Screen:
    def __init__(self, table: Table, holder: str | None) -> None:
        self.table, self.holder = table, holder
        self.seats = table.held_by(holder)
        self._shared = table.game.setup.has_secrets and len(self.seats) > 1
        """Whether people who must not see each other's hands take turns at this device."""
        self.viewer = self.seats[0] if self.seats and not self._shared else None

    def follow_turn(self) -> None:
        """When the turn passes to another seat of this device, show it, or first cover up."""
        turn = self.table.game.turn
        if turn in self.table.played_by(self.holder) and turn != self.viewer:
            self.viewer = None if self._shared else turn

    def look(self, seat: int | None) -> None:
        if seat is not None:
            actions.check_held(self.table, self.holder, seat)
        if seat is not None or self._shared:
            self.viewer = seat

    @property
    def _reader(self) -> Viewer:
        """Whose account of events is sent. A log stays on a shared screen, so it tells no hand."""
        return None if self._shared else self.viewer

    @property
    def _handover(self) -> int | None:
        table, turn = self.table, self.table.game.turn
        waiting = self._shared and not table.over and turn in table.played_by(self.holder)
        return turn if waiting and turn != self.viewer else None

    @property
    def _to_act(self) -> bool:
        return bool(self.holder) and self.table.actor == self.holder and self._handover is None

    @property
    def may_hint(self) -> bool:
        game = self.table.game
        return self._to_act and game.to_move != CHANCE and self.table.allows_hints(game.turn)

    def state(self, news: News) -> dict[str, Any]:
        return {
            "type": "state",
            "table": news.report,
            "you": self._you(),
            "branch": self.table.facts.branch,
            "length": self.table.game.length,
            "start": news.start,
            "steps": news.steps(self.viewer, self._reader),
            "frame": news.frame(self.viewer),
            "turn": self._turn(news) if self._to_act else None,
        }

    def _you(self) -> dict[str, Any]:
        table, facts = self.table, self.table.facts
        inviting = self.holder and any(sitter.kind == "open" for sitter in facts.seats)
        advice = ["review"] if table.over else ["hint"] if self.may_hint else []
        return {
            "seats": self.seats,
            "host": self.holder == facts.host,
            "viewer": self.viewer,
            "handover": self._handover,
            "invitation": facts.invitation if inviting else None,
            "can": proposals.open_to(table, self.holder) + advice,
            "reclaim": [] if table.over else actions.reclaimable(table, self.holder),
        }

    def _turn(self, news: News) -> dict[str, Any]:
        game = self.table.game
        offered: Sequence[object] = ()
        spin = None
        if game.to_move != CHANCE:
            offered = gestures(news.position, game.timeline.legal())
        elif self.table.facts.own_dice:
            offered = frames.outcome_buttons(news.position, game.timeline.legal())
        else:
            spin = frames.spin_label(news.position)
        return {"seat": game.turn, "gestures": offered, "spin": spin}

    def explain(self, picks: Sequence[str]) -> None:
        """Raise the refusal that these picks would meet, if they mean a token. Play nothing."""
        game = self.table.game
        if not self._to_act:
            raise ForbiddenError("It is not your turn.")
        if game.to_move != CHANCE and game.setup.box.has("gestures"):
            part = game.setup.box.gestures
            if token := part.attempt(game.timeline.position(), picks):
                game.copy().play(token)

    def log(self, start: int, stop: int) -> Iterator[dict[str, Any]]:
        """The steps as they are now, though each is put into words only when it is taken."""
        self._check_number(start)
        reader = REFEREE if self.table.over else self._reader
        steps = list(self.table.steps(start, min(stop, start + MAX_STEPS)))
        return (frames.told(step, reader) for step in steps)

    def past(self, number: int, show: str | None) -> dict[str, Any]:
        """The position after `number` tokens. Once the game is over, its mover's hand is shown."""
        self._check_number(number)
        table, game = self.table, self.table.game.copy(number)
        position = game.timeline.position()
        open_hands = table.over and game.setup.has_secrets
        frame = frames.frame(position, game.turn if open_hands else self.viewer)
        step = next(self.log(number - 1, number)) if number else None
        gesture = None
        if show is not None:
            if game.setup.has_secrets and not table.over:  # trying tokens would reveal a hand
                raise ForbiddenError("Moves can be shown once the game is over.")
            by_chance = game.to_move == CHANCE
            game.play(show)
            gesture = None if by_chance else frames.gesture_of(position, game.timeline.codes[-1])
        return {"number": number, "frame": frame, "step": step, "gesture": gesture}

    def _check_number(self, number: int) -> None:
        if number > self.table.game.length:
            raise BygonesError(f"the game has only {self.table.game.length} tokens")
