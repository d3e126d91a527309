"""The solver against a hand calculation, the rules as `Game` plays them, and simulation."""

import random
from contextlib import closing
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

import bygones
from bygones.bots import checkpoints
from bygones.bots.solver import Solution, memory_needed
from bygones.core.play.game import Game
from bygones.core.setup import Setup
from bygones.games.my_wife_and_i.ai import solving
from tests.games.my_wife_and_i.towns import board, town

SAMPLE = Path(__file__).parents[1] / "samples" / "checkpoint-1.npz"
TABLES = {
    "smallest": {"board": board(road=1, aisle=1), "setback_reach": "road"},
    # Long enough for the rival to stand out of reach, and with a chain of purchases.
    "even": {"board": board("purchases = [{row=1, gain=2}, {row=3, gain=3}]", road=7, aisle=1)},
    "uneven": {
        "board": board(
            'purchases = [{row=2, gain=2, lane=1}]\nsafeties = [{row=2, lane=0, colour="red"}]',
            road=3,
            aisle=2,
        ),
        "crossing": "sideways",
        "setback": "couple",
        "aisle_moves": "creep",
    },
    "narrow": {
        "board": board(road=3, aisle=2),
        "aisle_lanes": "one",
        "blocked": "couple",
        "fourteen": "own",
    },
}
TOLERANCE = 1e-4


def setup_of(name):
    return Setup.of("my-wife-and-i", 2, TABLES[name])


def finish(solution, jobs=1):
    for _ in solution.converge(TOLERANCE, jobs):
        pass
    return solution


@cache
def solved(name):
    return finish(Solution.blank(setup_of(name)), jobs=2)


def assert_knows_the_race_to_clear(solution):
    """Nobody can be sent back. Doubles 4, 5 and 6 each give another try, twice at most."""
    tries = 1 + 3 / 36 + (3 / 36) ** 2
    on_twos, on_ones = 12 / 36 * tries, 11 / 36 * tries
    ends = 1 - (1 - on_twos) * (1 - on_ones)
    pieces = "RH=3.0 RW=3.0 BH=4.0 BW=4.0"
    red_has_missed = town(pieces, "6/5", **TABLES["smallest"])
    assert solution.chances(red_has_missed) == {"pass": pytest.approx(1 - on_ones / ends, abs=1e-4)}
    blue_has_missed = town(pieces, "6/5", turn=1, **TABLES["smallest"])
    assert solution.chances(blue_has_missed) == {
        "pass": pytest.approx(1 - on_twos / ends, abs=1e-4)
    }


def test_the_race_to_clear_comes_out_as_by_hand():
    assert_knows_the_race_to_clear(solved("smallest"))


def chance_for_red(solution, game, spin):
    game = game.copy()
    game.play(spin)
    if game.outcome:
        return float(game.outcome.winners == (0,))
    if game.to_move == bygones.CHANCE:  # a setback, after which no move is chosen
        workspace = solving.new_workspace(game.setup)[0]
        return solving.look_up(
            game.setup.rules[0], solution.table, workspace, game.timeline.state[0]
        )
    best = max(solution.chances(game).values())
    return 1 - best if game.to_move else best


@pytest.mark.parametrize("name", ["even", "uneven", "narrow"])
def test_each_chance_is_the_mean_of_the_best_that_can_follow(name):
    solution, rng, checked = solved(name), random.Random(1), 0
    while checked < 60:
        game = Game(solution.setup)
        while game.to_move is not None:
            mover, token = game.to_move, rng.choice(game.legal_moves())
            chance = solution.chances(game)[token] if mover != bygones.CHANCE else None
            game.play(token)
            if chance is not None and game.to_move == bygones.CHANCE:
                red = np.mean([chance_for_red(solution, game, spin) for spin in game.chances()])
                assert (1 - red if mover else red) == pytest.approx(chance, abs=2 * TOLERANCE)
                checked += 1


@pytest.mark.parametrize("name", ["even", "uneven", "narrow"])
def test_simulation_bears_the_table_out(name):
    trial = solved(name).trial(100_000, seed=1)
    assert abs(trial.won - trial.expected) < 1.5 * trial.margin < trial.expected - 0.5


def test_an_interrupted_solution_goes_on_from_its_checkpoint(tmp_path):
    whole = finish(Solution.blank(setup_of("smallest")))
    begun = Solution.blank(whole.setup)
    with closing(begun.converge(TOLERANCE)) as sweeping:
        list(islice(sweeping, 50))  # 45 stages make a sweep: the pairs of 9 squares
    checkpoints.save(begun, tmp_path / "table")
    resumed = checkpoints.load(whole.setup, tmp_path / "table")
    assert (resumed.residuals, resumed.stage) == (whole.residuals[:1], 5)
    assert finish(resumed).table == pytest.approx(whole.table, abs=3 * TOLERANCE)


def test_a_checkpoint_of_format_1_opens():
    assert_knows_the_race_to_clear(checkpoints.load(setup_of("smallest"), SAMPLE))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": 2}, "needs a newer Bygones"),
        ({"subject": "chess"}, "another board or other rules"),
        ({"table": np.zeros(7, np.float32)}, "damaged"),
        ({"table": np.full(30_000, np.nan, np.float32)}, "damaged"),
        ({"stage": 45}, "damaged"),
    ],
)
def test_a_checkpoint_that_does_not_fit_is_refused(tmp_path, changes, cause):
    with np.load(SAMPLE) as sample:
        np.savez(tmp_path / "table.npz", **{**sample, **changes})
    with pytest.raises(bygones.FileError, match=cause):
        checkpoints.load(setup_of("smallest"), tmp_path / "table.npz")


@pytest.mark.parametrize("length", [0, 100, -100])
def test_a_checkpoint_that_is_cut_short_is_refused(tmp_path, length):
    (tmp_path / "table").write_bytes(SAMPLE.read_bytes()[:length])
    with pytest.raises(bygones.FileError, match="damaged"):
        checkpoints.load(setup_of("smallest"), tmp_path / "table")


def test_the_memory_is_known_beforehand():
    # Four bytes for each of three spins of a turn, and for two sides if the board is uneven.
    assert memory_needed(setup_of("smallest")) == 4 * 3 * 10**4 == solved("smallest").table.nbytes
    assert memory_needed(setup_of("uneven")) == 4 * 3 * 2 * 16**4


def test_owed_turns_are_refused():
    with pytest.raises(bygones.OptionError, match="100 times the size"):
        Solution.blank(Setup.of("my-wife-and-i", 2, {"purchases": "turns"}))


def test_a_trial_starts_from_the_position_of_its_set_up():
    # Red is on the "2" corners and to spin, while Blue is on START.
    setup = town("RH=3.0 RW=3.0", **TABLES["smallest"]).setup
    trial = replace(solved("smallest"), setup=setup).trial(2000, seed=1)
    assert trial.won > 0.65


def test_only_two_players_on_the_same_board_are_served():
    with pytest.raises(bygones.OptionError, match="two players"):
        Solution.blank(Setup.of("my-wife-and-i", 4, TABLES["smallest"]))
    with pytest.raises(bygones.OptionError, match="another board"):
        solved("smallest").choose(town("", "5/3"))
