"""The bot `perfect` takes a seat only where the server has the game's solved table."""

import shutil

import pytest

from bygones.core.files.folders import cache_root
from tests.bots.test_solver import SAMPLE, TABLES
from tests.games.my_wife_and_i.towns import town
from tests.server.clients import HERE, Device, bot, create
from tests.server.running import Server


@pytest.fixture(scope="module")
def solved(tmp_path_factory):
    """Its cache has the sample table, and shares the machine code of the usual one."""
    folder = tmp_path_factory.mktemp("solved")
    (folder / "solved").mkdir()
    shutil.copy(SAMPLE, folder / "solved" / "my-wife-and-i-0123456789ab.npz")
    for kernels in cache_root().glob("kernels-*"):
        (folder / kernels.name).symlink_to(kernels)
    with Server(folder, env={"BYGONES_CACHE": str(folder), "XDG_DATA_HOME": str(folder)}) as server:
        yield server


def test_perfect_plays_a_solved_game(solved):
    record = town("RH=2.0 RW=4.0", "1/1", **TABLES["smallest"]).to_record()
    with Device(solved, create(solved, seats=[bot("perfect"), HERE], record=record)) as me:
        me.until(lambda: me.length > 1)
        assert me.tokens[1] == "H2"  # as in the bot's own test
        assert me.table["seats"][0]["label"] == "Perfect bot"


def test_perfect_is_offered_only_for_what_is_solved(solved):
    record = town("RH=2.0 RW=4.0", "1/1", **TABLES["smallest"]).to_record()
    report = solved.http.post("records", content=record).json()
    setup = {key: report[key] for key in ("game", "players", "rules", "board")}
    assert solved.http.post("bots", json=setup).json()["bots"][-2:] == ["expert", "perfect"]
    for other in {**setup, "players": 4}, {"game": "my-wife-and-i"}, {"game": "pa-ka"}:
        assert solved.http.post("bots", json=other).json()["bots"][-1] == "expert"


def test_perfect_is_refused_a_seat_at_any_other(solved):
    body = {"game": "my-wife-and-i", "seats": [HERE, bot("perfect")]}
    refusal = solved.http.post("tables", json=body)
    assert refusal.is_client_error
    assert "run bygones solve my-wife-and-i" in refusal.text
    with Device(solved, create(solved)) as me:
        assert "needs a solved table" in me.ask("bot", seat=1, level="perfect")["message"]
        assert me.synced().table["seats"][1]["level"] is None
