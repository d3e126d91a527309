"""The bots under the readings that change what a good position is."""

import random

import pytest

import bygones
from bygones.bots import expectimax
from bygones.bots.budget import Budget
from bygones.bots.hints import reason_for
from bygones.games.my_wife_and_i.ai.evaluation import position_key
from bygones.games.triple_junction.ai.evaluation import can_make_line, hash_key
from tests.games.my_wife_and_i.towns import shops, town
from tests.games.pa_ka.tables import arranged
from tests.helpers import played

READINGS = [
    ("triple-junction", 2, {"placing": "idle", "reuse": "by-points", "used_line": "barred"}),
    ("triple-junction", 4, {"placing": "idle", "bent": "yes", "finish": "first-out"}),
    ("triple-junction", 3, {"beaten": "stay", "blocked": "loses", "target": 70}),
    ("my-wife-and-i", 2, {"purchases": "turns", "aisle_lanes": "one", "blocked": "couple"}),
    ("my-wife-and-i", 4, {"purchases": "turns", "fourteen": "own"}),
    ("pa-ka", 3, {"leftover": "minus", "ending": "lap"}),
]


def junction(position, players=2, **options):
    return bygones.new_game("triple-junction", players, position=position, **options)


@pytest.mark.parametrize(("name", "players", "options"), READINGS)
def test_every_level_plays_a_game_to_its_end(name, players, options):
    game, rng = bygones.new_game(name, players, **options), random.Random(1)
    levels = "beginner", "casual", "strong", "expert"
    bots = [bygones.bot(level, nodes=200, seed=1) for level in levels]
    while game.to_move is not None:
        if game.to_move == bygones.CHANCE:
            game.spin(rng)
        else:
            game.play(rng.choice(bots).choose(game))
    assert bygones.read_record(game.to_record()).outcome == game.outcome


@pytest.mark.parametrize(("placing", "pays"), [("pays", True), ("idle", False)])
def test_an_idle_placement_is_no_threat(placing, pays):
    game = played("triple-junction", "a7 e3 d7", placing=placing)
    assert can_make_line(*game.timeline.position()[1:], 0) == pays
    assert ("stops Red" in reason_for(game, "g7")) == pays


def test_the_key_tells_obstacles_from_men_that_play():
    men = "red=a7,d6,g4 blue=a1,d2,e4 green=c5,f2,b4"
    games = [junction(f"{men} {out}", 3, beaten="stay") for out in ("", "out=green")]
    assert len({hash_key(*game.timeline.position()[1:]) for game in games}) == 2


def test_it_does_not_end_a_first_out_game_that_another_would_win():
    # g4-g7 would put Green out, and leave Blue with five men against Red's four.
    men = "red=a7,d7,g4,c3 blue=b6,d5,e4,d2,a1,f6 green=b4,e3,g1"
    game = junction(men, 3, finish="first-out", flying="no")
    assert bygones.bot("strong", nodes=5000, seed=1).choose(game) != "g4-g7"


def test_owed_turns_are_in_the_key_and_worth_having():
    def owing(turns):
        position = f"red-h=6.0 red-w=7.0 blue-h=8.1 blue-w=9.1 turn=red owed={turns}"
        return town(position=position, board=shops((3, 4)), purchases="turns")

    games = [owing(turns) for turns in (0, 1, 4)]
    assert len({position_key(*game.timeline.position()[1:]) for game in games}) == 3
    none, one, four = (expectimax.estimate(game, Budget(depth=1), 0)[0] for game in games)
    assert none + 0.02 < one < four - 0.02


def test_tiles_that_will_be_left_over_lower_a_chance():
    def red_chance(leftover):
        game = arranged(hands=("99998888", "00001111"), pool="", leftover=leftover, ending="lap")
        return bygones.analyse(game, 1, nodes=300, seed=1)[0].chance

    assert red_chance("nothing") > 0.5 > 0.05 > red_chance("minus")
