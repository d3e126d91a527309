import json
import threading
import tracemalloc
from collections import Counter
from pathlib import Path

import pytest

import bygones
from bygones.lab import simulate, simulated_game
from bygones.lab.studies.figures import result_of
from bygones.lab.studies.plan import read_study
from bygones.lab.studies.totals import add_up
from tests.lab import own_bots

RANDOM = ["random", "random"]
SHORT = {"goal": 20}
OWN = "tests.lab.own_bots"


@pytest.mark.parametrize(
    ("game", "seats", "settings"),
    [
        ("pig", RANDOM, {}),
        ("pig", ["random"] * 4, {"max_tokens": 250}),
        ("pig", [f"{OWN}:HoldAt20", "random", f"{OWN}:Seeded"], {"rotate": True, "opening": 9}),
        ("triple-junction", RANDOM, {}),
    ],
)
def test_the_counts_are_those_of_the_games_pulled_out(game, seats, settings):
    result = simulate(game, seats, 30, seed=5, **settings)
    records = [simulated_game(game, seats, n, seed=5, **settings).to_record() for n in range(1, 31)]
    games = [bygones.read_record(record) for record in records]
    outcomes = [one.outcome for one in games if one.outcome]
    winners = Counter(seat for outcome in outcomes for seat in outcome.winners)
    assert result.games == 30
    assert result.wins == [winners[seat] for seat in range(len(seats))]
    assert result.draws == sum(not outcome.winners for outcome in outcomes)
    assert result.cut_off == 30 - len(outcomes) == 30 - sum(result.endings.values())
    assert result.mean_tokens == sum(one.length for one in games) / 30


@pytest.mark.parametrize(
    ("seats", "games"), [(RANDOM, 20_000), ([f"{OWN}:Seeded", "beginner@10"], 20)]
)
def test_a_seed_gives_the_same_result_on_any_number_of_threads(seats, games):
    one, two, five = (simulate("pig", seats, games, seed=3, rules=SHORT, jobs=n) for n in (1, 2, 5))
    assert one == two == five
    assert simulate("pig", seats, games, seed=4, rules=SHORT).tokens != one.tokens


def test_without_a_seed_runs_differ_and_each_can_be_repeated():
    first, second = simulate("pig", RANDOM, 50), simulate("pig", RANDOM, 50)
    assert first.seed != second.seed
    assert simulate("pig", RANDOM, 50, seed=first.seed) == first


def test_the_first_seat_wins_as_often_as_arithmetic_says():
    # With a goal of 1, a turn wins unless a 1 comes before the hold: w = 5/6 (1/2 + w/2) = 5/7.
    # The first seat then wins w / (1 - (1 - w)^2) = 7/9 of the games.
    result = simulate("pig", RANDOM, 200_000, seed=1, rules={"goal": 1})
    assert result.wins[0] / result.games == pytest.approx(7 / 9, abs=0.003)


def test_the_dice_do_not_depend_on_who_plays():
    def faces(seats):
        history = simulated_game("pig", seats, 7, seed=2).history
        return [token for token in history if token.startswith("=")][:25]

    assert faces(RANDOM) == faces([own_bots.HoldAt20, own_bots.Seeded])


def test_rotation_plays_each_deal_from_every_seat():
    seats = [own_bots.HoldAt20, "random", "random"]
    games = [simulated_game("pig", seats, n, seed=1, rotate=True, opening=6) for n in (1, 2, 3, 4)]
    assert [game.tags["Seats"].split(",").index("HoldAt20") for game in games] == [0, 1, 2, 0]
    assert games[0].history[:6] == games[1].history[:6] == games[2].history[:6]
    assert games[3].history != games[0].history
    assert simulate("pig", seats, 10, rotate=True).games == 12


def test_equal_bots_on_paired_deals_come_out_exactly_level():
    result = simulate("pig", [own_bots.HoldAt20(), own_bots.HoldAt20()], 40, seed=1, rotate=True)
    assert {name: share.value for name, share in result.shares.items()} == {
        "HoldAt20 1": 0.5,
        "HoldAt20 2": 0.5,
    }


def test_a_game_cut_off_is_neither_won_nor_drawn():
    result = simulate("pig", [own_bots.NeverHolds] * 2, 5, max_tokens=40)
    assert (result.cut_off, result.draws, result.wins, result.tokens) == (5, 0, [0, 0], 200)
    assert result.shares == {}


def test_a_game_that_ends_on_the_last_token_allowed_is_finished():
    length = simulate("pig", RANDOM, 1, seed=1).tokens
    assert simulate("pig", RANDOM, 1, seed=1, max_tokens=length).cut_off == 0
    assert simulate("pig", RANDOM, 1, seed=1, max_tokens=length - 1).cut_off == 1


def test_a_run_that_is_stopped_has_the_first_games_and_leaves_no_thread():
    seen = []

    def stop(so_far):
        seen.append(so_far)
        if so_far.games > 100:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate("pig", RANDOM, 10**12, seed=1, progress=stop)
    assert not [thread for thread in threading.enumerate() if "bygones-pool" in thread.name]
    assert seen[-1] == simulate("pig", RANDOM, seen[-1].games, seed=1)


