"""From a state to its entries, and back."""

import re
from typing import Final

from bygones.core.box.position_text import Entries, join_entries, unreadable
from bygones.core.errors import quoted
from bygones.core.seats import CHANCE, OVER
from bygones.core.sentences import say
from bygones.games.my_wife_and_i.board import COLOURS
from bygones.games.my_wife_and_i.options import Setup
from bygones.games.my_wife_and_i.rules.kernel import numbers_in_play
from bygones.games.my_wife_and_i.rules.state import (
    BLUE_SPINS,
    HIGHER_PLAYS,
    LOWER_PLAYS,
    MOST_OWED,
    RED_SPINS,
    Position,
    State,
)
from bygones.games.my_wife_and_i.rules.track import (
    ALL_ON_START,
    PIECES,
    lane_at,
    put,
    row_at,
    square_at,
    square_of,
)
from bygones.games.my_wife_and_i.rules.turns import LUCKY_DOUBLES_ALLOWED
from bygones.games.my_wife_and_i.view import PIECE_IDS

Spin = tuple[int, int]
NO_SPIN: Final = (0, 0)

PIECE_KEYS: Final = tuple(name.lower() for name in PIECE_IDS)
START: Final = "start"
_OPENINGS: Final = {RED_SPINS: "spins", HIGHER_PLAYS: "higher", LOWER_PLAYS: "lower"}
_KEYS: Final = (
    "turn",
    "first",
    "opening",
    "spin",
    "waiting",
    "lucky",
    "owed",
    "last",
    "by",
    "over",
)


def seat_words(setup: Setup) -> tuple[str, ...]:
    return PIECE_KEYS if setup.players == PIECES else COLOURS


def square_word(square: int) -> str:
    return f"{row_at(square)}.{lane_at(square)}" if row_at(square) else ""


def write(position: Position) -> str:
    setup, _, state = position
    seats, last = seat_words(setup), (state.outer, state.inner)
    spin = numbers_in_play(state) if state.to_move >= 0 else NO_SPIN
    waiting = state.waiting_outer, state.waiting_inner
    if state.opening == BLUE_SPINS or (state.opening == HIGHER_PLAYS and state.turn == 0):
        waiting, last = last, NO_SPIN
    elif state.opening == LOWER_PLAYS and state.turn == 0:
        waiting = NO_SPIN
    elif spin != NO_SPIN:
        last = NO_SPIN
    squares = {key: square_word(square_of(state.placement, n)) for n, key in enumerate(PIECE_KEYS)}
    return join_entries(
        {
            **dict(sorted(squares.items(), key=lambda entry: entry[0].startswith("blue"))),
            "turn": seats[state.turn],
            "first": "blue" if state.direction < 0 else "",
            "opening": _OPENINGS.get(RED_SPINS if state.opening == BLUE_SPINS else state.opening),
            "spin": _spin_word(spin),
            "waiting": _spin_word(waiting),
            "lucky": state.lucky_doubles,
            "owed": state.owed,
            "last": _spin_word(last),
            "by": seats[state.spinner] if last != NO_SPIN else "",
            "over": "cleared" if state.to_move == OVER else "",
        }
    )


def entries_of(text: str) -> Entries:
    return Entries(text, [*PIECE_KEYS, *_KEYS])


def sketch(setup: Setup, text: str, state: State) -> None:
    entries, seats = entries_of(text), seat_words(setup)
    state.placement = ALL_ON_START
    for piece, key in enumerate(PIECE_KEYS):
        if entries.word(key) not in ("", START):
            state.placement = put(state.placement, piece, _square(setup, key, entries.word(key)))
    state.turn = entries.one_of("turn", seats)
    spin, waiting, last = (spin_of(entries, key) for key in ("spin", "waiting", "last"))
    state.to_move = CHANCE if spin == NO_SPIN else state.turn
    state.opening = [*_OPENINGS, 0][entries.one_of("opening", list(_OPENINGS.values()), -1)]
    is_double = spin != NO_SPIN and spin[0] == spin[1] and not state.opening
    state.lucky_doubles = entries.number("lucky", 0, LUCKY_DOUBLES_ALLOWED, int(is_double))
    state.owed = entries.number("owed", 0, MOST_OWED)
    state.direction = (1, -1)[entries.one_of("first", COLOURS, _first_man(state, waiting))]
    state.spinner = entries.one_of("by", seats, state.turn)
    # The kernel keeps the latest spin in one place, and in the other the spin that it covered.
    if state.opening == RED_SPINS:
        state.direction = 0
        if state.turn == 1:
            state.opening, state.spinner, last, waiting = BLUE_SPINS, 0, waiting, NO_SPIN
    elif state.opening == HIGHER_PLAYS and state.turn == 0:
        state.spinner, last, waiting = 1, waiting, spin
    elif state.opening == LOWER_PLAYS and state.turn == 0:
        waiting = spin
    elif spin != NO_SPIN:
        state.spinner, last = state.turn, spin
    state.outer, state.inner = last
    state.waiting_outer, state.waiting_inner = waiting


def _first_man(state: State, waiting: Spin) -> int:
    """The side that played first, as far as the opening shows it; else Red."""
    if state.opening == LOWER_PLAYS:
        return int(state.turn == 0)
    return int(waiting != NO_SPIN and state.turn == 1)


def spin_of(entries: Entries, key: str) -> Spin:
    word = entries.word(key)
    if word and not re.fullmatch(r"[1-6]/[1-6]", word):
        unreadable(
            say(
                "{key} must be two numbers from 1 to 6, such as 5/3, not {given}",
                key=key,
                given=quoted(word),
            )
        )
    return (int(word[0]), int(word[2])) if word else NO_SPIN


def _spin_word(spin: Spin) -> str:
    return f"{spin[0]}/{spin[1]}" if spin != NO_SPIN else ""


def _square(setup: Setup, key: str, word: str) -> int:
    found = re.fullmatch(r"([0-9]{1,4})\.([01])", word)
    if not found or not 1 <= int(found[1]) <= setup.plan.last_row:
        unreadable(
            say(
                "{key} must be start, or a row from 1 to {last} and the lane 0 or 1, such as 3.1, "
                "not {given}",
                key=key,
                last=setup.plan.last_row,
                given=quoted(word),
            )
        )
    return square_at(int(found[1]), int(found[2]))
