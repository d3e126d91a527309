"""Mistakes, departures and results at tables of three and four, each with its right answer."""

import random

import pytest

import bygones
from bygones.service.tables import chat, records, transaction
from tests.service.offline import BOT, OPEN, OfflineTable

GREEN_IS_OUT = (
    "red=a7,d7,b4,f2 red-hand=0 blue=a1,d1,e4,c5 blue-hand=0 green-hand=0 out=green turn=red"
)


def table_of(game, *seats, tokens="", position=None, own_dice=False):
    """The table, then a client for each holder."""
    start = bygones.new_game(game, len(seats), **({"position": position} if position else {}))
    for token in tokens.split():
        start.play(token)
    table = OfflineTable(start, seats, own_dice=own_dice)
    holders = dict.fromkeys(seat for seat in seats if isinstance(seat, str))
    return table, *map(table.connect, holders)


def deal(*hands):
    return " ".join(f"+{digit}" for hand in hands for digit in hand)


def play_turn(table, client):
    """Whoever is on turn, a bot too, plays until the turn passes."""
    seat, rng = table.game.turn, random.Random(1)
    while table.game.turn == seat:
        if table.table.bot_to_move:
            table.move_bot(table.game.legal_moves()[0])
        else:
            assert client.act(rng)["type"] == "ok"


def test_a_turn_that_held_no_choice_cannot_be_taken_back():
    """Four-handed, a player moves one piece by the spin, so only a 14 leaves a choice."""
    table, *people = table_of("my-wife-and-i", "ann", "bob", "cy", "di")
    rng, forced = random.Random(1), 0
    while table.game.length < 60:
        mover, chose = people[table.game.turn], False
        while mover.turn:
            chose |= not mover.turn["spin"]
            mover.act(rng)
        if not chose:
            forced += 1
            assert mover.ask("propose", kind="takeback")["code"] == "refused"
    assert forced > 10


def test_a_request_says_what_will_go_and_the_log_keeps_it():
    _, ann, bob, cy = table_of("triple-junction", "ann", "bob", "cy")
    for client, token in (ann, "d2"), (bob, "a7"), (cy, "g1"):
        client.move(token)
    undone = "“Place a man on d2” and the 2 turns after it"
    preview = ann.do("preview", kind="takeback")["text"]
    assert preview == f"This takes back {undone}. Bob and Cy must agree."
    ann.do("propose", kind="takeback")
    assert bob.table["proposal"]["text"] == f"Ann asks to take back {undone}."
    number = bob.table["proposal"]["number"]
    for client in bob, bob, cy, cy:  # double taps
        client.do("answer", accept=True, proposal=number)
    assert (ann.tokens, ann.entries) == ([], [])
    assert ann.told == [
        f"You ask to take back {undone}.",
        "Bob agreed.",
        "Cy agreed.",
        f"You took back {undone}.",
    ]


def test_a_declined_offer_says_what_and_who():
    _, ann, bob, cy = table_of("triple-junction", "ann", "bob", "cy")
    ann.do("propose", kind="draw")
    cy.do("answer", accept=False)
    assert (ann.told[-1], bob.told[-1]) == (
        "Cy declined your offer of a draw.",
        "Cy declined Ann's offer of a draw.",
    )


def test_an_absent_players_tiles_cannot_be_fished_out_by_a_bot():
    table, ann, bob = table_of("pa-ka", "ann", "bob", tokens=deal("01234567", "23456789"))
    bob.close()
    ann.do("bot", seat=1)
    play_turn(table, ann)
    play_turn(table, None)
    length = ann.length
    ann.do("propose", kind="takeback")
    assert (ann.length, ann.table["proposal"]["waiting"]) == (length, [1])
    bob = table.connect("bob")
    assert (bob.you["notice"], bob.you["reclaim"]) == ("Ann handed your seat to a bot.", [1])
    assert (bob.told[0], "answer" in bob.you["can"]) == ("Ann handed your seat to a bot.", True)


