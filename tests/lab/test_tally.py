"""The compiled tally against the story that the narration tells of the same games."""

import threading
from collections import Counter

import pytest

from bygones.lab.studies.measures import columns, game_of, own_part, play
from bygones.lab.studies.plan import read_study
from tests.lab import own_bots

GAMES = 4


def tallied(path):
    study = read_study(path)
    variant = study.variants[0]
    played = play(study, variant, range(GAMES), threading.Event())
    totals = {one.measure.name: int(one.top.sum()) for one in columns(variant.setup, played)}
    games = [game_of(study, variant, deal, skill=False) for deal in range(GAMES)]
    return totals, played.heat.tolist(), games


@pytest.mark.parametrize(
    ("game", "players", "kinds", "heat_of"),
    [
        (
            "triple-junction",
            3,
            {"lines": "line", "captures": "capture", "players_out": "out", "lost_moves": "pass"},
            (2, "capture"),
        ),
        ("pa-ka", 3, {"rows": "row", "misses": "miss", "lost_moves": "miss"}, (0, "row")),
        ("my-wife-and-i", 2, {"captures": "capture", "setbacks": "setback"}, None),
        ("my-wife-and-i", 4, {"captures": "capture", "lucky_doubles": "lucky"}, None),
    ],
)
def test_a_games_own_events_are_those_that_it_narrates(game, players, kinds, heat_of, study_file):
    totals, heat, games = tallied(study_file(f'game="{game}"\nplayers={players}\nbot="random"'))
    events = [event for one in games for n in range(one.length) for event in one.events(n)]
    told = Counter(event.kind for event in events)
    assert {name: totals[name] for name in kinds} == {n: told[kind] for n, kind in kinds.items()}
    setup = games[0].setup
    spots = own_part(setup).spots(setup)
    drawn = {spot.id for panel in setup.box.drawing.panels(setup) for spot in panel.spots}
    assert set(spots) <= drawn
    if heat_of:
        row, kind = heat_of
        paths = Counter(spot for event in events if event.kind == kind for spot in event.path)
        assert Counter(dict(zip(spots, heat[row], strict=True))) == paths


def test_the_deal_is_not_a_turn_and_points_add_up_to_the_scores(study_file):
    totals, _, games = tallied(study_file('game = "pa-ka"\nbot = "random"'))
    assert totals["turns"] == sum(token[0] == "s" for game in games for token in game.history)
    assert totals["points_won"] - totals["points_lost"] == sum(sum(game.scores) for game in games)


def test_two_orders_that_reach_one_position_are_no_real_choice(study_file):
    totals, _, games = tallied(study_file('game = "my-wife-and-i"\nbot = "random"'))
    real, apparent = set(), set()
    for number, game in enumerate(games):
        turn = 0
        for n in range(game.length):
            before = game.copy(n)
            turn += n > 0 and before.turn != game.copy(n - 1).turn
            if before.to_move >= 0 and len(before.legal_moves()) > 1:
                apparent.add((number, turn))
                if len({_placement(before, token) for token in before.legal_moves()}) > 1:
                    real.add((number, turn))
    assert totals["choice"] == len(real) < len(apparent) / 2


def _placement(game, token):
    after = game.copy()
    after.play(token)
    return tuple(after.view(None)["pieces"].values())


@pytest.mark.parametrize("bot", ["random", f"{own_bots.__name__}:HoldAt20"])
def test_turns_and_leads_are_counted_for_a_game_with_no_tally_part(bot, study_file):
    totals, _, games = tallied(study_file(f'game = "pig"\nbot = "{bot}"'))
    turns = changes = halfway = 0
    for game in games:
        ends = [n + 1 for n, token in enumerate(game.history) if token in ("hold", "=1")]
        turns += len(ends)
        leads = {n: _leader(*game.copy(n).scores) for n in ends[1:-1:2]}
        leaders = [seat for seat in leads.values() if seat is not None] + [*game.outcome.winners]
        changes += sum(leaders[n] != leaders[n - 1] for n in range(1, len(leaders)))
        halfway += leads[max(n for n in leads if 2 * n <= game.length)] in game.outcome.winners
    assert (totals["turns"], totals["lead_changes"]) == (turns, changes)
    assert totals["halfway_leader"] == 12 * halfway
    assert changes > 0


def _leader(red, blue):
    return None if red == blue else int(blue > red)
