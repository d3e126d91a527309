import asyncio
import random
import re
import time
from pathlib import Path

import pytest

import bygones
from bygones.service import Runner, Service, jobs
from bygones.service.tables import clocks
from tests.server.clients import HERE, LINK, bot, create, join, record_of

BLITZ, DAYS = {"minutes": 5, "increment": 3}, {"days": 2}
DAY = 24 * 3600
PLACING = 0.56
"""The page glides a man to its point in 340 ms, and settles in 220."""


class Time:
    """It stands still but for `skip`, which also moves the event loop's timers on."""

    def __init__(self, server, monkeypatch):
        self.server, self.passed, began = server, 0, time.time_ns()
        monkeypatch.setattr(time, "time_ns", lambda: began + round(self.passed * 1e3) * 10**6)
        monkeypatch.setattr(asyncio.BaseEventLoop, "time", lambda _: time.monotonic() + self.passed)

    def skip(self, seconds):
        self.passed += seconds
        for _ in range(5):
            self.server.run(asyncio.sleep(0))

    def restart(self, seconds):
        self.server.run(self.server.service.close())
        self.passed += seconds
        self.server.service = Service(self.server.journal, Runner())


@pytest.fixture
def now(server, monkeypatch):
    return Time(server, monkeypatch)


def left(device):
    return [one / 1000 for one in device.do("clock")["clock"]["left"]]


def begun(club, now, clock=BLITZ, players=2):
    """Friends who have each made their free first move, and have seen the last one."""
    friends = club.friends(seats=[HERE] + [LINK] * (players - 1), clock=clock)
    for friend, token in zip(friends, ["a7", "b2", "g1", "e5"], strict=False):
        friend.move(token)
    now.skip(PLACING)
    return [friend.synced() for friend in friends]


def summary(server, device):
    ticket = {key: device.ticket[key] for key in ("id", "secret")}
    return server.http.post("summaries", json={"tables": [ticket]}).json()["tables"][0]


def test_a_table_has_no_clock_unless_asked_and_then_stores_none(club, server):
    ann = club.host()
    ann.move("a7")
    assert (ann.table["clock"], ann.do("clock")["clock"]) == (None, None)
    assert server.journal.tables[ann.table["id"]][-1].change == '{"tokens":[["a7","played"]]}'
    assert "clk" not in record_of(server, ann.ticket)


@pytest.mark.parametrize(
    "clock",
    [{}, {"increment": 2}, {"minutes": 181}, {"days": 15}, {"minutes": 0.5}, {"hours": 1},
     {"days": 1, "minutes": 5}, {"days": 1, "increment": 5}, {"minutes": 5, "increment": -1}],
)  # fmt: skip
def test_a_clock_that_makes_no_sense_is_refused(server, clock):
    answer = server.http.post("tables", json={"game": "pa-ka", "clock": clock})
    assert answer.status_code == 400
    assert answer.json()["error"]["message"].startswith("'clock")


def test_thinking_is_charged_and_a_turn_earns_one_increment(club, now):
    ann, ben = begun(club, now)
    now.skip(10)
    assert left(ben) == [290, 300]
    ann.move("b6")
    assert (ann.table["clock"]["running"], ann.table["clock"]["delay"]) == (1, 560)
    now.skip(PLACING + 20)
    ben.move("d2")
    now.skip(PLACING + 1)
    ann.move("c5")  # a line, so the turn goes on
    assert (left(ann), ann.table["clock"]["running"]) == ([292, 283], 0)
    ann.move("xb2")
    assert left(ann) == [295, 283]


def test_the_waiting_room_and_each_first_move_are_free(club, server, now):
    ann = club.host(seats=[HERE, LINK], clock=BLITZ)
    ann.move("a7")
    now.skip(DAY)
    ben = club.open(join(server, ann.ticket))
    now.skip(DAY)
    ben.move("b2")
    now.skip(DAY)  # Ann may have gone long before Ben came
    ann.move("b6")
    now.skip(PLACING + 7)
    assert left(ann) == [300, 293]


