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
        narrow = self.rules["aisle_lanes"] == "one" and plan.road < end < plan.house
        if narrow and any(at[0] == end for at in foes.values()):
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
        spot = moved and self.rules["purchases"] == "squares" and self.plan.purchase(*moved[name])
        return (spot and self.step(moved, name, spot.gain)) or moved

    def plays(self, pieces, seat, outer, inner, plain):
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

        if outer == inner and not plain:
            splits = [[(a, n), (b, 14 - n)] for a, b in ("HW", "WH") for n in range(1, 14)]
            small = [[(who, count)] for who in in_aisle for count in (outer, 2 * outer)]
            whole = [[(who, 14)] for who in (own[0] if self.rules["fourteen"] == "own" else "HW")]
            return possible([*whole, *splits, *small]) or {"pass": pieces}
        steps = [
            (who, count)
            for who, number in zip(own, (outer, inner), strict=False)
            for count in ((outer, inner, outer + inner) if who in in_aisle else (number,))
        ]
        pairs = [(a, b) for a, b in itertools.product(steps, steps) if a[0] != b[0]]
        if self.rules["blocked"] == "couple":
            must = {who for who in own if pieces[f"{colour}-{who}"][0] <= self.plan.road}
            steps = [step for step in steps if must <= {step[0]}]
        return possible(pairs) or possible([step] for step in steps) or {"pass": pieces}

    def game(self):
        """The course of a game. It yields who is to do what, and is sent each token."""
        self.pieces = dict.fromkeys(["red-H", "blue-H", "red-W", "blue-W"], START)
        spins = [(0, 0), (0, 0)]
        while spins[0][0] == spins[1][0]:
            spins = [(yield from self.spin(0)), (yield from self.spin(1))]
        order = ([0, 1, 2, 3] if spins[0] > spins[1] else [1, 0, 3, 2])[: self.players]
        for number, seat in enumerate(itertools.cycle(order)):
            self.owed = 0
            if number < 2:
                yield from self.play(seat, *spins[seat], plain=True)
            else:
                self.owed = 1
            while self.owed:
                self.owed -= 1
                if (yield from self.turn(seat)):
                    yield None, seat, set()

    def spin(self, seat):
        token = yield bygones.CHANCE, seat, {f"{a}/{b}" for a in range(1, 7) for b in range(1, 7)}
        return int(token[0]), int(token[2])

    def turn(self, seat):
        """Returns whether it won."""
        couple = [f"{('red', 'blue')[seat % 2]}-{who}" for who in "HW"]
        for lucky in range(3):
            outer, inner = yield from self.spin(seat)
            corners = [self.plan.last_row + 1 - self.pieces[name][0] for name in couple]
            if all(n <= 2 and n in (outer, inner, outer + inner) for n in corners):
                return True
            if outer == inner and (outer in (2, 3) or lucky == 2):
                both = self.rules["setback"] == "couple" and self.players == 2
                anywhere = self.rules["setback_reach"] == "anywhere"
                for name in couple if both else [couple[seat // 2]]:
                    if anywhere or self.pieces[name][0] <= self.plan.road:
                        self.pieces[name] = START
                self.owed = 0
                break
            yield from self.play(seat, outer, inner)
            if outer != inner:
                break
        return False

    def play(self, seat, outer, inner, plain=False):
        plays = self.plays(self.pieces, seat, outer, inner, plain)
        token = yield seat, seat, set(plays)
        self.pieces = plays[token]
        for who in set(token) & set("HW") if self.rules["purchases"] == "turns" else ():
            spot = self.plan.purchase(*self.pieces[f"{('red', 'blue')[seat % 2]}-{who}"])
            self.owed = min(self.owed + (spot.gain if spot else 0), 99)


def pieces_of(game):
    return {
        name: START if spot == "start" else tuple(map(int, spot[1:].split("l")))
        for name, spot in game.view(None)["pieces"].items()
    }


@pytest.mark.parametrize("players", [2, 4])
def test_games_under_any_options_agree_with_the_model(players):
    rng, offered = random.Random(1), CROWDED.box.options.OPTIONS
    for _ in range(250):
        options = {option.name: rng.choice(option.choices).value for option in offered}
        game = bygones.new_game("my-wife-and-i", players, **options | {"board": CROWDED})
        model = Model(game)
        course = model.game()
        expected = next(course)
        while game.to_move is not None:
            assert (game.to_move, game.turn, set(game.legal_moves())) == expected, game.to_record()
            assert pieces_of(game) == model.pieces
            game.play(token := rng.choice(game.legal_moves()))
            expected = course.send(token)
        assert expected[0] is None
        assert game.outcome.winners == tuple(range(expected[1] % 2, players, 2))
