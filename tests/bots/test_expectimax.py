"""Expectimax, on the game that uses it."""

import statistics

import pytest

import bygones
from bygones.bots.expectimax import estimate, search
from bygones.bots.search import EVERY, Budget
from tests.games.my_wife_and_i.towns import board, town
from tests.helpers import played

MIDGAME = "RH=9.0 RW=14.1 BH=12.0 BW=18.1"


def by_the_book(game, steps):
    """Red's chance: the mean over spins, with moves chosen by the evaluation alone."""
    if game.outcome:
        return float(0 in game.outcome.winners)
    if game.to_move == bygones.CHANCE and not steps:
        return estimate(game, Budget(depth=1), 0)[0]
    children = [game.copy() for _ in game.legal_moves()]
    for child, token in zip(children, game.legal_moves(), strict=True):
        child.play(token)
    if game.to_move == bygones.CHANCE:
        return statistics.fmean(by_the_book(child, steps - 1) for child in children)
    best = min if game.to_move % 2 else max
    return by_the_book(best(children, key=lambda child: by_the_book(child, 0)), steps)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(
    ("pieces", "players", "turn", "depth"),
    [(MIDGAME, 2, 0, 2), (MIDGAME, 4, 3, 2), ("RH=24.0 RW=22.0 BH=25.1 BW=25.1", 2, 1, 3)],
)
def test_it_agrees_with_a_plain_recursive_search(pieces, players, turn, depth, threads):
    game = town(pieces, players=players, turn=turn)
    red = by_the_book(game, depth - 1)
    found = estimate(game, Budget(depth=depth, threads=threads), 0)
    assert found == pytest.approx([red, 1 - red] * (players // 2))


def test_a_deep_search_finds_the_race_to_clear_as_by_hand():
    # As in the solver's test. Seven spins leave about one game in twelve to the evaluation.
    game = town("RH=24.0 RW=24.0 BH=25.1 BW=25.1", setback_reach="road")
    tries = 1 + 3 / 36 + (3 / 36) ** 2
    red, blue = 12 / 36 * tries, 11 / 36 * tries
    exact = red / (1 - (1 - red) * (1 - blue))
    assert estimate(game, Budget(), 0)[0] == pytest.approx(exact, abs=0.005)


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize(("own", "other", "turn"), [("R", "B", 0), ("B", "R", 1)])
@pytest.mark.parametrize("level", ["strong", "expert"])
def test_it_sends_back_an_opponent_and_keeps_the_couple_on_one_number(
    level, own, other, turn, players
):
    choose = bygones.bot(level, nodes=5000, seed=1).choose
    ending = town(f"{own}H=22.0 {own}W=25.{turn} {other}H=19.0", "2/3", players=players, turn=turn)
    assert choose(ending) == "H3"
    ready = f"{other}H=24.{1 - turn} {other}W=24.{1 - turn}"
    chase = town(f"{own}H=12.{turn} {ready}", "6/6", players=players, turn=turn)
    assert "H12" in choose(chase).split(",")


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("nodes", [1, 3_000, 60_000])
def test_a_node_budget_is_kept_and_repeats_exactly(nodes, threads):
    game, budget = town(MIDGAME, "5/5"), Budget(nodes, threads=threads)
    verdict = search(game, budget, 7, lines=EVERY)
    assert list(verdict.chances.items()) == list(
        search(game, budget, 7, lines=EVERY).chances.items()
    )
    assert sorted(verdict.chances) == sorted(game.legal_moves())
    assert list(verdict.chances.values()) == sorted(verdict.chances.values(), reverse=True)
    assert verdict.nodes <= nodes + 100


def test_a_search_without_a_node_limit_ends_with_its_time():
    assert search(town(MIDGAME, "5/5"), Budget(seconds=0.01), 0, lines=EVERY).chances


def test_the_opening_is_judged_by_the_spins_made():
    def red_chance(tokens):
        return estimate(played("my-wife-and-i", tokens, board="village"), Budget(depth=3), 0)[0]

    assert red_chance("") == pytest.approx(0.5, abs=0.001)
    assert red_chance("6/6") > 0.5 > red_chance("1/1")
    assert red_chance("6/5 1/2") == pytest.approx(1 - red_chance("1/2 6/5"), abs=1e-5)


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("road", [8, 60, 200])
def test_a_couple_in_the_house_is_far_ahead_of_one_on_start_on_any_board(road, players):
    house = f"{road + 4}.0"
    game = town(f"RH={house} RW={house}", players=players, board=board(road=road))
    assert estimate(game, Budget(depth=1), 0)[0] > 0.75
