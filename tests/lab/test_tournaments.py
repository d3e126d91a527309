import json
import math
from collections import Counter
from itertools import combinations
from pathlib import Path

import choix
import numpy as np
import pytest

import bygones
from bygones.lab import tournament
from bygones.lab.tournaments.pairings import Pairings
from bygones.lab.tournaments.ratings import ratings
from bygones.lab.tournaments.sprt import sprt
from tests.lab import own_bots

OWN = "tests.lab.own_bots"
SAMPLES = Path(__file__).parents[1] / "samples"
THREE = [f"{OWN}:HoldAt20", "random", f"{OWN}:Seeded"]
SHORT = {"rules": {"goal": 20}, "seed": 1}
PAIR = (0, 1), (1, 1)


def table(company, taken):
    return tuple((*one, int(twelfths)) for one, twelfths in zip(company, taken, strict=True))


def made_up(rng, company, elos, tables):
    """Tables whose games go exactly as the model says."""
    odds = np.array([sides * 10 ** (elos[one] / 400) for one, sides in company])
    wins = rng.multinomial(sum(sides for _, sides in company), odds / odds.sum(), tables)
    return [table(company, 12 * row) for row in wins]


@pytest.mark.parametrize("sides", [2, 3, 4])
@pytest.mark.parametrize("entrants", [2, 3, 4, 6, 20])
def test_in_a_cycle_every_entrant_has_every_seat_equally_often(entrants, sides):
    pairings = Pairings(entrants, sides, seed=5)
    tables = [pairings.table(pairings.cycle + n) for n in range(pairings.cycle)]
    sat = Counter(place for games in tables for game in games for place in enumerate(game))
    assert len(sat) == entrants * sides
    assert len(set(sat.values())) == 1
    assert all(len(set(games)) == sides for games in tables)
    met = {pair for games in tables for pair in combinations(sorted(set(games[0])), 2)}
    assert len(met) == (math.comb(entrants, 2) if entrants < 20 else 20 * (sides - 1))


def test_who_follows_whom_changes_from_table_to_table():
    assert len({min(Pairings(4, 4, seed=1).table(n)) for n in range(60)}) == 6


def test_three_games_in_four_is_a_lead_of_191():
    first, second = ratings(Counter({table(PAIR, (24, 0)): 5000, table(PAIR, (12, 12)): 5000}), 2)
    assert first.value - second.value == pytest.approx(400 * math.log10(3), abs=0.1)
    # A pair scores 0.75 with a deviation of 0.25, and the lead's slope is 173.7 / (0.75 * 0.25).
    assert 2 * first.margin == pytest.approx(1.96 * 0.0025 * 173.7 / 0.1875, rel=0.01)


def test_a_pinned_entrant_leaves_all_the_doubt_to_the_other():
    scores = Counter({table(PAIR, (24, 0)): 5000, table(PAIR, (12, 12)): 5000})
    first, second = ratings(scores, 2, zero=1)
    assert tuple(second) == (0, 0, 0)
    assert first.value == pytest.approx(400 * math.log10(3), abs=0.1)
    assert first.margin == pytest.approx(1.96 * 0.0025 * 173.7 / 0.1875, rel=0.01)


def test_an_entrant_takes_arguments_and_a_rating_is_pinned():
    entrants = [f"{OWN}:HoldAt:stake=20:word=hold", "random"]
    pinned = tournament("pig", entrants, 20, anchor="Random=1000", **SHORT)
    usual = tournament("pig", [f"{OWN}:HoldAt20", "random"], 20, **SHORT)
    elo, plain = ({one.name: one.rating for one in result.ratings} for result in (pinned, usual))
    assert (elo["random"], pinned.anchor, pinned.forfeits) == (1000, "random", [])
    assert elo[entrants[0]] == pytest.approx(1000 - 2 * plain["random"], abs=0.02)


def test_the_error_rates_give_walds_bounds():
    test = sprt(Counter(), 0, 10, 0.01, 0.2)
    assert (test.lower, test.bound) == pytest.approx((math.log(0.2 / 0.99), math.log(80)))


def test_a_perfect_score_has_a_finite_rating_and_a_wide_interval():
    first, _ = ratings(Counter({table(PAIR, (24, 0)): 10}), 2)
    assert 2 * first.value == pytest.approx(400 * math.log10(20.5 / 0.5))
    assert 200 < first.margin < 400


