"""Tables of every game and size, driven at random through moves, offers, departures and bots.

The checks keep their own account of who has agreed to what, from the replies alone.
"""

import json
import random
import secrets
from collections import Counter
from contextlib import suppress
from itertools import groupby

import pytest

import bygones
from bygones.core.box.registry import find_box
from bygones.service import frames
from bygones.service.encoding import encode
from bygones.service.errors import RefusedError
from bygones.service.tables import chance, next_tables, records, transaction
from bygones.service.tables.table import Table
from tests.helpers import play_randomly
from tests.service.offline import BOT, OPEN, OfflineTable

GAMES = "my-wife-and-i", "triple-junction", "pa-ka"
TABLES = [(game, players) for game in GAMES for players in find_box(game).about.PLAYERS]
PEOPLE = "ann", "bob", "cy", "di", "ed"
SEEDS, STEPS = range(4), 140


class Night:
    def __init__(self, game, players, seed):
        self.rng = rng = random.Random(f"{game} {players} {seed}")
        start = bygones.new_game(game, players)
        if seed % 2:  # near the end, where players go out
            play_randomly(start, seed, tokens=1500)
            start = start.copy(max(start.length - rng.randrange(5, 80), 0))
        seats = ["ann", *(rng.choice([p, p, p, "ann", BOT, OPEN]) for p in PEOPLE[1:players])]
        rng.shuffle(seats)
        self.too_early = 0
        if seed % 4 == 0:  # a friend is late
            seats, self.too_early = [*PEOPLE[: players - 1], OPEN], 12
        self.seen = Counter()
        self.sit_at(OfflineTable(start, seats, own_dice=seed % 4 == 2))

    def sit_at(self, table):
        self.at, self.here, self.agreed = table, {}, set()
        self.fan = table.connect(None)
        self.resigned = set()
        for holder in PEOPLE:
            self.arrive(holder)

    def arrive(self, holder):
        if holder not in self.here and self.at.table.knows(holder):
            self.here[holder] = self.at.connect(holder)

    def step(self):
        before = self.at.table.copy()
        lines, sent = len(self.fan.activity), {h: len(c.heard) for h, c in self.here.items()}
        table, present = self.at.table, list(self.here) or PEOPLE
        can_play = table.bot_to_move or table.actor in self.here
        deeds = {
            self.play: 20 if can_play else 0,
            self.propose: 6,
            self.answer: 60 if table.meta.proposal else 0,
            self.leave: 1.5,
            self.come: 3 if can_play and not table.meta.proposal else 20,
            self.change_seat: 3,
            self.go_on_without: 1,
            self.chat: 0.5,
        }
        (deed,) = self.rng.choices(list(deeds), deeds.values())
        deed(self.rng.choice(PEOPLE if deed == self.come else present))
        self.check_consent(before, self.fan.activity[lines:])
        self.check_seats(before, self.fan.activity[lines:])
        self.check_turns(before)
        self.check_result()
        for holder, client in self.here.items():
            self.check_secrets(holder, client, client.heard[sent.get(holder, 0) :])
        if self.at.table.meta.rematch:
            self.check_store()
            self.seen["rematch"] += 1
            self.sit_at(self.at.next_table())

    # What people do

    def play(self, _):
        table = self.at.table
        if table.bot_to_move:
            self.at.move_bot(self.rng.choice(table.game.legal_moves()))
        elif client := self.here.get(table.actor):
            if client.you["handover"] is not None:
                client.do("look", seat=client.you["handover"])
            if client.turn["spin"]:
                client.do("spin", number=client.length)
            else:
                token = self.rng.choice(table.game.legal_moves())
                assert token in client.offered
                client.do("move", number=client.length, token=token)

    def propose(self, holder):
        if not (client := self.here.get(holder)):
            return
        kind = self.rng.choices(["takeback", "draw", "resign", "rematch"], [12, 1, 1, 2])[0]
        kind = "rematch" if client.table["result"] else kind
        could, pending = kind in client.you["can"], client.table["proposal"]
        if could:
            assert client.do("preview", kind=kind)["text"]
        if client.ask("propose", kind=kind)["type"] == "ok":
            is_answer = pending and pending["kind"] == kind and not could
            assert could or is_answer
            keeps = pending and pending["kind"] == kind
            self.agreed = {holder, *(self.agreed if keeps else ())}
        else:
            assert not could

    def answer(self, _):
        asked = [client for client in self.here.values() if "answer" in client.you["can"]]
        makers = [client for client in self.here.values() if "withdraw" in client.you["can"]]
        if asked:
            client, accept = self.rng.choice(asked), self.rng.random() < 0.85
            client.do("answer", accept=accept, proposal=client.table["proposal"]["number"])
            self.agreed = self.agreed | {client.holder} if accept else set()
        elif makers and self.rng.random() < 0.3:
            makers[0].do("answer", accept=False)

    def leave(self, holder):
        if holder in self.here:
            self.here.pop(holder).close()

    def come(self, holder):
        if self.too_early:
            self.too_early -= 1
            self.arrive(holder)
            return
        try:
            self.at.join(holder, seat=self.rng.choice([None, self.rng.randrange(4)]))
        except RefusedError:
            self.seen["turned away"] += 1
        self.arrive(holder)

    def change_seat(self, holder):
        if not (client := self.here.get(holder)):
            return
        if client.you["reclaim"]:
            assert client.you["notice"]
            client.do("reclaim", seat=client.you["reclaim"][0])
            return
        kind, listed = self.rng.choice([("bot", "hand_over"), ("reopen", "reopen")])
        seat = self.rng.randrange(self.at.game.players)
        is_free = seat in client.you["seats"] or seat not in client.presence["connected"]
        could = seat in client.you[listed] and is_free
        assert (client.ask(kind, seat=seat)["type"] == "ok") == could

    def go_on_without(self, holder):
        if client := self.here.get(holder):
            seat = self.rng.randrange(self.at.game.players)
            is_away = seat not in client.presence["connected"]
            could = (
                seat in client.you["continue_without"] and is_away and not client.table["proposal"]
            )
            assert (client.ask("propose", kind="continue", seat=seat)["type"] == "ok") == could

    def chat(self, holder):
        if client := self.here.get(holder):
            client.ask("chat", text="Well played")
            client.ask("nudge")

    # The rules of the table

    def check_consent(self, before, lines):
        table, game = self.at.table, before.game
        in_game = [n for n, standing in enumerate(game.standing) if standing == "in"]
        people = {n: one for n, one in enumerate(before.meta.seats) if one.holder}
        kinds = {line["kind"]: line for line in lines}
        self.seen.update(kinds.keys())
        assert ("taken-back" in kinds) == (table.meta.branch != before.meta.branch)
        if kinds.keys() & {"taken-back", "drawn"}:
            assert {people[n].holder for n in in_game if n in people} <= self.agreed
        if "drawn" in kinds:
            assert all(
                one.kind != "open" for n, one in enumerate(before.meta.seats) if n in in_game
            )
        if line := kinds.get("resigned"):
            assert {people[n].holder for n in line["seats"] if n in people} <= self.agreed
            self.resigned |= set(line["seats"])
        if line := kinds.get("taken-back"):
            self.check_take_back(before, line["length"], line["by"])
        if waiting := table.meta.proposal and not table.over and table.meta.proposal.waiting:
            assert all(table.game.standing[seat] == "in" for seat in waiting)

    def check_take_back(self, before, kept, asker):
        walker, gone = before.game.copy(kept), []
        for token in before.game.history[kept:]:
            gone.append((walker.turn, walker.to_move, len(walker.legal_moves())))
            walker.play(token)
        assert [seat for seat, _ in groupby(turn for turn, _, _ in gone)].count(asker) <= 1
        if not before.meta.own_dice:
            assert gone[0][:2] == (asker, asker)
            assert any(choices > 1 for _, mover, choices in gone if mover == asker)
        if any(one.is_open and not one.holder for one in before.meta.seats):
            assert bygones.CHANCE not in (mover for _, mover, _ in gone)

    def check_seats(self, before, lines):
        """Whoever plays a seat anew, and so may see its tiles, does so by a line in the log."""
        logged = {seat for line in lines for seat in (line["by"], *line["seats"])}
        pairs = zip(before.meta.seats, self.at.table.meta.seats, strict=True)
        for seat, (was, now) in enumerate(pairs):
            if (was.holder, was.level) != (now.holder, now.level) and not before.over:
                assert seat in logged
            if was.holder not in (None, now.holder):
                assert was.reserved
            if was.holder and now.reserved and not was.reserved:
                assert (lines[-1]["kind"], lines[-1]["by"]) == ("reopened", seat)

    def check_turns(self, before):
        table = self.at.table
        assert table.turns == table.game.turns()
        for turn in table.turns:
            if turn.start >= before.game.length and table.origins[turn.start].how == "forced":
                playing = table.played_by(table.meta.seats[turn.seat].holder)
                assert turn.seat not in playing or len(playing) == 1

    def check_result(self):
        result, standing = self.fan.table["result"], self.at.game.standing
        assert [n for n, one in enumerate(standing) if one == "resigned"] == sorted(self.resigned)
        if result:
            assert all(standing[seat] == "in" for seat in result["winners"])
        else:
            seats = self.fan.table["seats"]
            assert len({seat["side"] for seat in seats if seat["standing"] == "in"}) > 1
            assert all(seats[seat]["kind"] == "bot" for seat in self.resigned)
        self.seen["out"] += "out" in standing and not result

    def check_secrets(self, holder, client, heard):
        table = self.at.table
        assert client.you["seats"] == table.held_by(holder)
        scene = frames.scene(table.game.setup, table.game.view(client.you["viewer"]))
        voice = client.visitor.viewpoint.voice
        assert client.frame["scene"] == json.loads(encode(scene, voice))
        assert client.you["viewer"] in (None, *client.you["seats"])
        steps = [step for message in heard for step in message.get("steps", ())]
        for step in steps if table.game.setup.has_secrets else ():
            if step["token"].startswith("+") and step["token"] != "+?":
                assert [step["seat"]] == client.you["seats"]

    def check_store(self):
        """The journal replays to the same table, and the messages add up to the same state."""
        table, again = self.at.table, Table.of(self.at.entries)
        assert (again.meta, again.game.history) == (table.meta, table.game.history)
        assert (again.activity, again.chat) == (table.activity, table.chat)
        for holder, client in [(None, self.fan), *self.here.items()]:
            fresh = self.at.connect(holder)
            if client.you["viewer"] != fresh.you["viewer"]:
                fresh.do("look", seat=client.you["viewer"])
            if client.you["viewer"] == fresh.you["viewer"]:
                for part in "table", "you", "frame", "turn", "length":
                    assert client.state[part] == fresh.state[part]
            shared = min(len(fresh.entries), len(client.entries))
            assert client.entries[::-1][:shared] == fresh.entries[::-1][:shared]
            assert client.activity == fresh.activity
            assert [line for line in client.chat if line in fresh.chat] == fresh.chat
            fresh.close()
        opened = bygones.read_record(records.record(table, None))
        assert (opened.length, opened.standing) == (table.game.length, table.game.standing)
        assert (opened.result and opened.result.winners) == (
            table.game.result and table.game.result.winners
        )


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_the_rules_of_the_table_hold_whatever_people_do(game, players):
    seen = Counter()
    for seed in SEEDS:
        night = Night(game, players, seed)
        for _ in range(STEPS):
            night.step()
        night.check_store()
        seen += night.seen
    assert {"taken-back", "reclaimed"} <= seen.keys()


