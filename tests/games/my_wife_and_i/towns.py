"""Games that start from a given position.

The test town has road rows 1 to 20, aisle rows 21 to 23, the "2" corners on row 24 and the "1"
corners on row 25. A square is written `row.lane`. Red is safe on lane 0 of odd rows and lane 1 of
even rows; Blue on the others.
"""

import bygones
from bygones.core.boards import read_board
from tests.helpers import play

NAMES = {"RH": "red-H", "BH": "blue-H", "RW": "red-W", "BW": "blue-W"}


def board(lines="", road=20, aisle=3):
    return read_board(f'game = "my-wife-and-i"\nroad = {road}\naisle = {aisle}\n{lines}')


def shops(*spots):
    """The test town with purchase spots, each `(row, gain)` or `(row, gain, lane)`."""
    keys = ("row", "gain", "lane")
    listed = (", ".join(f"{k} = {v}" for k, v in zip(keys, spot, strict=False)) for spot in spots)
    return board(f"purchases = [{', '.join('{' + spot + '}' for spot in listed)}]")


def town(pieces="", tokens="", *, players=2, turn=0, **options):
    """After the opening, with seat `turn` to spin and any piece not named on START."""
    entries = [NAMES[entry[:2]] + entry[2:] for entry in pieces.split()]
    seat = list(NAMES.values())[turn] if players == 4 else ("red", "blue")[turn]
    options = {"board": board(), "position": " ".join([*entries, f"turn={seat}"]), **options}
    return play(bygones.new_game("my-wife-and-i", players, **options), tokens)


def where(game):
    """The pieces that are off START, as `town` takes them, in the order RH, RW, BH, BW."""
    spots = game.view(None)["pieces"]
    shown = ((name, spots[NAMES[name]]) for name in ("RH", "RW", "BH", "BW"))
    return " ".join(
        f"{name}={spot if spot.startswith('out') else spot[1:].replace('l', '.')}"
        for name, spot in shown
        if spot != "start"
    )


def after(pieces, tokens, **table):
    return where(town(pieces, tokens, **table))


def moves(pieces, tokens, **table):
    return set(town(pieces, tokens, **table).legal_moves())