@pytest.mark.parametrize("minded", [False, True])
def test_while_a_link_seat_is_open_nothing_goes_back_past_a_spin(minded):
    table, ann = table_of("pa-ka", "ann", OPEN)
    if minded:
        ann.do("bot", seat=1)
    play_turn(table, ann)
    assert "While a seat is open" in ann.ask("propose", kind="takeback")["message"]
    table.join("bob")
    assert [seat["kind"] for seat in ann.table["seats"]] == ["person", "person"]


def test_a_draw_waits_until_everyone_has_come():
    _, ann = table_of("triple-junction", "ann", OPEN)
    assert ann.table["waiting"]
    assert ann.ask("propose", kind="draw")["code"] == "refused"


def test_whoever_is_out_neither_wins_nor_is_asked():
    _, ann, bob, cy = table_of("triple-junction", "ann", "bob", "cy", position=GREEN_IS_OUT)
    assert not {"resign", "draw", "takeback"} & set(cy.you["can"])
    ann.do("propose", kind="draw")
    assert ann.table["proposal"]["waiting"] == [1]
    assert ann.do("preview", kind="resign")["text"] == "This ends the game, and Bob wins."
    ann.do("propose", kind="resign")
    text = "You win: Cy is out, and Ann resigned."
    assert bob.table["result"] == {"winners": [1], "text": text, "rule": None}


def test_a_stand_in_never_wins_for_a_leader_who_resigned():
    game = bygones.new_game("pa-ka", 3, rounds=1)
    rng = random.Random(5)
    while game.to_move is not None:
        game.play(rng.choice(game.legal_moves()))
    (leader,) = game.outcome.winners
    second = max(set(range(3)) - {leader}, key=game.scores.__getitem__)
    last_turn = game.copy(game.turns()[-1].start - 1)
    table = OfflineTable(
        game.copy(last_turn.turns()[-1].start), ["ann", "bob", "cy"], own_dice=True
    )
    people = [table.connect(holder) for holder in ("ann", "bob", "cy")]
    people[leader].do("propose", kind="resign")
    while not table.table.over:
        token = game.history[table.game.length]
        if table.table.bot_to_move:
            table.move_bot(token)
        else:
            next(one for one in people if one.turn).move(token)
    assert people[0].table["result"]["winners"] == [second]
    assert people[0].steps[game.length - 1]["events"][-1]["text"] == people[0].frame["prompt"]
    opened = bygones.read_record(records.record(table.table, None))
    assert (opened.result.winners, opened.standing[leader]) == ((second,), "resigned")


def test_resigning_says_beforehand_that_a_partner_must_agree_or_a_bot_plays_on():
    _, husband, *_ = table_of("my-wife-and-i", "ann", "bob", "cy", "di")
    text = husband.do("preview", kind="resign")["text"]
    assert text == "This ends the game, and Bob and Di win. Cy must agree."
    _, ann, *_ = table_of("pa-ka", "ann", "bob", "cy")
    assert "A bot takes the seat" in ann.do("preview", kind="resign")["text"]
    assert ann.table["proposal"] is None


def test_on_a_shared_device_a_forced_turn_waits_for_its_player():
    game, rng = bygones.new_game("pa-ka"), random.Random(1)
    while game.legal_moves() != ["s8"] or game.turn != 1:  # Blue's last spinner of the round
        game.play(
            next(iter(game.legal_moves())) if game.to_move >= 0 else rng.choice(game.legal_moves())
        )
    table = OfflineTable(game.copy(game.turns()[-1].start), ["us", "us"])
    us = table.connect("us")
    play_turn(table, us)
    assert (us.you["viewer"], us.you["handover"], table.game.legal_moves()) == (None, 1, ["s8"])
    us.do("look", seat=1)
    assert us.offered == {"s8"}


def test_with_own_dice_a_take_back_undoes_one_entry_and_a_correction_keeps_the_rest():
    table, ann = table_of("pa-ka", "ann", BOT, own_dice=True)
    ann.move("+1", "+2", "+3", "+4")
    ann.do("propose", kind="takeback")
    assert [entry["label"] for entry in ann.you["entries"]] == ["1", "2", "3"]
    ann.do("correct", number=0, token="+9")
    assert (ann.tokens, ann.told[-1]) == (["+9", "+2", "+3"], "You corrected an entry.")
    assert ann.ask("correct", number=1, token="s3")["code"] == "illegal"
    assert ann.ask("correct", number=3, token="+1")["code"] == "refused"
    ann.move(*deal("45678", "01234567").split())
    play_turn(table, ann)
    table.move_bot("s3")
    length = ann.length
    ann.move("=2")
    table.move_bot(table.game.legal_moves()[0])
    ann.do("propose", kind="takeback")
    assert ann.length == length


