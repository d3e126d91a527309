"""Questions that narration, gestures and advice put to the kernel, with the answers by name."""

from collections.abc import Iterable
from typing import NamedTuple

from bygones.games.triple_junction.geometry import Line, neighbours, roads
from bygones.games.triple_junction.rules.bitboards import lines_in, mask_of
from bygones.games.triple_junction.rules.moves import (
    completed_lines,
    is_in,
    lines_of_move,
    men_after,
    unused_lines,
)
from bygones.games.triple_junction.rules.state import Position
from bygones.games.triple_junction.rules.tokens import end_of


class Completed(NamedTuple):
    fresh: list[Line]
    used: list[Line]


def completed_by(position: Position, move: int) -> Completed:
    """The lines that a placement, slide or flight would complete."""
    _, rules, state = position
    seat, pages = state.turn, range(rules.pages)
    lines = [lines_of_move(rules, state, move, page) for page in pages]
    fresh = lines_in(
        lines[p] & unused_lines(rules, state, seat, p) if lines[p] else 0 for p in pages
    )
    return Completed(fresh, [line for line in lines_in(lines) if line not in fresh])


def filled_by(position: Position, move: int) -> list[Line]:
    """The lines that a move would fill, even if it is one that completes none."""
    _, rules, state = position
    men = men_after(state.men[state.turn], move)
    return lines_in(completed_lines(rules, men, end_of(move), page) for page in range(rules.pages))


def owner(position: Position, point: str) -> int | None:
    """The seat whose man stands on `point`."""
    bit = mask_of([point])
    return next((seat for seat, men in enumerate(position.state.men.tolist()) if men & bit), None)


def seats_in(position: Position) -> list[int]:
    """The seats that are still in, in turn order from the one whose turn it is."""
    setup, _, state = position
    order = [(int(state.turn) + step) % setup.players for step in range(setup.players)]
    return [seat for seat in order if is_in(state, seat)]


def adjacent(position: Position, start: str, end: str) -> bool:
    return end in neighbours(start, roads(position.setup.options))


def used_by(position: Position, seat: int) -> list[Line]:
    return lines_in(position.state.used.tolist()[seat])


def user_of(position: Position, line: Line) -> int:
    """The seat whose use of `line` spoils it for the mover."""
    seats = (int(position.state.turn), *range(position.setup.players))
    return next(seat for seat in seats if line in used_by(position, seat))


def line_name(line: Iterable[str]) -> str:
    """As players of Morris write it in any language: a7–d7–g7."""
    return "–".join(line)
