"""The controls of the position editor. What it makes is at the start of a turn."""

from collections.abc import Iterator

from bygones.core.box.controls import Controls, Field, Tool
from bygones.core.sentences import say
from bygones.games.pa_ka.notation import CELLS, HAND, SPINNERS
from bygones.games.pa_ka.options import Setup
from bygones.games.pa_ka.position.text import MAX_SCORE, most_laps, used_keys


def controls(setup: Setup) -> Controls:
    tools = [
        Tool(
            colour,
            say("{name}'s tile", name=name),
            {f"{seat}:{c}": c for c in CELLS},
            colour,
            colour=colour,
        )
        for seat, (name, colour, _) in enumerate(setup.seats)
    ]
    return Controls(tools, list(_fields(setup)), blank="turn=red")


def _fields(setup: Setup) -> Iterator[Field]:
    seats = {seat.colour: seat.name for seat in setup.seats}
    spinners, cycles = {str(top): f"1–{top}" for top in SPINNERS}, used_keys(setup)
    yield Field("turn", say("To move"), choices=seats, default="red")
    yield Field("laps", say("Times round the table so far"), (0, most_laps(setup) - 1), default="0")
    for seat, key in enumerate(seats):
        yield Field(f"{key}-hand", say("Hand: {count} digits", count=HAND), seat=seat)
        yield Field(f"{key}-score", say("Score"), (-MAX_SCORE, MAX_SCORE), default="0", seat=seat)
    for cycle, key in enumerate(cycles):
        whose = cycle if len(cycles) > 1 else None
        yield Field(key, say("Used spinners"), choices=spinners, several=True, seat=whose)
