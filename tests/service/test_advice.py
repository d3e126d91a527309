import pytest

import bygones
from bygones.bots.review import review
from tests.server.clients import HERE, LINK, Device, bot, create, watcher

# Red has 12 at stake, so holding wins.
WINNING = '[Game "pig"] [Rules "goal=10"] roll =6 roll =6'


def test_a_hint_against_a_bot_comes_with_its_reason_and_gesture(server):
    with Device(server, create(server, seats=[HERE, bot()], record=WINNING)) as me:
        assert "hint" in me.you["can"]
        hint = me.do("hint")
    assert (hint["number"], hint["token"], hint["gesture"]["token"]) == (4, "hold", "hold")
    assert hint["chance"] > 0.95
    assert "holds and scores 12" in hint["reason"]


@pytest.mark.parametrize("rival", [HERE, LINK])
def test_hints_against_people_only_where_the_table_allows_them(server, rival):
    with Device(server, create(server, seats=[HERE, rival], record=WINNING)) as me:
        assert "hint" not in me.you["can"]
        assert me.ask("hint")["code"] == "refused"
    ticket = create(server, seats=[HERE, rival], record=WINNING, hints=True)
    with Device(server, ticket) as me, Device(server, watcher(ticket)) as fan:
        assert me.do("hint")["token"] == "hold"
        assert fan.ask("hint")["code"] == "refused"


def test_a_review_waits_for_the_end_and_is_that_of_the_command(server):
    with Device(server, create(server, record=WINNING)) as me:
        assert me.ask("review")["code"] == "refused"
        me.move("hold")
        found = me.do("review")["review"]
        progress = [(m["done"], m["total"]) for m in me.heard if m["type"] == "progress"]
        assert me.do("review")["review"] == found
    assert progress == [(done, 5) for done in range(1, 6)]
    assert found == review(bygones.read_record(f"{WINNING} hold")).as_json()


def test_a_bot_takes_a_draw_only_when_it_is_not_ahead(server):
    with Device(server, create(server, seats=[HERE, bot()], record=WINNING)) as me:
        me.do("propose", kind="draw")
        assert me.table["result"]["winners"] == []
    behind = '[Game "pig"] [Rules "goal=50"] roll =1' + " roll =6" * 8 + " hold roll =2"
    with Device(server, create(server, seats=[HERE, bot()], record=behind)) as me:
        assert me.ask("propose", kind="draw")["message"] == "Random bot would rather play on."