def test_with_own_dice_a_mistyped_spin_is_taken_back_after_the_only_move():
    table, ann = table_of("my-wife-and-i", "ann", BOT, own_dice=True)
    ann.move("2/1")
    while table.game.turn == 0:
        assert len(ann.offered) == 2  # either may go first, and it comes to the same
        ann.move(min(ann.offered))
    ann.do("propose", kind="takeback")
    assert table.game.history == []


def test_on_a_shared_device_the_other_player_is_asked_before_anything_is_spun_again():
    table, us = table_of("pa-ka", "us", "us", tokens=deal("01234567", "23456789"))
    us.do("look", seat=0)
    us.move("s3")
    spun = table.game.history
    us.do("propose", kind="takeback")
    assert (us.table["proposal"]["waiting"], table.game.history[:18]) == ([1], spun[:18])
    assert {"answer", "withdraw"} <= set(us.you["can"])
    us.do("answer", accept=True)
    assert table.game.length == 16


def test_a_take_back_that_is_sent_twice_happens_once():
    _, us = table_of("triple-junction", "us", "us")
    us.move("d2", "a7", "g1")
    assert [us.ask("propose", kind="takeback", branch=0).get("code") for _ in range(2)] == [
        None,
        "stale",
    ]
    assert us.tokens == ["d2", "a7"]


def test_the_tables_own_lines_keep_their_place_in_the_story_after_a_take_back():
    table, ann, bob = table_of("triple-junction", "ann", "bob")
    ann.move("d2")
    bob.move("a7")
    ann.do("propose", kind="takeback")
    bob.do("answer", accept=True)
    ann.move("g1")
    bob.move("g7")
    ann.do("propose", kind="draw")
    for client in bob, table.connect("bob"):
        placed = [(line["kind"], line["length"]) for line in client.activity]
        assert placed == [("proposed", 0), ("agreed", 0), ("taken-back", 0), ("proposed", 2)]


def test_looking_back_shows_who_was_in_at_the_time():
    _, ann, bob = table_of("triple-junction", "ann", "bob", tokens="d2 a7")
    bob.do("propose", kind="resign")
    assert [ann.do("frame", number=n)["standing"][1] for n in (1, 2)] == ["in", "resigned"]


def test_any_player_can_hand_the_hosts_seat_to_a_bot():
    table, host, bob, _ = table_of("triple-junction", "ann", "bob", "cy")
    assert bob.ask("bot", seat=0)["message"] == "Ann is still here."
    host.close()
    bob.do("bot", seat=0)
    assert (bob.table["seats"][0]["label"], bob.table["seats"][0]["minded"]) == ("Ann", True)
    assert table.connect(None).ask("bot", seat=2)["code"] == "forbidden"


def test_rematches_keep_the_score_by_name_and_a_minded_player_comes_back():
    table, ann, bob = table_of("triple-junction", "ann", "bob")
    for loser, score in ("bob", "Ann 1, You 0"), ("bob", "Ann 2, You 0"), ("ann", "Ann 2, You 1"):
        loser, winner = (bob, ann) if loser == "bob" else (ann, bob)
        winner.do("bot", seat=winner.you["seats"][0])
        loser.do("propose", kind="resign")
        winner.do("propose", kind="rematch")
        loser.do("answer", accept=True)
        table = table.next_table()
        ann, bob = table.connect("ann"), table.connect("bob")
        assert [seat["kind"] for seat in ann.table["seats"]] == ["person", "person"]
        assert bob.table["score"]["text"] == score


def test_a_rematch_need_not_wait_for_someone_who_has_gone_home():
    table, ann, bob = table_of("triple-junction", "ann", "bob")
    bob.do("propose", kind="resign")
    bob.close()
    ann.do("propose", kind="rematch")
    ann.do("bot", seat=1)
    assert table.next_table().connect("bob").you["reclaim"] == [0]


