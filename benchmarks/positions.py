"""Random positions of Triple Junction, most of which no sensible game would reach."""

from collections.abc import Sequence
from random import Random

from bygones.core.play.game import Game
from bygones.core.setup import Setup
from bygones.games.triple_junction import geometry


def scattered(setup: Setup, men: Sequence[int], rng: Random, more: str = "") -> Game:
    """A game in play, with so many men on the board for each seat, and `more` entries."""
    while True:
        points = rng.sample(geometry.POINTS, sum(men))
        entries = [
            f"{seat.colour}={','.join(points.pop() for _ in range(count))}"
            for seat, count in zip(setup.seats, men, strict=True)
            if count
        ]
        game = Game(setup.starting_at(" ".join([*entries, more])))
        if game.to_move is not None:
            return game


def odd_position(setup: Setup, rng: Random) -> Game:
    """Any balance of men, in the placing or after it, with some lines used and points scored."""
    options, most = setup.options, geometry.MEN[setup.players]
    usual, spread = rng.randint(3, most), rng.choice([1, 2, 2, most])
    totals = [max(3, min(usual + rng.randint(-spread, spread), most)) for _ in setup.seats]
    if options["removal"] == "no":
        totals = [most] * setup.players
    in_hand, mover = rng.choice([0, 0, rng.randint(1, min(totals))]), rng.randrange(setup.players)
    hands = [max(in_hand - (seat < mover), 0) for seat in range(setup.players)]
    lines = rng.sample(geometry.lines(options), len(geometry.lines(options)))
    entries = [f"turn={setup.seats[mover].colour}"]
    for seat, hand, total in zip(setup.seats, hands, totals, strict=True):
        entries.append(f"{seat.colour}-hand={hand}")
        lost = (sum(most - other for other in totals) - (most - total)) // (setup.players - 1)
        if options["reuse"] != "free" and (used := rng.randint(0, lost)):
            names = ("-".join(lines.pop()) for _ in range(used))
            entries.append(f"{seat.colour}-used={','.join(names)}")
        if options["target"]:
            entries.append(f"{seat.colour}-score={rng.randrange(options['target'])}")
    men = [total - hand for total, hand in zip(totals, hands, strict=True)]
    return scattered(setup, men, rng, " ".join(entries))
