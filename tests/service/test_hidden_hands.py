"""Two games that differ only in what a device may not see must look the same to it."""

import json
import random

import pytest

import bygones
from bygones.service.tables import transaction
from tests.server.clients import HERE, LINK, Device, bot, create, record_of, watcher
from tests.service.offline import OfflineTable


def deal(*hands):
    tiles = " ".join(f"+{digit}" for hand in hands for digit in hand)
    return f'[Game "pa-ka"] [Players "{len(hands)}"] {tiles}'


def all_that_is_sent(server, ticket):
    with Device(server, ticket) as me:
        for number in range(me.length + 1):
            me.do("frame", number=number)
            me.ask("frame", number=number, show="+7")
        me.do("log", start=0, stop=99)
        me.ask("look", seat=1)
        me.ask("review")
        me.ask("explain", picks=["1:a1"])
        me.try_move("a1")
    mine = {key: ticket[key] for key in ("id", "secret") if key in ticket}
    pages = [server.http.get(f"tables/{ticket['id']}{path}").json() for path in ("", "/chance")]
    summary = server.http.post("summaries", json={"tables": [mine]}).json()
    text = json.dumps([me.heard, pages, summary, record_of(server, ticket)])
    for own in ticket["id"], me.table["commitment"], me.table["created"], me.you["invitation"]:
        text = text.replace(str(own), "") if own else text
    return text


@pytest.mark.parametrize("who", [dict, watcher])
def test_no_message_or_download_depends_on_a_rivals_tiles(server, who):
    def sent(*hands):
        return all_that_is_sent(
            server, who(create(server, seats=[HERE, LINK], record=deal(*hands)))
        )

    usual = sent("01234567", "77777777")
    assert sent("01234567", "98989898") == usual
    assert (sent("11234567", "77777777") == usual) == (who is watcher)


def test_nor_does_anything_sent_during_a_turn(monkeypatch):
    monkeypatch.setattr(transaction, "new_id", lambda: "0")
    monkeypatch.setattr(transaction.time, "time", lambda: 0)

    def sent(*hands):
        table = OfflineTable(bygones.read_record(deal(*hands)), ["me", "b", "c"])
        me, fan = table.connect("me"), table.connect(None)
        while me.turn:
            me.do("move", number=me.length, token=table.game.legal_moves()[0])
        assert any(token.startswith("+") for token in table.game.history[24:])
        return me.heard, fan.heard

    assert sent("01234567", "11112222", "88889999") == sent("01234567", "88889999", "11112222")


def test_a_hands_only_row_is_not_hurried_as_that_would_show():
    game = next(
        game
        for seed in range(200)
        for game in [bygones.new_game("pa-ka")]
        if _play_until_one_row(game, random.Random(seed))
    )
    assert OfflineTable(game, ["a", "b"]).game.history == game.history


def _play_until_one_row(game, rng):
    while moves := game.legal_moves():
        if len(moves) == 1 and "-" in moves[0]:
            return True
        game.play(rng.choice(moves))
    return False


def test_a_record_hides_tiles_until_the_game_is_over(club):
    me = club.host(seats=[HERE, LINK], record=deal("01234567", "99999999"))
    assert "+0 +1 +2 +3 +4 +5 +6 +7" + " +?" * 8 in record_of(club.far, me.ticket)
    assert record_of(club.far, watcher(me.ticket)).count("+?") == 16
    me.do("propose", kind="resign")
    assert bygones.read_record(record_of(club.far, watcher(me.ticket))).history[8:] == ["+9"] * 8
    assert me.do("log", start=8, stop=9)["steps"][0]["token"] == "+9"


def test_a_shared_device_is_sent_a_hand_only_when_its_owner_looks(club):
    me = club.host(record=deal("01234567", "99999999"))
    assert (me.you["viewer"], me.you["handover"], me.turn) == (None, 0, None)
    assert me.frame == club.open(watcher(me.ticket)).frame
    me.do("look", seat=0)
    assert (me.frame["view"]["seat"], me.you["handover"], me.turn["seat"]) == (0, None, 0)
    while me.turn:
        me.act(random.Random(1))
    assert (me.frame["view"]["seat"], me.you["handover"]) == (None, 1)
    assert {token for token in me.tokens if token.startswith("+")} == {"+?"}
    me.do("look", seat=1)
    assert club.open(me.ticket, club.far).frame["view"]["seat"] is None  # a reload covers up
    me.do("look", seat=None)
    assert (me.frame["view"]["seat"], me.turn) == (None, None)


def test_a_shared_device_plays_a_whole_game_with_a_bot(server):
    with Device(server, create(server, "pa-ka", [HERE, bot(), HERE], rules={"rounds": 1})) as me:
        me.play_out(random.Random(3))
    states = [message for message in me.heard if message["type"] == "state"]
    assert {state["you"]["viewer"] for state in states} == {None, 0, 2}
    for state in states:
        view = state["frame"]["view"]
        assert view["seat"] in (None, view["turn"]) or view["turn"] == 1 or view["winners"]


def test_own_dice_offer_every_tile_whatever_the_others_hold(server):
    ticket = create(server, seats=[LINK, HERE], record=deal("77777777", "77"), own_dice=True)
    with Device(server, ticket) as me:
        assert [gesture["label"] for gesture in me.turn["gestures"]] == list("0123456789")
        assert me.try_move("+7")["code"] == "illegal"
