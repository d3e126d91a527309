"""The solved table in use. The sample was made before the later options existed."""

import shutil

import numpy as np
import pytest

import bygones
from bygones.bots import checkpoints
from bygones.bots.analysis import analyse
from bygones.bots.levels import check_level
from bygones.bots.review import review
from tests.bots.test_solver import SAMPLE, TABLES
from tests.games.my_wife_and_i.towns import town

RACE = "RH=3.0 RW=3.0 BH=4.0 BW=4.0"


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "data_root", lambda: tmp_path)
    (tmp_path / "solved").mkdir()
    return shutil.copy(SAMPLE, tmp_path / "solved" / "my-wife-and-i-0123456789ab.npz")


def test_analysis_and_review_give_the_chances_of_the_table(table):
    # As in the solver's test: Red clears by 12 spins in 36, and Blue by 11.
    tries = 1 + 3 / 36 + (3 / 36) ** 2
    red, blue = 12 / 36 * tries, 11 / 36 * tries
    exact = pytest.approx(1 - blue / (1 - (1 - red) * (1 - blue)), abs=1e-4)
    game = town(RACE, "6/5", **TABLES["smallest"])
    assert analyse(game, nodes=1)[0].chance == exact
    game.play("pass")
    assert [point.chances[0] for point in review(game, nodes=1).points[1:]] == [exact, exact]


def test_perfect_keeps_the_couple_on_corners_of_one_number(table):
    game = town("RH=2.0 RW=4.0", "1/1", **TABLES["smallest"])
    assert set(game.legal_moves()) == {"H1", "H2"}
    assert bygones.bot("perfect").choose(game) == "H2"


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        (
            "my-wife-and-i",
            {"board": "village"},
            "run bygones solve my-wife-and-i --rule board=village$",
        ),
        ("my-wife-and-i", {**TABLES["smallest"], "fourteen": "own"}, "--rule fourteen=own"),
        ("my-wife-and-i", {"players": 4}, "only the game for two players"),
        ("pa-ka", {}, "has no exact solver; my-wife-and-i has one"),
    ],
)
def test_without_a_table_it_says_how_to_make_one_or_why_not(table, name, options, message):
    with pytest.raises(bygones.OptionError, match=message):
        bygones.bot("perfect").choose(bygones.new_game(name, **options))


def test_an_unfinished_table_is_not_called_perfect(table):
    with np.load(SAMPLE) as sample:
        np.savez(table, **{**sample, "residuals": [0.3]})
    with pytest.raises(bygones.OptionError, match="it is not finished"):
        check_level("perfect", town(**TABLES["smallest"]).setup)


@pytest.mark.parametrize("other_disk", [False, True])
def test_a_table_in_the_cache_is_found_and_outlives_the_cache(tmp_path, monkeypatch, other_disk):
    def refuse(*_):
        raise OSError(18, "Invalid cross-device link")

    if other_disk:
        monkeypatch.setattr("os.link", refuse)
    monkeypatch.setattr(checkpoints, "data_root", lambda: tmp_path / "data")
    monkeypatch.setattr(checkpoints, "cache_root", lambda: tmp_path / "cache")
    (tmp_path / "cache/solved").mkdir(parents=True)
    shutil.copy(SAMPLE, tmp_path / "cache/solved/my-wife-and-i-mine.npz")
    checkpoints.usual_path(bygones.new_game("my-wife-and-i").setup)
    shutil.rmtree(tmp_path / "cache")
    found = checkpoints.usual_path(town(**TABLES["smallest"]).setup)
    assert found.read_bytes() == SAMPLE.read_bytes()
