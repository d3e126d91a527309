"""Proofs, mining and the shipped sets."""

from itertools import islice

import pytest

import bygones
from benchmarks.shipped_puzzles import marks
from bygones.bots.puzzles import shipped
from bygones.bots.puzzles.mining import mine
from bygones.bots.puzzles.proofs import wins_within
from bygones.core.box.registry import find_named
from bygones.core.setup import Setup
from tests.helpers import GAMES

# From g7, Red threatens d7 and g4. Blue has no line in reach, and can block only one.
FORK = "red=a7,g1,d2 blue=b6,c3,e4"


def plainly_wins(game, seat, turns):
    if game.to_move is None or not turns:
        return game.to_move is None and game.outcome.winners == (seat,)

    def after(token):
        (child := game.copy()).play(token)
        return plainly_wins(child, seat, turns - (game.to_move == seat != child.to_move))

    return (any if game.to_move == seat else all)(map(after, game.legal_moves()))


def test_a_fork_wins_in_two_turns_and_not_in_one():
    game = bygones.new_game("morris", position=FORK)
    assert [wins_within(game, 0, turns) for turns in (1, 2)] == [False, True]
    assert not wins_within(game, 1, 2)


@pytest.mark.parametrize("name", [*GAMES, "morris"])
def test_hundreds_ship_and_each_plays_out(name):
    setup, puzzles = Setup.of(name), shipped(find_named(name))
    assert len({puzzle.position for puzzle in puzzles}) == len(puzzles) >= 200
    assert {puzzle.difficulty for puzzle in puzzles} == {1, 2, 3, 4, 5}
    for puzzle in puzzles:
        game = bygones.new_game(setup.box.id, position=puzzle.position, **puzzle.rules)
        seat = game.to_move
        assert game.rules == setup.options
        assert puzzle.theme in setup.box.themes.THEMES
        assert (puzzle.goal == "odds") == setup.box.about.HAS_CHANCE
        for token in *puzzle.answer, *puzzle.then:
            game.play(token)
        if puzzle.goal == "win":
            assert game.outcome.winners == (seat,)
            assert sum(turn.seat == seat for turn in game.turns()) == puzzle.turns


@pytest.mark.parametrize("name", ["triple-junction", "morris"])
def test_a_plain_search_finds_the_one_key_of_short_wins(name):
    short = [one for one in shipped(find_named(name)) if one.turns == 2][:8]
    assert short
    for puzzle in short:
        game, keys = puzzle.start(Setup.of(name)), []
        for token in game.legal_moves():
            (after := game.copy()).play(token)
            keys += [token] * plainly_wins(after, game.turn, 2 - (after.to_move != game.turn))
        assert keys == puzzle.answer[:1]


def test_the_separate_solver_agrees_on_three_men_against_three():
    found = list(marks("morris", 6))
    assert found
    assert all(found)


def test_mining_repeats_and_keeps_to_the_rules_given():
    setup = Setup.of("my-wife-and-i", 4, {"board": "village"})
    first, again = (list(islice(mine(setup, 3), 1)) for _ in range(2))
    assert first == again
    assert (first[0].rules, first[0].players) == ({"board": "village"}, 4)