def test_texts_use_names_and_you():
    _, ann, bob, *_ = table_of("triple-junction", "ann", "bob", BOT, BOT)
    ann.move("d2")
    told = [client.steps[0]["events"][0]["text"].split()[0] for client in (ann, bob)]
    assert told == ["You", "Ann"]
    assert [entry["text"].split()[0] for entry in bob.entries] == ["Ann"]
    ann.do("rename", seat=0, name="Zoë")
    assert bob.entries[0]["text"].startswith("Zoë ")
    labels = [seat["label"] for seat in bob.table["seats"]]
    assert labels == ["Zoë", "Bob", "Green bot", "Gold bot"]
    assert "not allowed" not in bob.try_move("d2")["message"]


def test_chat_stays_text_and_costs_no_state():
    table, ann, bob = table_of("triple-junction", "ann", "bob")
    fan, heard = table.connect(None), len(bob.heard)
    ann.do("chat", text="  <b>{you}</b>\n👋 ")
    assert [message["type"] for message in bob.heard[heard:]] == ["chat"]
    line = table.connect("bob").chat[0]
    assert (line["seat"], line["name"], line["text"]) == (0, "Ann", "<b>{you}</b> 👋")
    for bad in "", "x" * 301, "a\u202eb":
        assert ann.ask("chat", text=bad)["code"] == "invalid"
    assert fan.ask("chat", text="Take d2!")["code"] == "forbidden"
    bob.do("propose", kind="resign")
    fan.do("chat", text="Well played", name="Bob")
    assert ann.chat[-1]["name"] == "Bob (watching)"
    for spectator in fan, table.connect(None):
        assert [line["text"] for line in spectator.chat] == ["Well played"]
        assert "{you}" not in str(spectator.heard)


def test_chat_and_nudges_have_their_limits(monkeypatch):
    now = [1000]
    monkeypatch.setattr(chat.time, "time", lambda: now[0])
    monkeypatch.setattr(chat, "MAX_LINES", 12)
    _, ann, bob = table_of("triple-junction", "ann", "bob")
    assert [ann.ask("chat", text="Hi").get("code") for _ in range(11)] == [None] * 10 + ["too-fast"]
    bob.do("chat", text="Hush")
    assert ann.ask("nudge")["code"] == "refused"  # it is her own turn
    assert [bob.ask("nudge").get("code") for _ in range(2)] == [None, "too-fast"]
    assert (ann.activity[-1]["seats"], ann.told) == ([0], ["Bob nudged you."])
    now[0] += 61
    bob.do("nudge")
    assert [ann.ask("chat", text="Hi").get("code") for _ in range(2)] == [None, "refused"]


def test_a_full_log_stops_offers_but_not_resigning(monkeypatch):
    monkeypatch.setattr(transaction, "MAX_ACTIVITY", 2)
    _, ann, bob = table_of("triple-junction", "ann", "bob")
    ann.do("propose", kind="draw")
    bob.do("answer", accept=False)
    assert "limit of 2" in ann.ask("propose", kind="draw")["message"]
    ann.do("propose", kind="resign")


@pytest.mark.parametrize(
    ("rival", "hints", "allowed"), [("bob", False, False), ("bob", True, True), (BOT, False, True)]
)
def test_advice_at_a_live_table_is_only_against_bots_or_by_agreement(rival, hints, allowed):
    table = OfflineTable(bygones.new_game("triple-junction"), ["ann", rival], hints=hints)
    ann = table.connect("ann")
    if not allowed:
        ann.do("bot", seat=1)  # a minded seat is still a person's
    assert {"hint", "analyse", "review"} & set(ann.you["can"]) == (
        {"hint", "analyse"} if allowed else set()
    )


def test_a_position_with_hidden_tiles_is_never_sent():
    game = bygones.new_game("pa-ka")
    for token in deal("01234567", "99999999").split():
        game.play(token)
    table, ann, _ = table_of("pa-ka", "ann", "bob", position=game.position())
    assert "99999999" in game.position()
    assert "99999999" not in str(ann.heard) + records.record(table.table, "ann")
