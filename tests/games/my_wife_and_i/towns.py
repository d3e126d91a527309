"""Games that start from a given position.

The test town has road rows 1 to 20, aisle rows 21 to 23, the "2" corners on row 24 and the "1"
corners on row 25. A square is written `row.lane`. Red is safe on lane 0 of odd rows and lane 1 of
even rows; Blue on the others.
"""

import bygones
from bygones.core.boards import read_board
from bygones.core.play.game import Game
from bygones.core.setup import Setup
from bygones.games.my_wife_and_i.rules.track import put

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
    game = Game(Setup.of("my-wife-and-i", players, {"board": board(), **options}))
    state = game.timeline.state[0]
    state.opening, state.direction, state.turn, state.to_move = 0, 1, turn, bygones.CHANCE
    for entry in pieces.split():
        name, square = entry.split("=")
        row, lane = map(int, square.split("."))
        state.placement = put(state.placement, list(NAMES).index(name), 2 * row + lane)
    game.timeline._bookmarks = [game.timeline.state.tobytes()]
    for token in tokens.split():
        game.play(token)
    return game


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
