"""Every game's compiled code at work in one process. `scripts/test` runs this cold, then warm."""

import random

import pytest

import bygones
from bygones.bots.analysis import winning_chances
from bygones.bots.levels import skill_of
from bygones.bots.search import Budget
from bygones.lab import simulate, simulated_game
from tests.helpers import TABLES, play_randomly


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_the_compiled_loop_plays_games_that_the_checked_interface_accepts(name, players):
    seats = ["random"] * players
    games = [simulated_game(name, seats, number, seed=5) for number in range(1, 6)]
    replayed = [bygones.read_record(game.to_record()) for game in games]
    result = simulate(name, seats, 5, seed=5)
    assert result.tokens == sum(game.length for game in replayed)
    wins = [sum(seat in game.outcome.winners for game in replayed) for seat in range(players)]
    assert list(result.wins) == wins


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_the_search_chooses_a_legal_move_and_shares_out_one_win(name, players):
    game = play_randomly(bygones.new_game(name, players), seed=5, tokens=40)
    while game.to_move == bygones.CHANCE or len(game.legal_moves()) == 1:
        play_randomly(game, seed=random.Random(game.length).random(), tokens=1)
    assert bygones.bot("expert", nodes=200, seed=1).choose(game) in game.legal_moves()
    chances = winning_chances(game, Budget(skill_of(game.setup.box, "casual").nodes), seed=1)
    by_side = {seat.side: chance for seat, chance in zip(game.setup.seats, chances, strict=True)}
    assert sum(by_side.values()) == pytest.approx(1)
