"""What goes with winning at Triple Junction for two, in games between two of `BOT`.

Red's first man is put on each kind of point in turn. The inner and outer squares are alike, as the
board can be turned inside out.
"""

import argparse
from collections import defaultdict
from statistics import fmean, stdev

import bygones
from benchmarks.measure import print_table
from benchmarks.playing import decisions
from bygones.games.triple_junction.rules.moves import empty_points, open_roads

NODES = 5000
"""As for the stronger bot of the findings."""
BOT = f"strong@{NODES}"
GAMES = 200
"""For each first point."""
FIRST_POINTS = {
    "b6": "a corner of the middle square",
    "d6": "a side of the middle square",
    "a7": "a corner of the outer square",
    "d7": "a side of the outer square",
}


def advantages(game):
    """Who has which, as the men run out."""
    _, rules, state = game.timeline.position()
    men = [int(state.men[seat]) for seat in (0, 1)]
    counts = [own.bit_count() for own in men]
    slides = [int(open_roads(rules, own, empty_points(state))).bit_count() for own in men]
    if counts[0] != counts[1]:
        yield "has more men once all are placed", counts[1] > counts[0]
    elif slides[0] != slides[1]:
        yield "has as many men then, but more slides", slides[1] > slides[0]


def play(first, seed):
    """Red's share, and the seat that had each advantage."""
    game = bygones.new_game("triple-junction")
    bot, had, placing = bygones.bot("strong", nodes=NODES, seed=seed), {}, True
    game.play(first)
    had[f"begins on {FIRST_POINTS[first]}"] = 0
    for _ in decisions(game):
        if game.legal_moves()[0].startswith("x"):
            had.setdefault("makes the first line", game.to_move)
        elif placing and not any(game.view(None)["hands"]):
            had, placing = had | dict(advantages(game)), False
        game.play(bot.choose(game))
    return {(0,): 1, (1,): 0, (): 0.5}[game.outcome.winners], had


def tables(games=GAMES):
    """Those of the strategy page."""
    shares = defaultdict(list)
    for first in FIRST_POINTS:
        for seed in range(games):
            red, had = play(first, seed)
            for advantage, seat in had.items():
                shares[advantage].append(1 - red if seat else red)
    rows = (
        (name, len(own), f"{100 * fmean(own):.0f} ± {196 * stdev(own) / len(own) ** 0.5:.0f}")
        for name, own in sorted(shares.items())
    )
    return {"advantages": [(f"a `{BOT}` that", "games", "takes, %"), *rows]}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES, help="for each first point")
    head, *rows = tables(parser.parse_args().games)["advantages"]
    print_table(head, rows)
