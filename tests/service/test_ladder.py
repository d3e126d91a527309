import json
import random
from itertools import pairwise
from pathlib import Path

import pytest

import bygones
from bygones.bots import ladder as ladders
from bygones.bots.levels import NAMES, skill_of
from bygones.core.box.registry import find_box
from bygones.service import jobs
from bygones.service.protocol.ladder import Rating
from bygones.service.routes.ladder import rated

GAMES = "my-wife-and-i", "triple-junction", "pa-ka"
JUNCTION = "triple-junction"
SAMPLE = Path(__file__).parents[1] / "samples" / "ladder-1.json"


@pytest.fixture(autouse=True)
def plain_ladder(monkeypatch):
    """So that a new measurement changes no sum that is worked out here."""
    rungs = ladders.Rung(0, 800, 0, 0), ladders.Rung(1, 1000, 0, 0)
    plain = ladders.Ladder(1, "results", "", {}, rungs)
    monkeypatch.setattr(
        "bygones.service.routes.ladder.ladder_of",
        lambda box: plain if box.id in GAMES[1:] else ladders.ladder_of(box),
    )


def read(server, progress, game=JUNCTION, **more):
    answer = server.http.post(f"ladders/{game}", json={"progress": progress, **more})
    assert answer.status_code == 200, answer.text
    return answer.json()


def start(club, progress=None, game=JUNCTION, **more):
    body = {"progress": progress, "rung": 1, **more}
    made = club.near.http.post(f"ladders/{game}/tables", json=body).json()
    return club.open(made), made["progress"]


def play_well(device, level="casual"):
    """To the end, as that bot would. The game must have no hidden tokens."""
    rival = bygones.bot(level, nodes=30_000, seed=1)
    while not device.until(lambda: device.turn or device.table["result"]).table["result"]:
        if device.turn["spin"]:
            device.do("spin", number=device.length)
            continue
        game = bygones.new_game(device.table["game"])
        for token in device.tokens:
            game.play(token)
        device.move(rival.choose(game))


def test_the_rating_is_glickmans():
    """The worked example of "Example of the Glicko-2 system"."""
    after = rated(Rating(1500, 200), [(1400, 30, 1), (1550, 100, 0), (1700, 300, 0)])
    assert (after.value, after.deviation) == pytest.approx((1464.06, 151.52), abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=1e-5)


@pytest.mark.parametrize("game", GAMES)
def test_each_ladder_rises_evenly_and_was_measured_with_todays_levels(game):
    box = find_box(game)
    ladder = ladders.ladder_of(box)
    today = {name: skill_of(box, name)._asdict() for name in NAMES[1:]}
    assert ladder.levels == today, f"measure it again with python -m scripts.ladder {game}"
    steps = [upper.value - lower.value for lower, upper in pairwise(ladder.rungs)]
    mean = sum(steps) / len(steps)
    assert all(0.5 * mean < step < 1.5 * mean for step in steps)


def test_a_rung_mixes_the_two_levels_beside_it(monkeypatch):
    asked = []
    monkeypatch.setattr(
        ladders, "bot", lambda name, **_: asked.append(name) or bygones.bot("random")
    )
    rung, game = ladders.RungBot(1.25, seed=1), bygones.new_game(JUNCTION)
    for _ in range(400):
        rung.choose(game)
    assert set(asked) == {"beginner", "casual"}
    assert 75 < asked.count("casual") < 125


def test_a_win_counts_once_and_the_next_game_changes_seats(club, server, monkeypatch):
    monkeypatch.setattr(jobs, "choose_on_rung", lambda game, **_: game.legal_moves()[-1])
    ann, progress = start(club)
    assert read(server, progress)["progress"] == progress
    play_well(ann)
    report = read(server, progress)
    # By hand: g(50) = 0.9876, v = 4.101, phi' = 1.4286, so a win is worth 173.72 phi'^2 g / 2.
    assert (report["value"], report["provisional"]) == (800 + 175, True)
    after = report["progress"]
    assert (after["games"], after["beaten"], after["playing"]) == (1, [1], None)
    assert read(server, progress) == read(server, after) == report
    assert start(club, after)[0].you["seats"] == [1]


