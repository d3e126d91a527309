"""The controls of the position editor. What it makes is past the opening."""

from collections.abc import Iterator

from bygones.core.box.controls import Controls, Field, Tool
from bygones.core.seats import COLOUR_NAMES
from bygones.core.sentences import say
from bygones.games.my_wife_and_i import seats
from bygones.games.my_wife_and_i.board import COLOURS, LANES, spot_id
from bygones.games.my_wife_and_i.notation import SPINS, TOKENS
from bygones.games.my_wife_and_i.options import Setup
from bygones.games.my_wife_and_i.position.text import PIECE_KEYS, START, seat_words, square_word
from bygones.games.my_wife_and_i.rules.state import MOST_OWED
from bygones.games.my_wife_and_i.rules.track import PIECES, square_at
from bygones.games.my_wife_and_i.rules.turns import LUCKY_DOUBLES_ALLOWED

_BAD_DOUBLES = "2/2", "3/3"


def controls(setup: Setup) -> Controls:
    squares = {
        spot_id(row, lane): square_word(square_at(row, lane)) or START
        for row in range(setup.plan.last_row + 1)
        for lane in LANES
    }
    tools = [
        Tool(key, piece.name, squares, key, single=True, colour=piece.colour)
        for key, piece in zip(PIECE_KEYS, seats(PIECES), strict=True)
    ]
    return Controls(tools, list(_fields(setup)), blank=f"turn={seat_words(setup)[0]}")


def _fields(setup: Setup) -> Iterator[Field]:
    words = seat_words(setup)
    names = {word: seat.name for word, seat in zip(words, setup.seats, strict=True)}
    spins = {spin: spin for spin in TOKENS[:SPINS] if spin not in _BAD_DOUBLES}
    yield Field("turn", say("To move"), choices=names, default=words[0])
    if setup.players == PIECES:
        couples = {colour: COLOUR_NAMES[colour] for colour in COLOURS}
        yield Field("first", say("Who opened the game"), choices=couples, default=COLOURS[0])
    yield Field(
        "spin", say("Spin to play, outer number first"), choices={"": say("Yet to spin"), **spins}
    )
    yield Field("lucky", say("Lucky doubles in this turn"), (0, LUCKY_DOUBLES_ALLOWED), default="0")
    if setup.options["purchases"] == "turns":
        yield Field("owed", say("Turns owed after this one"), (0, MOST_OWED), default="0")
