"""What a seat may know of a PA-KA game. Only hands and the pool's digits are ever secret."""

from functools import cache, lru_cache
from typing import TypedDict

import numpy as np

from bygones.core.events import View
from bygones.core.jit.bits import has_bit
from bygones.core.play.timeline import legal_in
from bygones.core.seats import OVER, REFEREE, Viewer
from bygones.core.structs import new
from bygones.games.pa_ka.notation import CELLS, MISS, SPINNERS, TOKENS
from bygones.games.pa_ka.options import Setup
from bygones.games.pa_ka.rules.ending import leftover
from bygones.games.pa_ka.rules.grid import BANDS, cells_in
from bygones.games.pa_ka.rules.moves import cycle_of
from bygones.games.pa_ka.rules.state import (
    CHOOSING,
    DRAWING,
    LAYING,
    ROUND,
    STEPS,
    Position,
    State,
)
from bygones.games.pa_ka.rules.tiles import listed

_listed = lru_cache(maxsize=4096)(listed)


class Spin(TypedDict):
    seat: int
    spinner: int
    number: int | None
    """None while the spinner is chosen and has yet to stop."""


class PaKaView(View):
    """A list has an entry for each seat unless its note says otherwise."""

    step: str
    """What comes next: `deal`, `choose`, `spin`, `lay`, `draw`, or nothing: `over`."""
    layouts: list[str]
    """The letter of the seat's layout. `options.layout_of` gives its digits."""
    covered: list[list[str]]
    """The cells that have a tile, such as `c3`, in reading order."""
    last_laid: list[list[str]]
    """The cells that got a tile in the seat's latest turn; none after a miss."""
    hands: list[list[int] | None]
    """The digits from low to high, or None for a hand that the viewer may not see."""
    hand_sizes: list[int]
    pool: int
    """How many tiles are left to draw."""
    used: list[list[int]]
    """The top numbers of the spinners that the seat may not choose, one just chosen included."""
    spin: Spin | None
    """This turn's spinner or, until that is chosen, the last turn's. None before the first."""
    pointers: list[int]
    """For each spinner from s3 to s8, the number that it last gave; 0 if it has not been spun."""
    round: int
    """The round in play, or the last one, counting from 1."""
    pad: list[list[list[int]]]
    """`pad[round - 1][seat]` lists what the seat scored in each of its turns of that round."""
    leftover: list[int]
    """What the tiles left in hand cost the seat: 0 until a game with `leftover=minus` has ended."""
    rows: list[str]
    """The tokens of the rows that the seat to move can make now, if the viewer sees its hand."""


def see(position: Position, common: View) -> PaKaView:
    setup, rules, state = position
    seats, viewer = range(setup.players), common["seat"]
    pad, pointers, used = _pad(setup.players, state), state.pointers.tolist(), state.used.tolist()
    covered = [masks[: BANDS // 2] for masks in state.covered.tolist()[: setup.players]]
    return {
        **common,
        "step": "over" if state.to_move == OVER else STEPS[state.step],
        "layouts": list(str(setup.options["layouts"])[: setup.players]),
        "covered": [list(_covered_names(*masks)) for masks in covered],
        "last_laid": [[CELLS[cell] for cell in last_laid(state, seat)] for seat in seats],
        "hands": [
            list(_listed(state.hands[s])) if may_see(setup, viewer, s) else None for s in seats
        ],
        "hand_sizes": state.hand_sizes.tolist()[: setup.players],
        "pool": int(state.pool_size),
        "used": [list(_tops(used[cycle_of(rules, seat)])) for seat in seats],
        "spin": _spin(setup.players, state),
        "pointers": pointers[SPINNERS[0] :],
        "round": len(pad),
        "pad": pad,
        "leftover": [int(leftover(rules, state, s)) if state.to_move == OVER else 0 for s in seats],
        "rows": _rows(position) if may_see(setup, viewer, state.turn) else [],
    }


def has_secrets(setup: Setup) -> bool:
    return setup.options["hands"] == "hidden"


def may_see(setup: Setup, viewer: Viewer, seat: int) -> bool:
    """Whether `viewer` may see this seat's hand."""
    return viewer in (seat, REFEREE) or not has_secrets(setup)


def covered_cells(state: State, seat: int) -> list[int]:
    return [c for band in range(BANDS // 2) for c in cells_in(band, state.covered[seat, band])]


@lru_cache(maxsize=4096)
def _covered_names(*masks: int) -> tuple[str, ...]:
    """Most tokens leave a layout as it was."""
    return tuple(CELLS[cell] for band, mask in enumerate(masks) for cell in cells_in(band, mask))


@cache
def _tops(used: int) -> tuple[int, ...]:
    return tuple(top for top in SPINNERS if has_bit(used, top))


def last_laid(state: State, seat: int) -> tuple[int, ...]:
    return cells_in(state.last_band[seat], state.last_laid[seat])


def _rows(position: Position) -> list[str]:
    if position.state.step != LAYING:
        return []
    state = new(State)  # for the machine code, as listing rows in plain Python is slow
    for name in "to_move", "turn", "step", "spun", "hands", "covered":
        state[name] = getattr(position.state, name)
    return [TOKENS[code] for code in legal_in(position.setup, state) if code != MISS]


def _spin(players: int, state: State) -> Spin | None:
    if not state.spinner:
        return None
    seat = (state.turn - (state.step == CHOOSING)) % players
    return {"seat": int(seat), "spinner": int(state.spinner), "number": int(state.spun) or None}


def _pad(players: int, state: State) -> list[list[list[int]]]:
    in_play = state.to_move != OVER
    entries = np.asarray(state.pad)[: state.turns + (in_play and state.step == DRAWING)].tolist()
    turns = ROUND * players
    return [
        [entries[start + seat : start + turns : players] for seat in range(players)]
        for start in range(0, state.turns + in_play, turns)
    ]
