"""What the table shows. Nothing in this game is hidden."""

from bygones.core.events import View
from bygones.core.seats import OVER
from bygones.games.my_wife_and_i.board import COLOURS, spot_id
from bygones.games.my_wife_and_i.options import Setup
from bygones.games.my_wife_and_i.rules.state import Position
from bygones.games.my_wife_and_i.rules.track import lane_at, row_at, side_of, square_of

PIECE_IDS = ("red-H", "blue-H", "red-W", "blue-W")
"""By the kernel's number for a piece, which is also the seat that plays it among four."""


class WifeView(View):
    """Every score is 0: the game is a race."""

    pieces: dict[str, str]
    """The spot of each of `PIECE_IDS`: `start`, `r{row}l{lane}`, or `out-red` or `out-blue`.

    In an aisle one square wide, the lane is the one in which the piece will enter the house.
    """
    spin: list[int] | None
    """The outer and inner number of the last spin; None before the first."""
    spinner: int | None
    """The seat that made that spin."""
    lucky_doubles: int
    """How many the seat whose turn it is has spun in this turn: 0, 1 or 2."""
    opening: bool
    """True until both men have played their opening spins, but for owed turns in between."""
    waiting_spin: list[int] | None
    """An opening spin that is yet to be played, once another has been spun over it."""
    waiting_seat: int | None
    """The seat that made it: Red, but for Blue while Red takes turns that his first play earned."""
    owed: int
    """With `purchases=turns`, how many further turns the seat takes after this one."""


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
        "waiting_seat": waiting_seat(position),
        "owed": int(state.owed),
    }


def has_secrets(setup: Setup) -> bool:
    return False


def waiting_seat(position: Position) -> int | None:
    state = position.state
    if not state.waiting_outer:
        return None
    return 0 if state.opening else 1 - int(state.turn)


def spot_of(position: Position, piece: int) -> str:
    state = position.state
    if state.to_move == OVER and state.winners >> side_of(piece) & 1:
        return f"out-{COLOURS[side_of(piece)]}"
    square = int(square_of(state.placement, piece))
    return spot_id(row_at(square), lane_at(square))


def _numbers(outer: int, inner: int) -> list[int] | None:
    return [int(outer), int(inner)] if outer else None
