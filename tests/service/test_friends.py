"""Joining, "Your games" and records."""

import json

import pytest

import bygones
from bygones.service import Entry
from scripts import page_types
from tests.server.clients import HERE, LINK, PATIENCE, Device, bot, create, join, record_of

ANN = {**HERE, "name": "Ann"}


def key_of(ticket):
    return {"id": ticket["id"], "secret": ticket["secret"]}


def summaries(server, *tickets):
    body = {"tables": list(map(key_of, tickets))}
    return server.http.post("summaries", json=body).raise_for_status().json()


def test_chat_nudges_and_a_change_of_seat_reach_everyone(club):
    ann, bob = club.friends("pa-ka", [ANN, LINK])
    bob.do("chat", text="Hello")
    bob.do("nudge")
    ann.until(lambda: ann.chat and ann.told[-1] == "Blue nudged you.")
    assert [line["text"] for line in ann.chat] == ["Hello"]
    assert summaries(club.far, ann.ticket)["tables"][0]["nudged"]
    ann.do("reopen", seat=0)
    assert summaries(club.near, ann.ticket)["tables"][0]["needs"] == "reclaim"
    join(club.far, ann.ticket, name="Cy")
    assert ann.until(lambda: not ann.you["seats"]).frame["view"]["seat"] is None


def test_your_games_are_live_and_include_a_rematch_agreed_while_away(club):
    ann, bob = club.friends(seats=[ANN, LINK])
    with club.near.connect("watch") as watch:
        watch.send(json.dumps({"type": "watch", "tables": [ann.ticket["id"]]}))
        watch.recv(PATIENCE)
        bob.do("propose", kind="resign")
        assert json.loads(watch.recv(PATIENCE))["tables"] == [ann.ticket["id"]]
    ann.until(lambda: ann.table["result"]).do("propose", kind="rematch")
    ann.close()
    (waiting,) = summaries(club.far, bob.ticket)["tables"]
    assert (waiting["needs"], waiting["prompt"]) == ("answer", "Ann wins: you resigned.")
    bob.do("answer", accept=True)
    _, new = summaries(club.near, ann.ticket)["tables"]
    assert (new["table"]["id"], new["follows"]) == (bob.table["rematch"], ann.ticket["id"])
    assert (new["seats"], new["table"]["score"]["wins"]) == ([1], [0, 1])


@pytest.mark.parametrize(
    "change",
    ['{"tokens":[["zz","played"]]}', "{", '{"keep":7}', '{"activity":[{"kind":"joined","by":9}]}'],
)
def test_a_damaged_table_hides_no_other(server, change):
    good, bad = create(server), create(server)
    server.run(server.journal.append(Entry(bad["id"], 1, 0, change)))
    found = summaries(server, bad, good)
    assert [one["table"]["id"] for one in found["tables"]] == [good["id"]]
    assert found["damaged"] == [bad["id"]]
    assert server.http.get(f"tables/{bad['id']}").json()["error"]["code"] == "damaged"


@pytest.mark.parametrize(
    ("seats", "kind", "text"),
    [
        ([ANN, bot("beginner")], "resign", "Beginner bot wins: you resigned."),
        ([ANN, bot(), bot("casual")], "resign", "Random bot and Casual bot win: you resigned."),
        ([ANN, {**HERE, "name": "Bo"}], "draw", "The game is drawn by agreement."),
    ],
)
def test_a_declared_result_names_and_bots_come_back_from_the_record(server, seats, kind, text):
    with Device(server, create(server, seats=seats)) as me:
        me.do("propose", kind=kind)
    opened = server.http.post("records", content=record_of(server, me.ticket)).json()
    assert opened["over"]
    with Device(
        server, server.http.post("tables", json={"record": opened["record"]}).json()
    ) as again:
        assert (again.table["seats"], again.table["result"]["text"]) == (me.table["seats"], text)
        assert "review" in again.you["can"]
    with Device(server, create(server, seats=seats, record=opened["record"], length=0)) as onward:
        assert onward.turn


def test_a_live_record_with_hidden_tiles_plays_on_with_a_notice(server):
    hands = '[Game "pa-ka"] ' + "+0 +1 " * 4 + "+9 " * 8
    live = create(server, seats=[HERE, bot()], record=hands)
    onward = create(server, seats=[HERE, bot()], record=record_of(server, live))
    with Device(server, onward) as me:
        assert me.told == onward["notices"] != []
        me.do("propose", kind="resign")
    tokens = bygones.read_record(record_of(server, onward)).history
    assert (tokens[:8], tokens[8:] == ["+9"] * 8) == (["+0", "+1"] * 4, False)


def test_a_list_that_could_be_two_games_is_asked_about_and_a_file_may_hold_several(server):
    error = server.http.post("records", content="1. d2 a7 2. g1").json()["error"]
    assert {"morris", "triple-junction"} == {game for game, _ in error["choices"]}
    opened = server.http.post("records?game=morris", content="1. d2 a7 2. g1").json()
    assert bygones.read_record(opened["record"]).length == 3
    two = '[Game "triple-junction"]\n\nd2\n\n[Game "triple-junction"]\n\na7 g1\n'
    second = server.http.post("records?index=1", content=two).json()
    assert [one["length"] for one in second["games"]] == [1, 2]
    assert bygones.read_record(second["record"]).history == ["a7", "g1"]
    assert server.http.post("records?index=2", content=two).status_code == 400


def test_one_bad_game_is_listed_with_its_fault_and_the_others_open(server):
    bad, good = (
        '[Game "triple-junction"]\n\n1. a7 a7 *\n\n',
        '[Game "triple-junction"]\n\n1. d7 d2 *\n',
    )
    opened = server.http.post("records", content=bad + good).json()
    assert (opened["index"], opened["length"]) == (1, 2)
    assert [game["problem"] and game["problem"]["line"] for game in opened["games"]] == [3, None]
    assert server.http.post("records?index=0", content=bad + good).json()["error"]["line"] == 3


def test_a_records_own_bot_keeps_its_name_and_a_stand_in_is_announced(server):
    record = '[Game "triple-junction"] [Seats "human,mybots:greedy"] d2 a7'
    ticket = server.http.post("tables", json={"record": record}).json()
    with Device(server, ticket) as me:
        assert me.table["seats"][1]["label"] == "mybots:greedy bot"
        assert me.told == ["The casual bot plays on for 'mybots:greedy', which is not here."]
        assert '[Seats "human,mybots:greedy"]' in record_of(server, ticket)
        me.move("g1")
        me.until(lambda: me.length == 4)
        assert '[Seats "human,casual"]' in record_of(server, ticket)


def test_a_table_starts_from_a_position(club):
    game = bygones.read_record('[Game "triple-junction"] a7 b2 b6 d2')
    me = club.host(position=game.position())
    me.move("c5", "xd2")
    assert club.open(me.ticket, club.far).table["position"] == game.position()
    assert bygones.read_record(record_of(club.far, me.ticket)).history == ["c5", "xd2"]
    refusal = club.near.http.post("tables", json={"game": "pa-ka", "position": "nonsense"})
    assert refusal.status_code == 400


def test_the_pages_types_are_current():
    written = page_types.TARGET.read_text(encoding="utf-8")
    assert written == page_types.page_types(), "run scripts/page_types.py"
