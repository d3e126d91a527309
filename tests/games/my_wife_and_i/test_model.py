"""The kernel against a second, naive model of the rules, which walks row by row."""

import itertools
import random

import pytest

import bygones
from tests.games.my_wife_and_i.towns import board

CROWDED = board(
    "purchases = [{row=2, gain=3}, {row=5, gain=1, lane=1}, {row=6, gain=4}, {row=9, gain=5}]",
    road=9,
    aisle=3,
)
START = (0, 0)


class Model:
    """Pieces are `{"red-H": (row, lane), ...}`."""

    def __init__(self, game):
        self.plan, self.rules, self.players = game.setup.plan, game.rules, game.players

    def land(self, pieces, name, count):
        colour, plan = name[:-2], self.plan
        row, lane = pieces[name] if pieces[name][0] else (0, int(colour == "blue"))
        end = row + count
        others = [at for other, at in pieces.items() if other != name and at[0]]
        foes = {other: at for other, at in pieces.items() if not other.startswith(colour)}
        exact = row > plan.road and self.rules["aisle_moves"] == "exact"
        if end > plan.last_row or row >= plan.house or (exact and end < plan.house):
            return None
        for entered in range(row + 1, min(end, plan.road) + 1):
            if (entered, lane) in others:
                lane = 1 - lane
                beside = self.rules["crossing"] == "sideways" and (entered - 1, lane) in others
                if beside or (entered, lane) in others:
                    return None
        if end > plan.road and (end, lane) in foes.values():
            lane = 1 - lane
            if (end, lane) in foes.values():
                return None
        anyway = end >= plan.house and self.rules["house_capture"] == "always"
        unsafe = anyway or plan.colour(end, 1 - lane) in (colour, None)
        caught = {foe: START for foe, at in foes.items() if at == (end, 1 - lane) and unsafe}
        return pieces | caught | {name: (end, lane)}

    def step(self, pieces, name, count):
        moved = self.land(pieces, name, count)
        spot = moved and self.plan.purchase(*moved[name])
        return (spot and self.step(moved, name, spot.gain)) or moved

    def plays(self, pieces, seat, outer, inner):
        colour = ("red", "blue")[seat % 2]
        own = "HW" if self.players == 2 else "HW"[seat // 2]
        in_aisle = [w for w in own if self.plan.road < pieces[f"{colour}-{w}"][0] < self.plan.house]

        def possible(candidates):
            found = {}
            for steps in candidates:
                now = pieces
                for who, count in steps:
                    now = now and self.step(now, f"{colour}-{who}", count)
                if now:
                    found[",".join(f"{who}{count}" for who, count in steps)] = now
            return found

        if outer == inner:
            splits = [[(a, n), (b, 14 - n)] for a, b in ("HW", "WH") for n in range(1, 14)]
            small = [[(who, count)] for who in in_aisle for count in (outer, 2 * outer)]
            return possible([[("H", 14)], [("W", 14)], *splits, *small]) or {"pass": pieces}
        steps = [
            (who, count)
            for who, number in zip(own, (outer, inner), strict=False)
            for count in ((outer, inner, outer + inner) if who in in_aisle else (number,))
        ]
        pairs = [(a, b) for a, b in itertools.product(steps, steps) if a[0] != b[0]]
        return possible(pairs) or possible([step] for step in steps) or {"pass": pieces}


def pieces_of(game):
    return {
        name: START if spot == "start" else tuple(map(int, spot[1:].split("l")))
        for name, spot in game.view(None)["pieces"].items()
    }


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("crossing", ["diagonal", "sideways"])
@pytest.mark.parametrize(
    ("aisle_moves", "house_capture"), [("exact", "unsafe"), ("creep", "always")]
)
def test_every_play_agrees_with_the_model(players, crossing, aisle_moves, house_capture):
    options = {"crossing": crossing, "aisle_moves": aisle_moves, "house_capture": house_capture}
    rng, compared = random.Random(1), 0
    while compared < 1500:
        game = bygones.new_game("my-wife-and-i", players, board=CROWDED, **options)
        model = Model(game)
        while game.to_move is not None:
            if game.to_move == bygones.CHANCE:
                game.spin(rng)
                continue
            view, token = game.view(None), rng.choice(game.legal_moves())
            if view["opening"]:
                game.play(token)
                continue
            expected = model.plays(pieces_of(game), game.to_move, *view["spin"])
            assert sorted(game.legal_moves()) == sorted(expected)
            game.play(token)
            assert pieces_of(game) == expected[token]
            compared += 1
