"""What a move achieves, in a sentence, for hints and reviews. Only the mover's hand is read."""

import numpy as np

from bygones.core.jit.machine import count_bits
from bygones.core.sentences import paragraph, say
from bygones.games.pa_ka.notation import LONGEST_ROW, MISS, ROWS, SPINNERS
from bygones.games.pa_ka.rules.grid import ROW_START, band_of, bit_of, span
from bygones.games.pa_ka.rules.moves import bare_beyond_the_ends, is_used, list_rows
from bygones.games.pa_ka.rules.state import CHOOSING, MAX_LEGAL, Position
from bygones.games.pa_ka.rules.tokens import spinner_chosen
from bygones.games.pa_ka.text.rows import new_tiles

_LONG_ROWS = range(5, LONGEST_ROW + 1)
"""A hand seldom has the tiles for one of these on bare cells."""


def reason(before: Position, code: int, after: Position) -> str:
    if before.state.step == CHOOSING:
        return _spinner(before, spinner_chosen(code))
    if code == MISS:
        return say(
            "There is no way to lay {length:a single tile|a row of #}.",
            length=int(before.state.spun),
        )
    return _row(before, code, after)


def _rows(position: Position, seat: int, length: int) -> list[int]:
    listed = np.empty(MAX_LEGAL, np.int64)
    count = list_rows(position.rules, position.state, seat, length, listed)
    return [int(code) for code in listed[:count]]


def _points(position: Position, code: int) -> int:
    return sum(new_tiles(position, code).values())


def _one_short(position: Position, seat: int, length: int) -> set[int]:
    """The rows of this length that one more tile would make."""
    found = set()
    for code, row in ROWS.items():
        if row.length == length:
            first = ROW_START[code]
            covered = position.state.covered[seat, band_of(first)]
            exact = bare_beyond_the_ends(covered, length) & bit_of(first)
            if exact and count_bits(span(first, length) & ~covered) == 1:
                found.add(code)
    return found


def _spinner(position: Position, top: int) -> str:
    _, rules, state = position
    rows = {length: _rows(position, state.turn, length) for length in range(1, top + 1)}
    misses = [str(length) for length, codes in rows.items() if not codes]
    if not misses:
        best = (max(_points(position, code) for code in codes) for codes in rows.values())
        return say(
            "Every spin from 1 to {top} has a row, worth {mean} on average.",
            top=top,
            mean=round(sum(best) / top),
        )
    free = [other for other in SPINNERS if not is_used(rules, state, state.turn, other)]
    if len(free) == 1:
        return say("It is the only spinner left.")
    risk = say(
        "{good} of its {top} spins can be laid (not {misses}).",
        good=top - len(misses),
        top=top,
        misses=misses,
    )
    if top < free[-1]:
        return paragraph([risk, say("It saves the larger spinners for a better hand.")])
    return paragraph([risk, say("It must be used at some time anyway.")])


def _row(before: Position, code: int, after: Position) -> str:
    seat, points = before.state.turn, _points(before, code)
    most = max(_points(before, other) for other in _rows(before, seat, before.state.spun))
    gain = say(
        "It scores {points}, the most on offer."
        if points == most
        else "It scores {points} rather than {most}.",
        points=points,
        most=most,
    )
    later = "" if points == most else say("It leaves better tiles and rows for later turns.")
    return paragraph([gain, _prepared(before, after) or later])


def _prepared(before: Position, after: Position) -> str:
    seat = before.state.turn
    if ready := [str(length) for length in _LONG_ROWS if _rows(after, seat, length)]:
        return say("It keeps the tiles for a row of {lengths:or}.", lengths=ready)
    for length in reversed(_LONG_ROWS):
        if _one_short(after, seat, length) - _one_short(before, seat, length):
            return say("It leaves a row of {length} that lacks only one tile.", length=length)
    return ""
