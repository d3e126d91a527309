import hashlib
import hmac
import random

import pytest

import bygones
from tests.helpers import TABLES
from tests.server.clients import HERE, LINK, Device, bot, create, join, record_of, watcher

SHORT = {
    "my-wife-and-i": {"board": "village"},
    "triple-junction": {"target": 40},
    "pa-ka": {"rounds": 1},
}


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_a_person_and_bots_play_to_the_end(server, game, players):
    ticket = create(server, game, [HERE, *[bot()] * (players - 1)], rules=SHORT[game])
    with Device(server, ticket) as me:
        me.play_out(random.Random(1))
    replayed = bygones.read_record(record_of(server, ticket))
    assert me.table["result"]["winners"] == list(replayed.outcome.winners)
    assert list(me.steps) == list(range(replayed.length))
    assert me.frame["prompt"] == me.table["result"]["text"]
    assert me.frame["prompt"].partition(":")[2] == replayed.tags["Result"].partition(":")[2]
    assert me.steps[me.length - 1]["events"][-1]["rule"] == me.table["result"]["rule"]


def test_a_move_reaches_the_other_player_and_spectators(club):
    red, blue = club.friends()
    fan = club.open(watcher(red.ticket), club.far)
    assert (len(red.offered), blue.turn) == (24, None)
    red.move("d2")
    blue.move("a7")
    for device in red, blue, fan:
        assert device.until(lambda d=device: d.length == 2).tokens == ["d2", "a7"]
        assert device.steps[1]["scene"] == "frame"
        assert {"d2", "a7"} < {piece["spot"] for piece in device.frame["scene"]["pieces"]}
    assert (len(red.offered), blue.turn, fan.turn) == (22, None, None)


def test_a_double_click_plays_once(club):
    me = club.host()
    me.send("move", id=101, number=0, token="d2")
    me.send("move", id=102, number=0, token="d2")
    assert (me.reply(101)["type"], me.reply(102)["code"]) == ("ok", "stale")
    assert me.heard[-2]["type"] == "state"
    assert me.tokens == ["d2"]


def test_of_two_moves_at_once_one_is_played_and_the_other_told_why(club):
    first = club.host()
    second = club.open(first.ticket, club.far)
    pairs = ("a7", "g1"), ("d7", "d1"), ("b4", "f4"), ("c3", "e5"), ("b6", "f2"), ("e4", "c4")
    played = []
    for number, pair in enumerate(pairs):
        first.send("move", id=1, number=number, token=pair[0])
        second.send("move", id=1, number=number, token=pair[1])
        codes = [device.reply(1).get("code") for device in (first, second)]
        assert codes in ([None, "stale"], ["stale", None])
        played.append(pair[codes.index(None)])
        assert first.tokens == second.tokens == played


def test_a_move_from_before_a_take_back_is_stale(club):
    me = club.host()
    me.move("d2")
    me.do("propose", kind="takeback")
    me.move("a7")
    assert me.ask("move", number=1, branch=0, token="g7")["code"] == "stale"


def test_nobody_moves_for_a_seat_that_is_not_theirs(club):
    red, blue = club.friends()
    fan = club.open(watcher(red.ticket))
    for device in blue, fan:
        assert device.try_move("d2")["code"] == "forbidden"
        assert device.ask("look", seat=0)["code"] == "forbidden"
        assert device.ask("rename", seat=0, name="Fool")["code"] == "forbidden"
        assert device.ask("propose", kind="resign", seat=0)["code"] == "forbidden"
        assert device.ask("bot", seat=0)["code"] == ("forbidden" if device is fan else "refused")
        assert device.ask("reclaim", seat=0)["code"] == "forbidden"
        assert device.ask("explain", picks=["d2"])["code"] == "forbidden"
    assert club.open(red.ticket).state == red.state


def test_an_illegal_move_names_its_rule_and_changes_nothing(club):
    me = club.host()
    me.move("d2")
    refusal = me.try_move("d2")
    assert (refusal["code"], refusal["rule"]) == ("illegal", 4)
    assert me.try_move("nonsense")["code"] == "invalid"
    me.move("A7")
    assert club.open(me.ticket, club.far).tokens == ["d2", "a7"]


def test_a_wrong_tap_is_explained_and_a_right_one_is_not_played(server):
    with Device(server, create(server)) as me:
        me.move("d2")
        assert me.ask("explain", picks=["d2"])["rule"] == 4
        me.do("explain", picks=["a7"])
        me.do("explain", picks=["nowhere"])
        assert me.length == 1


