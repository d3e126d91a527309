"""`bygones serve --bot`: a user's own bot at the table."""

import random

import pytest

import bygones
from bygones.server.work.own_bots import by_name
from tests.server.clients import HERE, Device, bot, create, record_of
from tests.server.running import Server

MOODY = '''
import os, time

class Moody:
    """Its first three turns go wrong, each in another way."""

    name, turns = "Marvin", [lambda: os._exit(1), lambda: time.sleep(999), lambda: "z9"]

    def __init__(self, place):
        self.place = place

    def choose(self, game):
        print("thinking")
        with open("asked", "a") as file:
            asked = file.tell()
            file.write("x")
        return self.turns[asked]() if asked < 3 else game.legal_moves()[self.place]
'''


def test_a_crash_a_hang_and_an_illegal_token_each_cost_one_move(tmp_path, monkeypatch):
    (tmp_path / "moody.py").write_text(MOODY)
    monkeypatch.chdir(tmp_path)
    flags = ["--bot", "moody:Moody:place=-1"]
    with Server(tmp_path, flags=flags, limits={"own_bot_seconds": 2}) as server:
        assert server.http.get("games").json()["bots"][:2] == ["Marvin", "random"]
        ticket = create(server, game="morris", seats=[bot("Marvin"), HERE])
        with Device(server, ticket) as me:
            assert me.table["title"] == "Nine Men's Morris"
            assert me.table["seats"][0]["label"] == "Marvin"
            rng, asked = random.Random(1), tmp_path / "asked"
            while me.until(lambda: me.turn) and len(asked.read_text()) < 4:
                length = me.length
                me.act(rng)
                me.until(lambda: me.length > length)  # noqa: B023
            game = bygones.read_record(record_of(server, ticket))
            last = game.copy([n for n in range(game.length) if game.copy(n).to_move == 0][3])
            assert game.history[last.length] == last.legal_moves()[-1]
            assert len([line for line in me.synced().told if "Marvin could not move" in line]) == 3
    for cause in "ended", "took over 2 s", "'z9' is not a move":
        assert cause in server.log
    assert "Traceback" not in server.log


def test_bots_get_names_that_differ_from_each_others_and_from_the_levels():
    own = "tests.lab.own_bots:HoldAt"
    assert list(by_name([f"{own}:stake=1", f"{own}:stake=2"])) == ["HoldAt 1", "HoldAt 2"]
    with pytest.raises(bygones.OptionError, match="as module:name"):
        by_name(["casual"])