@pytest.mark.parametrize("how", ["at the table", "at the ladder", "by losing the table"])
def test_a_game_that_is_given_up_is_a_loss_and_no_other_begins_before(club, server, how):
    ann, progress = start(club)
    another = server.http.post(f"ladders/{JUNCTION}/tables", json={"progress": progress, "rung": 1})
    assert another.json()["error"]["message"] == "Finish or resign your ladder game first."
    if how == "at the table":
        ann.do("propose", kind="resign")
    elif how == "by losing the table":
        server.service.rooms.forget(ann.table["id"])
        del server.journal.tables[ann.table["id"]]
    report = read(server, progress, resign=how == "at the ladder")
    assert (report["value"], report["progress"]["beaten"]) == (800 - 175, [])


def test_a_game_that_counts_has_no_help_and_no_way_out(club):
    ann, _ = start(club)
    ann.move("a7")
    ann.until(lambda: ann.turn)
    assert set(ann.you["can"]) <= {"resign", "chat"}
    assert (ann.you["hand_over"], ann.you["reopen"]) == ([], [])
    asked = [
        *(ann.ask("propose", kind=kind) for kind in ("takeback", "draw")),
        ann.ask("hint"),
        ann.ask("bot", seat=0, level="expert"),
        ann.ask("reopen", seat=0),
    ]
    ann.do("propose", kind="resign")
    asked.append(ann.ask("propose", kind="rematch"))
    assert [reply.get("code") for reply in asked] == ["refused"] * 6
    assert "review" in ann.you["can"]


def test_practice_has_help_and_does_not_count(club, server):
    ann, progress = start(club, rated=False)
    ann.move("a7")
    assert {"hint", "takeback"} <= set(ann.until(lambda: ann.turn).you["can"])
    ann.do("propose", kind="resign")
    assert read(server, progress)["progress"]["games"] == 0


def test_where_luck_swamps_results_the_choices_are_scored(club, server, monkeypatch):
    monkeypatch.setattr("bygones.service.routes.ladder.new_seed", lambda: "01")
    monkeypatch.setattr(jobs, "choose_on_rung", lambda game, **_: game.legal_moves()[0])
    game = "my-wife-and-i"
    ann, progress = start(club, game=game, rung=2)
    play_well(ann, "strong")
    report = read(server, progress, game)
    assert (report["judged_by"], report["progress"]["rating"]) == ("choices", None)
    assert report["value"] == report["progress"]["recent"][0]["value"] > 90
    assert report["progress"]["beaten"] == [2]


def test_the_best_choices_score_100_and_the_worst_0():
    game, rng = bygones.new_game("my-wife-and-i"), random.Random(3)
    while game.to_move is not None:
        if game.to_move == bygones.CHANCE:
            game.spin(rng)
        else:  # a deeper search than the judge's, so the two agree only nearly
            lines = bygones.analyse(game, lines=99, nodes=100_000, seed=1)
            game.play(lines[-game.to_move].token)
    best, worst = (ladders.judge_choices(game, seat).score for seat in range(2))
    assert (best, worst) == pytest.approx((100, 0), abs=10)


def test_the_first_stored_progress_opens_whole(server):
    for game, progress in json.loads(SAMPLE.read_text()).items():
        assert read(server, progress, game)["progress"] == progress


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("pa-ka", {"progress": {"version": 2}}, "progress.version"),
        ("pa-ka", {"progress": {"rating": {"value": 1e9}}}, "progress.rating.value"),
        ("pa-ka/tables", {"rung": 99}, "rung: this ladder has"),
        ("pig", {}, "This game has no ladder."),
    ],
)
def test_bad_input_is_named(server, path, body, cause):
    assert cause in server.http.post(f"ladders/{path}", json=body).json()["error"]["message"]
