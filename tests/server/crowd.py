"""Many players who keep playing through faults, and an audit of what they were promised."""

import asyncio
import json
import random
import threading
import time
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.server.clients import HERE, LINK, PATIENCE, Device, bot, create, join

TABLES = [
    ("triple-junction", [HERE, LINK]),
    ("my-wife-and-i", [HERE, LINK]),
    ("pa-ka", [HERE, LINK]),
]
WITH_A_BOT = ("pa-ka", [HERE, bot(), LINK])


class Player:
    """Like the page, it connects again by itself. Unlike it, it blindly repeats its last move."""

    def __init__(self, servers, ticket, seed, pause):
        self.ticket, self.over, self.failures = ticket, False, 0
        self.sent, self.acknowledged, self.seen = {}, {}, {}
        """By token number. A spin is sent as None."""
        self._servers, self._rng, self._pause = servers, random.Random(seed), pause
        self._last = None

    async def play(self):
        while not self.over:
            url = self._rng.choice(self._servers).socket_url(self.ticket["id"])
            with suppress(OSError, WebSocketException):
                async with connect(url, proxy=None, max_size=None) as socket:
                    await self._sit(socket)
            await asyncio.sleep(0.05)

    async def _sit(self, socket):
        await socket.send(json.dumps({"type": "hello", "secret": self.ticket["secret"]}))
        if self._last:
            await socket.send(self._last)
        state, waiting = None, bool(self._last)
        async for text in socket:
            message = json.loads(text)
            if message["type"] == "state":
                state = message
                self._see(state)
            elif message["type"] in ("ok", "error"):
                waiting = False
                self._note_reply(message)
            if state and not waiting:
                if state["table"]["result"]:
                    self.over = True
                    return
                if state["turn"]:
                    await asyncio.sleep(self._pause)
                    await socket.send(self._decide(state))
                    waiting = True

    def _see(self, state):
        assert state["frame"]["view"]["seat"] == state["you"]["seats"][0]
        for step in state["steps"]:
            assert self.seen.setdefault(step["number"], step["token"]) == step["token"]
            if step["token"].startswith("+"):
                assert (step["token"] != "+?") == (step["seat"] in state["you"]["seats"])

    def _note_reply(self, reply):
        if reply["type"] == "ok":
            assert reply["id"] not in self.acknowledged, "a move was played twice"
            self.acknowledged[reply["id"]] = self.sent[reply["id"]]
        else:
            assert reply["code"] in ("stale", "unavailable"), reply
            self.failures += reply["code"] == "unavailable"

    def _decide(self, state):
        number, gestures = state["length"], state["turn"]["gestures"]
        choice = self._rng.choice(gestures)["token"] if gestures else None
        token = self.sent.setdefault(number, choice)
        keys = {"type": "move", "token": token} if token else {"type": "spin"}
        self._last = json.dumps({"id": number, "number": number, **keys})
        return self._last


class Crowd:
    """Plays in a thread until the `with` ends. A finished table is replaced by `wait_for`."""

    def __init__(self, servers, copies=1, pause=0.01, bots=True):
        self._servers, self._pause = servers, pause
        self._kinds = ([*TABLES, WITH_A_BOT] if bots else TABLES) * copies
        self._playing, self.players, self._games = {}, [], []

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._thread.start()
        return self

    def __exit__(self, *_):
        async def leave():
            others = asyncio.all_tasks() - {asyncio.current_task()}
            for task in others:
                task.cancel()
            await asyncio.gather(*others, return_exceptions=True)

        asyncio.run_coroutine_threadsafe(leave(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        for game in self._games:
            assert game.cancelled() or game.result() is None

    @property
    def moves(self):
        return sum(len(player.acknowledged) for player in self.players)

    @property
    def unanswered(self):
        """Moves that were stored, though a fault took their reply."""
        return sum(
            len((p.sent.keys() & p.seen.keys()) - p.acknowledged.keys()) for p in self.players
        )

    @property
    def failures(self):
        return sum(player.failures for player in self.players)

    def wait_for(self, moves, server=None):
        """Until every table has had so many more moves acknowledged, or has ended."""
        self._lay_tables(server or self._servers[0])

        def count(pair):
            return sum(len(player.acknowledged) for player in pair)

        goals = [(pair, count(pair) + moves) for pair in self._playing.values()]
        self.wait_until(lambda: all(count(pair) >= goal or pair[0].over for pair, goal in goals))

    def wait_until(self, holds):
        deadline = time.monotonic() + PATIENCE
        while not holds():
            assert time.monotonic() < deadline, "play has stopped"
            for game in self._games:
                if game.done():
                    game.result()
            time.sleep(0.01)

    def _lay_tables(self, server):
        for place, (game, seats) in enumerate(self._kinds):
            if place not in self._playing or self._playing[place][0].over:
                ticket = create(server, game, seats)
                self._playing[place] = [self._seat(t) for t in (ticket, join(server, ticket))]

    def _seat(self, ticket):
        player = Player(self._servers, ticket, len(self.players), self._pause)
        self.players.append(player)
        self._games.append(asyncio.run_coroutine_threadsafe(player.play(), self._loop))
        return player

    def audit(self, server):
        """The stored game has all that was acknowledged or shown, and no move that was not sent."""
        for player in self.players:
            with Device(server, player.ticket) as me:
                starts = range(0, me.length, 500)
                log = [s for n in starts for s in me.do("log", start=n, stop=n + 500)["steps"]]
            for number, token in player.acknowledged.items():
                assert log[number]["token"] == token or (token, log[number]["how"]) == (
                    None,
                    "spun",
                )
            for number, token in player.seen.items():
                assert log[number]["token"] == token or token == "+?"
            for step in log:
                if step["how"] == "played" and step["seat"] in me.you["seats"]:
                    assert player.sent[step["number"]] == step["token"]