def test_ratings_for_three_sides_are_those_of_the_whole_plackett_luce_fit():
    rng, elos = np.random.default_rng(1), [200, 50, -100, -150]
    companies = [[(one, 1) for one in three] for three in combinations(range(4), 3)]
    tables = [one for company in companies for one in made_up(rng, company, elos, 300)]
    games = [
        (one, [other for other, _, _ in row if other != one])
        for row in tables
        for one, _, taken in row
        for _ in range(taken // 12)
    ]
    peer = choix.ilsr_top1(4, games) * 400 / math.log(10)
    assert [one.value for one in ratings(Counter(tables), 4)] == pytest.approx(peer, abs=3)


@pytest.mark.parametrize(
    "companies",
    [[((0, 1), (1, 1), (2, 1))], [((0, 1), (1, 3)), ((0, 2), (1, 2)), ((0, 3), (1, 1))]],
)
def test_intervals_hold_the_true_rating_19_times_in_20(companies):
    rng, elos, held = np.random.default_rng(2), [100, -100, 0], 0
    for _ in range(300):
        tables = [one for company in companies for one in made_up(rng, company, elos, 30)]
        first, *_ = ratings(Counter(tables), len(companies[0]))
        held += first.low <= 100 <= first.high
    assert 275 <= held <= 295


@pytest.mark.parametrize(("lead", "right"), [(0, "H0"), (100, "H1")])
def test_the_sequential_test_errs_at_most_1_time_in_20(lead, right):
    rng, verdicts = np.random.default_rng(3), Counter()
    for _ in range(400):
        scores = Counter()
        for one in made_up(rng, PAIR, [lead, 0], 300):
            scores[one] += 1
            if verdict := sprt(scores, 0, 100).accepted:
                break
        verdicts[verdict] += 1
    assert 372 <= verdicts[right] < 400


def test_the_result_is_that_of_the_records_and_chance_is_paired(tmp_path):
    file = tmp_path / "games.txt"
    result = tournament("pig", THREE, 20, records=file, **SHORT)
    games = bygones.read_records(file.read_text())
    assert len(games) == result.games == 24
    seats = [game.tags["Seats"].split(",") for game in games]
    won = Counter(names[game.outcome.winners[0]] for names, game in zip(seats, games, strict=True))
    assert {one.name: (one.games, one.wins) for one in result.ratings} == {
        name: (16, won[name]) for name in THREE
    }
    duels = [
        n[g.outcome.winners[0]] for n, g in zip(seats, games, strict=True) if THREE[2] not in n
    ]
    assert result.crosstable[THREE[0]]["random"] == duels.count(THREE[0]) / 8
    faces = [[token for token in game.history if token.startswith("=")] for game in games]
    for n in range(0, 24, 2):
        assert seats[n] == seats[n + 1][::-1]
        assert all(a == b for a, b in zip(faces[n], faces[n + 1], strict=False))
    assert len({tuple(one[:4]) for one in faces}) > 6


def test_partners_are_one_entrant(tmp_path):
    file, bots = tmp_path / "games.txt", ["random", f"{OWN}:Seeded"]
    tournament("my-wife-and-i", bots, 2, players=4, rules="board=village", records=file)
    seats = {game.tags["Seats"] for game in bygones.read_records(file.read_text())}
    assert seats == {",".join(bots * 2), ",".join(bots[::-1] * 2)}


@pytest.mark.parametrize("settings", [{"players": 3}, {"players": 4, "sprt": (0, 60)}])
def test_a_seed_gives_one_result_on_any_threads_and_after_a_stop(settings, tmp_path):
    def run(name, **more):
        files = {"records": tmp_path / f"{name}.txt", "checkpoint": tmp_path / f"{name}.json"}
        return tournament("pig", THREE[:2], 300, **SHORT | settings | files | more)

    def stop(done, wanted):
        raise KeyboardInterrupt

    whole, reported = run("whole", jobs=1), []
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            run("broken", progress=stop)
    with (tmp_path / "broken.txt").open("a") as file:
        file.write("[Format half a game, written as the power failed")
    assert run("broken", seed=None, jobs=3, progress=lambda done, _: reported.append(done)) == whole
    assert reported[0] > 2 * settings["players"]
    assert (tmp_path / "broken.txt").read_bytes() == (tmp_path / "whole.txt").read_bytes()
    if "sprt" in settings:
        assert (whole.sprt.accepted, whole.games < 300, whole.games % 12) == ("H1", True, 0)


def test_a_checkpoint_or_records_that_are_not_this_runs_are_left_alone(tmp_path):
    files = {"records": tmp_path / "games.txt", "checkpoint": tmp_path / "state.json"}
    tournament("pig", THREE, 12, **SHORT, **files)
    for change in ({"seed": 2}, {"players": 3}, {"records": None}):
        with pytest.raises(bygones.FileError, match="a different tournament"):
            tournament("pig", THREE, 12, **SHORT | files | change)
    with pytest.raises(bygones.OptionError, match="more games than are asked for"):
        tournament("pig", THREE, 6, **SHORT, **files)
    games = files["records"].read_text()
    files["records"].write_text(games[: len(games) // 2].rpartition("\n\n[Format")[0])
    with pytest.raises(bygones.FileError, match="no longer holds the games"):
        tournament("pig", THREE, 18, **SHORT, **files)
    mine = bygones.new_game("pig").to_record() + "1. roll =4 hold\n"
    for edited in games + mine, games.replace(" hold", " hold {!}", 1), games + games:
        files["records"].write_text(edited)
        for restart in False, True:
            with pytest.raises(bygones.FileError, match=r"games\.txt: will not be replaced"):
                tournament("pig", THREE, 18, restart=restart, **SHORT, **files)
        assert files["records"].read_text() == edited
    files["records"].write_text(games + '[Format "1"]\n[Game "pig"]\n[Pla')
    assert tournament("pig", THREE, 6, restart=True, **files).games == 6


def test_games_of_a_bot_that_has_since_been_changed_are_not_counted_as_its_own(
    tmp_path, monkeypatch
):
    source = "class Bot:\n    def choose(self, game):\n        return game.legal_moves()[-1]\n"
    (tmp_path / "changing.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    duel, kept = ("pig", ["changing:Bot", "random"]), {"checkpoint": tmp_path / "state.json"}
    tournament(*duel, 2, **SHORT, **kept)
    assert tournament(*duel, 4, **SHORT, **kept).games == 4
    (tmp_path / "changing.py").write_text(source.replace("-1", "0"))
    with pytest.raises(bygones.FileError, match=r"changing:Bot has been changed.*--restart"):
        tournament(*duel, 6, **SHORT, **kept)


@pytest.mark.parametrize(
    ("bot", "cause"),
    [("raises", "ZeroDivision"), ("exits", "SystemExit"), ("silent", "not a move")],
)
def test_a_bot_that_fails_forfeits_and_its_record_is_kept(bot, cause, tmp_path):
    file, name = tmp_path / "games.txt", f"{OWN}:{bot}"
    result = tournament("pig", [name, "random"], 4, seed=1, records=file)
    assert [(one.name, one.wins, one.forfeits) for one in result.ratings] == [
        ("random", 4, 0),
        (name, 0, 4),
    ]
    assert [(one.game, cause in one.reason) for one in result.forfeits] == [
        (number, True) for number in (1, 2, 3, 4)
    ]
    games = bygones.read_records(file.read_text())
    assert max(game.length for game in games) > 0
    for game in games:
        assert cause in game.tags["Termination"]
        assert game.result.winners == (game.tags["Seats"].split(",").index("random"),)


def test_the_others_split_a_forfeited_game():
    result = tournament("pig", ["random", "random", own_bots.raises], 6, players=3, seed=1)
    shares = {one.name: one.share for one in result.ratings}
    assert shares == {"random 1": 0.5, "random 2": 0.5, "Answers": 0}


def test_games_cut_off_count_for_nobody():
    result = tournament("pig", [own_bots.NeverHolds] * 2, 4, max_tokens=9, sprt=(0, 10))
    assert (result.cut_off, result.draws, result.sprt.llr) == (4, 0, 0)
    assert {(one.rating, one.share) for one in result.ratings} == {(0, None)}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"entrants": ["random"]}, "two entrants or more"),
        ({"entrants": "a,b"}, "entrants is a list"),
        ({"entrants": ["random"] * 101}, "the limit is 100"),
        ({"entrants": ["random", own_bots.Answers]}, "could not be made"),
        ({"entrants": THREE, "sprt": (0, 5)}, "sprt is for two"),
        *(
            ({"sprt": bad}, "sprt is two Elo")
            for bad in ("5", "a,b", (5, 0), 5, "0,nan", (0, None), "0,5,0.1", "0,5,0,0.1")
        ),
        ({"anchor": "nobody=5"}, "unknown entrant"),
        ({"anchor": "random=nan"}, "anchor is an entrant"),
        ({"entrants": ["random", f"{OWN}:hold_at_20:stake=3"]}, "takes no arguments"),
        ({"entrants": ["random", f"{OWN}:Seeded:depth=3"]}, "unexpected keyword"),
        ({"games": 0}, "games must be"),
        ({"players": 5}, "is for 2, 3 or 4"),
        ({"records": 3}, "records must be a path"),
        ({"records": "."}, "cannot be written"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(bygones.BygonesError, match=message):
        tournament("pig", **{"entrants": ["random", "random"], **settings})


def test_the_stored_checkpoint_goes_on_to_the_stored_result(tmp_path):
    stored = json.loads((SAMPLES / "tournament-1.json").read_text())
    file = tmp_path / "state.json"
    file.write_bytes((SAMPLES / "tournament-progress-1.json").read_bytes())
    settings = {key: stored[key] for key in ("players", "rules", "opening", "max_tokens")}
    result = tournament("pig", stored["entrants"], stored["games"], checkpoint=file, **settings)
    assert result.as_json() | {"version": stored["version"]} == stored | {"anchor": None}