class Plot:
    """Bob is away, and the others send whatever they like. It goes by what they are sent alone."""

    def __init__(self, bobs_tiles, seed):
        self.rng = random.Random(seed)
        hands = ["01234567", bobs_tiles, "01234567"]
        start = bygones.read_record('[Game "pa-ka"] [Players "3"] +' + " +".join("".join(hands)))
        self.tables = [OfflineTable(start, ["ann", "bob", "cy"])]
        self.clients = [self.tables[0].connect(holder) for holder in ("ann", "cy", None)]
        self.told = []

    def step(self):
        client, table = self.rng.choice(self.clients), self.rng.choice(self.tables)
        if self.rng.random() < 0.1:
            holder = f"guest{len(self.clients)}"
            with suppress(RefusedError):
                table.join(holder, name="Bob", seat=self.rng.choice([None, 1]))
                self.clients.append(table.connect(holder))
            self.told.append(records.record(table.table, client.holder))
        elif client.turn and self.rng.random() < 0.3:
            client.act(self.rng)
        else:
            kind, keys = self.rng.choice(self.commands(client))
            client.ask(kind, **keys)
        if len(self.tables[0].next_tables) == len(self.tables):
            self.tables.append(self.tables[0].next_table())
            self.clients += map(self.tables[-1].connect, ("ann", "cy"))

    def commands(self, client):
        number = self.rng.randint(0, client.length)
        seat = self.rng.choice([0, 1, 1, 1, 2])
        token = self.rng.choice(["+9", "+8", "s3", "=1", "a1", "miss"])
        kind = self.rng.choice(["takeback", "draw", "resign", "rematch", "continue"])
        return [
            *((name, {"seat": seat}) for name in ("look", "bot", "reopen", "reclaim")),
            *((name, {"kind": kind, "seat": seat}) for name in ("propose", "preview")),
            *((name, {"number": number, "token": token}) for name in ("move", "correct")),
            ("propose", {"kind": "continue", "seat": 1}),
            ("answer", {"accept": True}),
            ("rename", {"seat": seat, "name": "Bob"}),
            ("spin", {"number": client.length}),
            ("frame", {"number": number, "show": self.rng.choice([None, token])}),
            ("log", {"start": number, "stop": 99}),
            ("explain", {"picks": ["1:a1"]}),
            ("nudge", {}),
        ]

    def all_that_they_learn(self):
        """Up to the end of Bob's game, when every hand is shown."""
        for _ in range(150):
            heard = [len(client.heard) for client in self.clients]
            self.step()
            if self.tables[0].table.over:
                break
        assert self.tables[0].table.held_by("bob") == [1]
        assert self.tables[0].game.standing[1] == "in"
        return self.told, [
            one.heard[:count] for one, count in zip(self.clients, heard, strict=False)
        ]


def test_whatever_the_others_send_they_learn_nothing_of_an_absent_players_tiles(monkeypatch):
    monkeypatch.setattr(transaction.time, "time", lambda: 0)
    monkeypatch.setattr(next_tables, "new_id", lambda: "1")
    monkeypatch.setattr(next_tables, "new_seed", lambda: "02" * 32)
    monkeypatch.setattr(chance.Fate, "random", lambda _: 0.0)  # the lowest tile, which both have
    monkeypatch.setattr(secrets, "randbits", lambda _: 3)
    went_on = 0
    for seed in range(8):
        learnt = []
        for tiles in "99999999", "88889977":
            monkeypatch.setattr(transaction, "new_id", map(str, range(1000)).__next__)
            learnt.append((plot := Plot(tiles, seed)).all_that_they_learn())
        assert learnt[0] == learnt[1]
        went_on += len(plot.tables) > 1
    assert went_on > 2
