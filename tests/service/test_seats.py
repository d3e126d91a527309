import json

import pytest

from tests.server.clients import HERE, LINK, Device, bot, create, join, record_of, watcher
from tests.service.local import Closed


def kinds(device):
    return [seat["kind"] for seat in device.table["seats"]]


def test_a_friend_joins_by_invitation_and_comes_back_to_the_same_seat(club):
    host = club.host(seats=[{**HERE, "name": "Ada"}, bot(), LINK])
    assert (kinds(host), host.you["invitation"]) == (
        ["person", "bot", "open"],
        host.ticket["invitation"],
    )
    ticket = join(club.far, host.ticket, name="  Zoë \n <b>李</b> ")
    host.until(lambda: "open" not in kinds(host))
    assert [seat["name"] for seat in host.table["seats"]] == ["Ada", "", "Zoë <b>李</b>"]
    assert host.you["invitation"] is None
    for server in club.far, club.near:
        friend = club.open(ticket, server)
        assert (ticket["seat"], friend.you["seats"], friend.you["host"]) == (2, [2], False)


@pytest.mark.parametrize("wish", [0, 2, 3], ids=["the host's", "a guest's", "no seat"])
def test_a_seat_is_given_once_and_only_for_the_invitation(club, wish):
    ticket = create(club.near, seats=[HERE, LINK, LINK])
    path = f"tables/{ticket['id']}/join"
    for guess in ticket["id"], "", "é":
        assert club.far.http.post(path, json={"invitation": guess}).status_code == 403
    assert join(club.far, ticket, seat=2)["seat"] == 2
    assert join(club.near, ticket, seat=wish)["seat"] == 1
    late = club.far.http.post(path, json={"invitation": ticket["invitation"]})
    assert late.json()["error"]["message"] == "Every seat is taken, but you can watch."


def test_links_give_away_no_secret(club):
    host = club.host(seats=[HERE, LINK, LINK])
    friend, fan = club.open(join(club.far, host.ticket)), club.open(watcher(host.ticket))
    public = club.far.http.get(f"tables/{host.ticket['id']}").text + json.dumps(fan.heard)
    assert host.ticket["invitation"] not in public
    assert host.ticket["secret"] not in public + json.dumps(friend.heard)
    assert (fan.you["seats"], fan.you["can"]) == ([], [])


@pytest.mark.parametrize(
    ("mistake", "code"),
    [({"secret": "guess"}, 4403), ({"id": "0" * 20}, 4404), ({"id": "x%00'"}, 4404)],
)
def test_a_wrong_secret_or_table_closes_the_socket_for_good(club, mistake, code):
    with pytest.raises(Closed, match=str(code)):
        Device(club.far, create(club.near) | mistake)


def test_each_seat_shows_whether_it_is_connected(club):
    red, blue = club.friends()
    fan = club.open(watcher(red.ticket), club.far)
    red.until(lambda: red.presence["spectators"] == 1)
    blue.close()
    for device in red, fan:
        device.until(lambda d=device: d.presence["connected"] == [0])
    club.open(blue.ticket)
    fan.until(lambda: fan.presence["connected"] == [0, 1])
    assert fan.presence["spectators"] == 1


def test_the_host_hands_an_abandoned_seat_to_a_bot_and_its_owner_takes_it_back(club):
    red, blue = club.friends()
    red.move("d2")
    assert red.ask("bot", seat=1)["message"] == "Blue is still here."
    blue.close()
    red.until(lambda: red.presence["connected"] == [0])
    red.do("bot", seat=1)
    red.until(lambda: red.length == 2)
    blue = club.open(blue.ticket, club.far)
    assert (kinds(blue), blue.you["reclaim"], blue.you["can"]) == (
        ["person", "bot"],
        [1],
        ["chat", "nudge"],
    )
    blue.do("reclaim", seat=1)
    assert kinds(blue) == ["person", "person"]
    assert blue.ask("reclaim", seat=1)["code"] == "refused"


def test_a_bot_can_take_a_seat_that_nobody_came_for(club):
    host = club.host(seats=[LINK, HERE])
    assert host.turn is None
    assert host.ask("bot", seat=3)["code"] == "forbidden"
    assert "unknown bot" in host.ask("bot", seat=0, level="genius")["message"]
    host.do("bot", seat=0, level="random")
    assert host.until(lambda: host.turn).length == 1


def test_names_are_limited_and_stay_text(club):
    me = club.host()
    name = '"] [Game "x"]\'; DROP TABLE changes;--'
    me.do("rename", seat=1, name=name)
    assert club.open(me.ticket, club.far).table["seats"][1]["name"] == name
    opened = club.far.http.post("records", content=record_of(club.far, me.ticket)).json()
    assert opened["tags"]["Seat2"] == name
    me.do("rename", seat=1, name="é" * 40)
    for bad in "x" * 41, "a\0b", "a\u202eb":
        assert me.ask("rename", seat=1, name=bad)["code"] == "invalid"


def test_your_games_say_whose_turn_it_is(club):
    red, blue = club.friends()
    red.move("d2")
    tickets = [{"id": d.ticket["id"], "secret": d.ticket["secret"]} for d in (red, blue)]
    body = {"tables": [*tickets, {"id": "abc"}, watcher(red.ticket)]}
    found = club.far.http.post("summaries", json=body).json()["tables"]
    assert [(s["seats"], s["your_turn"], s["length"]) for s in found] == [
        ([0], False, 1),
        ([1], True, 1),
        ([], False, 1),
    ]
    assert found[0]["prompt"].startswith("Blue")
