"""Joining, "Your games" and records over HTTP; on PostgreSQL, across two servers."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from websockets.sync.client import connect

import bygones
from bygones.server.storage.store import Entry, Store
from scripts import page_types
from tests.server.clients import HERE, LINK, PATIENCE, Device, bot, create, join, record_of
from tests.server.test_game_night import Night

ANN = {**HERE, "name": "Ann"}


def key_of(ticket):
    return {"id": ticket["id"], "secret": ticket["secret"]}


def summaries(server, *tickets):
    body = {"tables": list(map(key_of, tickets)), "protocol": 2}
    return server.http.post("summaries", json=body).raise_for_status().json()


def test_a_group_opens_one_invitation_together_and_a_lost_reply_loses_nothing(new_club):
    host = new_club.host("pa-ka", [ANN, LINK, LINK, LINK])

    def sit(n):
        server = new_club.far if n % 2 else new_club.near
        return join(server, host.ticket, name=f"P{n % 3}", secret=str(n % 3) * 30, seat=1)["seat"]

    with ThreadPoolExecutor(6) as pool:
        seats = list(pool.map(sit, range(6)))
    assert (sorted(seats[:3]), seats[3:]) == ([1, 2, 3], seats[:3])
    host.until(lambda: len(host.activity) == 3)
    assert (sorted(host.told), host.table["waiting"]) == (
        [f"P{n} joined." for n in range(3)],
        False,
    )


def test_chat_nudges_and_a_seats_travels_reach_the_other_server(new_club):
    ann, bob = new_club.friends("pa-ka", [ANN, LINK])
    bob.do("chat", text="Hello")
    bob.do("nudge")
    ann.until(lambda: ann.chat and ann.told[-1] == "Blue nudged you.")
    assert [line["text"] for line in ann.chat] == ["Hello"]
    assert summaries(new_club.far, ann.ticket)["tables"][0]["nudged"]
    ann.close()
    bob.until(lambda: bob.presence["connected"] == [1]).do("reopen", seat=0)
    cy = new_club.open(join(new_club.near, ann.ticket, name="Cy"))
    assert summaries(new_club.near, ann.ticket)["tables"][0]["needs"] == "reclaim"
    new_club.open(ann.ticket, new_club.far).do("reclaim", seat=0)
    assert cy.until(lambda: not cy.you["seats"]).frame["view"]["seat"] is None


def test_your_games_are_live_and_include_a_rematch_agreed_while_away(new_club):
    ann, bob = new_club.friends(seats=[ANN, LINK])
    with connect(f"ws{new_club.near.url[4:]}api/v1/watch", proxy=None) as watch:
        watch.send(json.dumps({"type": "watch", "tables": [ann.ticket["id"]]}))
        watch.recv(PATIENCE)
        bob.do("propose", kind="resign")
        assert json.loads(watch.recv(PATIENCE))["tables"] == [ann.ticket["id"]]
    ann.until(lambda: ann.table["result"]).do("propose", kind="rematch")
    ann.close()
    (waiting,) = summaries(new_club.far, bob.ticket)["tables"]
    assert (waiting["needs"], waiting["prompt"]) == ("answer", "Ann wins: you resigned.")
    bob.do("answer", accept=True)
    _, new = summaries(new_club.near, ann.ticket)["tables"]
    assert (new["table"]["id"], new["follows"]) == (bob.table["rematch"], ann.ticket["id"])
    assert (new["seats"], new["table"]["score"]["wins"]) == ([1], [0, 1])


@pytest.mark.parametrize(
    "change",
    ['{"tokens":[["zz","played"]]}', "{", '{"keep":7}', '{"activity":[{"kind":"joined","by":9}]}'],
)
def test_a_damaged_table_hides_no_other(server, change):
    good, bad = create(server), create(server)
    with closing(Store(server.database)) as store:
        store.append([Entry(bad["id"], 1, 0, change)])
    found = summaries(server, bad, good)
    assert [one["table"]["id"] for one in found["tables"]] == [good["id"]]
    assert found["damaged"] == [bad["id"]]
    assert server.http.get(f"tables/{bad['id']}").json()["error"]["code"] == "damaged"


def test_the_keyring_is_kept_in_a_cookie_that_scripts_cannot_erase(server):
    keys = [{"id": f"{n:020x}", "secret": "s" * 48} for n in range(50)]
    cookie = server.http.put("keyring/seats", json={"tables": keys}).headers["set-cookie"]
    assert ("HttpOnly" in cookie, "Path" in cookie, len(cookie) < 4096) == (True, False, True)
    assert server.http.get("keyring/seats").json() == {"tables": keys}
    server.http.cookies.clear()
    assert server.http.get("keyring/seats", headers={"Cookie": "seats=x|."}).json()["tables"] == []


@pytest.mark.parametrize(
    ("seats", "kind", "text"),
    [
        ([ANN, bot("beginner")], "resign", "Beginner bot wins: you resigned."),
        ([ANN, bot(), bot("casual")], "resign", "Random bot and Casual bot win: you resigned."),
        ([ANN, {**HERE, "name": "Bo"}], "draw", "The game is drawn by agreement."),
    ],
)
def test_a_declared_result_names_and_bots_come_back_from_the_record(server, seats, kind, text):
    with Device(server, create(server, seats=seats), 2) as me:
        me.do("propose", kind=kind)
    opened = server.http.post("records", content=record_of(server, me.ticket)).json()
    assert opened["over"]
    with Device(
        server, server.http.post("tables", json={"record": opened["record"]}).json(), 2
    ) as again:
        assert (again.table["seats"], again.table["result"]["text"]) == (me.table["seats"], text)
        assert "review" in again.you["can"]
    with Device(server, create(server, seats=seats, record=opened["record"], length=0)) as onward:
        assert onward.turn


def test_a_live_record_with_hidden_tiles_plays_on_with_a_notice(server):
    hands = '[Game "pa-ka"] ' + "+0 +1 " * 4 + "+9 " * 8
    live = create(server, seats=[HERE, bot()], record=hands)
    onward = create(server, seats=[HERE, bot()], record=record_of(server, live))
    with Device(server, onward, 2) as me:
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


def test_a_table_starts_from_a_position(new_club):
    game = bygones.read_record('[Game "triple-junction"] a7 b2 b6 d2')
    me = new_club.host(position=game.position())
    me.move("c5", "xd2")
    assert new_club.open(me.ticket, new_club.far).table["position"] == game.position()
    assert bygones.read_record(record_of(new_club.far, me.ticket)).history == ["c5", "xd2"]
    refusal = new_club.near.http.post("tables", json={"game": "pa-ka", "position": "nonsense"})
    assert refusal.status_code == 400


def test_the_pages_types_are_current():
    written = page_types.TARGET.read_text(encoding="utf-8")
    assert written == page_types.page_types(), "run scripts/page_types.py"


def test_the_page_puts_patches_together_as_the_documentation_says(tmp_path):
    night = Night("pa-ka", 3, 0)
    fan = night.fan
    for _ in range(80):
        night.step()
    script = tmp_path / "patches.mjs"
    script.write_text(
        Path(page_types.TARGET).with_name("patches.js").read_text(encoding="utf-8")
        + """
        import { readFileSync } from "node:fs";
        console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).reduce(nextState, null)));
        """,
        encoding="utf-8",
    )
    states = [message for message in fan.heard if message["type"] in ("state", "patch")]
    made = subprocess.run(
        ["node", script], input=json.dumps(states).encode(), capture_output=True, check=True
    )
    assert json.loads(made.stdout) == fan.state
