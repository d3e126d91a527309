"""What the table shows. Nothing in this game is hidden."""

from bygones.core.events import View
from bygones.core.seats import OVER
from bygones.games.my_wife_and_i.board import COLOURS, spot_id
from bygones.games.my_wife_and_i.options import Setup
from bygones.games.my_wife_and_i.rules.state import Position
from bygones.games.my_wife_and_i.rules.track import side_of, square_of

PIECE_IDS = ("red-H", "blue-H", "red-W", "blue-W")
"""By the kernel's number for a piece, which is also the seat that plays it among four."""


class WifeView(View):
    """Every score is 0: the game is a race."""

    pieces: dict[str, str]
    """The spot of each of `PIECE_IDS`: `start`, `r{row}l{lane}`, or `out-red` or `out-blue`."""
    spin: list[int] | None
    """The outer and inner number of the last spin; None before the first."""
    spinner: int | None
    """The seat that made that spin."""
    lucky_doubles: int
    """How many the seat whose turn it is has spun in this turn: 0, 1 or 2."""
    opening: bool
    """True until both men have played their opening spins."""
    waiting_spin: list[int] | None
    """Red's opening spin, from when Blue spins until Red has played it."""


def see(position: Position, common: View) -> WifeView:
    state = position.state
    return {
        **common,
        "pieces": {name: spot_of(position, piece) for piece, name in enumerate(PIECE_IDS)},
        "spin": _numbers(state.outer, state.inner),
        "spinner": int(state.spinner) if state.outer else None,
        "lucky_doubles": int(state.lucky_doubles),
        "opening": bool(state.opening),
        "waiting_spin": _numbers(state.waiting_outer, state.waiting_inner),
    }


def has_secrets(setup: Setup) -> bool:
    return False


def spot_of(position: Position, piece: int) -> str:
    state = position.state
    if state.to_move == OVER and state.winners >> side_of(piece) & 1:
        return f"out-{COLOURS[side_of(piece)]}"
    return spot_id(*divmod(int(square_of(state.placement, piece)), 2))


def _numbers(outer: int, inner: int) -> list[int] | None:
    return [int(outer), int(inner)] if outer else None
