"""PA-KA positions for tests, on a board whose digits can be worked out in the head.

   a b c d e f g h i j
1  0 1 2 3 4 5 6 7 8 9
2  1 2 3 4 5 6 7 8 9 0
3  2 3 4 5 6 7 8 9 0 1   and so on: a cell's digit is its column plus its row, from 0
"""

import bygones
from bygones.core.boards import read_board
from bygones.core.seats import COLOURS
from tests.helpers import play

ROWS = ["".join(str((row + column) % 10) for column in range(10)) for row in range(10)]
STAIRS = read_board('game = "pa-ka"\n[layouts]\n' + "".join(f"{x} = {ROWS}\n" for x in "ABCD"))


def dealt(*hands, **options):
    """A game in which each seat has drawn the digits of a string."""
    game = bygones.new_game("pa-ka", len(hands), **{"board": STAIRS, **options})
    return play(game, " ".join(f"+{digit}" for digit in "".join(hands)))


def arranged(diagram="", hands=("01234567", "99999888"), pool=None, **options):
    """The first seat is to choose, with tiles where `diagram` has an x, and any hands.

    The pool has the other tiles, unless it is given or a hand is short, which means it is empty.
    """
    cells = [
        f"{column}{row}"
        for row, line in enumerate(diagram.split(), 1)
        for column, mark in zip("abcdefghij", line, strict=False)
        if mark == "x"
    ]
    entries = [f"{colour}-hand={hand}" for hand, colour in zip(hands, COLOURS, strict=False)]
    if pool is not None or any(len(hand) < 8 for hand in hands):
        entries.append(f"pool={pool or '-'}")
    position = f"red={','.join(cells)} {' '.join(entries)}"
    return bygones.new_game(
        "pa-ka", len(hands), **{"board": STAIRS, "position": position, **options}
    )


def spun(number, diagram="", hand="01234567", **options):
    return play(arranged(diagram, (hand, "99999888"), **options), f"s8 ={number}")


def miss_turns(game, turns):
    """Each seat takes its lowest free spinner and spins its top, which its hand must not fit."""
    for _ in range(turns):
        top = game.legal_moves()[0][1]
        play(game, f"s{top} ={top} miss")
    return game
