"""A seat belongs to its secret, and there are two ways on when its owner is away."""

import json
from pathlib import Path

import pytest

import bygones
from bygones.service import Entry
from bygones.service.errors import RefusedError
from bygones.service.tables import records
from tests.server.clients import HERE, LINK, create, join
from tests.service.offline import BOT, OfflineTable
from tests.service.test_referee import deal, play_turn, table_of

HANDS = "01234567", "99999999", "11112222", "33334444"


def pa_ka(*seats, **more):
    return table_of("pa-ka", *seats, tokens=deal(*HANDS[: len(seats)]), **more)


def hands(table):
    return ["".join(map(str, table.game.view(n)["hands"][n])) for n in range(table.game.players)]


def test_neither_the_invitation_nor_another_player_gets_an_absent_seat(club):
    ann, bob = club.friends("pa-ka", [HERE, LINK])
    bob.close()
    ann.until(lambda: ann.presence["connected"] == [0])
    assert (ann.you["reopen"], ann.ask("reopen", seat=1)["code"]) == ([0], "forbidden")
    ann.do("bot", seat=1)
    for more in {}, {"seat": 1}, {"name": "Bob"}, {"seat": 1, "resume": True}:
        body = {"invitation": ann.ticket["invitation"], **more}
        assert club.far.http.post(f"tables/{ann.ticket['id']}/join", json=body).is_client_error
    assert club.open(bob.ticket).you["seats"] == [1]


@pytest.mark.parametrize("level", ["random", "beginner"])
def test_a_weak_bot_can_mind_only_ones_own_seat(level):
    _, ann, bob = pa_ka("ann", "bob")
    bob.close()
    assert "casual bot or a stronger" in ann.ask("bot", seat=1, level=level)["message"]
    ann.do("bot", seat=0, level=level)


def test_with_own_dice_nobody_else_draws_an_absent_players_tiles():
    table, ann, bob = table_of("pa-ka", "ann", "bob", tokens=deal(HANDS[0]), own_dice=True)
    bob.close()
    ann.do("bot", seat=1)
    assert ann.tokens[8:] == ["+?"] * 8
    assert {one.how for one in table.table.origins[8:]} == {"spun"}


def test_an_owner_can_give_a_seat_away_and_keeps_it_until_then():
    table, ann, bob = pa_ka("ann", "bob")
    bob.do("reopen", seat=1)
    assert (bob.you["seats"], bob.you["invitation"]) == ([1], "come")
    bob.do("reclaim", seat=1)
    with pytest.raises(RefusedError, match="Every seat is taken"):
        table.join("cy")
    bob.do("reopen", seat=1)
    table.join("cy")
    assert (bob.frame["view"]["seat"], table.connect("cy").frame["view"]["seat"]) == (None, 1)
    assert bob.ask("reclaim", seat=1)["code"] == "forbidden"
    assert ann.told[-2:] == ["Bob reopened the seat.", "Cy joined."]


def test_the_others_go_on_at_a_new_table_and_only_those_who_agreed_keep_their_tiles():
    table, ann, bob, cy, di = pa_ka("ann", "bob", "cy", "di")
    play_turn(table, ann)
    before, history = hands(table), table.game.history
    assert ann.ask("propose", kind="continue", seat=1)["message"] == "Bob is still here."
    bob.close()
    di.close()
    assert ann.do("preview", kind="continue", seat=1)["waiting"] == [2]
    ann.do("propose", kind="continue", seat=1)
    assert cy.table["proposal"]["text"] == "Ann asks to go on at a new table, with Bob's seat open."
    cy.do("answer", accept=True)

    new = table.next_table()
    assert ann.you["next_table"] == cy.you["next_table"] == new.table.id
    assert [one.holder for one in new.table.meta.seats] == ["ann", None, "cy", "di"]
    assert [a == b for a, b in zip(hands(new), before, strict=True)] == [True, False, True, False]
    assert list(map(len, hands(new))) == list(map(len, before))
    assert (new.game.scores, new.game.turn) == (table.game.scores, 1)
    new.join("phone")
    assert new.connect("phone").awaited

    bob = table.connect("bob")
    assert (table.game.history, hands(table)) == (history, before)
    assert (bob.you["seats"], bob.you["next_table"], bob.table["result"]) == ([1], None, None)
    assert bob.told[-1] == "Ann went on at a new table. This one waits for you."


def test_a_game_with_nothing_hidden_goes_on_with_its_story_and_without_its_host():
    table, ann, bob = table_of("triple-junction", "ann", "bob", BOT, tokens="d2 a7 g1")
    ann.close()
    for seat in None, 1, 2, 3:
        assert bob.ask("propose", kind="continue", seat=seat)["code"] == "refused"
    bob.do("propose", kind="continue", seat=0)
    new = table.next_table()
    assert (new.game.history, new.table.knows("ann")) == (["d2", "a7", "g1"], False)
    assert [seat["kind"] for seat in new.connect("bob").table["seats"]] == ["open", "person", "bot"]


def test_your_games_lead_to_the_new_table(club):
    ticket = create(club.near, "pa-ka", [HERE, LINK, LINK])
    bob, cy = join(club.near, ticket), join(club.near, ticket)
    club.open(ticket).do("propose", kind="continue", seat=1)

    def listed(one):
        body = {"tables": [{"id": one["id"], "secret": one["secret"]}]}
        found = club.far.http.post("summaries", json=body).json()["tables"]
        return [(summary["follows"], summary["needs"]) for summary in found]

    assert listed(ticket) == [(None, None), (ticket["id"], "move")]
    assert (len(listed(bob)), len(listed(cy))) == (1, 2)


def test_a_shared_devices_record_shows_no_hand_while_the_game_is_live():
    table, us = pa_ka("us", "us")
    assert records.record(table.table, "us").count("+?") == 16
    us.do("propose", kind="resign")
    assert bygones.read_record(records.record(table.table, "us")).history[8:] == ["+9"] * 8


@pytest.mark.parametrize(
    ("name", "owner", "is_open", "level"),
    [
        ("reopened-by-another", "bob", False, None),
        ("reopened-by-another-and-minded", "bob", False, "casual"),
        ("reopened-by-its-owner", "bob", True, None),
        ("taken-by-another", "cy", False, None),
        ("resumed", "phone", False, None),
        ("minded-by-random", "bob", False, "casual"),
    ],
)
def test_a_seat_that_was_stored_in_mid_handover_is_its_last_holders(name, owner, is_open, level):
    sample = Path(__file__).parents[1] / "samples" / "journals-2.json"
    table = OfflineTable.of([Entry(*entry) for entry in json.loads(sample.read_text())[name]])
    client = table.connect(owner)
    assert client.frame["view"]["hands"][1] == [9] * 8
    assert (client.table["seats"][1]["open"], client.table["seats"][1]["level"]) == (is_open, level)
    assert table.table.knows("bob")
