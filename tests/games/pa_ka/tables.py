"""PA-KA positions for tests, on a board whose digits can be worked out in the head.

   a b c d e f g h i j
1  0 1 2 3 4 5 6 7 8 9
2  1 2 3 4 5 6 7 8 9 0
3  2 3 4 5 6 7 8 9 0 1   and so on: a cell's digit is its column plus its row, from 0
"""

import bygones
from bygones.core.boards import read_board
from bygones.games.pa_ka.notation import CELLS
from bygones.games.pa_ka.rules.grid import band_of, bit_of, place_of
from bygones.games.pa_ka.rules.tiles import tile
from tests.helpers import play

ROWS = ["".join(str((row + column) % 10) for column in range(10)) for row in range(10)]
STAIRS = read_board('game = "pa-ka"\n[layouts]\n' + "".join(f"{x} = {ROWS}\n" for x in "ABCD"))


def dealt(*hands, **options):
    """A game in which each seat has drawn the digits of a string."""
    game = bygones.new_game("pa-ka", len(hands), **{"board": STAIRS, **options})
    return play(game, " ".join(f"+{digit}" for digit in "".join(hands)))


def arranged(diagram="", hands=("01234567", "99999888"), pool=None, **options):
    """The first seat is to choose, with tiles where `diagram` has an x, and any hands and pool."""
    game = dealt(*["01234567", "23456789", "01234567", "23456789"][: len(hands)], **options)
    state = game.timeline.state[0]
    for row, line in enumerate(diagram.split()):
        for column, mark in enumerate(line):
            for down in (False, True) * (mark == "x"):
                place = place_of(CELLS.index(f"{'abcdefghij'[column]}{row + 1}"), down)
                state.covered[0, band_of(place)] |= bit_of(place)
    for seat, hand in enumerate(hands):
        state.hands[seat], state.hand_sizes[seat] = sum(map(tile, hand)), len(hand)
    if pool is not None:
        state.pool, state.pool_size = sum(map(tile, pool)), len(pool)
    game.timeline.rewind(game.length)  # lists the legal moves anew
    return game


def spun(number, diagram="", hand="01234567", **options):
    return play(arranged(diagram, (hand, "99999888"), **options), f"s8 ={number}")


def miss_turns(game, turns):
    """Each seat takes its lowest free spinner and spins its top, which its hand must not fit."""
    for _ in range(turns):
        top = game.legal_moves()[0][1]
        play(game, f"s{top} ={top} miss")
    return game