def test_a_forced_move_plays_itself_with_its_reason(server):
    # No row of 8 can be laid from eight 0s, since no layout has one.
    record = '[Game "pa-ka"] ' + "+0 " * 8 + "+1 " * 8 + "s8 =8"
    with Device(server, create(server, record=record)) as me:
        miss = me.steps[18]
    assert (miss["token"], miss["how"], miss["events"][0]["rule"]) == ("miss", "forced", 11)


def test_a_reload_never_spins_again_and_nobody_chooses_a_spin(club):
    me = club.host("my-wife-and-i")
    assert (me.length, me.turn["gestures"]) == (0, [])
    assert me.turn["spin"]
    assert me.try_move("6/6")["code"] == "refused"
    me.do("spin", number=0)
    assert me.ask("spin", number=0)["code"] == "stale"
    assert club.open(me.ticket, club.far).tokens == me.tokens
    assert [step["how"] for step in me.steps.values()] == ["spun"]


def test_with_own_dice_people_enter_every_spin_even_a_bots(club):
    me = club.host("my-wife-and-i", [HERE, bot()], own_dice=True)
    assert (len(me.turn["gestures"]), me.turn["spin"]) == (36, None)
    assert me.ask("spin", number=0)["code"] == "refused"
    me.move("2/1")
    assert me.turn["seat"] == 1
    me.move("5/3")
    me.until(lambda: me.length > 2)
    assert me.tokens[:2] == ["2/1", "5/3"]
    assert me.tokens[2] in ("H5,W3", "W3,H5")


def test_bots_move_once_however_many_servers_watch(club):
    ticket = create(club.near, "pig", [bot(), bot()], rules={"goal": 30})
    fans = [club.open(watcher(ticket), server) for server in (club.near, club.far)]
    for fan in fans:
        fan.until(lambda fan=fan: fan.table["result"])
    history = bygones.read_record(record_of(club.far, ticket)).history
    for fan in fans:
        heard = [step["number"] for m in fan.heard if m["type"] == "state" for step in m["steps"]]
        assert heard == list(range(heard[0], len(history)))
        assert fan.tokens == history[heard[0] :]


def test_every_spin_can_be_checked_against_the_commitment_afterwards(club):
    me = club.host("pa-ka", [HERE, bot()], rules={"rounds": 1})
    commitment, path = me.table["commitment"], f"tables/{me.ticket['id']}/chance"
    me.move("s3")
    me.do("propose", kind="takeback")
    assert club.far.http.get(path).json() == {"commitment": commitment, "seed": None, "spins": []}
    me.play_out(random.Random(2))
    proof = club.far.http.get(path).json()
    seed = bytes.fromhex(proof["seed"])
    assert hashlib.sha256(seed).hexdigest() == commitment
    assert proof["seed"] not in str(me.heard)
    history = bygones.read_record(record_of(club.far, me.ticket)).history
    by_chance = [(n, token) for n, token in enumerate(history) if token[0] in "+="]
    assert [(spin["number"], spin["token"]) for spin in proof["spins"]] == by_chance
    assert {spin["branch"] for spin in proof["spins"]} == {0, 1}
    for spin in proof["spins"]:
        digest = hmac.digest(seed, "{branch}:{number}".format(**spin).encode(), "sha256")
        urn = [token for token, weight in spin["weights"] for _ in range(weight)]
        assert urn[int.from_bytes(digest[:6]) * len(urn) >> 48] == spin["token"]


def test_new_tables_get_new_deals_on_any_server(club):
    tickets = [create(server, "pa-ka", [HERE, LINK]) for server in (club.near, club.far, club.near)]
    assert len({record_of(club.near, ticket) for ticket in tickets}) == 3


def test_stepping_through_a_game(server):
    ticket = create(server, seats=[HERE, LINK], record='[Game "triple-junction"] a7 b2 b6 d2 c5')
    with Device(server, join(server, ticket)) as me:
        start, fourth = me.do("frame", number=0), me.do("frame", number=4, show="c5")
        assert (start["step"], fourth["step"]["token"]) == (None, "d2")
        assert fourth["gesture"]["picks"] == ["c5"]
        assert fourth["frame"]["scene"] != start["frame"]["scene"]
        assert me.do("frame", number=5)["frame"] == me.frame
        assert [step["token"] for step in me.do("log", start=3, stop=99)["steps"]] == ["d2", "c5"]
        assert me.do("log", start=3, stop=1)["steps"] == []
        assert me.ask("frame", number=6)["code"] == "invalid"
        assert me.ask("frame", number=1, show="a7")["code"] == "illegal"


def test_a_long_game_is_sent_from_its_last_hundred_steps(server):
    with Device(server, create(server, record='[Game "pig"]' + " roll =1" * 400)) as me:
        assert (me.state["start"], len(me.steps)) == (me.length - 100, 100)
        assert len(me.do("log", start=0, stop=800)["steps"]) == 500