def test_memory_does_not_grow_with_the_games():
    simulate("pig", RANDOM, 1)
    tracemalloc.start()
    simulate("pig", RANDOM, 3_000_000, rules={"goal": 1}, jobs=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3_000_000 * 8


@pytest.mark.parametrize(
    "bot", [f"{OWN}:hold_at_20", f"{OWN}:Untidy", own_bots.hold_at_20, lambda: own_bots.hold_at_20]
)
def test_an_own_bot_may_be_an_object_a_class_or_a_function(bot):
    expected = simulate("pig", [own_bots.HoldAt20, "random"], 20, seed=1)
    result = simulate("pig", [bot, "random"], 20, seed=1)
    assert (result.wins, result.tokens) == (expected.wins, expected.tokens)
    assert result.wins[0] > 15


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        ("expret", "did you mean expert.*module:name"),
        ("human", "unknown bot 'human'"),
        ("expert@0", "nodes of expert must be a whole number from 1"),
        ("nowhere:bot", "there is no module nowhere"),
        ("bots/mine.py:Bot", "write your own bot as module:name"),
        (f"{OWN}:absent", "own_bots has no absent"),
        (f"{OWN}:number", "needs a method choose"),
        (f"{OWN}:random.Random", "needs a method choose"),
        (f"{OWN}:Answers", "could not be made: TypeError"),
        (f"{OWN}:raises", r"game 1 of seed 9: .* token 1, .*ZeroDivisionError.*own_bots.py, line"),
        (f"{OWN}:exits", "raised SystemExit"),
        (f"{OWN}:illegal", r"hold is not allowed: roll first \(rule 1\)"),
        (f"{OWN}:silent", "'None' is not a move in Pig"),
        (7, "needs a method choose"),
    ],
)
def test_a_bad_bot_is_named_with_its_fault(bot, message):
    with pytest.raises(bygones.BygonesError, match=message):
        simulate("pig", [bot, "random"], 100, seed=9)


def test_a_bots_module_that_fails_is_not_called_missing(tmp_path, monkeypatch):
    (tmp_path / "needy.py").write_text("\nimport nowhere\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(bygones.BygonesError, match=r"'nowhere' \(needy.py, line 2\)"):
        simulate("pig", ["needy:Bot", "random"])


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"games": 0}, "games must be"),
        ({"games": 10**13}, "games must be"),
        ({"jobs": 0}, "jobs must be"),
        ({"seed": -1}, "seed must be"),
        ({"max_tokens": 100_001}, "max_tokens must be"),
        ({"seats": ["random"]}, "is for 2, 3 or 4 players"),
        ({"seats": "random,random"}, "seats is a list"),
        ({"rules": {"gaol": 5}}, "did you mean goal"),
        ({"seats": 2}, "seats is a list"),
        ({"rules": "goal"}, "rules: write a rule as name=value"),
        ({"rules": ["goal"]}, "rules must map"),
        ({"rules": {1: 2}}, "rules must map"),
        ({"rotate": "no"}, "rotate must be True or False"),
        ({"position": 5}, "position must be a line of text"),
        ({"progress": True}, "progress must be a function"),
        ({"scheduler": 8786}, "scheduler is an address"),
        ({"jobs": 2, "scheduler": "tcp://127.0.0.1"}, "not both"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(bygones.OptionError, match=message):
        simulate("pig", **{"seats": RANDOM, **settings})


def test_the_stored_sample_is_played_again_from_its_own_settings():
    stored = json.loads((Path(__file__).parents[1] / "samples/simulation-1.json").read_text())
    settings = {key: stored[key] for key in ("rules", "seed", "rotate", "opening", "max_tokens")}
    again = simulate(stored["game"], stored["seats"], stored["games"], **settings).as_json()
    assert again["rules"].items() >= stored["rules"].items()  # the game has gained options
    assert again | {key: stored[key] for key in ("version", "rules")} == stored | {"position": None}


def test_games_start_from_a_position(study_file):
    # Only g4-g7 makes a line, and Blue has no man to spare.
    near = "red=a7,d7,g4,b2 blue=a1,d3,c5 turn=red"
    settings = {"seed": 1, "position": near, "max_tokens": 2}
    chance = 1 / len(bygones.new_game("triple-junction", position=near).legal_moves())
    result = simulate("triple-junction", RANDOM, 5000, **settings)
    assert (result.wins[0] / 5000, result.wins[1]) == (pytest.approx(chance, abs=0.015), 0)
    seats = [lambda: own_bots.Answers(iter(["g4-g7", "xa1"]).__next__), "random"]
    game = bygones.read_record(simulated_game("triple-junction", seats, 1, **settings).to_record())
    assert (game.history, game.outcome.winners) == (["g4-g7", "xa1"], (0,))
    head = 'game = "triple-junction"\nbot = "random"\nmax_tokens = 2\n'
    study = read_study(study_file(f'{head}[vary]\nposition = "{near}"'))
    figures = result_of(study, 1, add_up(study, [0, 1], 0, 5000, threading.Event())[1]).figures
    assert figures["captures"].estimate.value == result.wins[0] / 5000
    with pytest.raises(bygones.OptionError, match="already over"):
        simulate("triple-junction", RANDOM, position=game.position())


def test_rules_may_be_written_as_in_a_record():
    assert simulate("pig", RANDOM, 9, seed=1, rules="goal=20").rules == SHORT
