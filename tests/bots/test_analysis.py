"""`analyse`, and the endgame tables. `benchmarks/endings.py` checks those at length."""

import random
from pathlib import Path

import pytest

import bygones
from benchmarks.morris import MORRIS
from benchmarks.positions import scattered
from bygones.bots import endgames
from bygones.bots.analysis import analyse
from bygones.bots.review import review
from bygones.bots.wording import numbered
from tests.bots.test_levels import at_a_choice
from tests.helpers import TABLES, play, played

CASES = Path(__file__).parents[1] / "samples" / "cases"
A_FORK = "red=d7,a4,d3 blue=c3,f6,e4"
"""Only d3-a7 makes two threats at once, at g7 and at a1."""


def case(name):
    return bygones.read_record((CASES / f"{name}.txt").read_text())


def at(position, players=2, **options):
    return bygones.new_game("triple-junction", players, position=position, **options)


def expert_turn(game):
    seat, length, expert = game.to_move, game.length, bygones.bot("expert", nodes=100_000, seed=1)
    while game.to_move == seat:
        game.play(expert.choose(game))
    return " ".join(game.history[length:])


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_lines_are_legal_in_order_and_repeat(name, players):
    game = at_a_choice(name, players)
    before, lines = game.history, analyse(game, 3, nodes=3000, seed=1)
    assert lines == analyse(game, 3, nodes=3000, seed=1)
    assert len({line.token for line in lines}) == min(3, len(game.legal_moves()))
    assert [line.chance for line in lines] == sorted((line.chance for line in lines), reverse=True)
    for line in lines:
        assert play(game.copy(), " ".join(line.tokens)).history[game.length] == line.token
    assert game.history == before


def test_each_worse_line_shows_its_refutation():
    # At any depth, Blue loses a man unless it blocks at g7.
    first, *others = analyse(played("triple-junction", "a7 e3 d7"), 3, nodes=20_000, seed=1)
    assert first.token == "g7"
    assert all(line.tokens[1] == "g7" and line.chance < first.chance for line in others)


def test_a_search_proves_a_win_and_counts_its_turns():
    # Men in hand keep this out of the tables. Blue cannot block both g7 and a1.
    (line,) = analyse(at("red=d7,a4 red-hand=2 blue=f6,e4 blue-hand=1", **MORRIS), 1, nodes=50_000)
    assert (line.token, line.chance, line.ends_in, line.summary) == ("a7", 1, 3, "wins in 2")


def test_a_table_gives_the_quickest_win_and_the_slowest_loss():
    (line,) = analyse(at(A_FORK, **MORRIS), 1, nodes=1)
    assert (line.token, line.chance, line.ends_in, line.summary) == ("d3-a7", 1, 3, "wins in 2")
    assert play(at(A_FORK, **MORRIS), " ".join(line.tokens)).outcome.winners == (0,)
    (reply,) = analyse(play(at(A_FORK, **MORRIS), "d3-a7"), 1, nodes=1)
    assert (reply.chance, reply.ends_in, reply.summary) == (0, 2, "loses in 1")


@pytest.mark.parametrize(
    ("more", "options", "is_a_fork"),
    [
        ("", {}, True),
        ("red-used=a7-d7-g7", {}, False),
        ("blue-used=a7-d7-g7", {}, True),
        ("blue-used=a7-d7-g7", {"reuse": "once-ever"}, False),
        ("quiet=97", {}, True),
        ("quiet=98", {}, False),  # rule 11 draws after Blue's turn
        ("out=green", {"players": 3}, True),
    ],
)
def test_a_table_knows_the_used_lines_and_the_count_of_quiet_turns(more, options, is_a_fork):
    game = at(f"{A_FORK} {more}", diagonals="none", **options)
    assert (game.setup.box.endgame.probe(game.timeline.position()) == 3) == is_a_fork


@pytest.mark.parametrize("diagonals", ["none", "lines"])
@pytest.mark.parametrize("men", [(4, 4), (5, 3), (3, 5)])
def test_a_stored_ending_follows_from_those_a_turn_later(men, diagonals):
    setup, rng = at(A_FORK, reuse="free", diagonals=diagonals).setup, random.Random(1)
    for _ in range(12):
        game = scattered(setup, men, rng)
        later = endgames.distances(game)
        assert len(later) == len(game.legal_moves())
        best = max(later.values(), key=endgames.preference)
        assert setup.box.endgame.probe(game.timeline.position()) == best


def test_a_fifth_man_does_not_spoil_a_draw_against_three():
    game = at("red=a7,d6,g4,d3,b4 blue=a1,d2,f6", **MORRIS)
    assert analyse(game, 1, nodes=1000)[0].chance >= 0.5


def test_a_review_does_not_fault_a_capture_that_leaves_five_men_against_three():
    game = play(at("red=a7,d7,g4,d3,b4 blue=a1,d2,f6,c5", **MORRIS), "g4-g7 xc5")
    assert review(game, nodes=100_000).mistakes == []


def test_the_expert_holds_a_drawn_ending():
    game = case("expert-loses-drawn-ending")
    lines = analyse(game, 10, nodes=1)
    assert [(line.token, line.summary) for line in lines if line.chance] == [("d2-b2", "draw")]
    assert [line.chance for line in lines[1:]] == [0] * 7
    assert expert_turn(game) == "d2-b2"


def test_the_expert_finds_the_only_win_of_three_men_against_four():
    assert expert_turn(case("expert-misses-won-ending")) == "b4-d6 xd1"


def test_a_review_does_not_fault_the_only_win():
    *_, move, removal = review(case("review-calls-only-win-a-blunder"), nodes=1000).decisions
    assert (move.token, move.chance, move.grade, removal.grade) == ("b4-d6", 1, "", "")


@pytest.mark.parametrize("nodes", [1, 20_000])
def test_a_review_never_misses_a_win_in_one(nodes):
    game = case("missed-win-in-one")
    last = max(review(game, nodes=nodes).mistakes, key=lambda move: move.number)
    assert (last.seat, last.token, last.best, last.missed_win) == (1, "c4-c3", "a4-a7", True)
    assert f"{last.turn}. d5-g4 c4-c3" in game.to_record()
    assert "wins at once" in last.text


def test_reds_chance_at_the_start_of_triple_junction_is_what_it_takes_in_play():
    # Red won 140 and drew 77 of 300 games of `strong` against itself, by `simulate` with seed 2.
    (best,) = analyse(bygones.new_game("triple-junction"), 1, nodes=200_000, seed=1)
    assert best.chance == pytest.approx(0.595, abs=0.05)


def test_a_line_has_the_numbers_of_the_record():
    game = played("triple-junction", "a7 b2 d7")
    assert numbered(game, ["d2", "g7", "xb2", "b2"]) == "2... d2  3. g7 xb2 b2"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"lines": 0}, "lines must be a whole number from 1"),
        ({"seconds": "soon"}, "seconds must be above 0"),
        ({"nodes": 1.5}, "nodes must be a whole number"),
        ({"seed": "lucky"}, "seed must be a whole number"),
        ({"game": "pa-ka"}, "game must be a Game"),
        ({"game": bygones.new_game("pa-ka")}, "a spin or a draw comes first"),
    ],
)
def test_a_bad_argument_is_named(arguments, message):
    with pytest.raises(bygones.BygonesError, match=message):
        analyse(**{"game": bygones.new_game("triple-junction"), **arguments})