def test_running_out_is_resigning_without_anyone_asking(club, now):
    ann, ben = begun(club, now)
    ben.do("propose", kind="draw")
    now.skip(299.9)
    assert not ben.synced().table["result"]
    now.skip(0.1)
    assert ben.synced().table["result"]["text"] == "You win: Red ran out of time."
    assert (ben.told[-1], ben.table["proposal"]) == ("Red ran out of time.", None)
    assert left(ann) == [0, 300]


def test_a_move_that_comes_before_the_timer_but_too_late_is_not_played(club, now):
    ann, _ = begun(club, now)
    real = asyncio.BaseEventLoop.time
    with pytest.MonkeyPatch.context() as patch:  # as when timers have slept
        patch.setattr(asyncio.BaseEventLoop, "time", lambda loop: real(loop) - 301)
        now.passed += 301
        assert ann.try_move("b6")["message"] == "The game is over."
    assert (ann.length, ann.table["result"]["winners"]) == (2, [1])


def test_with_three_the_others_play_on_until_one_is_left(club, now):
    _, ben, cy = begun(club, now, players=3)
    now.skip(300)
    ben.until(lambda: ben.turn)
    assert [seat["standing"] for seat in ben.table["seats"]] == ["resigned", "in", "in"]
    assert left(ben) == [0, 300, 300]
    now.skip(302)
    assert cy.synced().table["result"]["text"] == "You win: Red and Blue ran out of time."


def test_a_partner_is_not_asked(club, now):
    friends = club.friends("my-wife-and-i", [HERE, LINK, LINK, LINK], clock=DAYS)
    now.skip(2 * DAY)
    assert friends[1].synced().table["result"]["winners"] == [1, 3]


def test_days_a_move_begin_anew_each_turn_and_run_out_with_nobody_there(club, server, now):
    ann, ben = begun(club, now, DAYS)
    now.skip(DAY)
    ann.move("b6")
    assert left(ann) == [2 * DAY, 2 * DAY]
    ann.close(), ben.close()
    assert not server.service.rooms.in_use
    now.skip(2 * DAY + PLACING)
    assert '"timed-out"' in server.journal.tables[ann.table["id"]][-1].change
    assert summary(server, ann)["table"]["result"]["winners"] == [0]


def test_a_restart_costs_nothing_and_an_unopened_table_runs_out_after_it(club, server, now):
    ann, ben = begun(club, now, DAYS)
    ann.close(), ben.close()
    now.restart(30 * DAY)
    now.skip(PLACING + DAY)
    assert summary(server, ann)["table"]["clock"]["left"] == [DAY * 1000, 2 * DAY * 1000]
    now.restart(DAY)
    now.skip(PLACING + 2 * DAY)
    assert summary(server, ben)["table"]["result"]["text"] == "You win: Red ran out of time."


def test_a_take_back_puts_the_clocks_back(club, server, now):
    ann, ben = begun(club, now)
    now.skip(10)
    ann.move("b6")
    now.skip(PLACING + 20)
    ann.do("propose", kind="takeback")
    now.skip(5)
    assert left(ann) == [293, 275]  # asking stops no clock
    ben.do("answer", accept=True)
    assert (left(ann), ann.table["clock"]["running"]) == ([300, 300], 0)
    assert bygones.read_record(record_of(server, ann.ticket)).times == {0: 300, 1: 300}


def test_a_change_of_name_or_seat_gives_no_time_back(club, now):
    ann, _ = begun(club, now)
    now.skip(100)
    ann.do("rename", seat=0, name="Ann")
    now.skip(50)
    ann.do("reopen", seat=0)
    ann.do("chat", text="Hmm")
    now.skip(1)
    assert left(ann) == [149, 300]


def test_a_rematch_has_fresh_clocks(club, now):
    ann, ben = begun(club, now)
    now.skip(300)
    ann.synced().do("propose", kind="rematch")
    ben.do("answer", accept=True)
    again = club.open({**ben.ticket, "id": ben.table["rematch"]})
    now.skip(DAY)
    assert (left(again), again.table["clock"]["increment"]) == ([300, 300], 3)
    assert not any(seat["resigned"] for seat in again.table["seats"])


