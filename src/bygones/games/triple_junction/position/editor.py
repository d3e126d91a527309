"""The controls of the position editor."""

from collections.abc import Iterator

from bygones.core.box.controls import Controls, Field, Tool
from bygones.core.sentences import say
from bygones.games.triple_junction.geometry import MEN, POINTS, lines
from bygones.games.triple_junction.options import Setup
from bygones.games.triple_junction.position.text import MOST_LINES_AT_ONCE, colours, fill
from bygones.games.triple_junction.rules.state import State
from bygones.games.triple_junction.text.reading import line_name


def sketch(setup: Setup, text: str, state: State) -> None:
    fill(setup, text, state)
    for seat in range(setup.players if setup.options["beaten"] == "leave" else 0):
        state.playing |= bool(state.men[seat]) << seat  # these rules have no look for beaten men


def controls(setup: Setup) -> Controls:
    points, keys = {point: point for point in POINTS}, colours(setup)
    men = [
        Tool(
            f"{colour}-man",
            say("{name}'s man", name=name),
            points,
            colour,
            clears=keys,
            colour=colour,
        )
        for name, colour, _ in setup.seats
    ]
    empty = Tool("empty", say("Empty point"), points, clears=keys)
    return Controls([*men, empty], list(_fields(setup)), blank="turn=red")


def _fields(setup: Setup) -> Iterator[Field]:
    options, seats = setup.options, {seat.colour: seat.name for seat in setup.seats}
    every_line = {"-".join(line): line_name(line) for line in lines(options)}
    yield Field("turn", say("To move"), choices=seats, default="red")
    for seat, key in enumerate(seats):
        yield Field(
            f"{key}-hand", say("Men in hand"), (0, MEN[setup.players]), default="0", seat=seat
        )
        if options["target"]:
            yield Field(
                f"{key}-score", say("Score"), (0, options["target"] - 1), default="0", seat=seat
            )
        if options["reuse"] != "free":
            yield Field(
                f"{key}-used", say("Used lines"), choices=every_line, several=True, seat=seat
            )
    if setup.players > 2:
        yield Field("out", say("Out of the game"), choices=seats, several=True)
    if options["removal"] == "yes":
        yield Field("remove", say("About to lose a man"), choices={"": say("Nobody"), **seats})
    if options["removal"] == "yes" and options["double"] == "each":
        yield Field("owed", say("Men to lose"), (1, MOST_LINES_AT_ONCE), default="1")
    limit = int(setup.rules_snapshot.quiet_limit)
    yield Field("quiet", say("Turns with no placement or fresh line"), (0, limit - 1), default="0")
