import pytest

from tests.server.clients import HERE, LINK, bot, watcher


def asked(device):
    return device.until(lambda: "answer" in device.you["can"])


def ended(device):
    return device.until(lambda: device.table["result"]).table["result"]


def test_a_take_back_needs_every_other_person(club):
    red, blue, green = club.friends(seats=[HERE, LINK, LINK])
    red.move("d2")
    blue.move("a7")
    red.do("propose", kind="takeback")
    assert club.open(watcher(red.ticket)).ask("answer", accept=True)["code"] == "forbidden"
    red.do("answer", accept=True)
    asked(blue).do("answer", accept=True)
    assert (blue.length, blue.table["proposal"]["waiting"]) == (2, [2])
    asked(green).do("answer", accept=True)
    red.until(lambda: red.state["branch"] == 1)
    assert (red.tokens, red.table["proposal"], len(red.offered)) == ([], None, 24)


@pytest.mark.parametrize("how", ["declined", "withdrawn", "played on"])
def test_a_take_back_can_come_to_nothing(club, how):
    red, blue = club.friends()
    assert red.ask("propose", kind="takeback")["message"] == "You have no move to take back."
    red.move("d2")
    red.do("propose", kind="takeback")
    assert asked(blue).table["proposal"]["text"] == "Red asks to take back “Place a man on d2”."
    assert blue.ask("propose", kind="draw")["code"] == "refused"
    if how == "played on":
        blue.move("a7")
    else:
        (blue if how == "declined" else red).do("answer", accept=False)
    assert blue.ask("answer", accept=True)["code"] == "refused"
    assert (blue.tokens[0], blue.table["proposal"]) == ("d2", None)


@pytest.mark.parametrize("tokens", [["c5"], ["c5", "xd2"]])
def test_a_take_back_undoes_a_capture_with_its_move(club, tokens):
    me = club.host()
    me.move("a7", "b2", "b6", "d2")
    before = me.frame, me.turn
    me.move(*tokens)
    me.do("propose", kind="takeback")
    again = club.open(me.ticket, club.far)
    assert (me.frame, me.turn) == (again.frame, again.turn) == before


def test_against_a_bot_a_take_back_is_at_once_and_undoes_its_reply(club):
    me = club.host(seats=[HERE, bot()])
    me.move("d2")
    me.until(lambda: me.length == 2).do("propose", kind="takeback")
    assert me.tokens == []


def test_a_draw_offer_stands_while_its_maker_moves(club):
    red, blue = club.friends()
    red.do("propose", kind="draw")
    red.move("d2")
    blue.until(lambda: blue.length == 1).do("propose", kind="draw")
    assert ended(red) == {"winners": [], "text": "The game is drawn by agreement.", "rule": None}
    assert (blue.turn, blue.frame["prompt"]) == (None, "The game is drawn by agreement.")
    assert blue.try_move("a7")["message"] == "The game is over."
    assert red.ask("propose", kind="takeback")["message"] == "The game is over."


def test_resigning_against_one_rival_ends_the_game(club):
    red, blue = club.friends()
    blue.do("propose", kind="resign")
    assert ended(red) == {"winners": [0], "text": "You win: Blue resigned.", "rule": None}
    assert red.you["can"] == ["rematch", "review", "analyse", "chat"]


def test_with_more_rivals_a_bot_plays_the_resigned_seat_on(club):
    red, blue, green, gold = club.friends(seats=[HERE, LINK, LINK, LINK])
    gold.do("propose", kind="resign")
    green.do("propose", kind="resign")
    assert green.table["result"] is None
    assert [(s["kind"], s["resigned"]) for s in green.table["seats"]][1:3] == [
        ("person", False),
        ("bot", True),
    ]
    assert green.ask("reclaim", seat=2)["code"] == "refused"
    red.do("propose", kind="resign")
    assert ended(blue)["winners"] == [1]


def test_the_last_person_to_resign_ends_the_game(club):
    me = club.host(seats=[HERE, bot(), bot()])
    me.do("propose", kind="resign")
    assert ended(me)["text"] == "Blue bot and Green bot win: you resigned."


def test_a_couple_resigns_together(club):
    husband, rival, wife, _ = club.friends("my-wife-and-i", [HERE, LINK, LINK, LINK])
    husband.do("propose", kind="resign")
    assert husband.table["proposal"]["waiting"] == [2]
    assert rival.ask("answer", accept=False)["code"] == "forbidden"
    asked(wife).do("answer", accept=True)
    assert ended(rival)["winners"] == [1, 3]


def test_a_rematch_keeps_the_rules_and_the_secrets_and_changes_the_seats(club):
    red, blue, green = club.friends(seats=[HERE, LINK, LINK], rules={"bent": True})
    assert red.ask("propose", kind="rematch")["message"] == "The game is not over yet."
    green.do("propose", kind="resign")
    blue.do("propose", kind="resign")
    red.do("propose", kind="rematch")
    asked(green).do("answer", accept=True)
    asked(blue).do("answer", accept=True)
    rematch = {"id": red.until(lambda: red.table["rematch"]).table["rematch"]}
    again = [club.open(device.ticket | rematch) for device in (red, blue, green)]
    assert [device.you["seats"] for device in again] == [[2], [0], [1]]
    table = again[0].table
    assert [seat["kind"] for seat in table["seats"]] == ["person"] * 3
    assert (table["rules"]["bent"], table["result"]) == ("yes", None)
    assert table["commitment"] != red.table["commitment"]
    assert red.ask("propose", kind="rematch")["message"] == "The rematch has begun."