def test_going_on_elsewhere_takes_the_times_along_and_stops_the_old_clocks(club, now):
    ann, ben, cy = begun(club, now, players=3)
    cy.close()
    now.skip(40)
    ann.do("propose", kind="continue", seat=2)
    ben.do("answer", accept=True)
    onward = club.open({**ben.ticket, "id": ben.you["next_table"]})
    now.skip(DAY)
    assert left(onward) == left(ann) == [260, 300, 300]


def test_passing_a_shared_device_is_free_for_half_a_minute(club, now):
    both, rng = club.host("pa-ka", clock={"minutes": 5}), random.Random(1)

    def play_until_passed():
        both.act(rng)
        while both.you["handover"] is None:
            both.act(rng)

    play_until_passed(), play_until_passed()
    now.skip(25)
    assert (both.you["handover"], left(both)) == (0, [300, 300])
    both.do("look", seat=0)
    now.skip(10)
    both.do("look", seat=None), both.do("look", seat=0)
    assert left(both) == [290, 300]
    play_until_passed()
    now.skip(60)
    assert 270 < left(both)[1] < 275  # a row's animation takes less than 5 s


def test_a_bot_shares_out_its_time_and_never_runs_out(club, server, now, monkeypatch):
    allowed = []

    def slowly(game, seconds, most, **_):
        allowed.append(most)
        now.passed += 3600  # as when it must be compiled, or the phone sleeps
        return game.legal_moves()[0]

    monkeypatch.setattr(jobs, "choose", slowly)
    record = '[Game "triple-junction"][TimeControl "60+0"] a7 {[%clk 0:01:00]} b2 {[%clk 0:00:08]}'
    ann = club.host(seats=[HERE, bot()], record=record)
    ann.move("b6", "g1", "e3")
    ann.until(lambda: ann.turn)
    assert allowed == [0.2, 0.2, 0.195]  # a fortieth, and its first move is free
    assert (left(ann), ann.table["result"]) == ([60, 7.605], None)


def test_a_player_waits_for_every_bots_animation(club, now):
    ann = club.host(seats=[HERE, bot(), bot()], clock=BLITZ)
    ann.move("a7")
    assert ann.until(lambda: ann.turn).table["clock"]["delay"] == 3 * 560 + 2 * 350


def test_the_allowance_for_animations_is_the_pages_own():
    page = Path(bygones.__file__).with_name("page")
    for file, ours in ("board/motion.js", clocks.MOTION), ("table/stage.js", clocks.PAUSES):
        listed = re.search(r"const (?:MILLISECONDS|PAUSES) = {(.*?)}", (page / file).read_text())
        assert {name: int(n) for name, n in re.findall(r"(\w+): (\d+)", listed[1])} == ours


def test_a_record_keeps_the_times_and_a_table_takes_them_up(club, server, now):
    ann, ben = begun(club, now)
    now.skip(61.5)
    ann.move("b6")
    live = record_of(server, ann.ticket)
    assert '[TimeControl "300+3"]' in live
    assert "1. a7 {[%clk 0:05:00]} b2 {[%clk 0:05:00]}  2. b6 {[%clk 0:04:01.5]}" in live
    assert left(club.host(record=live)) == [241.5, 300]
    assert left(club.host(record=live, clock={"minutes": 1})) == [60, 60]
    assert club.host(record=live, length=2).table["clock"] is None
    now.skip(301)
    over = record_of(server, ben.synced().ticket)
    game = bygones.read_record(over)
    assert (game.times, game.result) == ({0: 300, 1: 300, 2: 241.5}, ((0,), "Blue ran out of time"))
    assert bygones.read_record(game.to_record()).declared == game.declared
    assert game.copy(2).times == {0: 300, 1: 300}
    reopened = create(server, record=over)
    assert record_of(server, reopened).splitlines()[-1] == over.splitlines()[-1]
    assert club.open(reopened).table["result"]["text"] == "Red wins: Blue ran out of time."
