"""Who sits at a table, and who looks on."""

from typing import Final, NamedTuple

from bygones.core.sentences import say

MAX_PLAYERS: Final = 4

CHANCE: Final = -1
"""`to_move` when a spin or a draw comes next."""

OVER: Final = -2
"""A kernel's `to_move` once the game has ended."""

REFEREE: Final = -3
"""The viewer who sees everything, hidden hands included."""

Viewer = int | None
"""A seat, `REFEREE`, or None for a spectator."""


class Seat(NamedTuple):
    name: str
    colour: str
    """One of red, blue, green and gold."""
    side: int
    """Seats of one side win together. Sides count from 0."""


COLOUR_NAMES: Final = {
    "red": say("Red"),
    "blue": say("Blue"),
    "green": say("Green"),
    "gold": say("Gold"),
}
COLOURS: Final = tuple(COLOUR_NAMES)


def each_for_itself(players: int) -> tuple[Seat, ...]:
    """The seats of a game without partners, named after their colours."""
    return tuple(Seat(COLOUR_NAMES[one], one, n) for n, one in enumerate(COLOURS[:players]))
